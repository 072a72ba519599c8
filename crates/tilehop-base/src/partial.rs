//! Replacing a file so that no reader sees a part of it, and no crash leaves anything behind for good.
//!
//! The new contents go to a *partial* file, which is renamed when whole. Its writer keeps it locked, and the system drops
//! the lock of a process that dies. So a partial file that can be locked is a leftover, and anyone may delete it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::files::{self, Locked};
use crate::message;

/// A file that is being written. It is deleted unless it is [persisted](Self::persist).
pub struct Partial {
    path: PathBuf,
    file: Option<Locked>,
}

impl Partial {
    /// A new file at `path`, in place of any leftover. It is [`ErrorKind::WouldBlock`] if another writer has that name.
    pub fn create(path: PathBuf) -> io::Result<Self> {
        loop {
            match File::create_new(&path) {
                Ok(file) => match Locked::of(file, &path) {
                    Ok(Some(file)) => return Ok(Self { path, file: Some(file) }),
                    // Before it was locked, another process took it for a leftover.
                    Ok(None) => {}
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    Err(error) => return Err(error),
                },
                Err(error) if error.kind() == ErrorKind::AlreadyExists => files::remove_unused(&path)?,
                Err(error) => return Err(error),
            }
        }
    }

    /// The partial file of `target`. Its name is always the same, so the next writer finds a leftover.
    pub fn beside(target: &Path) -> io::Result<Self> {
        Self::create(path_beside(target))
    }

    /// The file, to be written.
    pub fn file(&self) -> &File {
        self.file.as_ref().expect("it is taken only as this is consumed")
    }

    /// Gives the file the name `target`. It stays locked while the result lives.
    pub fn persist(mut self, target: &Path) -> io::Result<Locked> {
        fs::rename(&self.path, target)?;
        Ok(self.file.take().expect("it is taken only here"))
    }

    /// As [`Self::persist`], with these `bytes`, and so that it survives a loss of power.
    pub fn save(self, bytes: &[u8], target: &Path) -> io::Result<Locked> {
        self.file().write_all(bytes)?;
        self.file().sync_all()?;
        let file = self.persist(target)?;
        // Where a folder cannot be synced, as on Windows, the rename is as safe as the system makes it.
        let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
        Ok(file)
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        if self.file.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Deletes what a process left that was killed while it wrote `target`.
pub fn remove_leftover(target: &Path) {
    let _ = files::remove_unused(&path_beside(target));
}

/// Makes `bytes` the contents of `path`, or else leaves it as it was. It keeps its permissions.
pub fn save_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = files::link_target(path);
    let old = fs::metadata(&path).ok();
    match &old {
        // A pipe or a device must not be replaced.
        Some(old) if !old.is_file() => return fs::write(&path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other(message!("read-only", "the file is read-only", "该文件是只读的")));
        }
        _ => {}
    }
    let partial = Partial::beside(&path)?;
    if let Some(old) = old {
        partial.file().set_permissions(old.permissions())?;
    }
    partial.save(bytes, &path).map(drop)
}

/// The name has a hash in place of the target's own, which may already be as long as a name can be.
fn path_beside(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    folder_of(target).join(format!(".tilehop-{:016x}", xxh3_64(name.as_encoded_bytes())))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_writer_deletes_a_leftover_and_spares_a_live_partial_file() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("picture.svg");
        let count = || fs::read_dir(folder.path()).unwrap().count();
        fs::write(path_beside(&target), "half").unwrap();
        save_file(&target, b"old").unwrap();
        assert_eq!(count(), 1);

        let live = Partial::beside(&target).unwrap();
        assert_eq!(save_file(&target, b"new").unwrap_err().kind(), ErrorKind::WouldBlock);
        remove_leftover(&target);
        assert_eq!(count(), 2);
        drop(live);
        assert_eq!((count(), fs::read(&target).unwrap()), (1, b"old".to_vec()));
    }
}
