//! Seeded fights, written out tick by tick and compared by digest, so that no change to how
//! enemies behave goes unnoticed.
//!
//! `UPDATE=1` rewrites the digests. `TRACES=folder` also writes each trace in full, to compare two
//! commits with `diff -r`.

// The traces use the first release's API alone, and pass over what has been added since.
#![allow(deprecated, unreachable_patterns)]

mod arena;
mod digests;
mod game;
mod scenarios;
mod side_view;
mod text;

use std::path::{Path, PathBuf};

use game::Game;

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/traces")
}

/// `bestiary/` is a copy of the demo's data, with odd cases added. Tuning the demo moves no trace.
#[test]
fn the_bestiary_fights_as_recorded() {
    let game = Game::read(&here().join("bestiary"));
    let traces = scenarios::all(&game);
    digests::check("3d", &traces);

    let shows = |id: &str, words: &str| {
        let mut own = traces.iter().filter(|trace| trace.name.starts_with(&format!("{id}/")));
        assert!(own.any(|trace| trace.text.contains(words)), "no trace of {id} has `{words}`");
    };
    for (id, entry) in &game.table.enemies {
        entry.attacks.iter().for_each(|attack| shows(id, &format!("contact {} ", attack.id)));
    }
    for (id, clip) in [
        ("porel", "jmp"),
        ("mother", "warp_ed"),
        ("mole", "grd02"),
        ("shinowa", "backstep"),
        ("phobos", "run_lp"),
        ("rappy", "stt1"),
        ("lion", "stt"),
        ("bolix", "tk2"),
        ("poison_lily", "wake_re2_b_root"),
    ] {
        shows(id, &format!(" shows {clip} "));
    }
}

#[test]
fn the_guards_fight_as_recorded() {
    let traces = side_view::all(&here().join("bestiary/enemy_logics.json"));
    digests::check("2d", &traces);
    for words in ["contact touch", "contact slash", "contact shoot", "contact bomb", "loot", "wall"]
    {
        assert!(traces.iter().any(|trace| trace.text.contains(words)), "no trace has `{words}`");
    }
}

#[test]
#[ignore = "needs another game's data, in the folder $REAL_GAME"]
fn the_real_game_fights_as_recorded() {
    let folder = std::env::var_os("REAL_GAME").expect("REAL_GAME names the game's folder");
    digests::check("real_game", &scenarios::all(&Game::read(Path::new(&folder))));
}
