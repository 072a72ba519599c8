//! How the process is asked to stop. A signal that it was started to ignore, as by `nohup`, stays ignored.

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use tilehop::Cancel;
#[cfg(unix)]
use tilehop::unstable::is_ignored;

use crate::exit::Exit;

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process at once.
pub fn catch_signals() -> Cancel {
    let cancel = Cancel::new();
    // A table that passes the limit on file sizes is then a failed write, as on a full disk.
    #[cfg(unix)]
    if !is_ignored(SIGXFSZ) {
        let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
    }
    let flag = cancel.clone();
    let interrupt = move || {
        if flag.is_cancelled() {
            std::process::exit(Exit::Bounded as i32);
        }
        flag.cancel();
    };
    #[cfg(unix)]
    if is_ignored(SIGINT) {
        return cancel;
    }
    // Without a handler, Ctrl-C does what it does to any program.
    let _ = ctrlc::set_handler(interrupt);
    cancel
}

/// Makes a request to end this process set `cancel` too, so that it first saves a checkpoint, or ends a
/// program that it runs.
pub fn catch_termination(cancel: &Cancel) {
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(
        [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)),
    ) {
        let cancel = cancel.clone();
        let _ = std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| cancel.cancel()));
    }
    #[cfg(not(unix))]
    let _ = cancel;
}

/// The flag that stops the drawing of a picture. The Ctrl-C that `has_stopped` the search does not stop that too.
pub fn from_now_on(cancel: &Cancel, has_stopped: bool) -> Cancel {
    if has_stopped { Cancel::new() } else { cancel.clone() }
}
