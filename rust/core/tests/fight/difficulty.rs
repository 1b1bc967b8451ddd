use Saw::*;

use crate::support::*;

/// Each tier with its detection, cadence and reaction.
const TIERS: [(Difficulty, f64, f64, f64); 3] = [
    (Difficulty::Normal, 1.0, 1.0, 1.0),
    (Difficulty::Hard, 1.25, 0.8, 0.85),
    (Difficulty::SuperHard, 1.5, 0.65, 0.7),
];

fn turret(difficulty: Difficulty) -> Setup {
    let fsm = json!({"stationary": true, "loaf_duration_min": 0, "loaf_duration_max": 0});
    Setup::plain().fsm(fsm).stats(|stats| stats.attack_cooldown = 4.0).difficulty(difficulty)
}

/// The farthest that it notices a player, to a quarter of a metre.
fn sight(difficulty: Difficulty) -> f64 {
    let distances = (50..100).map(|quarters| f64::from(quarters) / 4.0);
    let notices =
        |&distance: &f64| turret(difficulty).meet(distance).run(0.1).state() != State::Idle;
    distances.take_while(notices).last().unwrap_or(0.0)
}

/// The seconds of its telegraph, of its windup, and from its strike to its next attack.
fn timing(difficulty: Difficulty) -> [f64; 3] {
    let mut duel = turret(difficulty).rate(1000.0).meet(1.5);
    duel.until(Finished).until(Started);
    let strike = duel.time(Strike);
    [strike - duel.time(Started), duel.time(Opened) - strike, duel.now() - strike]
}

#[test]
fn must_leave_everything_as_the_table_gives_it_on_normal() {
    assert_eq!((Difficulty::default(), sight(Difficulty::Normal)), (Difficulty::Normal, 15.0));
    for (seconds, given) in timing(Difficulty::Normal).into_iter().zip([0.7, 0.35, 4.0]) {
        assert_near(seconds, given, 0.0);
    }
}

#[test]
fn must_not_press_less_on_a_higher_tier() {
    for [easier, harder] in Difficulty::ALL.array_windows() {
        assert!(sight(*harder) > sight(*easier));
        assert!(timing(*harder).into_iter().zip(timing(*easier)).all(|(hard, easy)| hard < easy));
    }
}

#[test]
fn each_tier_scales_detection_cadence_and_reaction() {
    for (difficulty, detection, cadence, reaction) in TIERS {
        assert_near(sight(difficulty), 15.0 * detection, 0.0);
        let expected = [0.7 * reaction, 0.35 * reaction, 4.0 * cadence];
        for (seconds, expected) in timing(difficulty).into_iter().zip(expected) {
            assert_near(seconds, expected, 0.001);
        }
    }
}

#[test]
fn the_windows_end_windup_clips_and_own_cooldowns_are_not_scaled() {
    let row = json!({"attacks": [{"windup_clips": ["run"], "cooldown": 6}]});
    let mut duel = turret(Difficulty::SuperHard).entry(row).meet(1.5);
    duel.until(Finished).until(Started);
    let strike = duel.time(Strike);
    duel.assert_at(Opened, strike + 1.0 + 0.35 * 0.7);
    duel.assert_at(Closed, strike + 1.6);
    duel.assert_at(Finished, strike + 2.0);
    assert_near(duel.now(), strike + 6.0, 0.0);
}

#[test]
fn must_scale_nothing_but_aggro_and_timing() {
    let archetypes = archetypes();
    for (archetype, kind) in archetypes.iter().flat_map(|name| KINDS.map(|kind| (name, kind))) {
        let row = json!({"kind": kind, "damage_mult": 1.3, "status": {"name": "poison"}});
        let setup = Setup::attack(row).archetype(archetype).rate(20.0);
        let [normal, harder @ ..] = Difficulty::ALL.map(|difficulty| {
            let setup = setup.clone().difficulty(difficulty);
            let mut duel = setup.swing(2.4);
            duel.control(|controls| controls.autonomous = false).run(6.0);
            let hit = duel.hits()[0];
            let blow = (hit.damage, hit.knockback(), hit.status().cloned(), hit.plan.arc());
            let travel = (duel.last().position * 1e6).round();
            let health = (duel.enemy().max_health(), duel.hurt(10.0));
            (blow, travel, health, setup.stalk(3.0).run(4.0).frames.clone())
        });
        assert!(harder.iter().all(|tier| *tier == normal), "{archetype}, {kind}");
    }
}

#[test]
fn a_change_applies_to_living_enemies() {
    let mut duel = turret(Difficulty::Normal).meet(20.0);
    assert_eq!(duel.run(1.0).state(), State::Idle);
    duel.sandbox.fight.settings_mut().difficulty = Difficulty::SuperHard;
    assert_eq!(duel.run(0.1).state(), State::Chasing);
}

#[test]
fn tiers_are_found_by_name_however_it_is_written() {
    assert_eq!(Difficulty::named("Super_Hard"), Some(Difficulty::SuperHard));
    assert_eq!(Difficulty::named("easy"), None);
}
