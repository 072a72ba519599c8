//! Random numbers that are the same on every platform and in every release.
//!
//! They come from ChaCha with 8 rounds, whose key is the seed and whose stream is a number, such as that of the
//! scramble. Released seeds depend on it, so it may not change. Only its raw words are used:
//! a library's ranges and shuffles may change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) struct SeededRng(ChaCha8Rng);

impl SeededRng {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(stream);
        Self(random)
    }

    /// Returns a number less than `count`, each as likely as another.
    pub fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        loop {
            // The last run of `count` values may be cut short, and is drawn again.
            let word = self.0.next_u64();
            if (word - word % count).checked_add(count - 1).is_some() {
                return (word % count) as usize;
            }
        }
    }
}
