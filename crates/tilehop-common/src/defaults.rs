//! The memory limit and the cache folder that apply when the user gives none.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use tilehop::Cache;

/// The memory that is assumed where the system reports none.
const UNKNOWN_MEMORY: u64 = 4 << 30;

/// Half the least of the machine's memory, the control group's limit and the process's own limits.
pub fn memory() -> u64 {
    let limits = system_limits().into_iter().chain(process_limits());
    limits.flatten().filter(|&bytes| bytes > 0).min().unwrap_or(UNKNOWN_MEMORY) / 2
}

fn system_limits() -> [Option<u64>; 2] {
    let Ok(mut system) = System::new() else { return [None; 2] };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        Some(system.process(pid)?.cgroup_limits()?.total_memory)
    });
    [Some(system.total_memory()), group]
}

#[cfg(target_os = "linux")]
fn process_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
}

#[cfg(not(target_os = "linux"))]
fn process_limits() -> [Option<u64>; 0] {
    []
}

/// The folder that is `given`, or else `TILEHOP_CACHE`, or else the platform's.
pub fn cache(given: Option<PathBuf>) -> Option<Cache> {
    let from_variable = || std::env::var_os("TILEHOP_CACHE").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let platforms =
        || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("tilehop"));
    given.or_else(from_variable).or_else(platforms).map(Cache::new)
}
