use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::MAX_BYTES;

/// The bytes of a file, or of one that is too large just enough to have it refused.
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces or makes the file at `path`, so that a reader or a crash finds all of the old file or
/// all of the new. Permissions stay, a symbolic link is written through, and a read-only file is
/// refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, new) = write_beside(path, bytes)?;
    new.persist(path)?;
    Ok(())
}

/// As [`write_atomically`], unless the file no longer holds `old`: then it is left as it is, and the
/// result is false. A file that is missing holds nothing to lose.
pub fn write_if_unchanged(path: &Path, old: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool> {
    // The slow part comes first, so that nothing lies between the comparison and the rename.
    let (path, new) = write_beside(path, bytes)?;
    let written = match read_bounded(&path) {
        Ok(now) if old == Some(&now) => new.persist(path),
        Ok(_) => return Ok(false),
        Err(error) if error.kind() == io::ErrorKind::NotFound => new.persist_noclobber(path),
        Err(error) => return Err(error),
    };
    match written {
        Err(refused) if refused.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        _ => Ok(written.map(|_| true)?),
    }
}

/// The real place of `path`, and a finished file that is ready to take it.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<(PathBuf, NamedTempFile)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Beside the old one, since a rename cannot cross file systems. Its name starts with a dot,
    // which hides it from Godot, and it is made as any other file is, not private to its owner.
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.write_all(bytes)?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file().sync_all()?;
    Ok((path, new))
}
