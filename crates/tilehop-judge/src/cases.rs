//! Seeded tests that are legal for a problem: first those on which programs most often fail, then
//! random ones.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tilehop::{Content, Error, Position, Puzzle, Scrambles, Solver, Verdict};
use tilehop_base::words::{Say, Wording};
use tilehop_base::{message, write_in};
use tilehop_common::failure::{Failure, Result};

use crate::answer_format::AnswerFormat;
use crate::counterexamples;
use crate::custom::CUSTOM;
use crate::input_format::{BoardCount, CaseSource};
use crate::problem::Problem;

/// Where goals vary, the farthest start is sought among this many goals. Each goal costs a census.
const GOALS_SEARCHED: usize = 40;
/// A goal may allow no start of the kind that is wanted, so up to this many goals are tried.
const MAX_GOAL_TRIES: usize = 1000;
/// The most boards in one random input, where the problem allows several. A failure stays easy to read.
const MAX_BOARDS_PER_CASE: usize = 4;
/// Boards reach their full size after this many cases, so that a program first fails on a small one.
const CASES_TO_FULL_SIZE: f64 = 40.0;

/// On a board of the user's with more positions than this, cases are only so far apart that BFS sees about this many.
const MAX_CUSTOM_POSITIONS: u64 = 500_000;
/// Layers of which each is less than this many times the last grow as on a line or a ring, and not as on a grid.
const SLOW_GROWTH: f64 = 1.1;
/// A large board gets fewer tries, so that they have at most this many cells in all.
const MAX_TRIED_CELLS: usize = 200_000;

/// One input for a contestant's program.
pub struct Case {
    /// Why this input is tried.
    pub kind: CaseKind,
    /// The puzzles of the input, in order.
    pub puzzles: Vec<Puzzle>,
}

/// What a case tests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseKind {
    /// The start is the goal.
    Solved,
    /// The start is one move from the goal.
    OneMove,
    /// The start nearest to the goal, for problems that have neither of the kinds above.
    Nearest,
    /// The start is as far from the goal as the problem allows.
    Farthest,
    /// The start needs one move more than the problem asks about.
    TooFar,
    /// The start cannot reach the goal.
    Unsolvable,
    /// A* with a common bug gives too long an answer. A program may fail on it for any other cause too.
    Counterexample,
    /// The start is random.
    Random,
    /// The one case of a problem without input.
    Only,
}

/// The kind as a report names it.
impl Say for CaseKind {
    fn say(&self, wording: Wording, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Solved => write_in!(f, wording, [], "already solved", "已经是目标"),
            Self::OneMove => write_in!(f, wording, [], "one move", "只差一步"),
            Self::Nearest => write_in!(f, wording, [], "the nearest", "最近的局面"),
            Self::Farthest => write_in!(f, wording, [], "the farthest", "最远的局面"),
            Self::TooFar => write_in!(f, wording, [], "one move too far", "恰好远了一步"),
            Self::Unsolvable => write_in!(f, wording, [], "unsolvable", "无解"),
            Self::Counterexample => {
                write_in!(f, wording, [], "chosen from many random ones", "从大量随机局面中挑出")
            }
            Self::Random => write_in!(f, wording, [], "random", "随机"),
            Self::Only => write_in!(f, wording, [], "the only one", "唯一的一组"),
        }
    }
}

/// An iterator over the cases of one problem. It ends only if the problem has a fixed list of them.
pub struct Cases<'a> {
    problem: &'a Problem<'a>,
    solver: &'a Solver,
    random: ChaCha8Rng,
    made: usize,
    /// The kinds that come before the random ones.
    kinds: VecDeque<CaseKind>,
    /// Cases that are made and not yet returned.
    ready: VecDeque<Case>,
    /// Whether the problem has no cases but those in `ready`.
    is_listed: bool,
    /// Whether its cases are [drawn](CaseSource::Drawn) whole.
    is_drawn: bool,
    /// For a problem with a limit on the moves, whose goal is fixed: the scrambles at each distance.
    scrambles: HashMap<u64, Scrambles>,
    /// The most moves that a solvable case needs, if there is a limit.
    limit: Option<u64>,
    /// Whether unsolvable cases are allowed, and have not been sought in vain.
    has_unsolvable: bool,
    /// How many goals are tried for one kind of case.
    tries: usize,
}

