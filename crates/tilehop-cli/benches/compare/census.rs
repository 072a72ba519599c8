//! The suites of whole state spaces.

use crate::comparison::Comparison;
use crate::process::{Run, Tilehop};
use crate::{Settings, boards, peers};

pub fn census(settings: &Settings) {
    let total = Comparison::new("Every 3x4 position")
        .with("tilehop", || whole("3x4", &[]))
        .with("tilehop, one thread", || whole("3x4", &["--threads", "1"]))
        .peer("slidy", &settings.slidy, peers::slidy_census)
        .run(settings.rounds);
    assert_eq!(total, 239_500_800);
}

pub fn scrambles(settings: &Settings) {
    let seed = settings.seed.to_string();
    let scramble = || {
        let tilehop = Tilehop::with_empty_cache();
        let args = ["scramble", "--size", "4x4", "--distance", "45"];
        let run = tilehop.run(&[&args[..], &["--count", "20", "--seed", &seed]].concat(), "");
        assert_eq!(tilehop.run(&["batch", "--format", "length"], &run.out).out, "45\n".repeat(20));
        run
    };
    Comparison::new("Twenty 4x4 scrambles at distance 45, from nothing")
        .with("tilehop", scramble)
        .run(settings.rounds);
}

pub fn two_by_seven(_: &Settings) {
    println!("Every 2x7 position\n  {:<28}{}", "tilehop", whole("2x7", &["--memory", "6G"]));
}

/// The run's answer is the total of the counts, which must be the published ones.
fn whole(size: &str, options: &[&str]) -> Run {
    let run = Tilehop::with_empty_cache()
        .run(&[&["census", "--size", size, "--format", "length"], options].concat(), "");
    let published = boards::shared("data/census.tsv").unwrap_or_default();
    if let Some(row) = published.iter().find(|row| row["board"] == size) {
        assert_eq!(run.out.trim().replace('\n', ","), row["counts"]);
    }
    run.summing(|count| count.parse().ok())
}
