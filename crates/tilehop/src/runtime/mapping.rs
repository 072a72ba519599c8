//! Mapping the files of tables into memory.

use std::fs::File;
use std::io;

use memmap2::{Mmap, MmapOptions};

/// Maps `length` bytes of a cached table, from `offset` on. Processes then share one copy, and loading costs only
/// the checksum.
#[allow(unsafe_code)]
pub(crate) fn map(file: &File, offset: u64, length: usize) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are read. The cache never writes to the data of a file that has its
    // final name, and replaces or deletes one only while no process has it locked. It does mark a header in place, so a
    // header is copied out of its mapping before it is checked, and a torn copy fails its checksum.
    let map = unsafe { MmapOptions::new().offset(offset).len(length).map(file) }?;
    #[cfg(target_os = "linux")]
    // Only advice: small pages work too.
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