impl<'a> Cases<'a> {
    /// The same `seed` always gives the same cases.
    pub fn new(problem: &'a Problem, solver: &'a Solver, seed: u64) -> Result<Self> {
        let mut kinds = VecDeque::from([CaseKind::Solved, CaseKind::OneMove, CaseKind::Farthest]);
        kinds.extend(problem.answer_format.cap().and(Some(CaseKind::TooFar)));
        kinds.extend(problem.allows_unsolvable.then_some(CaseKind::Unsolvable));
        kinds.extend(
            matches!(problem.answer_format, AnswerFormat::Length | AnswerFormat::FirstPath)
                .then_some(CaseKind::Counterexample),
        );
        let random = ChaCha8Rng::seed_from_u64(seed);
        let mut cases = Self {
            problem,
            solver,
            random,
            made: 0,
            kinds,
            ready: VecDeque::new(),
            is_listed: false,
            is_drawn: false,
            scrambles: HashMap::new(),
            limit: problem.max_moves.or(problem.answer_format.cap()),
            has_unsolvable: problem.allows_unsolvable,
            tries: MAX_GOAL_TRIES,
        };
        match problem.input_format.case_source(&mut cases.random, 0.0)? {
            CaseSource::All(puzzles) => {
                cases.ready = cases.ordered(puzzles)?;
                cases.is_listed = true;
            }
            CaseSource::Drawn(_) => {
                cases.kinds.retain(|&kind| kind != CaseKind::Counterexample);
                cases.is_drawn = true;
            }
            CaseSource::Goal(goal) if problem.name == CUSTOM => {
                cases.limit = reach_of_bfs(&goal, solver)?;
                cases.tries = MAX_GOAL_TRIES.min(MAX_TRIED_CELLS / goal.board().cells());
            }
            CaseSource::Goal(_) => {}
        }
        Ok(cases)
    }

    /// The nearest, the farthest, and then the others at random.
    fn ordered(&mut self, puzzles: Vec<Puzzle>) -> Result<VecDeque<Case>> {
        let mut batch = self.solver.batch();
        let measured = |puzzle: Puzzle| {
            Ok((self.problem.answer_format.solve(&puzzle, &mut batch)?.map(|moves| moves.len()), puzzle))
        };
        let mut puzzles = puzzles.into_iter().map(measured).collect::<Result<Vec<_>>>()?;
        puzzles.sort_by_key(|&(length, _)| length);
        let mut kinds = vec![CaseKind::Only];
        if let [_, others @ ..] = &mut puzzles[..]
            && !others.is_empty()
        {
            others.reverse();
            others[1..].shuffle(&mut self.random);
            kinds = vec![CaseKind::Nearest, CaseKind::Farthest];
        }
        let kinds = kinds.into_iter().chain(std::iter::repeat(CaseKind::Random));
        Ok(kinds.zip(puzzles).map(|(kind, (_, puzzle))| Case { kind, puzzles: vec![puzzle] }).collect())
    }

    /// A case of this `kind`, or a random one if the board has none.
    fn make(&mut self, kind: CaseKind) -> Result<Case> {
        if kind == CaseKind::Counterexample {
            self.ready = self.counterexamples()?;
            return self.ready.pop_front().map_or_else(|| self.make(CaseKind::Random), Ok);
        }
        let is_many = kind == CaseKind::Random && self.problem.boards != BoardCount::One;
        let puzzles = if self.is_drawn {
            Some(self.drawn(kind)?)
        } else {
            let count = if is_many { self.random.random_range(1..=MAX_BOARDS_PER_CASE) } else { 1 };
            (0..count).map(|_| self.puzzle(kind)).collect::<Result<_>>()?
        };
        let Some(puzzles) = puzzles else { return self.make(CaseKind::Random) };
        self.made += 1;
        Ok(Case { kind, puzzles })
    }

    fn size(&self, kind: CaseKind) -> f64 {
        if kind == CaseKind::Random { (self.made as f64 / CASES_TO_FULL_SIZE).min(1.0) } else { 0.0 }
    }

