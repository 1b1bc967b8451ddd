use enemy_attacks_core::save::{Refusal, Save};

use crate::reading::{check_loading, check_showing, payload, sealed, sealed_as, summed};
use crate::skirmish::Skirmish;

const ODD_FLOATS: [f64; 6] = [f64::NAN, f64::INFINITY, 9e12, -9e12, 0.0, 1e-300];

fn busy(ticks: u32) -> Skirmish {
    let mut fight = Skirmish::of_moves();
    fight.run(ticks);
    fight
}

fn refusal(bytes: &[u8]) -> Option<Refusal> {
    Save::<()>::from_bytes(bytes).err()
}

/// `bytes` with each of `patches` at each place.
pub fn patched(bytes: &[u8], patches: Vec<Vec<u8>>) -> impl Iterator<Item = Vec<u8>> {
    let places =
        (0..bytes.len()).flat_map(move |at| patches.clone().into_iter().map(move |it| (at, it)));
    places.filter_map(|(at, patch)| {
        Some([&bytes[..at], &patch, bytes.get(at + patch.len()..)?].concat())
    })
}

pub fn odd_values() -> Vec<Vec<u8>> {
    let floats = ODD_FLOATS.map(|it| it.to_le_bytes().to_vec());
    floats.into_iter().chain([0, 1, 3, 127].map(|byte| vec![byte])).collect()
}

#[test]
fn each_kind_of_bad_save_is_refused_with_its_cause() {
    let save = busy(330).save();
    assert_eq!(refusal(&save), None);
    assert_eq!(refusal(b""), Some(Refusal::NotASave));
    assert_eq!(refusal(br#"{"enemies": {}, "schema_version": 1}"#), Some(Refusal::NotASave));
    for length in 1..save.len() {
        assert_eq!(refusal(&save[..length]), Some(Refusal::CutShort));
    }
    for at in 12..save.len() {
        let mut changed = save.clone();
        changed[at] ^= 4;
        assert_eq!(refusal(&changed), Some(Refusal::Changed));
    }
    assert_eq!(refusal(&[&save[..], &[0]].concat()), Some(Refusal::Changed));
    assert_eq!(refusal(&sealed_as(2, 0, &[])), Some(Refusal::Newer(2)));
    assert!(matches!(refusal(&sealed(&[7; 99])), Some(Refusal::Impossible(_))));
}

#[test]
fn a_length_that_is_made_up_takes_no_memory() {
    let endless_list = [0xff, 0xff, 0xff, 0xff, 0x0f, 1, 2, 3];
    for bytes in [
        sealed_as(1, u32::MAX as usize, &[0; 40]),
        sealed(&endless_list),
        sealed(&vec![0; 1 << 24]),
    ] {
        let used = allocation_counter::measure(|| assert!(refusal(&bytes).is_some()));
        assert!(used.bytes_max < 1 << 20, "{used:?}");
    }
}

#[test]
fn no_value_in_a_save_hangs_or_breaks_the_fight() {
    let (fresh, mut counts) = (Skirmish::of_moves(), [0; 2]);
    let hash = fresh.hash();
    for ticks in [150, 330] {
        for forged in patched(&payload(&busy(ticks).save()), odd_values()) {
            counts[usize::from(check_loading(&fresh, hash, &sealed(&forged)))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?} were refused and loaded");
}

#[test]
fn no_value_in_a_puppets_state_hangs_or_breaks_the_fight() {
    let (fresh, host) = (Skirmish::of_moves(), busy(330));
    for &id in &host.enemies {
        let state = host.sandbox.fight.puppet_state(id, 0.0).unwrap();
        let bytes = [0, 1, 2, 5, 6, 127].map(|byte| vec![byte]);
        for forged in patched(&state[..state.len() - 2], bytes.into()) {
            check_showing(&fresh, &[&state, &summed(&forged)]);
        }
    }
}

#[test]
fn a_gem_of_an_attack_that_the_puppet_lacks_is_left_out() {
    // The fuzzer's. The puppet that is let go changes its phase, which looks up each gem's attack.
    let state =
        b"\xe1\0\0\xd2\x1c\0\xaf\xdb\xdb\x1d\0\x8c\x13\0\x01\x9c\x01\0R\xbc\x01\xc8?\x04\0@\
        \x01\x01\x07\x90\x03\x01\x02\x03\0\0\0\0\0\x01\0\0\0\x01\x04";
    let (fresh, state) = (Skirmish::of_moves(), summed(state));
    assert_eq!(fresh.clone().sandbox.fight.set_puppet_state(fresh.enemies[0], &state), Ok(()));
    check_showing(&fresh, &[&state]);
}

#[test]
fn each_kind_of_bad_puppet_state_is_refused_with_its_cause() {
    let mut host = busy(330);
    let (id, save) = (host.enemies[0], host.save());
    let state = host.sandbox.fight.puppet_state(id, 0.0).unwrap();
    let mut refusal = |bytes: &[u8]| host.sandbox.fight.set_puppet_state(id, bytes).err();
    assert_eq!(refusal(&state), None);
    assert_eq!(refusal(&save), Some(Refusal::NotASave));
    (1..state.len())
        .for_each(|length| assert_eq!(refusal(&state[..length]), Some(Refusal::CutShort)));
    assert_eq!(refusal(&[&state[..1], &[9], &state[2..]].concat()), Some(Refusal::Changed));
    assert_eq!(refusal(&[&[state[0] + 1], &state[1..]].concat()), Some(Refusal::Newer(2)));
}
