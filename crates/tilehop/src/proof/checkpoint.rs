//! A journal in a file. docs/architecture.md describes the format.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilehop_base::files::{self, Locked};
use tilehop_base::partial::{self, Partial};
use tilehop_base::words::{Coded, Message, Word};
use tilehop_base::{message, messages};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::journal::{Journal, TaskRecord, TaskRecords};
use super::stored::{key, moves};
use crate::error::Error;
use crate::model::{End, Puzzle, Task};
use crate::runtime::{Stopwatch, alongside, lock};

const CHECKPOINT_MAGIC: &[u8; 8] = b"tilehopc";
/// The version that is written. The first lacks the bounds of the split iterations, which follow the body.
const CHECKPOINT_VERSION: u32 = 2;
const FIRST_VERSION: u32 = 1;
/// The bytes of the magic, the version and the checksum.
const HEADER_BYTES: usize = 20;
/// The pause between two saves is this many times as long as a save, so saving takes 2% of the time.
const PAUSE_PER_SAVE: u32 = 50;
/// The pause stays within these limits. The longer is the most work that a crash can lose.
const MIN_PAUSE: Duration = Duration::from_millis(250);
const MAX_PAUSE: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
struct CheckpointBody<E> {
    /// A hash of the puzzle, labels and all, and its start for messages.
    puzzle: u128,
    start: String,
    records: E,
}

pub(crate) struct Checkpoint<'a> {
    path: PathBuf,
    /// As in [`CheckpointBody`].
    puzzle: u128,
    start: String,
    journal: &'a Journal,
    /// The file as it was last read or saved. Its lock keeps other processes out, and each save locks the new file before
    /// that takes the name. A finished proof is never saved again, and has none.
    file: Option<Locked>,
}

messages! {
    enum CheckpointFault {
        Io(cause: io::Error) => "{cause}", "{cause}";
        Unwritable(cause: io::Error) => "it cannot be written: {cause}", "无法写入：{cause}";
        Unusable(why: Unusable) => "{why}, and is left as it is", "{why}，已保持原样";
    }
}

messages! {
    /// Why a file is no checkpoint of this puzzle.
    #[derive(Debug)]
    enum Unusable {
        Empty => "it is empty", "它是空的";
        Foreign => "it is damaged or no checkpoint", "它已损坏，或者不是检查点";
        Damaged => "it is damaged", "它已损坏";
        Version(version: u32) [first = FIRST_VERSION, last = CHECKPOINT_VERSION] =>
            "it has format version {version}, where this release reads versions {first} and {last}",
            "它的格式版本是 {version}，而这个发行版读的是版本 {first} 和 {last}";
        OtherCost =>
            "it is for another metric, other weights, or another board or goal",
            "它的计步方式、权重、棋盘或目标与这道题不同";
        OtherPuzzle(start: Word) =>
            "it is for another board, start or goal (its start is {start})",
            "它的棋盘、初始局面或目标与这道题不同（它的初始局面是 {start}）";
    }
}

