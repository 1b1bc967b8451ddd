//! The presets for any game.

use enemy_attacks_core::table::{Kind, Movement, Roster, Table};

use super::*;

fn with_own(presets: Value, archetype: &str) -> Setup {
    Setup::plain().archetype(archetype).sections(json!({"archetypes": presets}))
}

#[test]
fn each_hits_a_player_with_a_row_that_says_nothing_and_draws_no_advice() {
    assert_eq!(Table::general_presets().count(), 8);
    for name in Table::general_presets() {
        let setup = Setup::plain().archetype(name);
        assert!(setup.meet(9.0).run(20.0).count(Saw::Hit) >= 3, "{name}");
        let advice = Table::validate(setup.table.to_string().as_bytes(), &Roster::default());
        assert_eq!(advice.diagnostics, [], "{name}");
    }
}

#[test]
fn a_tables_own_preset_of_such_a_name_starts_from_the_baseline() {
    for name in ["archer", "Archer"] {
        let own = with_own(json!({name: {"loaf": "skip"}}), name);
        let other = with_own(json!({"other": {"loaf": "skip"}}), "other");
        assert!(own.meet(5.0).run(20.0).frames == other.meet(5.0).run(20.0).frames);
    }
    let heir = with_own(json!({"archer": {}, "heir": {"extends": "archer"}}), "heir").kit();
    assert_eq!(heir.preset().movement, Movement::Chase);
}

#[test]
fn one_that_extends_its_own_name_changes_only_what_it_gives() {
    let own = json!({"archer": {"extends": "archer", "fsm": {"standoff_range": 3}}});
    let kit = with_own(own, "archer").kit();
    assert_eq!(kit.preset().movement, Movement::KeepDistance);
    assert_eq!(
        (kit.entry().fsm.standoff_range, kit.entry().fsm.turn_speed_deg),
        (3.0, Some(400.0))
    );
}

#[test]
fn an_archers_range_is_for_its_shots_alone() {
    let rows = json!([{"id": "shot"}, {"id": "kick", "kind": "melee_arc"}, {"hit_reach": 5}]);
    let kit = Setup::attacks(rows).archetype("archer").kit();
    let rows: Vec<_> = kit.entry().attacks.iter().map(|it| (it.kind, it.max_range)).collect();
    assert_eq!(rows, [(Kind::Projectile, 14.0), (Kind::MeleeArc, 2.0), (Kind::Projectile, 5.0)]);
}

#[test]
fn a_flyer_dips_to_strike() {
    for kind in ["melee_arc", "projectile"] {
        let mut duel =
            Setup::attack(json!({"kind": kind, "hit_reach": 3})).archetype("flyer").meet(9.0);
        assert_near(duel.until(Saw::Started).last().position.y, 2.2, 0.05);
        assert_near(duel.until(Saw::Opened).last().position.y, 0.4, 0.01);
        assert_near(duel.until(Saw::Finished).run(1.0).last().position.y, 2.2, 0.0);
    }
}

#[test]
fn the_room_is_shown_the_wind_up_that_is_played_and_a_follow_up_has_none() {
    let rows = json!([{"next": [{"attack": "again"}]}, {"id": "again", "opener": false}]);
    let mut duel = Setup::attacks(rows).archetype("soldier").swing(2.0);
    let (plan, playhead) =
        duel.enemy().attack().map(|(plan, at)| (plan.clone(), *at.timeline())).unwrap();
    for _ in 0..140 {
        duel.step();
        assert_near(duel.enemy().cue().time, plan.showing(&playhead, 1.0, duel.now()).time, 1e-6);
    }
    assert_near(plan.showing(&playhead, 1.0, 0.6).time, 0.6 * 0.35, 1e-6);
    assert_near(duel.until(Saw::Started).run(0.1).enemy().cue().time, 0.1, TICK);
}

#[test]
fn it_turns_round_before_it_attacks_unless_it_has_an_attack_for_one_behind_it() {
    let facing = |rows| {
        Setup::attacks(rows).archetype("brute").meet(-1.5).until(Saw::Started).last().facing.y
    };
    assert!(facing(json!([{}])) < -0.79);
    assert!(facing(json!([{"when": {"min_angle_deg": 120}}])) > 0.9);
}
