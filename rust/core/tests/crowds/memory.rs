use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::fight::Happening;

use crate::pack::{Pack, TICK, bestiary, ring};

#[test]
fn an_enemy_is_at_most_1_kib_with_all_that_it_owns() {
    let pack = Pack::new(&bestiary(), ring(25, 6.0));
    let heap_of =
        |enemy: &Enemy| allocation_counter::measure(|| drop(enemy.clone())).bytes_total as usize;
    let heap = pack.enemies().map(heap_of).max().unwrap();
    // What it owns is a cooldown for each attack, and four attacks must fit.
    assert!(
        size_of::<Enemy>() + heap.max(4 * size_of::<f64>()) <= 1024,
        "{} + {heap} bytes",
        size_of::<Enemy>()
    );
}

#[test]
fn a_steady_tick_allocates_nothing() {
    for max_attackers in [0, 3] {
        let mut pack = Pack::new(&bestiary(), ring(100, 12.0).chain(ring(100, 200.0)));
        let settings = pack.sandbox.fight.settings_mut();
        (settings.max_attackers, settings.sleep_distance) = (max_attackers, 60.0);
        // Its lists grow until the busiest tick fits.
        pack.run(240.0);
        let (fight, level, mut hits) = (&mut pack.sandbox.fight, &mut pack.sandbox.level, 0);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..1200 {
                fight.begin_step(TICK);
                while fight.advance(level) {
                    while let Some(event) = fight.next_event() {
                        if let Happening::Contact(contact) = &event.what {
                            fight.resolve(event.enemy, contact, Outcome::Hit);
                            hits += 1;
                        }
                    }
                }
            }
        });
        assert!(hits > 5, "they were fighting");
        assert_eq!(allocations.count_total, 0, "with max_attackers = {max_attackers}");
    }
}
