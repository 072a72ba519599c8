//! The threads, the memory limit and the cache folder, from what the user gives and what the system allows.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use tilehop::{Cache, Message, Options};
use tilehop_base::message;
use tilehop_base::words::{Bytes, Setting};

use crate::control_groups;
use crate::request::Job;

/// The memory that is assumed where the system reports none.
const UNKNOWN_MEMORY: u64 = 4 << 30;
/// Under `ulimit -v`, the allocator gets one arena for each so many bytes, so that arenas take an eighth at most.
const LIMIT_PER_ARENA: u64 = 1 << 30;
/// And there is one thread by default for each so many, since its stack and its scratch space take about a quarter of that.
const LIMIT_PER_THREAD: u64 = 32 << 20;

/// Fits the allocator to the process's own limits. It should be called before any thread is started.
pub fn prepare_process() {
    if let Some(limit) = ProcessLimits::read().address_space {
        limit_arenas((limit / LIMIT_PER_ARENA).try_into().unwrap_or(u16::MAX));
    }
}

/// Keeps the allocator to so many arenas, for a process whose address space is limited. By default each thread gets
/// an arena of 64 MiB, and a thread that could not get one asks the system again for every allocation.
#[allow(unsafe_code, reason = "the standard library has no safe form of this call")]
fn limit_arenas(count: u16) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and only sets a number that later threads read.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, count.max(1).into());
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = count;
}

/// What to say if `options` have less memory than `job` asks for.
pub fn note_on_memory(job: &Job, options: &Options) -> Option<Message> {
    job.memory.filter(|given| given.0 > options.memory)?;
    let room = Bytes::about(options.memory);
    let memory = Setting::named("memory");
    Some(message!(
        "ulimit",
        [room, memory],
        "ulimit leaves room for only {room} of {memory}",
        "ulimit 只给 {memory} 留下了 {room}"
    ))
}

/// The solver's options. The default memory is half of the machine's or the control group's. It is never more than half of
/// what `ulimit` leaves, even if more is given, since an allocation that passes that limit aborts the process.
pub fn options(job: &Job) -> Options {
    let mut options = Options::default();
    options.memory = job.memory.map_or_else(|| total_memory() / 2, |given| given.0);
    if let Some(left) = ProcessLimits::read().left() {
        options.memory = options.memory.min(left / 2);
        options.threads = (left / LIMIT_PER_THREAD).clamp(1, options.threads as u64) as usize;
    }
    if let Some(given) = job.threads {
        options.threads = given.0;
    }
    options.cache = cache(job.cache_dir.clone());
    options
}

/// The lesser of the machine's memory and the control group's limit.
fn total_memory() -> u64 {
    let machine = System::new().map_or(0, |mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        system.total_memory()
    });
    let machine = if machine == 0 { UNKNOWN_MEMORY } else { machine };
    machine.min(control_groups::memory_limit().unwrap_or(u64::MAX))
}

#[derive(Clone, Copy, Default)]
struct ProcessLimits {
    /// `ulimit -v`.
    address_space: Option<u64>,
    /// `ulimit -d`.
    data: Option<u64>,
}

impl ProcessLimits {
    #[cfg(target_os = "linux")]
    fn read() -> Self {
        use rustix::process::{Resource, getrlimit};
        Self { address_space: getrlimit(Resource::As).current, data: getrlimit(Resource::Data).current }
    }

    #[cfg(not(target_os = "linux"))]
    fn read() -> Self {
        Self::default()
    }

    /// The least that any limit leaves, after what the process has taken so far.
    fn left(self) -> Option<u64> {
        self.address_space.or(self.data)?;
        let taken = Taken::read().unwrap_or_default();
        let address_space = self.address_space.map(|limit| limit.saturating_sub(taken.address_space));
        let data = self.data.map(|limit| limit.saturating_sub(taken.resident));
        address_space.into_iter().chain(data).min()
    }
}

/// What this process has taken so far. Its resident memory stands for its data.
#[derive(Default)]
struct Taken {
    address_space: u64,
    resident: u64,
}

impl Taken {
    fn read() -> Option<Self> {
        let mut system = System::new().ok()?;
        let pid = sysinfo::get_current_pid().ok()?;
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let process = system.process(pid)?;
        Some(Self { address_space: process.virtual_memory(), resident: process.memory() })
    }
}

/// The folder that is `given`, or else `TILEHOP_CACHE`, or else the platform's.
pub fn cache(given: Option<PathBuf>) -> Option<Cache> {
    let from_variable = || std::env::var_os("TILEHOP_CACHE").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let platforms =
        || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("tilehop"));
    given.or_else(from_variable).or_else(platforms).map(Cache::new)
}
