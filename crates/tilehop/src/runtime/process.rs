//! What belongs to the whole process: what its platform has, and the C library's allocator.
//! Only glibc's allocator needs any help.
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
