//! Opening and locking files, for the table cache and for checkpoints.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use same_file::Handle;

use crate::message;

/// Opens an ordinary file to read. Anything else is an error, since opening a pipe would wait for ever.
pub fn open(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other(message!("not-a-file", "it is not a file", "它不是文件")))
    }
}

/// All of a `file` that begins with `magic`, and only the beginning of any other, which may be huge.
pub fn read_if_it_begins(mut file: &File, magic: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(magic.len() as u64).read_to_end(&mut bytes)?;
    if bytes == magic {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The file that `path` leads to, if there is one. To replace a link itself would leave that file as it was.
pub fn link_target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// A file that no other process has locked, and that this one has, if its file system has locks.
pub struct Locked {
    file: File,
    /// NFS gives only a shared lock to a process that may not write the file. Others may then be reading it too.
    is_shared: bool,
}

impl Locked {
    /// The file at `path`, or `None` if there is none. It is [`ErrorKind::WouldBlock`] if another process has locked it.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        loop {
            let file = match open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                readable => open_to_lock(path).or(readable)?,
            };
            if let Some(locked) = Self::of(file, path)? {
                return Ok(Some(locked));
            }
        }
    }

    /// As [`Self::open`], for a file that is to be deleted or replaced, so that nobody may be reading it either.
    pub fn open_unused(path: &Path) -> io::Result<Option<Self>> {
        match Self::open(path)? {
            Some(Self { is_shared: true, .. }) => Err(in_use()),
            locked => Ok(locked),
        }
    }

    /// Locks `file`, which was opened at `path`. `None` if it has lost that name meanwhile.
    pub fn of(file: File, path: &Path) -> io::Result<Option<Self>> {
        let is_shared = match file.try_lock() {
            Ok(()) => false,
            Err(TryLockError::WouldBlock) => return Err(in_use()),
            Err(TryLockError::Error(_)) => match file.try_lock_shared() {
                Err(TryLockError::WouldBlock) => return Err(in_use()),
                shared => shared.is_ok(),
            },
        };
        let locked = Self { file, is_shared };
        let own = Handle::from_file(locked.try_clone()?)?;
        match Handle::from_path(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            named => Ok((named? == own).then_some(locked)),
        }
    }
}

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.file
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // Closing the file would not unlock it while a forked child has it open too.
        let _ = self.file.unlock();
    }
}

/// The error for a file that another process has locked.
pub fn in_use() -> io::Error {
    io::Error::new(
        ErrorKind::WouldBlock,
        message!("in-use", "another process is using it", "另一个进程正在使用它"),
    )
}

/// Deletes the file at `path`, if there is one. It is [`ErrorKind::WouldBlock`] if the file is in use.
pub fn remove_unused(path: &Path) -> io::Result<()> {
    match Locked::open_unused(path)? {
        Some(_locked) => fs::remove_file(path),
        // A link that leads nowhere is no file, but has the name.
        None if path.is_symlink() => fs::remove_file(path),
        None => Ok(()),
    }
}

/// Opens a file that is there, to lock it or to set its time. Windows and NFS need the right to write for that.
pub fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

/// Sets the time at which `file` was modified to now, if that is allowed.
pub fn touch(file: &File) {
    let _ = file.set_modified(SystemTime::now());
}

/// How long ago `file` was modified. It is zero if that is unknown, or in the future by another machine's clock.
pub fn age(file: &File) -> Duration {
    let modified = file.metadata().and_then(|metadata| metadata.modified());
    modified.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}
