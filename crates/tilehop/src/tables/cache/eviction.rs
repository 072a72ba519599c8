//! Keeping the tables that nobody asked for within a cap, by deleting the least recently used.
//!
//! Loading such a table sets its time of modification. One that is in use is never evicted.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use tilehop_base::files::Locked;

use super::Cache;
use super::file::{EXTENSION, was_asked_for};

/// A table counts as at least this share of the cap, which bounds the number of files that each save must list.
const MIN_TABLE_SHARE: u64 = 4096;
/// An eviction frees this share of the cap beyond what is needed, so that few saves must read every header.
const SPARE_SHARE: u64 = 16;

struct Entry {
    path: PathBuf,
    bytes: u64,
    used: SystemTime,
}

impl Cache {
    /// Evicts unasked tables until one more of so many `bytes` fits under the `cap`, and returns whether it does.
    pub(crate) fn make_room(&self, bytes: u64, cap: u64) -> bool {
        let counted = |bytes: u64| bytes.max(cap / MIN_TABLE_SHARE);
        let Some(room) = cap.checked_sub(counted(bytes)) else { return false };
        let entry = |(path, _): (PathBuf, String)| {
            let metadata = fs::metadata(&path).ok()?;
            Some(Entry { path, bytes: counted(metadata.len()), used: metadata.modified().ok()? })
        };
        let tables =
            self.own_files().unwrap_or_default().into_iter().filter(|(_, name)| name.ends_with(EXTENSION));
        let mut entries: Vec<Entry> = tables.filter_map(entry).collect();

        // Headers are read from the largest table down, since usually a few that were asked for explain the excess.
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.bytes));
        let mut total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        entries.retain(|entry| {
            let stays = total > room && was_asked_for(&entry.path) != Some(false);
            total -= if stays { entry.bytes } else { 0 };
            !stays
        });
        if total <= room {
            return true;
        }

        // Nothing is deleted unless enough can be.
        entries.retain(|entry| entry.lock().is_some());
        if total - entries.iter().map(|entry| entry.bytes).sum::<u64>() > room {
            return false;
        }
        entries.sort_by_key(|entry| entry.used);
        for entry in entries {
            if total > room.saturating_sub(cap / SPARE_SHARE) && entry.evict() {
                total -= entry.bytes;
            }
        }
        total <= room
    }
}

impl Entry {
    /// The table's file, locked if the file system has locks, unless the table is in use.
    fn lock(&self) -> Option<Locked> {
        Locked::open_unused(&self.path).ok().flatten()
    }

    /// Deletes the table, unless it is in use or has just been asked for. Returns whether it is gone.
    fn evict(&self) -> bool {
        if let Some(_locked) = self.lock().filter(|_| was_asked_for(&self.path) == Some(false)) {
            let _ = fs::remove_file(&self.path);
        }
        !self.path.exists()
    }
}
