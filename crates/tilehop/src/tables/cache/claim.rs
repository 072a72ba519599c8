//! The lock that keeps two processes from building the same table at once.
//!
//! It only saves work. A process that finds it taken waits for about as long as the build should take, since the
//! holder may be suspended, and then builds the table itself.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use tilehop_base::files;

use super::{Cache, Identity, LOCK, LOCK_POLL, PARTIAL};
use crate::runtime::{Deadline, Limit, Stopwatch, sleep};

/// What came of asking for a table's lock.
pub(crate) enum Claim {
    Held(#[expect(dead_code, reason = "it is only held")] BuildLock),
    /// Another process has held it for longer than the patience.
    Overdue,
    /// The folder takes no new file, which saving the table will report.
    Unwritable,
    /// The file system refused the lock.
    Failed(io::Error),
}

/// A lock file, which is deleted when this is dropped.
pub(crate) struct BuildLock {
    path: PathBuf,
    file: File,
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing the file would not unlock it while a forked child has it open too.
        let _ = self.file.unlock();
    }
}

impl Cache {
    /// Waits until no other process is building this table, or until one has been at it for the `patience`.
    pub(crate) fn claim(
        &self,
        identity: &Identity,
        patience: impl Fn() -> Duration,
        deadline: &Deadline,
    ) -> Result<Claim, Limit> {
        let path = self.folder.join(format!("{}.{LOCK}", identity.file_name()));
        let started = Stopwatch::start();
        loop {
            // The file is opened anew each time, since its holder deletes it. Windows locks none that is open only to append.
            let open = |()| File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let Ok(file) = fs::create_dir_all(&self.folder).and_then(open) else {
                return Ok(Claim::Unwritable);
            };
            match file.try_lock() {
                Ok(()) => {
                    files::touch(&file);
                    self.delete_leftovers(identity);
                    return Ok(Claim::Held(BuildLock { path, file }));
                }
                Err(TryLockError::Error(cause)) => {
                    let _ = fs::remove_file(&path);
                    return Ok(Claim::Failed(cause));
                }
                Err(TryLockError::WouldBlock) if started.elapsed().max(files::age(&file)) >= patience() => {
                    return Ok(Claim::Overdue);
                }
                Err(TryLockError::WouldBlock) => deadline.check().map(|()| sleep(LOCK_POLL))?,
            }
        }
    }

    /// Deletes the locks and the partial tables of processes that were killed. Those of a live one are locked.
    fn delete_leftovers(&self, claimed: &Identity) {
        let own_name = claimed.file_name();
        for (path, name) in self.own_files().unwrap_or_default() {
            let is_other_lock = name.ends_with(LOCK) && !name.starts_with(&own_name);
            if is_other_lock || name.ends_with(PARTIAL) {
                let _ = files::remove_unused(&path);
            }
        }
    }
}
