//! The folder of cached tables, which any number of processes may share.
//!
//! A table is written under a temporary name and renamed when whole, and checked whenever it is
//! read. Locks decide who builds a table ([`claim`]) and which tables may be deleted: no answer depends on them.
//!
//! A process that uses a table holds a shared lock on it, and such a table is never deleted or replaced. On NFS that would
//! pull it from under a process on another machine.

mod claim;
mod eviction;
mod file;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use memmap2::Mmap;
use tilehop_base::files::{self, Locked};
use tilehop_base::partial::Partial;
use tilehop_base::words::Say;

pub(super) use self::claim::Claim;
pub(super) use self::file::{Damage, FileFault, Identity};
use self::file::{EXTENSION, Header};
use crate::error::Error;
use crate::runtime::{Budget, Cancel, Deadline, Payload, Stopwatch, sleep};

/// The extensions of a lock, and of a table that is being written.
const LOCK: &str = "lock";
const PARTIAL: &str = "partial";
/// A process that waits for a lock tries it this often, which adds little to the shortest cached build.
const LOCK_POLL: Duration = Duration::from_millis(5);
/// A table is locked exclusively only for a rename or a deletion, so a holder that takes longer than this is suspended.
const MAX_LOCK_WAIT: Duration = Duration::from_secs(1);

/// A folder of cached tables. It need not exist yet.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

/// One file in a [`Cache`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CachedTable {
    /// The file.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// What it holds, for a person.
    pub description: String,
    /// Why it cannot be used, if it was found to be unusable. It is rebuilt when next needed.
    pub fault: Option<String>,
}

impl Cache {
    /// The cache in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables, as their headers describe them.
    pub fn list(&self) -> Result<Vec<CachedTable>, Error> {
        self.inspect(|_, _| Ok(()))
    }

    /// The tables, with every byte checked. It is [`Error::Stopped`] if cancelled.
    pub fn verify(&self, cancel: &Cancel) -> Result<Vec<CachedTable>, Error> {
        let deadline = Deadline::new(None, cancel.clone());
        self.inspect(|header, file| header.verify(file, &deadline))
    }

    /// Deletes the tables, and what interrupted builds left behind, and returns the tables that it deleted. Those that a
    /// process is using stay, and so do other files in the folder.
    pub fn clear(&self) -> Result<Vec<CachedTable>, Error> {
        let mut tables = self.list()?;
        for (path, _) in self.own_files()? {
            match files::remove_unused(&path) {
                Ok(()) => {}
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {
                    tables.retain(|table| table.path != path)
                }
                Err(cause) => return Err(Error::Cache { path, cause }),
            }
        }
        Ok(tables)
    }

    fn inspect(
        &self,
        check: impl Fn(&Header, &File) -> Result<(), FileFault>,
    ) -> Result<Vec<CachedTable>, Error> {
        let mut tables = Vec::new();
        for (path, name) in self.own_files()?.into_iter().filter(|(_, name)| name.ends_with(EXTENSION)) {
            let mut description = "unknown".to_owned();
            let checked = open(&path).and_then(|(header, file)| {
                description.clone_from(&header.description);
                if header.belongs_in(&name) { check(&header, &file) } else { Err(MISPLACED) }
            });
            if let Err(FileFault::Stopped(limit)) = checked {
                return Err(Error::Stopped(limit));
            }
            // A table that another process has just removed is no fault.
            if let Ok(metadata) = fs::metadata(&path) {
                let fault = checked.err().map(|fault| fault.in_english());
                tables.push(CachedTable { path, bytes: metadata.len(), description, fault });
            }
        }
        tables.sort_by(|a, b| (&a.description, &a.path).cmp(&(&b.description, &b.path)));
        Ok(tables)
    }

