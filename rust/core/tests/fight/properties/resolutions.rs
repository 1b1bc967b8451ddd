use std::collections::HashSet;

use enemy_attacks_core::fight::Happening;
use proptest::collection::vec;

use super::*;

/// One attack at three players who jump about near the enemy and dodge, as `moves` has it.
fn skirmish(row: Value, rate: f64, moves: &[(DVec3, bool)]) -> Duel {
    let mut duel = Setup::attack(row).rate(rate).swing(2.0);
    let players =
        [duel.player, duel.sandbox.add_player(at(1.0, 1.0)), duel.sandbox.add_player(at(0.0, 3.0))];
    for (&(place, dodges), &player) in moves.iter().zip(players.iter().cycle()).cycle().take(120) {
        let place = duel.enemy().position() + place;
        duel.sandbox.fight.targets_mut().get_mut(player).expect("a player").position = place;
        duel.sandbox.dodging = Vec::from_iter(dodges.then_some(player));
        duel.run(0.1);
    }
    duel
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_attack_resolves_at_most_once_for_a_target(
        row in row(), rate in rate(), moves in vec((place(2.5), any::<bool>()), 3..20),
    ) {
        let mut resolved = HashSet::new();
        for entry in skirmish(row, rate, &moves).log() {
            if let Happening::Contact(contact) = &entry.event.what {
                prop_assert!(resolved.insert(contact.target));
            }
        }
    }

    #[test]
    fn nothing_resolves_outside_the_window_but_by_a_shot(
        row in row(), rate in rate(), moves in vec((place(2.5), any::<bool>()), 3..20),
    ) {
        let casts_waves = row["tech"] == "gibarta";
        let (mut has_opened, mut is_open, mut shots) = (false, false, 0);
        for saw in skirmish(row, rate, &moves).story() {
            match saw {
                Saw::Opened => (has_opened, is_open) = (true, true),
                Saw::Closed => is_open = false,
                Saw::Released => {
                    prop_assert!(is_open || (casts_waves && has_opened));
                    shots += 1;
                }
                Saw::Ended(_) => shots -= 1,
                Saw::Hit | Saw::Dodge => prop_assert!(is_open || shots > 0),
                _ => {}
            }
        }
        prop_assert!(has_opened && !is_open && shots == 0);
    }

    #[test]
    fn an_arc_hits_in_just_those_steps_that_overlap_its_window(
        opens in 0.0..1.0, lasts in 0.0..0.3, rate in rate(), share in 0.0..1.0,
    ) {
        let closes = f64::min(opens + lasts, 1.0);
        let row = json!({"windup_frac": opens, "damage_end_frac": closes});
        let mut duel = Setup::attack(row).rate(rate).swing(9.0);
        // The player is inside for one step only.
        let from = duel.run(0.6 + 1.2 * share).now();
        duel.move_player(at(0.0, 1.5)).step();
        let overlaps = from < 0.7 + closes && duel.now() > 0.7 + opens;
        prop_assert_eq!(duel.move_player(at(0.0, 9.0)).run(2.0).count(Saw::Hit), usize::from(overlaps));
    }
}
