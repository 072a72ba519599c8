//! The folder of cached tables, which any number of processes may share.
//!
//! A table is written under a temporary name and renamed when whole, and checked whenever it is
//! read. A lock beside it only keeps two processes from building the same table at once: nothing
//! goes wrong where locks do not work.

mod file;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::file::{EXTENSION, Header};
pub(super) use self::file::{Fault, Identity};
use crate::error::Error;
use crate::runtime::{Budget, Cancel, Deadline, Limit, MemoryBudget, Payload, ThreadBudget, files, sleep};

/// The extensions of a lock, and of a table that is being written.
const LOCK: &str = "lock";
const PARTIAL: &str = "partial";
/// A process that waits for a lock tries it this often, which adds little to the shortest cached build.
const LOCK_POLL: Duration = Duration::from_millis(5);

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
        let (deadline, threads, memory) =
            (Deadline::new(None, cancel.clone()), ThreadBudget::new(1), MemoryBudget::new(u64::MAX));
        self.inspect(|header, file| {
            header.load(file, Budget { deadline: &deadline, threads: &threads, memory: &memory }).map(drop)
        })
    }

    /// Deletes the tables, and what interrupted builds left behind, and returns the tables. Other
    /// files in the folder stay.
    pub fn clear(&self) -> Result<Vec<CachedTable>, Error> {
        let tables = self.list()?;
        for (path, _) in self.own_files()? {
            match fs::remove_file(&path) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::Cache { path, cause });
                }
                _ => {}
            }
        }
        Ok(tables)
    }

    fn inspect(
        &self,
        check: impl Fn(&Header, &File) -> Result<(), Fault>,
    ) -> Result<Vec<CachedTable>, Error> {
        let mut tables = Vec::new();
        for (path, name) in self.own_files()?.into_iter().filter(|(_, name)| name.ends_with(EXTENSION)) {
            let mut description = "unknown".to_owned();
            let checked = open(&path).and_then(|(header, file)| {
                description.clone_from(&header.description);
                if header.belongs_in(&name) { check(&header, &file) } else { Err(MISPLACED) }
            });
            if let Err(Fault::Stopped(limit)) = checked {
                return Err(Error::Stopped(limit));
            }
            // A table that another process has just removed is no fault.
            if let Ok(metadata) = fs::metadata(&path) {
                let fault = checked.err().map(|fault| fault.to_string());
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

    /// The table, or `None` if it is not there.
    pub(super) fn load(&self, identity: &Identity, budget: Budget) -> Result<Option<Payload>, Fault> {
        let path = self.path(identity);
        if !path.exists() {
            return Ok(None);
        }
        let (header, file) = open(&path)?;
        if header.is_of(identity) { header.load(&file, budget).map(Some) } else { Err(MISPLACED) }
    }

    /// Waits until no other process is building this table, and keeps others from starting while
    /// the result lives.
    pub(super) fn claim(&self, identity: &Identity, deadline: &Deadline) -> Result<Option<File>, Limit> {
        let path = self.folder.join(format!("{}.{LOCK}", identity.file_name()));
        let opened = fs::create_dir_all(&self.folder)
            .and_then(|()| File::options().append(true).create(true).open(path));
        let Ok(lock) = opened else { return Ok(None) };
        loop {
            match lock.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => deadline.check().map(|()| sleep(LOCK_POLL))?,
            }
        }
        // Whoever left a partial file for this table has died, since the lock was free.
        for (path, name) in self.own_files().unwrap_or_default() {
            if name.starts_with(&identity.file_name()) && name.ends_with(PARTIAL) {
                let _ = fs::remove_file(path);
            }
        }
        Ok(Some(lock))
    }

    /// The size of the other tables of this board that nobody asked for.
    pub(super) fn unasked_bytes(&self, identity: &Identity) -> u64 {
        let (prefix, own_name) = (identity.board_prefix(), identity.file_name());
        let files = self.own_files().unwrap_or_default();
        let others = files
            .iter()
            .filter(|(_, name)| name.starts_with(&prefix) && name.ends_with(EXTENSION) && *name != own_name);
        let unasked =
            others.filter_map(|(path, _)| open(path).ok()).filter(|(header, _)| !header.was_asked_for());
        unasked.filter_map(|(_, file)| file.metadata().ok()).map(|metadata| metadata.len()).sum()
    }

    pub(super) fn save(
        &self,
        identity: &Identity,
        words: &[u64],
        asked_for: bool,
        budget: Budget,
    ) -> Result<(), Fault> {
        fs::create_dir_all(&self.folder)?;
        let (prefix, suffix) = (format!("{}.", identity.file_name()), format!(".{PARTIAL}"));
        files::replace(&self.path(identity), (&prefix, &suffix), |partial| {
            file::write(partial, identity, words, asked_for, budget)
        })
    }
}

const MISPLACED: Fault = Fault::Damaged("it holds another table than its name says");

fn open(path: &Path) -> Result<(Header, File), Fault> {
    let file = files::open(path)?;
    Ok((Header::read(&file)?, file))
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
