//! The active tables. They are plain data behind locks, since a level may be loaded on a thread.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use enemy_attacks_core::json::{Diagnostic, Loaded, MAX_BYTES, Severity};
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::Table;
use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ProjectSettings};
use godot::global::error_string;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use once_cell::sync::Lazy;

use crate::convert::to_text;

/// A table with more faults than this would flood the log. `get_diagnostics()` has them all.
const MOST_LOGGED: usize = 20;

pub static TABLE: Lazy<Shelf<Table>> = Lazy::new(|| {
    Shelf::new("enemy_attacks/table_path", "res://data/enemy_attacks.json", Table::parse)
});
pub static LOGICS: Lazy<Shelf<Logics>> = Lazy::new(|| {
    Shelf::new("enemy_attacks/logics_path", "res://data/enemy_logics.json", Logics::parse)
});

static DIAGNOSTICS: Mutex<Vec<Diagnostic>> = Mutex::new(Vec::new());

/// Holds the one active table of a kind.
pub struct Shelf<T> {
    setting: &'static str,
    default_path: &'static str,
    parse: fn(&[u8]) -> Loaded<T>,
    active: Mutex<Option<Arc<T>>>,
    generation: AtomicU64,
}

impl<T: Default> Shelf<T> {
    fn new(
        setting: &'static str,
        default_path: &'static str,
        parse: fn(&[u8]) -> Loaded<T>,
    ) -> Self {
        Self {
            setting,
            default_path,
            parse,
            active: Mutex::new(None),
            generation: AtomicU64::new(0),
        }
    }

    /// The active table. The first call reads the file that the project names.
    pub fn get(&self) -> Arc<T> {
        if let Some(table) = &*lock(&self.active) {
            return table.clone();
        }
        let path = to_text(&ProjectSettings::singleton().get_setting_with_override(self.setting));
        let is_wanted =
            !path.is_empty() && (path != self.default_path || FileAccess::file_exists(&path));
        let table = is_wanted.then(|| self.read(&path)).flatten();
        lock(&self.active).get_or_insert_with(|| Arc::new(table.unwrap_or_default())).clone()
    }

    /// Changes whenever the active table is replaced.
    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Acquire)
    }

    /// Makes the file's table the active one. False if the file was refused.
    pub fn load(&self, path: &str) -> bool {
        self.read(path).map(|table| self.replace(table)).is_some()
    }

    pub fn replace(&self, table: T) {
        *lock(&self.active) = Some(Arc::new(table));
        self.generation.fetch_add(1, Ordering::Release);
    }

    /// Lists its setting in the editor. A project that keeps the default saves nothing.
    pub fn declare_setting(&self) {
        let (mut settings, default) =
            (ProjectSettings::singleton(), self.default_path.to_variant());
        if !settings.has_setting(self.setting) {
            settings.set_setting(self.setting, &default);
        }
        settings.set_initial_value(self.setting, &default);
        settings.set_as_basic(self.setting, true);
        let info: VarDictionary = vdict! {
            "name" => self.setting,
            "type" => VariantType::STRING.ord(),
            "hint" => PropertyHint::FILE_PATH.ord(),
            "hint_string" => "*.json",
        };
        settings.add_property_info(&info);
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
                let fix = format!("correct the path, or the project setting {}", self.setting);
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
            "{path}: {more} more; `enemy-attacks validate` and EnemyAttackRegistry.get_diagnostics() list them all"
        );
    }
}