    /// A random input, or the puzzle that best suits `kind` among many small ones.
    fn drawn(&mut self, kind: CaseKind) -> Result<Vec<Puzzle>> {
        let mut batch = self.solver.batch();
        let mut best = None;
        let size = self.size(kind);
        for _ in 0..MAX_GOAL_TRIES {
            let CaseSource::Drawn(mut puzzles) =
                self.problem.input_format.case_source(&mut self.random, size)?
            else {
                break;
            };
            if kind == CaseKind::Random {
                return Ok(puzzles);
            }
            puzzles.truncate(1);
            match (kind, self.problem.answer_format.solve(&puzzles[0], &mut batch)?.map(|moves| moves.len()))
            {
                (CaseKind::Solved, Some(0)) | (CaseKind::OneMove, Some(1)) | (CaseKind::Unsolvable, None) => {
                    return Ok(puzzles);
                }
                (CaseKind::Farthest, Some(length))
                    if best.as_ref().is_none_or(|&(most, _)| length > most) =>
                {
                    best = Some((length, puzzles))
                }
                _ => {}
            }
        }
        best.map(|(_, puzzles)| puzzles).ok_or_else(|| no_case(kind))
    }

    /// A puzzle of this `kind`, if one is found. A random one always is.
    fn puzzle(&mut self, kind: CaseKind) -> Result<Option<Puzzle>> {
        let size = self.size(kind);
        let limit = self.limit;
        let distance = match (kind, limit) {
            (CaseKind::Solved, _) => Some(0),
            (CaseKind::OneMove, _) => Some(1),
            (CaseKind::Farthest, None) => return self.farthest().map(Some),
            (CaseKind::Farthest, _) => limit,
            (CaseKind::TooFar, _) => limit.map(|limit| limit + 1),
            (CaseKind::Unsolvable, _) => return self.unsolvable(size),
            _ if self.has_unsolvable && self.random.random_bool(0.1) => {
                return self.unsolvable(size)?.map_or_else(|| self.puzzle(kind), |puzzle| Ok(Some(puzzle)));
            }
            (_, Some(limit)) => {
                let mut distances =
                    [limit / 3, limit / 2, limit * 2 / 3, limit * 5 / 6, limit - 1, limit].map(Some).to_vec();
                distances.extend(
                    self.problem
                        .answer_format
                        .cap()
                        .into_iter()
                        .flat_map(|cap| [Some(cap + 1), Some(cap + 2), None]),
                );
                distances.choose(&mut self.random).copied().flatten()
            }
            (_, None) => self.random.random_bool(0.15).then(|| self.random.random_range(2..=12)),
        };
        for _ in 0..self.tries {
            let goal = self.goal(size)?;
            match self.scramble(&goal, distance, limit.is_some() && self.problem.name != CUSTOM) {
                Err(Error::Refused(_)) if kind != CaseKind::Random => {}
                Err(Error::Refused(_)) => {
                    return Ok(Some(goal.with_start(self.scramble(&goal, None, false)?)?));
                }
                start => return Ok(Some(goal.with_start(start?)?)),
            }
        }
        Ok(None)
    }

    fn goal(&mut self, size: f64) -> Result<Puzzle> {
        match self.problem.input_format.case_source(&mut self.random, size)? {
            CaseSource::Goal(goal) => Ok(goal),
            _ => Err(Error::Internal(format!(
                "the cases of {} are not scrambled from a goal",
                self.problem.name
            ))
            .into()),
        }
    }

    fn scramble(&mut self, goal: &Puzzle, distance: Option<u64>, is_fixed: bool) -> Result<Position, Error> {
        let seed = self.random.random();
        let new = || self.solver.scrambles(goal, seed, distance);
        match distance.filter(|_| is_fixed).map(|distance| self.scrambles.entry(distance)) {
            Some(Entry::Occupied(mut known)) => known.get_mut().draw(),
            Some(Entry::Vacant(place)) => place.insert(new()?).draw(),
            None => new()?.draw(),
        }
    }

