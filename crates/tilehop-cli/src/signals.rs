//! How the process is asked to stop. A signal that it was started to ignore, as by `nohup`, stays ignored.
//!
//! Where a handler cannot be set, the signal does what it does to any program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGXFSZ};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use tilehop::Cancel;

use crate::exit::Exit;

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that the signals set, once they are caught.
pub fn interruption() -> Cancel {
    Cancel::when(|| IS_INTERRUPTED.load(Ordering::Relaxed))
}

/// Makes Ctrl-C set that flag. A second Ctrl-C ends the process at once.
pub fn catch_interruption() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        // A table that passes the limit on file sizes is then a failed write, as on a full disk.
        #[cfg(unix)]
        if !is_ignored(SIGXFSZ) {
            let _ = flag::register(SIGXFSZ, Arc::default());
        }
        if !is_ignored(SIGINT) {
            // The handlers run in this order, so the first sees the flag as an earlier signal left it.
            let _ = flag::register_conditional_shutdown(SIGINT, Exit::Bounded as i32, IS_INTERRUPTED.clone());
            let _ = flag::register(SIGINT, IS_INTERRUPTED.clone());
        }
    });
}

/// Makes a request to end this process set the flag too, so that it first saves a checkpoint, or ends a program that it runs.
pub fn catch_termination() {
    let signals = [
        SIGTERM,
        #[cfg(unix)]
        SIGHUP,
    ];
    for signal in signals.into_iter().filter(|&signal| !is_ignored(signal)) {
        let _ = flag::register(signal, IS_INTERRUPTED.clone());
    }
}

/// The flag that stops what follows a search. The Ctrl-C that has stopped the search does not stop that too.
pub fn from_now_on(cancel: &Cancel) -> Cancel {
    if cancel.is_cancelled() { Cancel::new() } else { cancel.clone() }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no safe form of this call")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With no new action given, the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}
