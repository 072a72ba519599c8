//! What a node costs within each memory limit, beside the least that a read of so much memory costs.

use std::hint::black_box;
use std::time::Instant;

use memmap2::MmapMut;

use crate::Settings;
use crate::exact::each_alone;
use crate::proofs::korf_felner;

/// Each allows the next of the 5x5 table sets.
const LIMITS: [&str; 4] = ["256M", "1G", "3G", "12G"];
const READS: u64 = 20_000_000;
/// An odd number with well-mixed bits, whose multiples stand for random places.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn nodes(settings: &Settings) {
    let Some(rows) = korf_felner(&["28"]) else { return };
    let tilehop = settings.with_tables("5x5", "8G");
    println!("Korf-Felner 28 on one thread, tables built; and a random read of as much memory");
    for limit in LIMITS {
        tilehop.run(&["tables", "build", "--size", "5x5", "--memory", limit], "");
        let runs = (0..settings.rounds.max(1))
            .map(|_| each_alone(&tilehop, &rows, &["--threads", "1", "--memory", limit]));
        let best = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is a round");
        println!("  {limit:<28}{best}{:>8.1} ns a read", random_read(best.peak_bytes as usize));
    }
}

/// The nanoseconds of a read from so many `bytes`, when no read waits for another.
fn random_read(bytes: usize) -> f64 {
    let mut memory = MmapMut::map_anon(bytes).unwrap();
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory.fill(1);
    let memory = black_box(&memory[..]);
    let started = Instant::now();
    let place = |read: u64| ((u128::from(read.wrapping_mul(STEP)) * memory.len() as u128) >> 64) as usize;
    assert_eq!((0..READS).map(|read| u64::from(memory[place(read)])).sum::<u64>(), READS);
    started.elapsed().as_secs_f64() * 1e9 / READS as f64
}
