//! Reading a batch on a thread of its own, so that Ctrl-C is heard while the input is silent.

use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tilehop::{Cancel, Notation};
use tilehop_common::encoding::{Encoding, Pieces};

/// How often a wait for input checks for Ctrl-C: too often for a person to notice the delay.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// The thread reads this many pieces ahead of the workers.
const PIECES_AHEAD: usize = 2;

/// The pieces of a batch's text. After Ctrl-C the next one is an error.
pub struct Feed {
    pieces: Receiver<io::Result<String>>,
    cancel: Cancel,
    /// The name of the encoding, if that is a guess. It is set before any piece that it bears on is sent.
    pub guessed_encoding: Arc<OnceLock<&'static str>>,
}

impl Feed {
    pub fn new(
        input: Box<dyn Read + Send>,
        encoding: Option<&'static Encoding>,
        notation: Notation,
        cancel: Cancel,
    ) -> io::Result<Self> {
        let (sender, pieces) = sync_channel(PIECES_AHEAD);
        let guessed_encoding = Arc::new(OnceLock::new());
        let guess = guessed_encoding.clone();
        // The thread is left to end with the process: it may be waiting for input that never comes.
        std::thread::Builder::new().spawn(move || {
            let mut pieces = Pieces::new(input, encoding, |line| notation.clone().line(line).is_ok());
            while let Some(piece) = pieces.next() {
                if let Some(name) = pieces.guessed() {
                    guess.get_or_init(|| name);
                }
                if sender.send(piece).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { pieces, cancel, guessed_encoding })
    }
}

impl Iterator for Feed {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        while !self.cancel.is_cancelled() {
            match self.pieces.recv_timeout(CANCEL_CHECK_INTERVAL) {
                Ok(piece) => return Some(piece),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        Some(Err(ErrorKind::Interrupted.into()))
    }
}
