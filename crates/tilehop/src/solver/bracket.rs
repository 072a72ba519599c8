//! Both bounds of a solvable puzzle, whose separate parts take turns.

use std::sync::Mutex;
use std::time::Duration;

use super::attempt::{News, Quest};
use super::finding::{Finding, replayed};
use super::{Batch, Event, Listener};
use crate::approximate::Improver;
use crate::error::Error;
use crate::model::{Move, Part, Puzzle, Solution, Task};
use crate::outcome::{Answer, Bounds, Shortest};
use crate::runtime::{Limit, MOST_MOVES, Watch, lock};

/// The first turn of each part. Each later one is four times as long.
const FIRST_TURN: Duration = Duration::from_millis(10);
/// So many parts get a first solution whatever the time, if they are small.
const FEW_PIECES: usize = 8;
/// On a part of more cells, construction may take longer than an easy proof, so the proof goes first.
const SMALL_PIECE: usize = 256;
/// Replaying more moves than this would make a stop late.
const LONG: u64 = 3_000_000;

/// A connected part of the board that is not yet solved.
#[derive(Default)]
struct Piece {
    /// `None` for the whole.
    part: Option<Part>,
    lower_bound: u64,
    improver: Improver,
    shortest: Option<Vec<Move>>,
    /// What stopped its proof for good.
    limit: Option<Limit>,
}

impl Piece {
    fn of(part: Part) -> Self {
        let lower_bound = part.task().misplaced().count().max(1) as u64;
        Self { lower_bound, part: Some(part), ..Self::default() }
    }

    /// Whether another turn could help. Without a proof, only a time limit would end the turns.
    fn is_open(&self, watch: &Watch) -> bool {
        self.shortest.is_none()
            && (self.limit.is_none() || self.moves().is_some() && watch.remaining().is_some())
    }

    fn moves(&self) -> Option<&[Move]> {
        self.shortest.as_deref().or(self.improver.best())
    }

    fn length(&self) -> Option<u64> {
        self.moves().map(|moves| moves.len() as u64)
    }
}

fn task_of<'a>(part: &'a Option<Part>, puzzle: &'a Puzzle) -> Task<'a> {
    part.as_ref().map_or(puzzle.task(), Part::task)
}

fn lifted(part: &Option<Part>, moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().map(move |&step| part.as_ref().map_or(step, |part| part.lift_move(step)))
}

/// The moves of `pieces`, one after another.
fn joined<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> impl Iterator<Item = Move> {
    pieces.into_iter().flat_map(|piece| lifted(&piece.part, piece.moves().unwrap_or_default()))
}

/// The sums of some pieces' lower bounds and of their solutions' lengths, and how many have none.
#[derive(Clone, Copy, Default)]
struct Sums {
    lower: u64,
    moves: u64,
    unsolved: u64,
}

impl Sums {
    fn of(pieces: &[Piece]) -> Self {
        pieces.iter().fold(Self::default(), |sums, piece| sums.with(piece.lower_bound, piece.length()))
    }

    fn with(self, lower: u64, length: Option<u64>) -> Self {
        Self {
            lower: self.lower + lower,
            moves: self.moves + length.unwrap_or(0),
            unsolved: self.unsolved + u64::from(length.is_none()),
        }
    }

    fn without(self, piece: &Piece) -> Self {
        let own = Self::of(std::slice::from_ref(piece));
        Self {
            lower: self.lower - own.lower,
            moves: self.moves - own.moves,
            unsolved: self.unsolved - own.unsolved,
        }
    }

    fn upper(self) -> Option<u64> {
        (self.unsolved == 0 && self.moves <= MOST_MOVES as u64).then_some(self.moves)
    }
}

/// Tells the listener of each better solution.
struct Herald<'a> {
    puzzle: &'a Puzzle,
    watch: &'a Watch,
    listener: Listener,
    /// The last one. If it is also the answer, it need not be replayed once the time is up.
    told: Mutex<Option<Solution>>,
}

impl Herald<'_> {
    fn announce(&self, sums: Sums, moves: impl Iterator<Item = Move>) {
        let mut told = lock(&self.told);
        told.take_if(|told| self.is_outdated(told, sums));
        // Moves that do not replay are a bug, which the answer will report.
        if told.is_none()
            && let Ok(Some(solution)) = self.replay(sums, moves)
        {
            (self.listener)(Event::Improved { solution: told.insert(solution), lower_bound: sums.lower });
        }
    }

    fn answer(&self, sums: Sums, moves: impl Iterator<Item = Move>) -> Result<Option<Solution>, Error> {
        match lock(&self.told).take().filter(|told| !self.is_outdated(told, sums)) {
            None => self.replay(sums, moves),
            told => Ok(told),
        }
    }

    fn is_outdated(&self, told: &Solution, sums: Sums) -> bool {
        sums.moves < told.length() as u64 && (sums.moves < LONG || self.watch.check().is_ok())
    }

    fn replay(&self, sums: Sums, moves: impl Iterator<Item = Move>) -> Result<Option<Solution>, Error> {
        let Some(length) = sums.upper() else { return Ok(None) };
        let mut all = Vec::with_capacity(length as usize);
        moves.for_each(|step| all.push(step));
        replayed(self.puzzle, all).map(Some)
    }
}