    /// The paths and names of the files that are named as we name them.
    fn own_files(&self) -> Result<Vec<(PathBuf, String)>, Error> {
        let failed = |cause| Error::Cache { path: self.folder.clone(), cause };
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(failed)?,
        };
        let named =
            entries.iter().filter_map(|entry| Some((entry.path(), entry.file_name().into_string().ok()?)));
        Ok(named.filter(|(_, name)| is_own(name)).collect())
    }

    pub(super) fn has(&self, identity: &Identity) -> bool {
        self.path(identity).is_file()
    }

    pub(super) fn path(&self, identity: &Identity) -> PathBuf {
        self.folder.join(identity.file_name())
    }

    pub(super) fn was_asked_for(&self, identity: &Identity) -> bool {
        file::was_asked_for(&self.path(identity)) == Some(true)
    }

    /// The table, or `None` if it is not there. It counts as used now, and as in use while the result lives.
    pub(super) fn load(&self, identity: &Identity, budget: Budget) -> Result<Option<Payload>, FileFault> {
        let path = self.path(identity);
        if !path.exists() {
            return Ok(None);
        }
        let (header, file) = match open(&path) {
            // It has just been evicted.
            Err(FileFault::Io(error)) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        if !header.is_of(identity) {
            return Err(MISPLACED);
        } else if !self.was_asked_for(identity) {
            let _ = files::open_to_lock(&path).inspect(files::touch);
        }
        header.load(&file, budget).map(Some)
    }

    /// Keeps the table from eviction while the result lives.
    pub(super) fn hold(&self, identity: &Identity) -> io::Result<Mmap> {
        crate::runtime::map(&open_shared(&self.path(identity))?, 0, 1)
    }

    /// Marks the cached table, whose data are these `words`, as one that was asked for. Others may be using it meanwhile.
    pub(super) fn mark_asked_for(
        &self,
        identity: &Identity,
        words: &[u64],
        budget: Budget,
    ) -> Result<(), FileFault> {
        let path = self.path(identity);
        let (header, _in_use) = open(&path)?;
        match files::open_to_lock(&path) {
            Ok(file) => header.mark_asked_for(&file, words, budget),
            // Another user's table stays as it is.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Writes the table. It takes the place of a file that it had at the outset, which is damaged, unless that is in use.
    pub(super) fn save(
        &self,
        identity: &Identity,
        words: &[u64],
        asked_for: bool,
        budget: Budget,
    ) -> Result<(), FileFault> {
        fs::create_dir_all(&self.folder)?;
        let path = self.path(identity);
        let had_file = self.has(identity);
        // The name differs from that of a builder that is suspended in the middle of its save.
        let name = format!("{}.{:x}.{PARTIAL}", identity.file_name(), RandomState::new().hash_one(()));
        let partial = Partial::create(self.folder.join(name))?;
        file::write(partial.file(), identity, words, asked_for, budget)?;
        if !had_file && self.has(identity) {
            return Err(FileFault::Superseded);
        }
        let _old = Locked::open_unused(&path)?;
        Ok(partial.persist(&path).map(drop)?)
    }
}

const MISPLACED: FileFault = FileFault::Damaged(Damage::Misplaced);

fn open(path: &Path) -> Result<(Header, File), FileFault> {
    let file = open_shared(path)?;
    Ok((Header::read(&file)?, file))
}

/// Opens a table, with a shared lock where the file system has locks.
fn open_shared(path: &Path) -> io::Result<File> {
    let file = files::open(path)?;
    // Whoever has it exclusively is about to unlock it, or to delete it.
    let waiting = Stopwatch::start();
    while matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        if waiting.elapsed() > MAX_LOCK_WAIT {
            return Err(files::in_use());
        }
        sleep(LOCK_POLL);
    }
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::NotFound.into()) }
}

/// `BOARD-KIND-HASH.vN.table`, or that with `.lock` or `.RANDOM.partial` after it.
fn is_own(name: &str) -> bool {
    let parts: Vec<&str> = name.split('.').collect();
    let [stem, version, EXTENSION, rest @ ..] = &parts[..] else { return false };
    let is_hash = |hash: &str| hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    stem.rsplit_once('-').is_some_and(|(_, hash)| is_hash(hash))
        && version.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
        && matches!(rest, [] | [LOCK] | [_, PARTIAL])
}
