//! Sorting a core that is too large to search.
//!
//! Its cycle and first ear make three paths between two cells. The blank's round trips through two
//! pairs of them, each made and then undone, leave all but three or four tokens in place. Any
//! tokens can be given that treatment, by taking them to those cells and back.

use rustc_hash::FxHashMap;

use super::Builder;
use super::ears::{Ears, Want};
use crate::approximate::play::End;
use crate::feasibility::is_odd_permutation;
use crate::model::Move;

struct Gadget {
    /// An ear of at least three inner cells, without which the core is still a block.
    ear: Vec<usize>,
    /// Moves that turn the first three places of [`Builder::line_up`], or swap the first two and
    /// the next two.
    moves: Vec<Move>,
    places: usize,
}

impl Builder<'_, '_> {
    /// Returns whether the parity allowed it.
    pub(super) fn sort_core(&mut self, ears: &Ears, core: &[usize]) -> Result<bool, End> {
        let corner = ears.corner();
        self.clear(corner, usize::MAX)?;
        let cells: Vec<usize> = core.iter().copied().filter(|&cell| cell != corner).collect();
        let (mut home, twins) = self.homes(&cells);
        if self.is_odd(&cells, &home) {
            match twins {
                Some((a, b)) => {
                    let homes = (home[&a], home[&b]);
                    home.extend([(a, homes.1), (b, homes.0)]);
                }
                None if ears.cycle.len() % 2 == 1 => {
                    self.play.lead_blank(&round_from(&ears.cycle, corner))?
                }
                None => return Ok(false),
            }
        }
        let gadget = self.gadget(ears)?;
        let home_from = |builder: &Self, cell: usize| home[&builder.play.token_on[cell]];
        for (at, &first) in cells.iter().enumerate() {
            while let second = home_from(self, first)
                && second != first
            {
                let is_spare = |&cell: &usize| cell != second && home_from(self, cell) != cell;
                let next = Some(home_from(self, second)).filter(|&cell| cell != first);
                let third =
                    next.or_else(|| cells[at + 1..].iter().copied().find(is_spare)).ok_or(End::Stuck)?;
                if gadget.places == 3 {
                    self.apply(&gadget, &[first, second, third])?;
                } else {
                    let idle: Vec<_> = cells
                        .iter()
                        .copied()
                        .filter(|cell| ![first, second, third].contains(cell))
                        .take(2)
                        .collect();
                    self.apply(&gadget, &[first, second, idle[0], idle[1]])?;
                    self.apply(&gadget, &[first, third, idle[0], idle[1]])?;
                }
            }
        }
        Ok(true)
    }

    /// A cell for each token on `cells`, and two tokens that could as well trade theirs.
    fn homes(&self, cells: &[usize]) -> (FxHashMap<u32, usize>, Option<(u32, u32)>) {
        let (mut free, mut last_of, mut twins) =
            (FxHashMap::<u32, Vec<usize>>::default(), FxHashMap::default(), None);
        cells
            .iter()
            .filter(|&&cell| !self.are_right(&[cell]))
            .for_each(|&cell| free.entry(self.wanted[cell]).or_default().push(cell));
        let home = |&cell: &usize| {
            let (token, kind) = (self.play.token_on[cell], self.kind_on(cell));
            twins = twins.or(last_of.insert(kind, token).map(|twin| (twin, token)));
            let other = free.get_mut(&kind).filter(|_| kind != self.wanted[cell]).and_then(Vec::pop);
            (token, other.unwrap_or(cell))
        };
        (cells.iter().map(home).collect(), twins)
    }

    fn is_odd(&self, cells: &[usize], home: &FxHashMap<u32, usize>) -> bool {
        let index: FxHashMap<usize, usize> = cells.iter().copied().zip(0..).collect();
        is_odd_permutation(cells.iter().map(|&cell| index[&home[&self.play.token_on[cell]]]).collect())
    }

    fn gadget(&mut self, ears: &Ears) -> Result<Gadget, End> {
        let (first_ear, round) = (&ears.ears[0], round_from(&ears.cycle, ears.corner()));
        let far = round.iter().position(|cell| Some(cell) == first_ear.last()).ok_or(End::Stuck)?;
        let back = |path: &[usize]| path.iter().rev().copied().collect::<Vec<_>>();
        let paths = [first_ear.clone(), round[..=far].to_vec(), back(&round[far..])];
        let (before, mark) = (self.play.token_on.clone(), self.play.moves.len());
        for (out, home) in [(0, 1), (2, 0), (1, 2)] {
            self.play.lead_blank(&paths[out])?;
            self.play.lead_blank(&back(&paths[home]))?;
        }
        let mut places = Vec::new();
        for first in (0..before.len()).filter(|&cell| before[cell] != self.play.token_on[cell]) {
            let mut cell = first;
            while !places.contains(&cell) {
                places.push(cell);
                cell = self.play.cell_of[before[cell] as usize] as usize;
            }
        }
        let trips = self.play.rewind(mark);
        let ear = ears.ears[..ears.in_core].get(1).or(paths.iter().max_by_key(|path| path.len()));
        let ear = ear.ok_or(End::Stuck)?.clone();
        self.line_up(&ear, &places)?;
        let lining_up = self.play.rewind(mark);
        let undoing = lining_up.iter().rev().map(|step| step.reversed());
        Ok(Gadget {
            ear,
            moves: undoing.chain(trips).chain(lining_up.iter().copied()).collect(),
            places: places.len(),
        })
    }

    fn apply(&mut self, gadget: &Gadget, cells: &[usize]) -> Result<(), End> {
        let mark = self.play.moves.len();
        self.line_up(&gadget.ear, cells)?;
        let lining_up = self.play.moves[mark..].to_vec();
        self.play.make(gadget.moves.iter().copied())?;
        self.play.unmake(&lining_up)
    }

    /// Puts the tokens of `cells` on the first cells of `ear`, and the blank on its last.
    fn line_up(&mut self, ear: &[usize], cells: &[usize]) -> Result<(), End> {
        let wants: Vec<Want> = cells.iter().map(|&cell| Want::Token(self.play.token_on[cell])).collect();
        let backwards: Vec<usize> = ear.iter().rev().copied().collect();
        self.load(ear, &wants[1..])?;
        let token = self.fetch(ear, &backwards, wants.len() - 1, wants[0])?;
        self.bring(token, ear[0])?;
        self.clear(backwards[0], ear[0])?;
        self.play.lock(ear, false);
        Ok(())
    }
}

/// Once round `cycle`, from `first` back to it.
fn round_from(cycle: &[usize], first: usize) -> Vec<usize> {
    cycle.iter().copied().cycle().skip_while(|&cell| cell != first).take(cycle.len() + 1).collect()
}
