//! What is pinned. `UPDATE=1` rewrites the digest, and a save that is missing: one that has been
//! released stays for good, and a new format gets a file of its own.

use std::fs;

use enemy_attacks_core::save::{VERSION, key_of};

use crate::skirmish::{MOVES, Skirmish, here, kit, table};

const SAVED_ON: u32 = 330;

pub fn pinned(name: &str, now: &[u8], may_replace: bool) -> Vec<u8> {
    let path = here().join(name);
    if std::env::var_os("UPDATE").is_some() && (may_replace || !path.exists()) {
        fs::write(&path, now).unwrap();
    }
    fs::read(path).unwrap()
}

#[test]
fn the_committed_save_opens_whole() {
    let mut first = Skirmish::of_moves();
    first.run(SAVED_ON);
    let committed = pinned(&format!("format_{VERSION}.save"), &first.save(), false);
    let mut second = Skirmish::of_moves();
    second.load(&committed, SAVED_ON);
    assert_eq!(crate::reading::payload(&second.save()), crate::reading::payload(&committed));
    let fight = &second.sandbox.fight;
    assert!(fight.shots().count() > 0 && fight.awake().any(|(_, it)| it.attack().is_some()));
    assert!(fight.awake().count() > second.enemies.len(), "it has summoned enemies");
    assert!(second.run(90).iter().any(|line| line.contains("contact")));
}

#[test]
fn a_seeded_fight_comes_to_its_pinned_hash() {
    let mut fight = Skirmish::of_moves();
    let hashes =
        (0..6).map(|_| (fight.run(100), format!("{} {:016x}\n", fight.tick, fight.hash())).1);
    let hashes: String = hashes.collect();
    assert_eq!(hashes.as_bytes(), pinned("hashes.txt", hashes.as_bytes(), true));
}

#[test]
fn names_have_the_keys_that_saves_know_them_by() {
    assert_eq!(key_of(""), 0x2d06_8005_38d3_94c2);
}

#[test]
fn a_plain_enemy_takes_at_most_300_bytes_and_64_as_a_puppet() {
    let table = table(MOVES);
    let [mut few, mut many] =
        [1, 21].map(|count| Skirmish::new(&table, &vec![kit(&table, "imp"); count]));
    for _ in 0..600 {
        let _ = (few.step(), many.step());
        let each = (many.save().len() - few.save().len()) / 20;
        assert!(each <= 300, "{each} bytes on tick {}", many.tick);
        for &id in &many.enemies {
            assert!(many.sandbox.fight.puppet_state(id, 1e5).unwrap().len() <= 64);
        }
    }
}
