//! Reading a graph within the time limit.

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tilehop::{Limit, Notation};

/// A graph of up to this many bytes is read in a few hundredths of a second, so it is never given up.
const QUICK_GRAPH_BYTES: usize = 1 << 20;

/// The time limit passed before the graph was read.
#[derive(Debug)]
pub struct SlowGraph;

impl fmt::Display for SlowGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} before the graph was read", Limit::Time)
    }
}

impl std::error::Error for SlowGraph {}

/// `notation` with the graph of `text`. What that takes is subtracted from any `time`.
///
/// The readers of some formats cannot be stopped, so a large graph is read on a thread that may be left behind.
pub fn read(notation: Notation, text: String, time: &mut Option<Duration>) -> Result<Notation> {
    let (started, text) = (Instant::now(), Arc::new(text));
    let elsewhere = time.filter(|_| text.len() > QUICK_GRAPH_BYTES).map(|limit| {
        let ((sender, receiver), notation, text) = (mpsc::channel(), notation.clone(), text.clone());
        let _ = thread::Builder::new().spawn(move || drop(sender.send(notation.with_graph(&text))));
        receiver.recv_timeout(limit)
    });
    let read = match elsewhere {
        Some(Ok(read)) => read,
        Some(Err(RecvTimeoutError::Timeout)) => return Err(SlowGraph.into()),
        None | Some(Err(RecvTimeoutError::Disconnected)) => notation.with_graph(&text),
    };
    *time = time.map(|limit| limit.saturating_sub(started.elapsed()));
    Ok(read?)
}
