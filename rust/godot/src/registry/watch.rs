//! Noticing that a table has been saved, in a debug build.

use std::fs;
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;

use super::lock;

/// A save is read at the second look that finds it, so that a file being written is left alone.
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// When a file was written, and its length. `None` if it is missing, or inside a pack.
type Stamp = Option<(SystemTime, u64)>;

/// One file, as it was when it was last read.
pub struct Watch {
    pub path: String,
    read: Stamp,
    seen: Stamp,
}

impl Watch {
    /// Call it before reading the file, so that no save can slip between the two.
    pub fn new(path: &str) -> Self {
        let stamp = stamp(path);
        Self { path: path.into(), read: stamp, seen: stamp }
    }

    /// Whether the file has changed, and has stayed so since the last look.
    pub fn has_changed(&mut self) -> bool {
        let now = stamp(&self.path);
        std::mem::replace(&mut self.seen, now) == now && now.is_some() && now != self.read
    }
}

/// True a few times a second, in a debug build.
pub fn is_time_to_look() -> bool {
    static LAST: Mutex<Option<Instant>> = Mutex::new(None);
    let mut last = lock(&LAST);
    if last.is_some_and(|last| last.elapsed() < BETWEEN_LOOKS) {
        return false;
    }
    *last = Some(Instant::now());
    Os::singleton().is_debug_build()
}

fn stamp(path: &str) -> Stamp {
    let file = fs::metadata(ProjectSettings::singleton().globalize_path(path).to_string()).ok()?;
    Some((file.modified().ok()?, file.len()))
}
