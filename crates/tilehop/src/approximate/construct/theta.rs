//! Sorting a core that is too large to search.
//!
//! The core's cycle and first ear make three paths between two cells: a theta graph. The blank's round trips
//! through two pairs of the paths, each made and then undone, are a *commutator*, which moves only three or four
//! tokens. It can be applied to any tokens, by setup moves that take them to those cells and are then undone.

use rustc_hash::FxHashMap;

use super::Constructor;
use super::ears::{Ears, Want, reversed};
use crate::approximate::state::{Stop, inverse};
use crate::model::{Move, is_odd_permutation};

struct Commutator {
    /// An ear of at least three inner cells, without which the core is still a block.
    ear: Vec<usize>,
    /// Moves that rotate the first three places of [`Constructor::set_up`], or swap the first two and
    /// the next two.
    moves: Vec<Move>,
    places: usize,
}

impl Constructor<'_, '_> {
    /// Sorts the core, and returns whether the parity allowed that.
    pub(super) fn sort_core(&mut self, ears: &Ears) -> Result<bool, Stop> {
        let corner = ears.corner();
        self.clear(corner, None)?;
        let cells: Vec<usize> = ears.core().iter().copied().filter(|&cell| cell != corner).collect();
        let (mut target, like_tokens) = self.targets(&cells);
        let index: FxHashMap<usize, usize> = cells.iter().copied().zip(0..).collect();
        if is_odd_permutation(cells.iter().map(|&cell| index[&target[&self.state.token_on[cell]]]).collect())
        {
            match like_tokens {
                Some((a, b)) => target.extend([(a, target[&b]), (b, target[&a])]),
                None if ears.cycle.len() % 2 == 1 => {
                    self.state.move_blank(&round_from(&ears.cycle, corner))?
                }
                None => return Ok(false),
            }
        }
        let commutator = self.commutator(ears)?;
        let target_from = |constructor: &Self, cell: usize| target[&constructor.state.token_on[cell]];
        for (at, &first) in cells.iter().enumerate() {
            while let second = target_from(self, first)
                && second != first
            {
                let is_spare = |&cell: &usize| cell != second && target_from(self, cell) != cell;
                let next = Some(target_from(self, second)).filter(|&cell| cell != first);
                let third =
                    next.or_else(|| cells[at + 1..].iter().copied().find(is_spare)).ok_or(Stop::Stuck)?;
                if commutator.places == 3 {
                    self.apply(&commutator, &[first, second, third])?;
                } else {
                    let is_idle = |cell: &usize| ![first, second, third].contains(cell);
                    let idle: Vec<_> = cells.iter().copied().filter(is_idle).take(2).collect();
                    self.apply(&commutator, &[first, second, idle[0], idle[1]])?;
                    self.apply(&commutator, &[first, third, idle[0], idle[1]])?;
                }
            }
        }
        Ok(true)
    }

    /// Returns a target for each token on `cells`, and two like tokens that could as well swap theirs.
    fn targets(&self, cells: &[usize]) -> (FxHashMap<u32, usize>, Option<(u32, u32)>) {
        let mut free = FxHashMap::<u32, Vec<usize>>::default();
        for &cell in cells.iter().filter(|&&cell| !self.are_right(&[cell])) {
            free.entry(self.wanted[cell]).or_default().push(cell);
        }
        let mut last_of = FxHashMap::default();
        let mut like_tokens = None;
        let target = |&cell: &usize| {
            let token = self.state.token_on[cell];
            let kind = self.kind_on(cell);
            like_tokens = like_tokens.or(last_of.insert(kind, token).map(|other| (other, token)));
            let other = free.get_mut(&kind).filter(|_| kind != self.wanted[cell]).and_then(Vec::pop);
            (token, other.unwrap_or(cell))
        };
        (cells.iter().map(target).collect(), like_tokens)
    }

    fn commutator(&mut self, ears: &Ears) -> Result<Commutator, Stop> {
        let first_ear = &ears.ears[0];
        let round = round_from(&ears.cycle, ears.corner());
        let far = round.iter().position(|cell| Some(cell) == first_ear.last()).ok_or(Stop::Stuck)?;
        let paths = [first_ear.clone(), round[..=far].to_vec(), reversed(&round[far..])];
        let before = self.state.token_on.clone();
        let mark = self.state.moves.len();
        for (out, back) in [(0, 1), (2, 0), (1, 2)] {
            self.state.move_blank(&paths[out])?;
            self.state.move_blank(&reversed(&paths[back]))?;
        }
        let mut places = Vec::new();
        for first in (0..before.len()).filter(|&cell| before[cell] != self.state.token_on[cell]) {
            let mut cell = first;
            while !places.contains(&cell) {
                places.push(cell);
                cell = self.state.cell(before[cell]);
            }
        }
        let trips = self.state.rewind(mark);
        let ear = ears.ears[..ears.in_core].get(1).or(paths.iter().max_by_key(|path| path.len()));
        let ear = ear.ok_or(Stop::Stuck)?.clone();
        self.set_up(&ear, &places)?;
        let setup = self.state.rewind(mark);
        let moves = inverse(&setup).chain(trips).chain(setup.iter().copied()).collect();
        Ok(Commutator { ear, moves, places: places.len() })
    }

    fn apply(&mut self, commutator: &Commutator, cells: &[usize]) -> Result<(), Stop> {
        let mark = self.state.moves.len();
        self.set_up(&commutator.ear, cells)?;
        let setup = self.state.moves[mark..].to_vec();
        self.state.make(commutator.moves.iter().copied())?;
        self.state.make(inverse(&setup))
    }

    /// Puts the tokens of `cells` on the first cells of `ear`, and the blank on its last.
    fn set_up(&mut self, ear: &[usize], cells: &[usize]) -> Result<(), Stop> {
        let wants: Vec<Want> = cells.iter().map(|&cell| Want::Token(self.state.token_on[cell])).collect();
        self.load(ear, &wants[1..])?;
        let token = self.fetch(ear, wants.len() - 1, wants[0])?;
        self.bring(token, ear[0])?;
        self.clear(ear[ear.len() - 1], Some(ear[0]))?;
        self.state.lock(ear, false);
        Ok(())
    }
}

/// Returns the path once round `cycle`, from `first` back to `first`.
fn round_from(cycle: &[usize], first: usize) -> Vec<usize> {
    cycle.iter().copied().cycle().skip_while(|&cell| cell != first).take(cycle.len() + 1).collect()
}
