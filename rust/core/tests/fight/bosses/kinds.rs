//! The kinds that only bosses have.

use super::*;

const HARMFUL: [&str; 7] =
    ["aoe_burst", "beam_sweep", "spout", "grab", "fly_pass", "trap", "charge"];
const HARMLESS: [&str; 3] = ["heal", "evade", "clone"];

fn of_kind(kind: &str) -> Setup {
    let chain = if kind == "charge" { json!(["st", "atk"]) } else { json!([]) };
    with_attack(json!({"kind": kind, "chain": chain, "damage_mult": 0.5}))
}

#[test]
fn each_harmful_kind_hits() {
    for kind in HARMFUL {
        assert!(of_kind(kind).swing(5.0).run(4.0).count(Hit) > 0, "{kind}");
    }
}

#[test]
fn each_harmful_kind_can_be_dodged() {
    for kind in HARMFUL {
        let mut duel = of_kind(kind).swing(5.0);
        duel.dodge(true).run(4.0);
        assert!(
            duel.count(Hit) == 0 && duel.count(Dodge) > 0 && duel.enemy().held().is_none(),
            "{kind}"
        );
    }
}

#[test]
fn each_harmless_kind_touches_no_one_whether_or_not_they_dodge() {
    for (kind, dodges) in HARMLESS.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        let mut duel = of_kind(kind).swing(1.5);
        assert_eq!(
            [Hit, Dodge, Finished].map(|it| duel.dodge(dodges).run(4.0).count(it)),
            [0, 0, 1],
            "{kind}"
        );
    }
}

#[test]
fn each_kind_is_interrupted_by_a_punish_and_nothing_of_it_follows() {
    for kind in HARMFUL.into_iter().chain(HARMLESS) {
        let mut duel = of_kind(kind).swing(5.0);
        duel.until(Strike).hurt(60.0);
        let place = duel.enemy().feet();
        assert_eq!(duel.run(0.9).enemy().feet(), place, "{kind}");
        assert_eq!(
            [Cancelled, Hit, Released].map(|saw| duel.run(4.0).count(saw)),
            [1, 0, 0],
            "{kind}"
        );
        assert_eq!((duel.enemy().health(), duel.decoys().len()), (240, 0), "{kind}");
    }
}

#[test]
fn a_burst_goes_off_all_round_only_as_its_window_opens() {
    let mut behind = of_kind("aoe_burst").swing(5.0);
    behind.until(Strike).move_player(at(0.0, -5.0)).run(2.0).assert_at(Hit, 1.05);
    let mut late = of_kind("aoe_burst").swing(9.0);
    assert_eq!(late.until(Opened).move_player(at(0.0, 2.0)).run(2.0).count(Hit), 0);
}

#[test]
fn each_pulse_of_a_sustained_kind_resolves_afresh() {
    for kind in ["beam_sweep", "spout"] {
        let mut duel =
            with_attack(json!({"kind": kind, "windup_frac": 0, "damage_end_frac": 1})).swing(5.0);
        duel.dodge(true).until(Dodge).dodge(false).run(2.0).assert_at(Hit, 1.1);
        assert_eq!(duel.count(Hit), 2);
    }
}

#[test]
fn a_grab_holds_and_hurts_until_any_hit_and_then_the_boss_loafs() {
    let mut duel = with_attack(json!({"kind": "grab", "cancel_clip": "other"})).swing(5.0);
    duel.until(Hit).run(2.5);
    assert_eq!(duel.enemy().held(), Some(duel.player));
    assert_eq!(Vec::from_iter(duel.hits().iter().map(|hit| hit.damage)), [4; 5]);
    duel.forget().hurt(1.0);
    duel.run(0.9);
    assert_eq!(
        (duel.enemy().held(), duel.states(), duel.clips()),
        (None, vec![State::Loafing], vec!["other"])
    );
    assert_eq!(duel.count(Hit), 0);
}

#[test]
fn a_grab_lets_go_of_a_player_who_never_strikes() {
    let mut duel = of_kind("grab").swing(5.0);
    duel.until(Finished).assert_at(Finished, 7.05);
    assert_eq!(duel.enemy().held(), None);
}

#[test]
fn a_chained_charge_runs_at_double_pace_during_its_warning_and_then_swings() {
    let mut duel =
        with_attack(json!({"kind": "charge", "chain": ["st", "atk"], "max_range": 20})).swing(14.0);
    duel.until(Finished);
    assert_near(duel.showing("st").speed(), 6.0, 0.05);
    assert_near(duel.showing("st").seconds, 2.0, 2.0 * TICK);
    assert!(duel.showing("atk").is_still() && duel.count(Hit) == 1);
}

#[test]
fn split_fans_shots_and_scatters_lobs_which_hit_once() {
    let mut fan = with_attack(json!({"kind": "projectile", "split": 3})).swing(5.0);
    fan.until(Strike).move_player(bearing(25.0, 5.0)).run(3.0);
    assert_eq!((fan.count(Released), fan.count(Hit)), (3, 1));
    let mut lobs = with_attack(json!({"kind": "lob", "split": 3, "hit_reach": 4})).swing(5.0);
    assert_eq!((lobs.run(0.1).enemy().marks().len(), lobs.run(3.0).count(Hit)), (3, 1));
    let mut apart: Vec<_> =
        lobs.shot_ends().iter().map(|it| it.distance(at(0.0, 5.0)).round()).collect();
    apart.sort_by(f64::total_cmp);
    assert_eq!(apart, [0.0, 3.0, 3.0]);
}

