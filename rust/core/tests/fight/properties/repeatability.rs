//! The same fight at any tick rate, and from the same seed.

use enemy_attacks_core::sandbox::Level;

use super::*;

/// Checks that both saw the same things, each at the same time to within the longer step.
fn assert_alike(coarse: &Duel, fine: &Duel) {
    // Of several bolts that reach a target in one step, any may be the one that ends there.
    let is_fan = fine.count(Saw::Cast) > 0 && fine.count(Saw::Released) > fine.count(Saw::Cast);
    let story = coarse.story().into_iter().chain(fine.story());
    for saw in story.filter(|saw| !(is_fan && matches!(saw, Saw::Ended(_)))) {
        let (times, exact) = (coarse.times(saw), fine.times(saw));
        assert_eq!(times.len(), exact.len(), "{saw:?} at a step of {}", coarse.tick);
        for (time, exact) in times.into_iter().zip(exact) {
            assert_between(time, exact - fine.tick, exact + coarse.tick);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_attack_turns_out_the_same_at_10_to_240_ticks_a_second(
        row in row(), aim in place(5.0), sidestep in place(1.5), dodges in any::<bool>(),
        level in select(vec![Level::flat(), wall_at(3.0), chasm_at(3.0)]),
    ) {
        let row = merged(row, json!({"telegraph_hold": 0.5, "windup_clips": ["dmg"]}));
        let setup = Setup::attack(row).level(level);
        let [coarser @ .., finest] = RATES.map(|rate| {
            let mut duel = setup.clone().rate(rate).stalk(0.0);
            duel.control(|controls| controls.autonomous = false).dodge(dodges).move_player(aim);
            duel.start_attack(None);
            duel.run(0.5).move_player(aim + sidestep).run(12.0);
            duel
        });
        for duel in &coarser {
            assert_alike(duel, &finest);
            prop_assert!(duel.last().position.abs_diff_eq(finest.last().position, 1e-6));
        }
    }

    #[test]
    fn a_long_fight_keeps_its_time_at_10_to_240_ticks_a_second(
        setup in enemy(), distance in 1.0..6.0,
    ) {
        let setup = setup.archetype("simple_melee").fsm(json!({"stationary": true}));
        let [coarse, fine] = [10.0, 240.0].map(|rate| {
            let mut duel = setup.clone().rate(rate).meet(distance);
            duel.start_attack(None);
            duel.run(40.0);
            duel
        });
        prop_assert_eq!(coarse.attack_ids(), fine.attack_ids());
        assert_alike(&coarse, &fine);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_same_seed_gives_the_same_fight_and_so_does_a_saved_one(setup in enemy()) {
        let [mut one, mut other] = [(); 2].map(|()| {
            let mut duel = setup.clone().rate(30.0).meet(3.0);
            for seed in 0..3 {
                duel.sandbox.fight.add(setup.clone().seed(seed).spawn(at(1.0, 0.0)));
            }
            duel
        });
        let mut saved = one.run(7.0).clone();
        one.run(13.0);
        saved.run(13.0);
        other.run(20.0);
        for duel in [saved, other] {
            prop_assert!(duel.frames == one.frames && duel.story() == one.story());
        }
    }
}

#[test]
fn another_seed_gives_another_fight() {
    let frames = |seed| Setup::plain().seed(seed).meet(3.0).run(20.0).frames.clone();
    assert!(frames(1) != frames(2));
}
