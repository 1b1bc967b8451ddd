#![no_main]
#![allow(dead_code)]

#[path = "../../core/tests/saves/reading.rs"]
mod reading;
#[path = "../../core/tests/saves/skirmish.rs"]
mod skirmish;

use std::cell::LazyCell;

use skirmish::Skirmish;

thread_local! {
    static FRESH: LazyCell<(Skirmish, u64)> = LazyCell::new(|| {
        let fresh = Skirmish::of_moves();
        let hash = fresh.hash();
        (fresh, hash)
    });
}

// A checksum would stop every mutation at the door, so the bytes are also given a sound one.
libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    FRESH.with(|fresh| {
        let (fresh, hash) = &**fresh;
        reading::check_loading(fresh, *hash, bytes);
        reading::check_loading(fresh, *hash, &reading::sealed(bytes));
        if bytes.len() < 256 {
            reading::check_showing(fresh, &[bytes, &reading::summed(bytes)]);
        }
    });
});

/// Saves and puppets' states from all over one fight, into the folder `$CORPUS`.
fn write_seeds() {
    let Some(folder) = std::env::var_os("CORPUS").map(std::path::PathBuf::from) else { return };
    let mut fight = Skirmish::of_moves();
    for moment in 0..30 {
        fight.run(25);
        let enemy = fight.enemies[moment % fight.enemies.len()];
        let state = fight.sandbox.fight.puppet_state(enemy, 0.0).unwrap();
        std::fs::write(folder.join(format!("save{moment}")), reading::payload(&fight.save()))
            .unwrap();
        std::fs::write(folder.join(format!("puppet{moment}")), &state[..state.len() - 2]).unwrap();
    }
}
