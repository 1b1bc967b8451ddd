use enemy_attacks_core::clips::{Aliases, Rig, resolve};

use crate::support::*;

fn found_with<'a>(names: &[&'a str], token: &str, aliases: &Aliases) -> Option<&'a str> {
    let owned: Vec<String> = names.iter().map(|&name| name.into()).collect();
    resolve(&owned, token, aliases).map(|index| names[index])
}

fn found<'a>(names: &[&'a str], token: &str) -> Option<&'a str> {
    found_with(names, token, &Aliases::new())
}

/// Checks that each of `ranked` is found for `token` once those before it are gone.
#[track_caller]
fn assert_ranking(token: &str, ranked: &[&str]) {
    for best in 0..ranked.len() {
        let mut names = ranked[best..].to_vec();
        assert_eq!(found(&names, token), Some(ranked[best]));
        names.reverse();
        assert_eq!(found(&names, token), Some(ranked[best]));
    }
}

#[test]
fn the_first_step_that_matches_wins() {
    let by_name = ["atk", "m_01_atk"];
    let by_alias = ["atk1", "m_01_atk1", "atckwat", "m_01_atckwat", "attack", "m_01_attack"];
    let in_any_case = ["ATK", "M_ATK", "Atk1", "Attack", "Attack-melee-right"];
    assert_ranking("atk", &[&by_name[..], &by_alias, &["a_atk_hi"], &in_any_case].concat());
}

#[test]
fn a_suffix_is_a_whole_part() {
    assert_eq!(found(&["m_batk2", "atk22", "atk2_x"], "atk2"), None);
    assert_eq!(found(&["m_01_atk_sh"], "atk_sh"), Some("m_01_atk_sh"));
}

#[test]
fn every_token_has_its_aliases_in_order() {
    assert_ranking("wlk", &["wlk", "fly", "wlk_l", "walk", "run"]);
    assert_ranking("run", &["run", "fly", "sprint", "wlk", "wlk_l", "walk"]);
    assert_ranking("wat", &["wat", "idle"]);
    assert_ranking("dmg", &["dmg", "dam", "hurt", "hit"]);
    assert_ranking("ded", &["ded", "ded1", "death", "die"]);
    assert_ranking("spawn", &["spawn", "app", "appearance"]);
}

#[test]
fn a_tables_aliases_come_after_the_token_and_before_the_built_in_ones() {
    let aliases = Aliases::from([("atk".into(), vec!["slash".into()])]);
    assert_eq!(found_with(&["atk1", "m_slash"], "atk", &aliases), Some("m_slash"));
    assert_eq!(found_with(&["slash", "m_atk"], "atk", &aliases), Some("m_atk"));
    assert_eq!(found_with(&["atk1"], "atk", &aliases), Some("atk1"));
}

#[test]
fn the_scan_is_only_for_atk_and_leaves_segments_out() {
    assert_eq!(found(&["m_atk_sp_ed", "m_atk_sp_lp", "m_atk_sp_st", "m_atkb_x"], "atk"), None);
    assert_eq!(found(&["m_atk_sp_st", "m_atk_sw"], "atk"), Some("m_atk_sw"));
    assert_eq!(found(&["m_wlk_b"], "wlk"), None);
}

#[test]
fn a_name_is_compared_whole_and_then_without_its_library() {
    assert_ranking("atk", &["atk", "combat/atk", "m_atk", "combat/atk_hi"]);
    assert_eq!(found(&["Armature|atk2"], "atk2"), Some("Armature|atk2"));
    assert_eq!(found(&["a/atk", "b/atk"], "b/atk"), Some("b/atk"));
}

#[test]
fn a_tie_goes_to_the_alphabetically_first() {
    assert_ranking("atk", &["combat/atk", "spare/atk", "a_atk", "b_atk", "atk_pu", "atk_sw"]);
}

#[test]
fn a_library_names_a_clip_whose_own_name_says_nothing() {
    let mixamo = ["Idle/mixamo_com", "Walking/mixamo_com", "Death/mixamo_com"];
    assert_eq!(["wat", "wlk", "ded"].map(|token| found(&mixamo, token)), mixamo.map(Some));
    let kenney = ["attack-melee-right", "attack-kick-left"];
    assert_eq!(found(&kenney, "atk"), Some("attack-melee-right"));
    assert_eq!(found(&["water"], "wat"), None, "only whole words count");
}

#[test]
fn empty_and_foreign_names_are_safe() {
    assert_eq!(found(&["", "a_"], ""), None);
    assert_eq!(found(&["攻撃", "é"], "atk"), None);
    assert_eq!(found(&["m_УДАР"], "удар"), Some("m_УДАР"));
}

#[test]
fn the_games_own_choice_is_asked_before_any_step() {
    let rig = Rig::new([("atk", 1.0), ("Take 004", 2.0)]);
    let length = |name: &str| {
        let rig = rig.clone().with_overrides([("atk".into(), name.into())].into());
        rig.find("atk", &Aliases::new()).map(|clip| clip.length)
    };
    assert_eq!((length("Take 004"), length("no such clip")), (Some(2.0), Some(1.0)));
}

#[test]
fn must_play_the_clip_that_tools_resolve() {
    for name in ["m_003_atk", "combat/atk", "Attack", "m_061_atk_pu"] {
        let names = [name, "m_061_atk_sp_st"];
        let setup = Setup::plain().without_clips().clips(&names.map(|name| (name, 2.0)));
        let mut duel = setup.swing(1.5);
        duel.until(Saw::Hit).assert_at(Saw::Hit, 0.7 + 0.35 * 2.0);
        assert_eq!((found(&names, "atk"), duel.last().clip.as_str()), (Some(name), name));
    }
}

#[test]
fn idle_and_movement_loop_and_attacks_and_death_do_not() {
    let mut duel = Setup::plain().meet(6.0);
    duel.until(Saw::Finished).run(0.1).hurt(100.0);
    duel.run(2.0);
    assert_eq!(duel.clips(), ["wlk", "run", "wat", "atk", "wlk", "ded"]);
    for frame in &duel.frames {
        let plays_once = ["atk", "ded"].contains(&frame.clip.as_str());
        assert_eq!(frame.playback, if plays_once { Playback::Once } else { Playback::Loop });
    }
}

#[test]
fn an_entry_may_replace_its_idle_and_movement_clips() {
    let setup = Setup::plain().clips(&[("guard", 1.0), ("glide", 1.0), ("kneel", 1.0)]);
    let setup = setup.entry(json!({"idle_clip": "guard"})).fsm(json!({"move_clip": "glide"}));
    assert_eq!(setup.meet(6.0).until(Saw::Hit).clips(), ["glide", "guard", "atk"]);

    let mut posed = setup.fsm(json!({"idle_pose_clip": "kneel"})).swing(1.5);
    let frame = posed.run(0.1).last();
    assert_eq!((frame.clip.as_str(), frame.playback), ("kneel", Playback::Still));
}

#[test]
fn the_same_clip_twice_in_a_row_starts_again() {
    let mut duel = Setup::attack(json!({"windup_clips": ["atk"]})).swing(1.5);
    let first = duel.run(1.69).last().take;
    assert_ne!(duel.run(0.11).last().take, first);
    assert_near(duel.enemy().cue().time, 0.1, 1e-6);
}
