//! On a cycle tokens cannot pass each other. The only choice is how far they go round.

use super::Constructor;
use crate::approximate::state::Stop;
use crate::model::BLANK;

/// Comparing two lists of kinds is a comparison of memory, so this many count as one unit of effort.
const KINDS_PER_EFFORT: usize = 256;

impl Constructor<'_, '_> {
    /// Solves the cells of `ring`, in the fewest moves that stay on it.
    pub(super) fn rotate_cycle(&mut self, ring: &[usize]) -> Result<(), Stop> {
        let filled = |kind: &dyn Fn(usize) -> u32| -> (Vec<i64>, Vec<u32>) {
            (0..).zip(ring.iter().map(|&cell| kind(cell))).filter(|&(_, kind)| kind != BLANK).unzip()
        };
        let (mut places, kinds) = filled(&|cell| self.kind_on(cell));
        let (targets, wanted) = filled(&|cell| self.wanted[cell]);
        let size = ring.len() as i64;
        let count = places.len() as i64;
        // Token i goes to target i + turn, on a line along which the ring repeats.
        let target = |at: i64| targets[at.rem_euclid(count) as usize] + at.div_euclid(count) * size;
        let twice = wanted.repeat(2);
        let fits = |turn: i64| twice[turn.rem_euclid(count) as usize..].starts_with(&kinds);
        let penalty =
            |turn: i64| places.iter().zip(turn..).map(|(place, at)| target(at).abs_diff(*place)).sum::<u64>();
        // The penalty is convex, so the best turn is the nearest that fits on either side of the minimum.
        let turns: Vec<i64> = (-count..=count).collect();
        let least = turns.partition_point(|&turn| penalty(turn + 1) < penalty(turn)) as i64 - count;
        let mut nearest = Vec::new();
        for direction in [1, -1] {
            for turn in (0..count).map(|step| least + direction * step) {
                self.state.spend(1 + places.len() / KINDS_PER_EFFORT)?;
                if fits(turn) {
                    nearest.push(turn);
                    break;
                }
            }
        }
        let turn = nearest.into_iter().min_by_key(|&turn| penalty(turn)).ok_or(Stop::Stuck)?;

        let cell = |place: i64| ring[place.rem_euclid(size) as usize];
        let mut pending: Vec<i64> = (0..count).collect();
        while let Some(token) = pending.pop() {
            let place = &mut places[token as usize];
            let direction = (target(token + turn) - *place).signum();
            let first = *place;
            while *place != target(token + turn) && self.state.is_blank(cell(*place + direction)) {
                self.state.slide(cell(*place), cell(*place + direction))?;
                *place += direction;
            }
            if *place != first {
                pending.push((token - direction).rem_euclid(count));
            }
        }
        Ok(())
    }
}
