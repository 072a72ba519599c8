//! How far each command goes beyond `--memory`, on a usual input and on one of about ten times its size.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::process::Tilehop;
use crate::{Settings, boards};

/// The limits, in MiB.
const LIMITS: [i64; 2] = [16, 160];

/// One run of a command. In its arguments, `FILE` is a file with the `text`, and `OUT` a new name.
struct Work {
    args: String,
    input: String,
    text: String,
}

pub fn memory(settings: &Settings) {
    let random = |side: usize, count: usize| boards::random(side, count, settings.seed);
    let plain = |args: &str, input: String| Work { args: args.to_owned(), input, text: String::new() };
    let with_file = |args: &str, text: String| Work { text, ..plain(args, String::new()) };
    let solve = |options: &str, side: usize| {
        plain(&format!("solve --goal blank-first --time-limit 3s {options}"), random(side, 1))
    };
    let batch =
        |side: usize, count: usize| plain("batch --goal blank-first --format json", random(side, count));
    let by_size = |args: &str, sizes: [&str; 2]| {
        sizes.map(|size| plain(&format!("{args} --size {size}"), String::new()))
    };
    let on_graph = |edges: usize| {
        let lines =
            (0..edges).map(|edge| format!("{} {}\n", edge % 50_000, (edge + 1 + edge / 50_000) % 50_000));
        let position =
            (1..50_000).rev().fold("0".to_owned(), |position, token| position + &format!(" {token}"));
        Work { text: lines.collect(), ..plain("solve --time-limit 3s --graph FILE", position) }
    };
    let open = |side: usize, rare: &[String], background: &str| {
        let mut random = ChaCha8Rng::seed_from_u64(settings.seed);
        let mut cells: Vec<&str> =
            rare.iter().map(String::as_str).chain(std::iter::repeat(background)).take(side * side).collect();
        let ends = [(); 2].map(|()| {
            cells.shuffle(&mut random);
            cells.join(" ")
        });
        plain(&format!("solve --time-limit 3s --size {side}x{side}"), ends.join(" -> "))
    };
    let cases: [(&str, [Work; 2]); 26] = [
        ("solve 5x5, 16x16", [5, 16].map(|side| solve("", side))),
        ("solve 50x50, 160x160", [50, 160].map(|side| solve("--format json", side))),
        ("solve --method bfs", [4, 13].map(|side| solve("--method bfs", side))),
        ("solve --count", [4, 13].map(|side| solve("--count", side))),
        ("solve --steps", [5, 16].map(|side| solve("--steps", side))),
        ("solve, 1e5 and 1e6 edges", [100_000, 1_000_000].map(on_graph)),
        (
            "solve, a load",
            [10, 32].map(|side| open(side, &["L", ".", ".", ".", ".", ".", ".", "."].map(String::from), "b")),
        ),
        (
            "solve, few tokens",
            [20, 64].map(|side| {
                open(side, &Vec::from_iter((1..side * side / 3).map(|token| token.to_string())), ".")
            }),
        ),
        ("solve, alike tokens", [80, 256].map(|side| open(side, &vec!["a".into(); side * side / 3], "."))),
        ("check", [80, 256].map(|side| plain("check --goal blank-first", random(side, 1)))),
        (
            "check --moves-file",
            [500_000, 5_000_000]
                .map(|pairs| with_file("check 12345678. --moves-file FILE", "RL".repeat(pairs))),
        ),
        ("hint", [5, 16].map(|side| plain("hint --goal blank-first --time-limit 3s", random(side, 1)))),
        (
            "review",
            [50_000, 500_000].map(|pairs| {
                with_file(
                    "review 12345678. --moves-file FILE --time-limit 3s --format json",
                    "RL".repeat(pairs),
                )
            }),
        ),
        ("explain", [4, 13].map(|side| plain("explain --goal blank-first --time-limit 3s", random(side, 1)))),
        ("solve --metric multi", [4, 13].map(|side| solve("--metric multi", side))),
        ("solve --weights", [4, 13].map(|side| solve("--weights heavy", side))),
        ("solve --export, a page", [5, 16].map(|side| solve("--export OUT.html", side))),
        ("solve --export, a PNG", by_size("solve --after R3D3 --export OUT.png", ["4x4", "13x13"])),
        ("solve --export, a GIF", by_size("solve --after R7D7L7U7 --export OUT.gif", ["15x15", "48x48"])),
        ("batch 3x3", [20_000, 200_000].map(|count| batch(3, count))),
        ("batch 4x4", [50, 500].map(|count| batch(4, count))),
        ("scramble", by_size("scramble --count 20", ["80x80", "256x256"])),
        ("scramble --distance", by_size("scramble --count 20 --distance 18", ["4x4", "13x13"])),
        ("census, small boards", by_size("census --max-depth 40", ["5x5", "16x16"])),
        ("census, large boards", by_size("census --max-depth 40 --format json", ["80x80", "256x256"])),
        ("tables build", by_size("tables build", ["4x4", "8x8"])),
    ];
    println!("MiB beyond --memory of {LIMITS:?} MiB on the usual input, and then on the larger");
    for (name, works) in cases {
        let excesses = works.map(|work| LIMITS.map(|limit| peak(&work, limit) - limit));
        println!("  {name:<28}{excesses:?}");
    }
}

/// The most MiB that are resident.
fn peak(work: &Work, limit: i64) -> i64 {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(path("FILE"), &work.text).unwrap();
    let in_folder =
        |word: &str| if word == "FILE" || word.starts_with("OUT.") { path(word) } else { word.into() };
    let args: Vec<String> =
        format!("{} --memory {limit}M", work.args).split_whitespace().map(in_folder).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    Tilehop::with_empty_cache().peak_bytes(&args, &work.input) as i64 >> 20
}