impl<'a> Checkpoint<'a> {
    /// Fills `journal` from the file, or makes the file if there is none.
    pub fn open(path: &Path, puzzle: &Puzzle, journal: &'a Journal) -> Result<Self, Error> {
        let mut checkpoint = Self {
            path: files::link_target(path),
            puzzle: identity(puzzle),
            start: puzzle.start().to_string().chars().take(200).collect(),
            journal,
            file: None,
        };
        let refusal = |fault: CheckpointFault| Error::Checkpoint {
            path: path.into(),
            cause: fault.with_code("checkpoint"),
        };
        let old = Locked::open(&checkpoint.path).map_err(|error| refusal(CheckpointFault::Io(error)))?;
        if let Some(file) = &old {
            let bytes = files::read_if_it_begins(file, CHECKPOINT_MAGIC)
                .map_err(|error| refusal(CheckpointFault::Io(error)))?;
            let records = checkpoint.decode(&bytes, puzzle.task());
            let records = records.map_err(|why| refusal(CheckpointFault::Unusable(why)))?;
            let is_finished = is_finished(&records, puzzle);
            *lock(&journal.records) = records;
            if is_finished {
                partial::remove_leftover(&checkpoint.path);
                return Ok(checkpoint);
            }
        }
        checkpoint.file = old;
        // It is better to fail now than hours into the proof.
        checkpoint.save().map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => refusal(CheckpointFault::Io(error)),
            _ => refusal(CheckpointFault::Unwritable(error)),
        })?;
        Ok(checkpoint)
    }

    /// Runs `work`, saving the journal whenever it has changed, and once more at the end. `note` is told of
    /// a save that fails, unless the one before failed too.
    pub fn saving<R>(mut self, note: impl Fn(&Message) + Send, work: impl FnOnce() -> R) -> Result<R, Error> {
        if self.file.is_none() {
            return Ok(work());
        }
        let mut pause = MIN_PAUSE;
        let mut has_failed = false;
        let save = move || {
            if self.journal.has_changed.swap(false, Relaxed) || has_failed {
                let started = Stopwatch::start();
                let saved = self.save();
                let has_failed_before = std::mem::replace(&mut has_failed, saved.is_err());
                if !has_failed_before && let Err(cause) = saved {
                    note(&message!(
                        "checkpoint",
                        [path = self.path.display().to_string(), cause],
                        "cannot save the checkpoint {path}, which keeps its earlier state: {cause}",
                        "无法保存检查点 {path}，它保持着先前的状态：{cause}"
                    ));
                }
                pause = (PAUSE_PER_SAVE * started.elapsed()).clamp(MIN_PAUSE, MAX_PAUSE);
            }
            pause
        };
        alongside(MIN_PAUSE, save, work).map_err(|cause| {
            Error::Refused(message!(
                "checkpoint",
                [cause],
                "there is no thread to save the checkpoint: {cause}",
                "没有线程可用来保存检查点：{cause}"
            ))
        })
    }

    fn save(&mut self) -> io::Result<()> {
        let body = self.encode().map_err(|error| io::Error::other(error.to_string()))?;
        let checksum = xxh3_64(&body).to_le_bytes();
        let bytes = [&CHECKPOINT_MAGIC[..], &CHECKPOINT_VERSION.to_le_bytes(), &checksum, &body].concat();
        let partial = Partial::beside(&self.path)?;
        // Of two processes that both found no file, the one that comes here second finds the other's.
        if self.file.is_none() && self.path.exists() {
            return Err(files::in_use());
        }
        self.file = Some(partial.save(&bytes, &self.path)?);
        Ok(())
    }

    fn encode(&self) -> postcard::Result<Vec<u8>> {
        let records = &*lock(&self.journal.records);
        let body = postcard::to_allocvec(&CheckpointBody {
            puzzle: self.puzzle,
            start: self.start.clone(),
            records,
        })?;
        let bounds: Vec<u64> =
            records.values().flat_map(|record| &record.split).map(|split| split.bound).collect();
        postcard::to_extend(&bounds, body)
    }

    fn decode(&self, bytes: &[u8], whole: Task) -> Result<TaskRecords, Unusable> {
        let damaged = || Unusable::Damaged;
        if !bytes.starts_with(CHECKPOINT_MAGIC) {
            return Err(if bytes.is_empty() { Unusable::Empty } else { Unusable::Foreign });
        }
        let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(damaged)?;
        let version = header[8..12].iter().rfold(0, |number, &byte| number << 8 | u32::from(byte));
        if ![FIRST_VERSION, CHECKPOINT_VERSION].contains(&version) {
            return Err(Unusable::Version(version));
        } else if header[12..] != xxh3_64(body).to_le_bytes() {
            return Err(damaged());
        }
        let (mut body, rest): (CheckpointBody<TaskRecords>, _) =
            postcard::take_from_bytes(body).map_err(|_| damaged())?;
        if version == CHECKPOINT_VERSION {
            let bounds: Vec<u64> = postcard::from_bytes(rest).map_err(|_| damaged())?;
            let splits = body.records.values_mut().flat_map(|record| &mut record.split);
            for (split, bound) in splits.zip(bounds) {
                split.bound = bound;
            }
        }
        if body.puzzle != self.puzzle && body.start == self.start {
            return Err(Unusable::OtherCost);
        } else if body.puzzle != self.puzzle {
            return Err(Unusable::OtherPuzzle(Word::new(&body.start)));
        }
        let is_sound = |task: Task| {
            [task, End::Goal.task(task)]
                .into_iter()
                .all(|task| body.records.get(&key(task)).is_none_or(|record| is_sound(record, task)))
        };
        (is_sound(whole) && whole.unsolved_components().all(|component| is_sound(component.task())))
            .then_some(body.records)
            .ok_or_else(damaged)
    }
}

fn identity(puzzle: &Puzzle) -> u128 {
    let start = puzzle.start();
    let goal = puzzle.goal();
    let labels =
        start.cells().iter().chain(goal.cells()).flat_map(|content| format!("{content} ").into_bytes());
    xxh3_128(&key(puzzle.task()).to_le_bytes().into_iter().chain(labels).collect::<Vec<u8>>())
}

/// Whether `records` leave nothing to search for.
fn is_finished(records: &TaskRecords, puzzle: &Puzzle) -> bool {
    let is_proven = |task: Task| {
        let bounds = [task, End::Goal.task(task)]
            .map(|task| records.get(&key(task)).map_or(0, |record| record.lower_bound));
        let best = records.get(&key(task)).and_then(|record| record.best.as_deref());
        best.is_some_and(|best| bounds.contains(&task.cost_of(&moves(best))))
    };
    let whole = puzzle.task();
    is_proven(whole)
        || whole.unsolved_components().all(|component| is_proven(component.task()))
        || puzzle.diagnose().is_some()
}

/// Whether every move in `record` can be made, and its best solution is one.
fn is_sound(record: &TaskRecord, task: Task) -> bool {
    let mut subtrees = record.split.iter().flat_map(|split| &split.subtrees);
    subtrees.all(|subtree| {
        let subtree = &subtree.root;
        (subtree.len() as u64 <= record.lower_bound || !task.cost.is_unit())
            && task.after(&moves(subtree)).is_some()
    }) && record
        .best
        .as_ref()
        .map(|best| moves(best))
        .is_none_or(|best| task.is_solved_by(&best) && task.cost_of(&best) >= record.lower_bound)
}