#[test]
fn a_heal_restores_its_share_of_full_health() {
    let mut duel = with_attack(json!({"kind": "heal", "damage_mult": 0.1})).swing(5.0);
    duel.hurt(50.0);
    assert_eq!(duel.run(2.0).enemy().health(), 280);
}

#[test]
fn an_evade_jumps_back_during_its_warning() {
    let mut duel = of_kind("evade").swing(2.0);
    assert!(duel.run(0.2).last().position.y > 0.5);
    assert_near(duel.run(0.16).last().distance, 6.0, 1e-6);
}

fn among_decoys() -> Duel {
    let rows = json!([
        {"id": "ring", "kind": "clone", "split": 5, "min_range": 8, "max_range": 30},
        {"id": "shot", "kind": "projectile", "max_range": 30, "weight": 9},
        {"id": "slash", "max_range": 3},
    ]);
    let mut duel =
        boss(rows, json!({"fsm": {"clone_ring_radius": 7, "clone_life": 12}})).meet(15.0);
    assert!(duel.start_attack(Some("ring")));
    duel.until(Finished).forget();
    duel
}

#[test]
fn decoys_ring_the_target_and_each_is_gone_when_hit() {
    let mut duel = among_decoys();
    let decoys = duel.decoys();
    assert_eq!(decoys.len(), 5);
    for &id in &decoys {
        assert_near(
            duel.sandbox.fight.enemy(id).unwrap().feet().distance(at(0.0, 15.0)),
            7.0,
            1e-6,
        );
    }
    duel.sandbox.fight.take_hit(decoys[0], 0.1, DVec3::ZERO);
    assert_eq!(duel.decoys(), decoys[1..]);
}

#[test]
fn among_its_decoys_it_only_closes_and_slashes_and_all_go_when_that_lands() {
    let mut duel = among_decoys();
    assert_eq!(duel.until(Opened).attack_ids(), ["slash"]);
    assert!(duel.count(Hit) == 1 && duel.decoys().is_empty());
    assert_eq!(duel.sandbox.log.iter().filter(|it| it.outcome.is_some()).count(), 1);
}

#[test]
fn all_decoys_go_when_the_boss_is_hit_or_time_expires() {
    let mut hit = among_decoys();
    hit.hurt(1.0);
    assert!(hit.decoys().is_empty());
    let mut duel = among_decoys();
    assert_eq!(duel.dodge(true).run(11.0).decoys().len(), 5);
    assert!(duel.run(0.5).decoys().is_empty());
}

fn among_mines(self_trap: bool) -> Duel {
    let row = json!({"kind": "trap", "split": 3, "hit_reach": 6, "max_range": 20, "freeze": 2});
    boss(json!([row]), json!({"fsm": {"self_trap": self_trap, "frozen_clip": "other"}})).swing(15.0)
}

#[test]
fn mines_lie_within_reach_of_the_target_and_freeze_whoever_steps_there() {
    let mut duel = among_mines(false);
    duel.until(Released);
    let mines: Vec<_> =
        duel.sandbox.fight.shots().map(|it| it.position().distance(at(0.0, 15.0))).collect();
    assert!(mines.len() == 3 && mines.iter().all(|&metres| metres <= 6.0), "{mines:?}");
    let status = duel.until(Hit).hits()[0].status().unwrap().clone();
    assert_eq!((&*status.name, status.duration), ("freeze", 2.0));
}

#[test]
fn with_self_trap_a_mine_catches_the_boss_too() {
    for self_trap in [false, true] {
        let mut duel = among_mines(self_trap);
        duel.until(Released).move_player(at(0.0, 45.0)).until(Finished);
        duel.command(|fight, id| fight.place(id, at(0.0, 15.0), DVec2::Y));
        duel.forget().run(2.5);
        assert_eq!(duel.enemy().health(), if self_trap { 290 } else { 300 });
        if self_trap {
            assert_near(duel.showing("other").seconds, 2.0, 2.0 * TICK);
        }
    }
}

#[test]
fn a_boss_that_dies_is_reset_or_is_removed_in_mid_move_leaves_nothing_behind() {
    for kind in ["trap", "clone", "grab", "projectile", "lob"] {
        for ending in ["dies", "is reset", "is removed"] {
            let setup = with_attack(json!({"kind": kind, "split": 3, "max_range": 20}));
            let mut duel = setup.swing(15.0);
            let held = |duel: &Duel| {
                let count =
                    |notice: Notice| duel.notices().iter().filter(|it| ***it == notice).count();
                count(Notice::Grabbed(duel.player)) - count(Notice::LetGo(duel.player))
            };
            let left = |duel: &Duel| duel.shots() + duel.decoys().len() + held(duel);
            assert!(left(duel.run(1.2)) > 0, "{kind}");
            duel.command(|fight, id| match ending {
                "dies" => fight.set_health(id, 0),
                "is reset" => fight.reset(id, setup.spawn(DVec3::ZERO)),
                _ => fight.remove(id),
            });
            assert_eq!(left(&duel), 0, "{kind}, when it {ending}");
        }
    }
}
