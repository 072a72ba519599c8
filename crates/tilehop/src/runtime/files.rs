//! Reading and writing whole files, for the table cache and for checkpoints.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use memmap2::{Mmap, MmapOptions};

/// Opens an ordinary file to read. Anything else is an error, since opening a pipe would wait for ever.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
}

/// All of a file that begins with `magic`, and only the beginning of any other, which may be huge.
pub(crate) fn read_if_it_begins(path: &Path, magic: &[u8]) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (open(path)?, Vec::new());
    (&file).take(magic.len() as u64).read_to_end(&mut bytes)?;
    if bytes == magic {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The file that `path` leads to, if there is one. To [`replace`] a link itself would leave that file as it was.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Has `write` fill a new file beside `path`, and then renames it to `path`, so that no reader sees a part of
/// it. Until then its name is a random word between `prefix` and `suffix`. After an error it is deleted.
pub(crate) fn replace<E: From<io::Error>>(
    path: &Path,
    (prefix, suffix): (&str, &str),
    write: impl FnOnce(&File) -> Result<(), E>,
) -> Result<(), E> {
    let partial = tempfile::Builder::new()
        .prefix(prefix)
        .suffix(suffix)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    write(partial.as_file())?;
    // Unlike `persist`, this replaces a file that is open on Windows too.
    Ok(fs::rename(partial.path(), path)?)
}

/// Makes a rename to `path` survive a loss of power. Where a folder cannot be synced, as on Windows, the rename
/// is as safe as the system makes it.
pub fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Opens a file that is there, to lock it or to set its time. Windows and NFS need the right to write for that.
pub(crate) fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

/// Sets the time at which `file` was modified to now, if that is allowed.
pub(crate) fn touch(file: &File) {
    let _ = file.set_modified(SystemTime::now());
}

/// How long ago `file` was modified. It is zero if that is unknown, or in the future by another machine's clock.
pub(crate) fn age(file: &File) -> Duration {
    let modified = file.metadata().and_then(|metadata| metadata.modified());
    modified.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

/// Maps `length` bytes of a cached table, from `offset` on. Processes then share one copy, and loading costs only
/// the checksum.
#[allow(unsafe_code)]
pub(crate) fn map(file: &File, offset: u64, length: usize) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while mapped. The cache never writes to a file that has
    // its final name: it renames a new one over it or unlinks it, and both leave a mapping whole.
    // docs/tables.md gives the one exception, on NFS.
    let map = unsafe { MmapOptions::new().offset(offset).len(length).map(file) }?;
    #[cfg(target_os = "linux")]
    // Only advice: small pages work too.
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
