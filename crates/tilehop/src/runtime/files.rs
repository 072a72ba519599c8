//! Reading and writing whole files, for the table cache and for checkpoints.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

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
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let partial = tempfile::Builder::new()
        .prefix(prefix)
        .suffix(suffix)
        .make_in(folder, |path| File::create_new(path))?;
    write(partial.as_file())?;
    Ok(partial.persist(path).map(drop).map_err(|failure| failure.error)?)
}

/// Maps the first `length` bytes of a cached table. Processes then share one copy, and loading costs only
/// the checksum.
#[allow(unsafe_code)]
pub(crate) fn map(file: &File, length: usize) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while mapped. The cache never writes to a file that has
    // its final name: it renames a new one over it or unlinks it, and both leave a mapping whole.
    let map = unsafe { MmapOptions::new().len(length).map(file) }?;
    #[cfg(target_os = "linux")]
    // Only advice: small pages work too.
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
