use Saw::*;

use crate::support::*;

#[test]
fn must_spend_the_one_resolution_on_a_dodge() {
    for kind in KINDS {
        let row = json!({"kind": kind, "missile_waves": true});
        let mut duel = Setup::attack(row).swing(1.5);
        duel.dodge(true).until(Dodge).dodge(false).run(5.0);
        assert_eq!((duel.count(Dodge), duel.count(Hit)), (1, 0), "{kind}");
    }
}

#[test]
fn a_dodge_that_is_over_before_the_contact_is_no_use() {
    // The lob lands 0.9 s after the window opens, and the leap as it closes.
    for (kind, contact) in [("melee_arc", 1.05), ("lob", 1.95), ("leap", 1.3)] {
        let mut duel = Setup::attack(json!({"kind": kind})).swing(1.5);
        duel.dodge(true).run(contact - TICK).dodge(false).run(2.0);
        duel.assert_at(Hit, contact);
    }
}

#[test]
fn must_suppress_a_shots_damage_and_poison_on_a_dodge_and_defer_neither() {
    let row = json!({"kind": "projectile", "hit_reach": 9, "status": {"name": "poison"}});
    let setup = Setup::attack(row);
    let mut hit = setup.swing(4.0);
    assert_eq!(hit.until(Hit).hits()[0].status().map(|status| &*status.name), Some("poison"));

    let mut dodged = setup.swing(4.0);
    dodged.dodge(true).until(Dodge).dodge(false).run(10.0);
    assert_eq!((dodged.count(Hit), dodged.count(Ended(ShotEnd::Contact))), (0, 1));
}

#[test]
fn each_target_dodges_for_itself() {
    let mut duel = Setup::plain().swing(1.5);
    let other = duel.sandbox.add_player(at(0.5, 2.0));
    duel.dodge(true).until(Finished);
    assert_eq!((duel.count(Dodge), duel.count(Hit), duel.hits()[0].target), (1, 1, other));
}
