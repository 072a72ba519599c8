//! What belongs to the whole process: what its platform has, the C library's allocator, and the signals that it was
//! started with. Only glibc's allocator needs any help.
#![allow(unsafe_code, reason = "the standard library has no safe form of these calls")]

/// WebAssembly has neither threads nor files. Code that uses them asks this first, so that the compiler leaves it out
/// of a module that every visitor downloads.
pub(crate) const HAS_THREADS_AND_FILES: bool = !cfg!(target_family = "wasm");

/// Makes the allocator give its free pages back to the system. Without that, arrays that grow in turn leave holes
/// which stay resident: a quarter more than is reserved, in a census.
pub(super) fn return_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and may be called from any thread at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Keeps the allocator to so many arenas, for a process whose address space is limited. By default each thread gets
/// an arena of 64 MiB, and a thread that could not get one asks the system again for every allocation.
pub fn limit_arenas(count: u16) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and only sets a number that later threads read.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, count.max(1).into());
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = count;
}

/// Whether the process ignores `signal`, as one that `nohup` starts ignores SIGHUP.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With no new action given, the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
