//! The benchmarks: whole processes, beside any peers that are given, with every answer asserted.
//! docs/performance.md explains them.

mod boards;
mod census;
mod comparison;
mod costs;
mod exact;
mod games;
mod graphs;
mod limited;
mod memory;
mod nodes;
mod open;
mod peers;
mod process;
mod proofs;
mod short;
mod textbook;
mod wide;

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

use crate::process::Tilehop;

/// Times tilehop. Run it as `cargo bench -- [SUITE]... [OPTIONS]`
#[derive(Parser)]
struct Settings {
    /// What to measure [default: the suites up to small]
    suites: Vec<Suite>,
    /// A TSV of `start`, `goal` and perhaps `optimal`, for the suite `file`; with `kind` and `flags`, for `wide`
    #[arg(long)]
    file: Option<PathBuf>,
    /// In the suites `short`, `slides`, `weights`, `wide`, `wildcards` and `devquiz`, only this many boards of each set
    #[arg(long)]
    first: Option<usize>,
    /// The seed of the random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// In the suites `wide` and `forecasts`, shuffle each start afresh, by the seed
    #[arg(long)]
    reshuffle: bool,
    /// How often each program runs, in turn with the others. Its best time counts
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Where tables that are not being timed are kept, the peers' too
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"))]
    tables: PathBuf,
    /// A contestant's compiled program for 九宫重排
    #[arg(long)]
    jiugong: Option<PathBuf>,
    /// A contestant's compiled program for 跳蚱蜢
    #[arg(long)]
    grasshoppers: Option<PathBuf>,
    /// Another build of `tilehop`, to run in turn with this one
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// The `slidy` command
    #[arg(long)]
    slidy: Option<PathBuf>,
    /// A checkout of clausecker/24puzzle in which cmd/parsearch and the automaton pruner.fsm are built
    #[arg(long)]
    clausecker: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Suite {
    /// The two contest problems
    Contests,
    /// 100 random 4x4 boards, from an empty cache
    Cold,
    /// Building the tables for 1 and 4 GiB, then 20,000 random 4x4 boards and the hardest ones
    Warm,
    /// Other graphs, and the grasshoppers on up to 13 plates
    Graphs,
    /// Solvability on the largest boards
    Verdicts,
    /// One easy 4x4 board, with and without large tables in the cache
    Easy,
    /// Twenty 4x4 scrambles at distance 45
    Scrambles,
    /// The census of 3x4
    Census,
    /// A million 3x3 boards
    Small,
    /// The transposed 4x4 board and the 80-move ones, each from an empty cache
    Hard,
    /// Five of Korf and Felner's 5x5 boards, with 8 GiB for tables
    Five,
    /// Ten harder ones
    Ten,
    /// The seven hardest
    Seven,
    /// As many of their 50 as are proven in 30 minutes, easiest first, and estimates for the rest
    Fifty,
    /// The time of a node within each of several memory limits, and that of a random read
    Nodes,
    /// How far each command goes beyond --memory. It needs GNU time
    Memory,
    /// Alike tokens, loads, few tokens, a MovingAI scenario, a large tree and luogu-p1979
    Open,
    /// Hints and reviews on 4x4, and the review of a 10x10 game
    Games,
    /// Textbook IDA* on Korf's ten easiest boards
    Textbook,
    /// The multi-tile metric: random and hardest 4x4 boards, censuses, and short solutions on 5x5
    Slides,
    /// Heavy and inverse tiles on 4x4
    Weights,
    /// Two puzzles of each of 32 kinds, or the rows of --file, for 10 s each
    Wide,
    /// How near `proof_seconds` comes on those
    Forecasts,
    /// The first row and column of ten random 5x5 boards
    Wildcards,
    /// The 2,500 boards with walls of DevQuiz 2011, for 10 s each
    Devquiz,
    /// Solutions within a time limit, on 5x5 to 100x100
    Short,
    /// 50 random 5x5 boards in 50 ms each, and the 5x5 board turned half round
    Brief,
    /// The grasshoppers on more and more plates, until one takes ten minutes
    Rings,
    /// The census of 2x7, in 6 GiB
    TwoBySeven,
    /// Each row of --file, from an empty cache
    File,
}

fn main() {
    let mut settings = Settings::parse();
    if settings.suites.is_empty() {
        settings.suites =
            Suite::value_variants().iter().copied().filter(|&suite| suite <= Suite::Small).collect();
    }
    for suite in &settings.suites {
        match suite {
            Suite::Contests => exact::contests(&settings),
            Suite::Cold => exact::cold(&settings),
            Suite::Warm => exact::warm(&settings),
            Suite::Small => exact::small(&settings),
            Suite::Graphs => graphs::graphs(&settings),
            Suite::Verdicts => graphs::verdicts(&settings),
            Suite::Rings => graphs::rings(&settings),
            Suite::Easy => exact::easy(&settings),
            Suite::Hard => exact::hard(&settings),
            Suite::Five => proofs::five(&settings),
            Suite::Ten => proofs::ten(&settings),
            Suite::Seven => proofs::seven(&settings),
            Suite::Fifty => proofs::fifty(&settings),
            Suite::Nodes => nodes::nodes(&settings),
            Suite::Memory => memory::memory(&settings),
            Suite::Open => open::open(&settings),
            Suite::Games => games::games(&settings),
            Suite::Textbook => textbook::textbook(&settings),
            Suite::Slides => costs::slides(&settings),
            Suite::Weights => costs::weights(&settings),
            Suite::Wide => wide::wide(&settings),
            Suite::Forecasts => wide::forecasts(&settings),
            Suite::Wildcards => limited::wildcards(&settings),
            Suite::Devquiz => limited::devquiz(&settings),
            Suite::Short => short::short(&settings),
            Suite::Brief => short::brief(&settings),
            Suite::Census => census::census(&settings),
            Suite::Scrambles => census::scrambles(&settings),
            Suite::TwoBySeven => census::two_by_seven(&settings),
            Suite::File => exact::file(&settings),
        }
    }
}

impl Settings {
    /// This build, and any baseline.
    fn builds(&self) -> Vec<&Path> {
        [Path::new(env!("CARGO_BIN_EXE_tilehop"))].into_iter().chain(self.baseline.as_deref()).collect()
    }

    fn with_tables(&self, size: &str, memory: &str) -> Tilehop {
        let tilehop = Tilehop::with_cache(self.tables.join(size));
        let built = tilehop.run(&["tables", "build", "--size", size, "--memory", memory], "");
        println!("tables for {size} are ready:  {built}");
        tilehop
    }

    /// The baseline's `program`, with the cache of [`Self::with_tables`].
    fn baseline_with_tables(&self, program: &Path, size: &str) -> Tilehop {
        Tilehop::with_cache(self.tables.join(size)).of_build(program)
    }
}
