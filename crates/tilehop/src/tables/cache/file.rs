//! The format of a cached table. docs/architecture.md gives the offset of each field; numbers are little-endian.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use memmap2::Mmap;
use tilehop_base::words::{Noun, Say};
use tilehop_base::{files, messages};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::model::Graph;
use crate::runtime::{Budget, Deadline, Limit, Payload, map};

const TABLE_MAGIC: &[u8; 8] = b"tilehop\0";
const TABLE_VERSION: u32 = 1;
pub(super) const EXTENSION: &str = "table";
/// The bytes of the header before the key.
const FIXED_BYTES: usize = 40;
/// No key or description is this long, so a header that claims so is damaged.
const MAX_TEXT_BYTES: usize = 1 << 16;
/// Data is hashed and written in slices of this size, between which the work can stop.
const SLICE_BYTES: usize = 8 << 20;

/// Which table a file holds.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    kind: &'static str,
    /// A hash of the board alone.
    board: u32,
    /// Everything that the table's contents depend on.
    key: Vec<u8>,
    pub description: String,
}

impl Identity {
    pub fn new(
        kind: &'static str,
        graph: &Graph,
        details: impl IntoIterator<Item = u8>,
        subject: &str,
    ) -> Self {
        let mut key = vec![graph.cells() as u8];
        key.extend((graph.edge_count() as u16).to_le_bytes());
        key.extend(graph.edges().flat_map(|(a, b)| [a as u8, b as u8]));
        let board = xxh3_64(&key) as u32;
        key.extend(kind.bytes().chain([0]).chain(details));
        let shape = match graph.as_grid() {
            Some((rows, columns)) => format!("{rows}x{columns} grid"),
            None => format!(
                "{} and {}",
                Noun::Cell.count(graph.cells()).in_english(),
                Noun::Edge.count(graph.edge_count()).in_english()
            ),
        };
        Self { kind, board, key, description: format!("{shape}: {subject}") }
    }

    pub fn file_name(&self) -> String {
        let board = self.board;
        let hash = xxh3_64(&self.key);
        format!("{board:08x}-{}-{hash:016x}.v{TABLE_VERSION}.{EXTENSION}", self.kind)
    }
}

messages! {
    /// Why a file was not read or written.
    #[derive(Debug)]
    pub(crate) enum FileFault {
        Io(cause: io::Error) => "{cause}", "{cause}";
        Damaged(damage: Damage) => "{damage}", "{damage}";
        Version(version: u32) [own = TABLE_VERSION] =>
            "it has format version {version}, and this release reads version {own}",
            "它的格式版本是 {version}，而这个发行版读的是版本 {own}";
        Superseded => "another process has saved it meanwhile", "另一个进程在此期间保存了它";
        Stopped(limit: Limit) => "{limit}", "{limit}";
    }
}

messages! {
    #[derive(Debug)]
    pub(crate) enum Damage {
        Short => "it is cut short", "它不完整";
        Long => "it is longer than its header says", "它比文件头所说的长";
        NoTable => "it is not a table", "它不是表";
        Header => "its header is garbled", "它的文件头已损坏";
        Checksum => "its checksum does not match", "它的校验和不符";
        Misplaced => "it holds another table than its name says", "它的内容与文件名不符";
        Shape => "its contents have the wrong shape", "它的内容形状不对";
    }
}

impl From<io::Error> for FileFault {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl From<Limit> for FileFault {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

pub(super) struct Header {
    /// All the bytes before the data.
    bytes: Vec<u8>,
    key_bytes: usize,
    pub description: String,
}

impl Header {
    /// Reads the header, and checks it against the file's length.
    pub fn read(file: &File) -> Result<Self, FileFault> {
        let length = file.metadata()?.len();
        let too_short = FileFault::Damaged(Damage::Short);
        if length < FIXED_BYTES as u64 {
            return Err(too_short);
        }
        // An ordinary read would start the system reading ahead in small pages, for the whole file.
        let bytes = mapped(file, 0, length.min(4 * MAX_TEXT_BYTES as u64) as usize)?;
        let number = |at: usize, size: usize| {
            bytes[at..at + size].iter().rfold(0, |n, &byte| n << 8 | u64::from(byte))
        };
        let version = number(8, 4) as u32;
        let words = number(24, 8);
        let key_bytes = number(12, 4) as usize;
        let text_bytes = number(32, 4) as usize;
        if !bytes.starts_with(TABLE_MAGIC) {
            return Err(FileFault::Damaged(Damage::NoTable));
        } else if version != TABLE_VERSION {
            return Err(FileFault::Version(version));
        } else if key_bytes.max(text_bytes) > MAX_TEXT_BYTES {
            return Err(FileFault::Damaged(Damage::Header));
        }
        let size = (FIXED_BYTES + key_bytes + text_bytes).next_multiple_of(64);
        match length.cmp(&words.saturating_mul(8).saturating_add(size as u64)) {
            std::cmp::Ordering::Less => return Err(too_short),
            std::cmp::Ordering::Greater => {
                return Err(FileFault::Damaged(Damage::Long));
            }
            std::cmp::Ordering::Equal => {}
        }
        let description = String::from_utf8_lossy(&bytes[FIXED_BYTES + key_bytes..][..text_bytes]);
        let description = description.replace(char::is_control, " ");
        Ok(Self { description, key_bytes, bytes: bytes[..size].to_vec() })
    }

    fn key(&self) -> &[u8] {
        &self.bytes[FIXED_BYTES..][..self.key_bytes]
    }

