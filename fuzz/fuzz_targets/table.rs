//! Whatever is done to a cached table, it is seen to be damaged, and is built again as it was.
#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;
use tilehop::{Cache, Cancel, Notation, Options, Solver};

type Files = Vec<(PathBuf, Vec<u8>)>;

/// A cache, and its files as they were built.
static BUILT: LazyLock<(TempDir, Files)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    build_and_solve(&cache);
    let files =
        cache.list().unwrap().into_iter().map(|table| (table.path.clone(), fs::read(table.path).unwrap()));
    (folder, files.collect())
});

fn build_and_solve(cache: &Cache) {
    let mut options = Options::default();
    options.cache = Some(cache.clone());
    options.threads = 1;
    let solver = Solver::new(options);
    let puzzle = Notation::new().puzzle("45./123", None).unwrap();
    solver.build_tables(&puzzle).unwrap();
    assert_eq!(solver.solve(&puzzle).unwrap().answer.lower_bound(), Some(21));
}

fuzz_target!(|damage: (u8, i16, Vec<(u16, u8)>)| {
    let (folder, files) = &*BUILT;
    let (choice, growth, changes) = damage;
    let (path, whole) = &files[usize::from(choice) % files.len()];
    let cache = Cache::new(folder.path());
    let mut bytes = whole.clone();
    for (at, byte) in changes {
        bytes[usize::from(at) % whole.len()] = byte;
    }
    bytes.resize(whole.len().saturating_add_signed(growth.into()), 0);
    fs::write(path, &bytes).unwrap();
    assert_eq!(cache.list().unwrap().len(), files.len());
    let is_damaged = cache.verify(&Cancel::new()).unwrap().iter().any(|table| table.fault.is_some());
    assert_eq!(is_damaged, bytes != *whole);
    build_and_solve(&cache);
    assert!(fs::read(path).unwrap() == *whole);
});
