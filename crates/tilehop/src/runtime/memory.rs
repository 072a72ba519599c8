//! The memory limit. Tables, layers and the other structures that grow with a search reserve their bytes
//! before they allocate them, so that reaching the limit ends in an answer and not in an abort.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::Mmap;

use super::{Limit, process};

/// Memory that is freed but still resident may take the process this far beyond its limit.
const LOOSE_ALLOWANCE: u64 = 2 << 20;

/// The bytes that may still be reserved. Clones share the count.
#[derive(Clone, Debug)]
pub(crate) struct MemoryBudget {
    limit: u64,
    free: Arc<AtomicU64>,
    /// The bytes that were freed since the allocator last gave its free pages back. They may still be resident.
    loose: Arc<AtomicU64>,
}

/// Bytes that go back to their budget when this is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    memory: MemoryBudget,
    bytes: u64,
}

impl MemoryBudget {
    pub fn new(limit: u64) -> Self {
        Self { limit, free: Arc::new(AtomicU64::new(limit)), loose: Arc::default() }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn free(&self) -> u64 {
        self.free.load(Relaxed)
    }

    /// A reservation of no bytes, which can grow.
    pub fn reservation(&self) -> Reservation {
        Reservation { memory: self.clone(), bytes: 0 }
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Limit> {
        let mut reservation = self.reservation();
        reservation.grow(bytes)?;
        Ok(reservation)
    }
}

impl Reservation {
    pub fn grow(&mut self, bytes: usize) -> Result<(), Limit> {
        let take = |free: u64| free.checked_sub(bytes as u64);
        let free =
            self.memory.free.fetch_update(Relaxed, Relaxed, take).map_err(|_| Limit::Memory)? - bytes as u64;
        self.bytes += bytes as u64;
        if self.memory.loose.load(Relaxed).saturating_sub(LOOSE_ALLOWANCE) > free {
            self.memory.loose.store(0, Relaxed);
            process::return_free_pages();
        }
        Ok(())
    }

    pub fn release(&mut self) {
        self.memory.loose.fetch_add(self.bytes, Relaxed);
        self.memory.free.fetch_add(std::mem::take(&mut self.bytes), Relaxed);
    }

    /// Makes room in `list` for `extra` more items, and reserves the bytes for it.
    #[inline]
    pub fn make_room<T>(&mut self, list: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        let needed = list.len() + extra;
        let capacity = list.capacity();
        if needed > capacity {
            let wanted = needed.max(capacity + capacity / 2);
            self.grow((wanted - capacity).saturating_mul(size_of::<T>()))?;
            list.try_reserve_exact(wanted - list.len()).map_err(|_| Limit::Memory)?;
            self.memory.loose.fetch_add((capacity * size_of::<T>()) as u64, Relaxed);
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.release();
    }
}

/// An array of zeros that is too large for the stack. If it cannot be had, that is a failed allocation and not a
/// panic, as it would be in `bytemuck`: WebAssembly recovers from the first.
pub(crate) fn zeroed_array<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

/// A zeroed array straight from the system, on huge pages where it has them: a random read then
/// waits for memory once, and not for the page tables too.
#[derive(Debug)]
pub(crate) struct Words {
    pages: Pages,
    words: usize,
    _reserved: Reservation,
}

/// The size of a huge page on x86-64, and on Arm with the usual 4 KiB pages.
const HUGE_PAGE: usize = 2 << 20;

/// The bits of a table are numbered by a `usize`. Where that has 32 bits, an array is less than 512 MiB.
const MAX_ARRAY_BYTES: usize = usize::MAX / 8;

#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;

#[cfg(not(target_family = "wasm"))]
fn zeroed_pages(bytes: usize) -> Option<Pages> {
    let map = Pages::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    if bytes >= HUGE_PAGE {
        // Only advice: small pages work too.
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Some(map)
}

/// WebAssembly has no maps, so there the array comes from the allocator.
#[cfg(target_family = "wasm")]
type Pages = Box<[u64]>;

#[cfg(target_family = "wasm")]
fn zeroed_pages(bytes: usize) -> Option<Pages> {
    bytemuck::try_zeroed_slice_box(bytes / 8).ok()
}

impl Words {
    /// What an array of `bytes` takes from the budget.
    pub fn footprint(bytes: f64) -> f64 {
        let unit = if bytes >= HUGE_PAGE as f64 { HUGE_PAGE as f64 } else { 8.0 };
        (bytes / unit).ceil().max(1.0) * unit
    }

    pub fn zeroed(words: usize, memory: &MemoryBudget) -> Result<Self, Limit> {
        let bytes = Self::footprint(words as f64 * 8.0) as usize;
        let reserved = memory.reserve(bytes)?;
        let pages = (bytes <= MAX_ARRAY_BYTES).then(|| zeroed_pages(bytes)).flatten().ok_or(Limit::Memory)?;
        Ok(Self { pages, words, _reserved: reserved })
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.pages)[..self.words]
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.pages)[..self.words]
    }
}

/// A table's words, in memory or in a mapped file. On Linux a mapping keeps the shared lock that marks the file
/// as in use, and takes none of the few descriptors that a process may have.
#[derive(Debug)]
pub(crate) enum Payload {
    Built(Words),
    Saved { words: Words, _header: Mmap },
    Mapped { map: Mmap, start: usize, _reserved: Reservation },
}

impl Deref for Payload {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Built(words) | Self::Saved { words, .. } => words,
            Self::Mapped { map, start, .. } => bytemuck::cast_slice(&map[*start..]),
        }
    }
}
