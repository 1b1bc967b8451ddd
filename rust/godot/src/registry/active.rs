//! The active tables. They are plain data behind locks, since a level may be loaded on a thread.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::json::{Diagnostic, Loaded, MAX_BYTES, Severity};
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::Table;
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::error_string;
use godot::prelude::*;
use once_cell::sync::Lazy;

use super::watch::Watch;
use crate::settings::{BOSSES_PATH, LOGICS_PATH, Setting, TABLE_PATH};

/// A table with more faults than this would flood the log. `get_diagnostics()` has them all.
const MOST_LOGGED: usize = 20;

pub static TABLE: Lazy<Active<Table>> = Lazy::new(|| Active::new(TABLE_PATH, Table::parse));
pub static LOGICS: Lazy<Active<Logics>> = Lazy::new(|| Active::new(LOGICS_PATH, Logics::parse));
pub static BOSSES: Lazy<Active<Bosses>> = Lazy::new(|| Active::new(BOSSES_PATH, Bosses::parse));

static DIAGNOSTICS: Mutex<Vec<Diagnostic>> = Mutex::new(Vec::new());

/// Holds the one active table of a kind.
pub struct Active<T> {
    setting: Setting,
    parse: fn(&[u8]) -> Loaded<T>,
    active: Mutex<Option<Arc<T>>>,
    /// The enemy room's unsaved table, which stands in front of the active one.
    draft: Mutex<Option<Arc<T>>>,
    /// The active table's file, then another if that was asked for since and refused.
    watches: Mutex<Vec<Watch>>,
    generation: AtomicU64,
}

impl<T: Default> Active<T> {
    fn new(setting: Setting, parse: fn(&[u8]) -> Loaded<T>) -> Self {
        let (active, draft, watches, generation) = Default::default();
        Self { setting, parse, active, draft, watches, generation }
    }

    /// The active table. The first call reads the file that the project names.
    pub fn get(&self) -> Arc<T> {
        if let Some(table) = lock(&self.draft).clone().or_else(|| lock(&self.active).clone()) {
            return table;
        }
        let path = self.setting.get();
        *lock(&self.watches) = vec![Watch::new(&path)];
        let is_wanted =
            !path.is_empty() && (path != self.setting.default || FileAccess::file_exists(&path));
        let table = is_wanted.then(|| self.read(&path)).flatten();
        lock(&self.active).get_or_insert_with(|| Arc::new(table.unwrap_or_default())).clone()
    }

    /// Changes whenever the active table is replaced.
    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Acquire)
    }

    /// Makes the file's table the active one. False if the file was refused.
    pub fn load(&self, path: &str) -> bool {
        let watch = Watch::new(path);
        let table = self.read(path);
        let mut watches = lock(&self.watches);
        match watches.first() {
            Some(active) if table.is_none() && active.path == path => watches[0] = watch,
            _ => {
                watches.truncate(usize::from(table.is_none()));
                watches.push(watch);
            }
        }
        table.map(|table| self.put(&self.active, Some(Arc::new(table)))).is_some()
    }

    /// Goes back to the table that has nothing. Always true.
    pub fn unload(&self) -> bool {
        lock(&self.watches).clear();
        self.put(&self.active, Some(Arc::default()));
        true
    }

    /// Has enemies fight by `draft` for now. `None` goes back to the table that was loaded.
    pub fn try_out(&self, draft: Option<Arc<T>>) {
        self.put(&self.draft, draft);
    }

    /// Loads a file that has changed since it was read. True if that replaced the active table.
    pub(super) fn follow_saves(&self) -> bool {
        let changed = |watch: &mut Watch| watch.has_changed().then(|| watch.path.clone());
        let Some(path) = lock(&self.watches).iter_mut().rev().find_map(changed) else {
            return false;
        };
        let is_loaded = self.load(&path);
        let outcome = if is_loaded { "Reloaded" } else { "Kept the last good table, in place of" };
        godot_print!("Enemy Attacks: {outcome} {path}");
        is_loaded
    }

    fn put(&self, place: &Mutex<Option<Arc<T>>>, table: Option<Arc<T>>) {
        *lock(place) = table;
        self.generation.fetch_add(1, Ordering::Release);
    }

    fn read(&self, path: &str) -> Option<T> {
        let loaded = match FileAccess::open(path, ModeFlags::READ) {
            // One byte too many is enough for the reader to refuse it.
            Some(mut file) => {
                let length = file.get_length().min(MAX_BYTES as u64 + 1);
                (self.parse)(file.get_buffer(length as i64).as_slice())
            }
            None => {
                let cause = error_string(FileAccess::get_open_error().ord().into())
                    .to_string()
                    .to_lowercase();
                let fix = format!("correct the path, or the project setting {}", self.setting.name);
                Diagnostic::error("", 0..0, &format!("the table cannot be opened: {cause}"), &fix)
                    .into()
            }
        };
        log(path, &loaded.diagnostics);
        *lock(&DIAGNOSTICS) = loaded.diagnostics;
        loaded.value
    }
}

/// What the last load found.
pub fn diagnostics() -> Vec<Diagnostic> {
    lock(&DIAGNOSTICS).clone()
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn log(path: &str, diagnostics: &[Diagnostic]) {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.iter().partition(|it| it.severity == Severity::Error);
    for diagnostic in errors.iter().chain(&warnings).take(MOST_LOGGED) {
        match diagnostic.severity {
            Severity::Error => godot_error!("{path}:{diagnostic}"),
            Severity::Warning => godot_warn!("{path}:{diagnostic}"),
        }
    }
    if diagnostics.len() > MOST_LOGGED {
        let more = diagnostics.len() - MOST_LOGGED;
        godot_warn!(
            "{path}: {more} more; the enemy room's Problems page and EnemyAttackRegistry.get_diagnostics() list them"
        );
    }
}
