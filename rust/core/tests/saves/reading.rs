//! What must hold for any bytes at all. The fuzzer uses it too.

use enemy_attacks_core::ground::{Capsule, Surface, Terrain};
use enemy_attacks_core::sandbox::Level;
use glam::DVec3;

use crate::skirmish::{Skirmish, TICK};

/// Far more questions than a step of a few enemies asks.
const MOST_QUESTIONS: u32 = 200_000;

/// What a save unpacks to.
pub fn payload(save: &[u8]) -> Vec<u8> {
    let number = |at: usize| u32::from_le_bytes(save[at..at + 4].try_into().unwrap()) as usize;
    lz4_flex::block::decompress(&save[20..20 + number(8)], number(12)).unwrap()
}

/// A save of `payload`, as one who knows the format would make it up.
pub fn sealed(payload: &[u8]) -> Vec<u8> {
    sealed_as(1, payload.len(), &lz4_flex::block::compress(payload))
}

pub fn sealed_as(version: u32, length: usize, block: &[u8]) -> Vec<u8> {
    let numbers = [version, block.len() as u32, length as u32].map(u32::to_le_bytes);
    let header = [b"EATK", numbers.as_flattened()].concat();
    let sum = crc32fast::hash(&[&header, block].concat());
    [&header, &sum.to_le_bytes()[..], block].concat()
}

/// A puppet's state, with its checksum.
pub fn summed(frame: &[u8]) -> Vec<u8> {
    [frame, &(crc32fast::hash(frame) as u16).to_le_bytes()].concat()
}

/// Either the bytes are refused and nothing changes, or the fight goes on. True if they loaded.
pub fn check_loading(fresh: &Skirmish, hash: u64, bytes: &[u8]) -> bool {
    let mut fight = fresh.clone();
    let is_loaded = fight.sandbox.load(bytes, &fresh.table).is_ok();
    if is_loaded {
        check_going_on(&mut fight)
    } else {
        assert_eq!(fight.hash(), hash)
    }
    is_loaded
}

/// The same for the state of a puppet, which each enemy is.
pub fn check_showing(fresh: &Skirmish, states: &[&[u8]]) {
    let mut fight = fresh.clone();
    for &id in &fresh.enemies {
        fight.sandbox.fight.set_puppet(id, true);
        states.iter().for_each(|bytes| _ = fight.sandbox.fight.set_puppet_state(id, bytes));
    }
    check_going_on(&mut fight);
    assert!(fight.sandbox.log.iter().all(|logged| logged.outcome.is_none()), "a puppet has hit");
    fresh.enemies.iter().for_each(|&id| fight.sandbox.fight.set_puppet(id, false));
    check_going_on(&mut fight);
}

fn check_going_on(skirmish: &mut Skirmish) {
    for seconds in [TICK, TICK, 0.1, 0.1, 0.1] {
        let mut level = Counted(skirmish.sandbox.level.clone(), 0);
        skirmish.sandbox.fight.begin_step(seconds);
        while skirmish.sandbox.fight.advance(&mut level) {
            skirmish.sandbox.take_events();
        }
        let fight = &skirmish.sandbox.fight;
        for (_, enemy) in fight.awake() {
            assert!(enemy.position().as_vec3().is_finite() && enemy.facing().is_finite());
            assert!(enemy.cue().time.is_finite() && enemy.roll().is_finite());
            assert!(enemy.marks().iter().all(|mark| mark.apex.is_finite()));
        }
        for shot in fight.shots() {
            assert!(shot.position().as_vec3().is_finite() && shot.readiness().is_finite());
            assert!(shot.mark().is_none_or(|mark| mark.apex.is_finite()));
        }
    }
}

struct Counted(Level, u32);

impl Counted {
    fn level(&mut self) -> &mut Level {
        self.1 += 1;
        assert!(self.1 < MOST_QUESTIONS, "a step does not end");
        &mut self.0
    }
}

impl Terrain for Counted {
    fn ray(&mut self, from: DVec3, to: DVec3, mask: u32) -> Option<Surface> {
        self.level().ray(from, to, mask)
    }

    fn touch(&mut self, capsule: Capsule, mask: u32) -> Option<Surface> {
        self.level().touch(capsule, mask)
    }
}
