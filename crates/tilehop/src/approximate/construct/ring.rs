//! On a cycle tokens cannot pass each other. All that is to choose is how far they go round.

use super::Builder;
use crate::approximate::play::End;
use crate::model::BLANK;

impl Builder<'_, '_> {
    /// Solves the cells of `ring`, in the fewest moves that stay on it.
    pub(super) fn turn_ring(&mut self, ring: &[usize]) -> Result<(), End> {
        let filled = |kind: &dyn Fn(usize) -> u32| -> (Vec<i64>, Vec<u32>) {
            (0..).zip(ring.iter().map(|&cell| kind(cell))).filter(|&(_, kind)| kind != BLANK).unzip()
        };
        let ((mut places, kinds), (homes, wanted)) =
            (filled(&|cell| self.kind_on(cell)), filled(&|cell| self.wanted[cell]));
        let (size, count) = (ring.len() as i64, places.len() as i64);
        // Token i goes to home i + turn, on a line along which the ring repeats.
        let home = |at: i64| homes[at.rem_euclid(count) as usize] + at.div_euclid(count) * size;
        let twice = wanted.repeat(2);
        let fits = |turn: i64| twice[turn.rem_euclid(count) as usize..].starts_with(&kinds);
        let cost =
            |turn: i64| places.iter().zip(turn..).map(|(place, at)| home(at).abs_diff(*place)).sum::<u64>();
        // The cost is convex, so the best turn is the nearest on one side of its least that fits.
        let turns: Vec<i64> = (-count..=count).collect();
        let least = turns.partition_point(|&turn| cost(turn + 1) < cost(turn)) as i64 - count;
        let mut nearest = Vec::new();
        for way in [1, -1] {
            for turn in (0..count).map(|step| least + way * step) {
                self.play.spend(1 + places.len() / 256)?;
                if fits(turn) {
                    nearest.push(turn);
                    break;
                }
            }
        }
        let turn = nearest.into_iter().min_by_key(|&turn| cost(turn)).ok_or(End::Stuck)?;

        let cell = |place: i64| ring[place.rem_euclid(size) as usize];
        let mut restless: Vec<i64> = (0..count).collect();
        while let Some(token) = restless.pop() {
            let place = &mut places[token as usize];
            let (way, first) = ((home(token + turn) - *place).signum(), *place);
            while *place != home(token + turn) && self.play.is_blank(cell(*place + way)) {
                self.play.slide(cell(*place), cell(*place + way))?;
                *place += way;
            }
            if *place != first {
                restless.push((token - way).rem_euclid(count));
            }
        }
        Ok(())
    }
}
