//! Writing the project's files, and telling scripts why that failed.

use std::path::{Path, PathBuf};

use enemy_attacks_core::json::write_atomically;
use godot::classes::ProjectSettings;
use godot::prelude::*;

pub fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

/// Makes or replaces `file`, and its folder if need be.
pub fn write(file: &Path, bytes: &[u8]) -> Result<(), String> {
    in_its_folder(file, || write_atomically(file, bytes))
}

pub fn in_its_folder<T>(
    file: &Path,
    write: impl FnOnce() -> std::io::Result<T>,
) -> Result<T, String> {
    file.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| write())
        .map_err(|cause| format!("{} cannot be written: {cause}", file.display()))
}

/// Why it failed, or an empty string.
pub fn fault(result: Result<(), impl ToString>) -> GString {
    result.err().map(|fault| GString::from(&fault.to_string())).unwrap_or_default()
}
