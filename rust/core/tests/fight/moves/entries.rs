//! Where an entry's values come from.

use super::*;

#[test]
fn extends_merges_objects_by_key_and_attacks_by_id() {
    let table = json!({"enemies": {
        "king": {"extends": "skeleton", "poise": {"regen": 4}, "attacks": [{"id": "chop", "weight": 9}, {"id": "roar"}]},
        "skeleton": {"archetype": "shooter", "poise": {"max": 12}, "attacks": [{"id": "cut"}, {"id": "chop", "damage_mult": 2}]},
    }});
    let kit = Setup::of(table, "king").kit();
    let (entry, poise) = (kit.entry(), kit.entry().traits.poise.as_ref().unwrap());
    assert_eq!((entry.archetype.as_str(), poise.max, poise.regen), ("shooter", 12.0, 4.0));
    let rows: Vec<_> =
        entry.attacks.iter().map(|it| (it.id.as_str(), it.weight, it.damage_mult)).collect();
    assert_eq!(rows, [("chop", 9.0, 2.0), ("roar", 1.0, 1.0), ("cut", 1.0, 1.0)]);
}

#[test]
fn an_entry_names_its_own_clips() {
    let setup = Setup::plain().clips(&[("Slice", 2.0)]).entry(json!({"clips": {"atk": "Slice"}}));
    assert_near(setup.swing(9.0).run(4.0).showing("Slice").seconds, 2.0, TICK);
}

#[test]
fn a_value_comes_from_the_entry_then_the_preset_then_the_defaults() {
    let sections = json!({
        "defaults": {"attack": {"weight": 2, "damage_mult": 2, "knockback": 2}},
        "archetypes": {"knight": {"guard": {"chance": 0.5}, "fsm": {"turn_speed_deg": 70}, "attack": {"weight": 3, "damage_mult": 3}}},
    });
    let kit = Setup::attack(json!({"weight": 4})).archetype("knight").sections(sections).kit();
    let (entry, row) = (kit.entry(), &kit.entry().attacks[0]);
    assert_eq!((row.weight, row.damage_mult, row.knockback), (4.0, 3.0, 2.0));
    assert_eq!(
        (entry.traits.guard.as_ref().unwrap().chance, entry.fsm.turn_speed_deg),
        (0.5, Some(70.0))
    );
}
