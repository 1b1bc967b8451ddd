//! Follow-ups, conditions and tracking.

use super::*;

/// `cut` may go on to `chop`, which opens no combo.
fn combo(next: Value, chop: Value) -> Setup {
    Setup::attacks(json!([
        {"id": "cut", "next": [merged(json!({"attack": "chop"}), next)]},
        merged(json!({"id": "chop", "opener": false}), chop),
    ]))
}

fn follows(setup: &Setup, prepare: impl FnOnce(&mut Duel)) -> bool {
    let mut duel = setup.swing(2.0);
    prepare(duel.until(Strike));
    duel.run(5.0).attack_ids() == ["cut", "chop"]
}

#[test]
fn a_follow_up_starts_at_once_in_the_same_state_whatever_its_band() {
    let mut duel = combo(json!({}), json!({"min_range": 8, "max_range": 9})).swing(2.0);
    duel.forget().run(2.75);
    let blow = [Strike, Opened, Hit, Closed, Finished];
    assert_eq!(duel.story(), [&blow[..], &[Started], &blow].concat());
    assert_near(duel.times(Finished)[1], 2.7, TICK);
    assert_eq!(duel.states(), [State::Loafing]);
}

#[test]
fn at_frac_cuts_the_attack_short_and_closes_its_window() {
    let mut duel = combo(json!({"at_frac": 0.5}), json!({})).swing(2.0);
    duel.until(Finished).assert_at(Finished, 1.2);
    duel.assert_at(Closed, 1.2);
    assert_eq!(duel.enemy().combo_length(), 2);
}

#[test]
fn a_follow_up_has_a_telegraph_and_turns_only_if_its_row_asks() {
    for (chop, seconds, x) in [(json!({}), 0.0, 0.0), (json!({"telegraph_hold": 0.4}), 0.4, 1.0)] {
        let mut duel = combo(json!({}), chop).swing(2.0);
        duel.until(Closed).move_player(at(2.0, 0.0)).until(Opened);
        assert_near(duel.times(Strike)[1], 1.7 + seconds, TICK);
        assert_near(duel.enemy().facing().x, x, 1e-6);
    }
}

#[test]
fn follow_ups_are_tested_in_order_each_by_its_chance() {
    let setup = Setup::attacks(json!([
        {"id": "cut", "next": [{"attack": "a", "chance": 0.5}, {"attack": "b", "chance": 0.5}]},
        {"id": "a", "opener": false},
        {"id": "b", "opener": false},
    ]));
    let mut duel = setup.rate(10.0).meet(2.0);
    let ids = duel.run(4000.0).attack_ids();
    let count = |id| ids.iter().filter(|&&it| it == id).count() as f64;
    assert_near(count("a") / count("cut"), 0.5, 0.06);
    assert_near(count("b") / count("cut"), 0.25, 0.06);
}

#[test]
fn each_condition_holds_on_its_side_of_the_line() {
    let cases = [
        (json!({"hp_below": 0.5}), (50, at(0.0, 2.0)), (51, at(0.0, 2.0))),
        (json!({"hp_above": 0.5}), (51, at(0.0, 2.0)), (50, at(0.0, 2.0))),
        (json!({"min_range": 3}), (100, at(0.0, 3.1)), (100, at(0.0, 2.9))),
        (json!({"max_range": 3}), (100, at(0.0, 2.9)), (100, at(0.0, 3.1))),
        (json!({"min_angle_deg": 120}), (100, bearing(-121.0, 2.0)), (100, bearing(119.0, 2.0))),
        (json!({"max_angle_deg": 30}), (100, bearing(29.0, 2.0)), (100, bearing(-31.0, 2.0))),
    ];
    for (when, holds, fails) in cases {
        let when = json!({"when": when});
        for setup in [combo(when.clone(), json!({})), combo(json!({}), when.clone())] {
            let outcomes = [holds, fails].map(|(health, place)| {
                follows(&setup, |duel| {
                    duel.move_player(place).command(|fight, id| fight.set_health(id, health))
                })
            });
            assert_eq!(outcomes, [true, false], "{when}");
        }
    }
}

#[test]
fn counts_limit_how_often_an_attack_is_chosen() {
    let ids = |when: Value| {
        let rows = json!([{"id": "a", "weight": 1e6, "when": when}, {"id": "b"}]);
        Setup::attacks(rows).rate(10.0).meet(2.0).run(60.0).attack_ids()[..6].concat()
    };
    assert_eq!(ids(json!({"max_in_a_row": 2})), "aabaab");
    assert_eq!(ids(json!({"max_uses": 3})), "aaabbb");
}

#[test]
fn a_row_that_opens_nothing_is_never_drawn_but_can_be_ordered() {
    let setup =
        Setup::attacks(json!([{"id": "cut"}, {"id": "chop", "opener": false, "weight": 1e6}]));
    assert_eq!(setup.meet(2.0).run(12.0).attack_ids()[..2], ["cut", "cut"]);
    assert!(setup.stalk(2.0).start_attack(Some("chop")));
}

#[test]
fn a_combo_keeps_its_turn() {
    let setup = combo(json!({}), json!({}));
    let mut duel = setup.meet(2.0);
    duel.sandbox.fight.settings_mut().max_attackers = 1;
    let other = duel.sandbox.fight.add(setup.spawn(at(0.0, 4.0)));
    for _ in 0..2000 {
        duel.step();
        assert!(
            duel.enemy().attack().is_none()
                || duel.sandbox.fight.enemy(other).unwrap().attack().is_none()
        );
    }
    assert_eq!(duel.attack_ids()[..2], ["cut", "chop"]);
}

#[test]
fn it_tracks_until_its_fraction_at_its_turn_speed() {
    let setup = Setup::attack(json!({"track_until_frac": 0.3})).fsm(json!({"turn_speed_deg": 100}));
    let facing = strike(&setup, at(3.0, 0.0)).enemy().facing();
    assert_near(facing.x.atan2(facing.y).to_degrees(), 30.0, 1.1);
}

#[test]
fn no_turn_is_faster_than_the_turn_speed() {
    for archetype in archetypes() {
        let fsm = json!({"turn_speed_deg": 90, "warps": true});
        let mut duel = combo(json!({}), json!({})).archetype(&archetype).fsm(fsm).meet(-2.0);
        for side in [1.0, -1.0, 1.0] {
            duel.run(4.0).move_player(at(3.0 * side, 0.0));
        }
        let fastest = duel
            .frames
            .array_windows()
            .map(|[a, b]| a.facing.angle_to(b.facing).abs())
            .fold(0.0, f64::max);
        assert_near(fastest.to_degrees() / TICK, 90.0, 0.01);
    }
}
