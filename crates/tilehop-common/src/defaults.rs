//! The threads, the memory limit and the cache folder, from what the user gives and what the system allows.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use tilehop::{Cache, Options};

use crate::control_groups;

/// The memory that is assumed where the system reports none.
const UNKNOWN_MEMORY: u64 = 4 << 30;
/// Under `ulimit -v`, the allocator gets one arena for each so many bytes, so that arenas take an eighth at most.
const LIMIT_PER_ARENA: u64 = 1 << 30;
/// And there is one thread by default for each so many, since its stack and its scratch space take about a quarter of that.
const LIMIT_PER_THREAD: u64 = 32 << 20;

/// Fits the allocator to the process's own limits. It should be called before any thread is started.
pub fn prepare_process() {
    if let [Some(limit), _] = process_limits() {
        tilehop::unstable::limit_arenas((limit / LIMIT_PER_ARENA).try_into().unwrap_or(u16::MAX));
    }
}

/// The solver's options. The default memory is half of the machine's or the control group's. It is never more than half of
/// what `ulimit` leaves, even if more is given, since an allocation that passes that limit aborts the process.
pub fn options(threads: Option<usize>, memory: Option<u64>, cache_dir: Option<PathBuf>) -> Options {
    let (mut options, limits) = (Options::default(), process_limits());
    let system = (memory.is_none() || limits != [None; 2]).then(SystemMemory::read).flatten();
    let taken = system.map_or([0; 2], |system| system.taken);
    let left =
        limits.into_iter().zip(taken).filter_map(|(limit, taken)| Some(limit?.saturating_sub(taken))).min();
    let total = system.map(|system| system.total).filter(|&bytes| bytes > 0).unwrap_or(UNKNOWN_MEMORY);
    options.memory = memory.unwrap_or(total / 2).min(left.map_or(u64::MAX, |left| left / 2));
    options.threads = threads
        .unwrap_or((left.unwrap_or(u64::MAX) / LIMIT_PER_THREAD).clamp(1, options.threads as u64) as usize);
    options.cache = cache(cache_dir);
    options
}

#[derive(Clone, Copy)]
struct SystemMemory {
    /// The lesser of the machine's memory and the control group's limit.
    total: u64,
    /// What this process has taken so far of each of its [`process_limits`]. Its resident memory stands for its data.
    taken: [u64; 2],
}

impl SystemMemory {
    fn read() -> Option<Self> {
        let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let process = system.process(pid);
        let total = system.total_memory().min(control_groups::memory_limit().unwrap_or(u64::MAX));
        Some(Self {
            total,
            taken: process.map_or([0; 2], |process| [process.virtual_memory(), process.memory()]),
        })
    }
}

/// The limits of `ulimit -v` and of `ulimit -d`.
#[cfg(target_os = "linux")]
fn process_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> [Option<u64>; 2] {
    [None; 2]
}

/// The folder that is `given`, or else `TILEHOP_CACHE`, or else the platform's.
pub fn cache(given: Option<PathBuf>) -> Option<Cache> {
    let from_variable = || std::env::var_os("TILEHOP_CACHE").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let platforms =
        || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("tilehop"));
    given.or_else(from_variable).or_else(platforms).map(Cache::new)
}