    /// Whether a file of this name is where this header's table belongs.
    pub fn belongs_in(&self, file_name: &str) -> bool {
        file_name.contains(&format!("-{:016x}.", xxh3_64(self.key())))
    }

    pub fn is_of(&self, identity: &Identity) -> bool {
        self.key() == identity.key
    }

    /// Maps the file that this header came from, and checks every byte of it.
    pub fn load(&self, file: &File, budget: Budget) -> Result<Payload, FileFault> {
        let length = usize::try_from(file.metadata()?.len()).map_err(|_| Limit::Memory)?;
        let reserved = budget.memory.reserve(length)?;
        let map = mapped(file, 0, length)?;
        let data = map.get(self.bytes.len()..).ok_or(FileFault::Damaged(Damage::Short))?;
        self.compare(&slice_hashes(data, budget)?)?;
        Ok(Payload::Mapped { map, start: self.bytes.len(), _reserved: reserved })
    }

    /// Checks every byte as [`Self::load`] does, with one slice in memory at a time.
    pub fn verify(&self, file: &File, deadline: &Deadline) -> Result<(), FileFault> {
        let length = file.metadata()?.len();
        let hash = |offset: u64| {
            deadline.check()?;
            Ok(xxh3_64(&mapped(file, offset, (length - offset).min(SLICE_BYTES as u64) as usize)?)
                .to_le_bytes())
        };
        self.compare(
            &(self.bytes.len() as u64..length)
                .step_by(SLICE_BYTES)
                .map(hash)
                .collect::<Result<Vec<_>, FileFault>>()?,
        )
    }

    /// Sets the flag that `tables build` asked for the table, in the `file` that has this header and these `words`. The
    /// flag and the checksum change in one write.
    pub fn mark_asked_for(mut self, mut file: &File, words: &[u64], budget: Budget) -> Result<(), FileFault> {
        let hashes = slice_hashes(bytemuck::cast_slice(words), budget)?;
        self.compare(&hashes)?;
        self.bytes[36] |= 1;
        let sum = checksum(&self.bytes, &hashes);
        self.bytes[16..24].copy_from_slice(&sum.to_le_bytes());
        file.seek(SeekFrom::Start(16))?;
        Ok(file.write_all(&self.bytes[16..FIXED_BYTES])?)
    }

    fn compare(&self, hashes: &[[u8; 8]]) -> Result<(), FileFault> {
        let is_equal = checksum(&self.bytes, hashes).to_le_bytes() == self.bytes[16..24];
        if is_equal { Ok(()) } else { Err(FileFault::Damaged(Damage::Checksum)) }
    }
}

/// Whether `tables build` asked for the table at `path`, which may be damaged further on. It is `None` if the file does
/// not begin as a table of this version.
pub(super) fn was_asked_for(path: &Path) -> Option<bool> {
    let file = files::open(path).ok()?;
    let is_long_enough = file.metadata().ok()?.len() >= FIXED_BYTES as u64;
    let bytes = is_long_enough.then(|| mapped(&file, 0, FIXED_BYTES))?.ok()?;
    (bytes.starts_with(TABLE_MAGIC) && bytes[8..12] == TABLE_VERSION.to_le_bytes())
        .then(|| bytes[36] & 1 == 1)
}

fn mapped(file: &File, offset: u64, length: usize) -> Result<Mmap, FileFault> {
    map(file, offset, length).map_err(|error| match error.kind() {
        io::ErrorKind::OutOfMemory => FileFault::Stopped(Limit::Memory),
        _ => FileFault::Io(error),
    })
}

pub(super) fn write(
    mut file: &File,
    identity: &Identity,
    words: &[u64],
    asked_for: bool,
    budget: Budget,
) -> Result<(), FileFault> {
    let mut header = TABLE_MAGIC.to_vec();
    header.extend(TABLE_VERSION.to_le_bytes());
    header.extend((identity.key.len() as u32).to_le_bytes());
    header.extend([0; 8]);
    header.extend((words.len() as u64).to_le_bytes());
    header.extend((identity.description.len() as u32).to_le_bytes());
    header.extend(u32::from(asked_for).to_le_bytes());
    header.extend(identity.key.iter().chain(identity.description.as_bytes()));
    header.resize(header.len().next_multiple_of(64), 0);
    let data: &[u8] = bytemuck::cast_slice(words);
    let sum = checksum(&header, &slice_hashes(data, budget)?);
    header[16..24].copy_from_slice(&sum.to_le_bytes());
    // Writes that begin on multiples of the slice size let the page cache use huge pages.
    let (first, rest) = data.split_at(data.len().min(SLICE_BYTES - header.len()));
    file.write_all(&[&header, first].concat())?;
    for slice in rest.chunks(SLICE_BYTES) {
        budget.deadline.check()?;
        file.write_all(slice)?;
    }
    Ok(())
}

fn slice_hashes(data: &[u8], budget: Budget) -> Result<Vec<[u8; 8]>, Limit> {
    let mut hashes = vec![[0; 8]; data.len().div_ceil(SLICE_BYTES)];
    budget.threads.for_each(data.chunks(SLICE_BYTES).zip(&mut hashes), |(slice, hash)| {
        *hash = xxh3_64(slice).to_le_bytes();
        budget.deadline.check()
    })?;
    Ok(hashes)
}

/// XXH3 of the header after the checksum, followed by the XXH3 of each slice of the data.
fn checksum(header: &[u8], hashes: &[[u8; 8]]) -> u64 {
    // Data is stored as the machine holds it. The seed keeps a big-endian one's files apart.
    xxh3_64_with_seed(&[&header[24..], hashes.as_flattened()].concat(), cfg!(target_endian = "big").into())
}