    fn farthest(&mut self) -> Result<Puzzle> {
        let mut farthest = None;
        let mut most = 0;
        let mut last = None;
        for _ in 0..GOALS_SEARCHED {
            let goal = self.goal(1.0)?;
            let input = Some(self.problem.input(std::slice::from_ref(&goal)));
            if std::mem::replace(&mut last, input) == last {
                continue;
            }
            let census = self.solver.census(&goal, None)?;
            census.limit.map_or(Ok(()), |limit| Err(Error::Stopped(limit)))?;
            if let Some(start) =
                census.hardest.choose(&mut self.random).filter(|_| census.counts.len() > most)
            {
                farthest = Some(goal.with_start(start.clone())?);
                most = census.counts.len();
            }
        }
        farthest.ok_or_else(|| no_case(CaseKind::Farthest))
    }

    fn counterexamples(&mut self) -> Result<VecDeque<Case>> {
        let goal = self.goal(0.0)?;
        if !counterexamples::suits(&goal) || self.limit.is_some_and(|limit| limit < counterexamples::DISTANCE)
        {
            return Ok(VecDeque::new());
        }
        let scrambles =
            match self.solver.scrambles(&goal, self.random.random(), Some(counterexamples::DISTANCE)) {
                Err(Error::Refused(_)) => return Ok(VecDeque::new()),
                scrambles => scrambles?,
            };
        let starts = counterexamples::choose(
            &goal,
            scrambles.take(counterexamples::CANDIDATES).collect::<Result<_, _>>()?,
        );
        starts
            .into_iter()
            .map(|start| Ok(Case { kind: CaseKind::Counterexample, puzzles: vec![goal.with_start(start)?] }))
            .collect()
    }

    /// A scramble with two tokens swapped, or in the later tries a token and a blank. If none is unsolvable, none is
    /// sought again.
    fn unsolvable(&mut self, size: f64) -> Result<Option<Puzzle>> {
        for tried in 0..self.tries {
            let goal = self.goal(size)?;
            let distance = (size == 0.0).then_some(0);
            let mut cells = self.scramble(&goal, distance, false)?.cells().to_vec();
            let is_movable = |content: &Content| {
                content.label().is_some() || *content == Content::Blank && 2 * tried > self.tries
            };
            let mut movable: Vec<usize> = (0..cells.len()).filter(|&cell| is_movable(&cells[cell])).collect();
            movable.shuffle(&mut self.random);
            let [first, second, ..] = movable[..] else { continue };
            cells.swap(first, second);
            let puzzle = goal.with_start(Position::new(cells))?;
            if let Verdict::Unsolvable(_) = self.solver.check(&puzzle)? {
                return Ok(Some(puzzle));
            }
        }
        self.has_unsolvable = false;
        Ok(None)
    }
}

/// The depth up to which BFS sees no more than [`MAX_CUSTOM_POSITIONS`] around `goal`, unless it sees them all.
fn reach_of_bfs(goal: &Puzzle, solver: &Solver) -> Result<Option<u64>> {
    let mut depth = 1;
    loop {
        let census = solver.census(goal, Some(depth))?;
        census.limit.map_or(Ok(()), |limit| Err(Error::Stopped(limit)))?;
        let growth = census
            .counts
            .iter()
            .rev()
            .take(2)
            .map(|&count| count as f64)
            .reduce(|last, before| last / before)
            .unwrap_or(1.0);
        if census.complete {
            return Ok(None);
        } else if census.total() as f64 * growth.max(1.0) > MAX_CUSTOM_POSITIONS as f64 {
            return Ok(Some(depth));
        }
        // Layers that hardly grow are counted many at a time.
        depth += if growth < SLOW_GROWTH { 1 + depth / 16 } else { 1 };
    }
}

impl Iterator for Cases<'_> {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_listed || !self.ready.is_empty() {
            return self.ready.pop_front().map(Ok);
        }
        let kind = self.kinds.pop_front().unwrap_or(CaseKind::Random);
        Some(self.make(kind))
    }
}

fn no_case(kind: CaseKind) -> Failure {
    message!("impossible", [kind], "no case that is {kind} was found", "没有找到这种数据：{kind}").into()
}
