//! The folder of cached tables, which any number of processes may share.
//!
//! A table is written under a temporary name and renamed when whole, and checked whenever it is
//! read. Locks decide who builds a table ([`claim`]) and which tables may be deleted ([`eviction`]): no answer
//! depends on them.

mod claim;
mod eviction;
mod file;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use memmap2::Mmap;

pub(super) use self::claim::Claim;
use self::file::{EXTENSION, Header};
pub(super) use self::file::{FileFault, Identity};
use crate::error::Error;
use crate::runtime::{Budget, Cancel, Deadline, Payload, files};

/// The extensions of a lock, and of a table that is being written.
const LOCK: &str = "lock";
const PARTIAL: &str = "partial";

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
        files::map(&open_shared(&self.path(identity))?, 0, 1)
    }

    /// Writes the table in place of any file that it had. `words` are dropped before that, since they may be a
    /// mapping of that file, which Windows would not replace.
    pub(super) fn save(
        &self,
        identity: &Identity,
        words: impl Deref<Target = [u64]>,
        asked_for: bool,
        budget: Budget,
    ) -> Result<(), FileFault> {
        fs::create_dir_all(&self.folder)?;
        let (prefix, suffix) = (format!("{}.", identity.file_name()), format!(".{PARTIAL}"));
        let had_file = self.has(identity);
        files::replace(&self.path(identity), (&prefix, &suffix), move |partial| {
            // The lock tells it from the partial file of a process that has died.
            let _ = partial.try_lock();
            let written = file::write(partial, identity, &words, asked_for, budget);
            let _ = partial.unlock();
            // What another process has saved meanwhile stays, unless only this one was asked for.
            let is_superseded =
                !asked_for && if had_file { self.was_asked_for(identity) } else { self.has(identity) };
            if is_superseded { Err(FileFault::Superseded) } else { written }
        })
    }
}

const MISPLACED: FileFault = FileFault::Damaged("it holds another table than its name says");

fn open(path: &Path) -> Result<(Header, File), FileFault> {
    let file = open_shared(path)?;
    Ok((Header::read(&file)?, file))
}

/// Opens a table, with a shared lock where the file system has locks.
fn open_shared(path: &Path) -> io::Result<File> {
    files::open(path).inspect(|file| _ = file.try_lock_shared())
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