/// The pieces of one puzzle, and the work on them so far.
struct Turns<'a> {
    batch: &'a mut Batch,
    herald: &'a Herald<'a>,
    pieces: Vec<Piece>,
    sums: Sums,
    nodes: u64,
}

/// The answer, and the nodes that it took.
pub(super) fn bracket(batch: &mut Batch, puzzle: &Puzzle, watch: &Watch) -> Result<(Answer, u64), Error> {
    let herald = &Herald { puzzle, watch, listener: batch.solver().listener.clone(), told: Mutex::new(None) };
    let (whole, is_connected) = (puzzle.task(), puzzle.task().graph.is_connected());
    let pieces =
        if is_connected { vec![Piece::default()] } else { whole.unsolved_parts().map(Piece::of).collect() };
    let mut turns = Turns { batch, herald, sums: Sums::of(&pieces), pieces, nodes: 0 };
    if is_connected { turns.take(0, watch) } else { turns.take_all(watch) }?;

    let Turns { pieces, sums, nodes, .. } = turns;
    let answer = match herald.answer(sums, joined(&pieces))? {
        Some(solution) if solution.length() as u64 == sums.lower => Answer::Optimal(Shortest(solution)),
        best => {
            let too_long = (sums.moves > MOST_MOVES as u64).then_some(Limit::Length);
            let obstacle = too_long.or(pieces.iter().find_map(|piece| piece.improver.obstacle()));
            let cancelled = watch.check().err().filter(|&limit| limit == Limit::Cancelled);
            let limit = obstacle.or(cancelled).or(pieces.iter().find_map(|piece| piece.limit));
            Answer::Bounded(Bounds { lower: sums.lower, best, limit: limit.unwrap_or(Limit::Time) })
        }
    };
    Ok((answer, nodes))
}

impl Turns<'_> {
    /// Every piece gets a first solution, so that none is left without. Then they take turns.
    fn take_all(&mut self, watch: &Watch) -> Result<(), Error> {
        for at in (0..self.pieces.len()).take_while(|&at| at < FEW_PIECES || watch.check().is_ok()) {
            if task_of(&self.pieces[at].part, self.herald.puzzle).cells() > SMALL_PIECE {
                self.take(at, &watch.slice(FIRST_TURN))?;
            }
            let piece = &mut self.pieces[at];
            if piece.shortest.is_none() {
                let (others, budget) = (self.sums.without(piece), self.batch.solver().budget(watch));
                piece.improver.begin(task_of(&piece.part, self.herald.puzzle), piece.lower_bound, budget);
                self.sums = others.with(piece.lower_bound, piece.length());
            }
        }
        self.herald.announce(self.sums, joined(&self.pieces));
        let mut turn = FIRST_TURN;
        while watch.check().is_ok() {
            let open: Vec<usize> =
                (0..self.pieces.len()).filter(|&at| self.pieces[at].is_open(watch)).collect();
            match open[..] {
                [] => break,
                [last] => return self.take(last, watch),
                _ => open
                    .into_iter()
                    .take_while(|_| watch.check().is_ok())
                    .try_for_each(|at| self.take(at, &watch.slice(turn)))?,
            }
            turn = turn.saturating_mul(4);
        }
        Ok(())
    }

    fn take(&mut self, at: usize, watch: &Watch) -> Result<(), Error> {
        let (before, rest) = self.pieces.split_at_mut(at);
        let Some((piece, after)) = rest.split_first_mut() else { return Ok(()) };
        let (herald, others, earlier_nodes) = (self.herald, self.sums.without(piece), self.nodes);
        let tell = |news: News| match news {
            News::Searching { lower_bound, upper_bound, nodes } => {
                let (sums, nodes) = (others.with(lower_bound, upper_bound), earlier_nodes + nodes);
                (herald.listener)(Event::Searching {
                    lower_bound: sums.lower,
                    upper_bound: sums.upper(),
                    nodes,
                });
            }
            News::Improved { moves, lower_bound } => {
                let all = joined(&*before).chain(lifted(&piece.part, moves)).chain(joined(&*after));
                herald.announce(others.with(lower_bound, Some(moves.len() as u64)), all);
            }
        };
        let quest =
            Quest { lengths: piece.lower_bound..=u64::MAX, improver: Some(&mut piece.improver), tell: &tell };
        let searched = self.batch.search_whole(task_of(&piece.part, herald.puzzle), quest, watch);
        match searched.result {
            Finding::Shortest(moves) => {
                (piece.lower_bound, piece.shortest) = (moves.len() as u64, Some(moves))
            }
            Finding::Nothing(why) => {
                return Err(Error::Internal(format!("the puzzle is solvable, but {why}")));
            }
            Finding::Stopped { lower_bound, limit } => {
                (piece.lower_bound, piece.limit) =
                    (lower_bound, piece.limit.or(Some(limit).filter(|&limit| limit != Limit::Time)));
            }
        }
        (self.sums, self.nodes) =
            (others.with(piece.lower_bound, piece.length()), earlier_nodes + searched.nodes);
        Ok(())
    }
}
