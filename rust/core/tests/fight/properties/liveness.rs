use super::*;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_enemy_keeps_attacking_a_player_who_stands_still(
        setup in enemy(), radius in 0.2..2.0, rate in select(&[10.0, 60.0][..]), distance in 0.0..12.0,
    ) {
        let setup = setup.rate(rate).stats(|stats| stats.collision_radius = radius);
        prop_assume!(!setup.kit().is_rooted());
        let mut duel = setup.meet(distance);
        duel.command(|fight, id| fight.alert(id, None));
        for _ in 0..3 {
            duel.until(Saw::Finished); }
    }

    #[test]
    fn any_enemy_hits_a_player_who_stands_still(
        setup in enemy(), radius in 0.2..4.0, rate in select(&[10.0, 60.0][..]), distance in 0.0..12.0,
    ) {
        let setup = setup.rate(rate).stats(|stats| stats.collision_radius = radius);
        prop_assume!(!setup.kit().is_rooted());
        let mut duel = setup.meet(distance + radius + 0.5);
        duel.command(|fight, id| fight.alert(id, None));
        for _ in 0..4 {
            duel.until(Saw::Finished);
        }
        duel.run(8.0);
        prop_assert!(duel.count(Saw::Hit) + 1 >= 4, "{:?}", duel.story());
    }
}
