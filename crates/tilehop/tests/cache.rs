//! Whatever happens to the cache, answers stay right.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use tilehop::{Cache, Cancel, Event, Notation, Options, Solver};

/// Solves a board that is worth cached tables, and returns the notes.
fn solve(folder: &Path) -> String {
    let mut options = Options::default();
    options.cache = Some(Cache::new(folder));
    options.threads = 1;
    let notes = Arc::new(Mutex::new(String::new()));
    let heard = notes.clone();
    let solver = Solver::new(options).with_listener(move |event| {
        if let Event::Note(note) = event {
            heard.lock().unwrap().push_str(note);
        }
    });
    let puzzle =
        Notation::new().puzzle("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", Some("blank-first")).unwrap();
    assert_eq!(solver.solve(&puzzle).unwrap().answer.solution().unwrap().length(), 59);
    notes.lock().unwrap().clone()
}

fn faults(cache: &Cache) -> usize {
    cache.verify(&Cancel::new()).unwrap().iter().filter(|table| table.fault.is_some()).count()
}

#[test]
fn damaged_tables_are_found_and_rebuilt() {
    let damages: [fn(&mut Vec<u8>); 6] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.extend([0; 8]),
        |bytes| bytes[8] += 1,
        |bytes| bytes[44] ^= 1,
        |bytes| *bytes.iter_mut().nth_back(100).unwrap() ^= 16,
    ];
    for damage in damages {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        assert_eq!(solve(folder.path()), "");
        let tables = cache.list().unwrap();
        assert!(!tables.is_empty());
        assert_eq!(faults(&cache), 0);
        for table in &tables {
            let mut bytes = fs::read(&table.path).unwrap();
            damage(&mut bytes);
            fs::write(&table.path, bytes).unwrap();
        }
        assert_eq!(faults(&cache), tables.len());
        assert!(solve(folder.path()).contains("rebuilding"));
        assert!(faults(&cache) < tables.len());
    }
}

#[test]
fn a_table_under_anothers_name_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path());
    let tables = Cache::new(folder.path()).list().unwrap();
    let contents: Vec<_> = tables.iter().map(|table| fs::read(&table.path).unwrap()).collect();
    for (table, bytes) in tables.iter().zip(contents.iter().cycle().skip(1)) {
        fs::write(&table.path, bytes).unwrap();
    }
    assert!(solve(folder.path()).contains("another table"));
}

#[test]
fn without_a_usable_folder_tables_stay_in_memory() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(solve(&file.path().join("cache")).matches("stay in memory").count(), 1);
}

#[test]
#[expect(clippy::disallowed_methods, reason = "the threads stand for other processes")]
fn solvers_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(solve(folder.path()), ""));
        }
    });
    assert_eq!(faults(&Cache::new(folder.path())), 0);
}

#[test]
fn a_cached_table_that_is_then_asked_for_is_marked_so_and_stays_so_when_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::default();
    options.cache = Some(Cache::new(folder.path()));
    options.threads = 1;
    options.memory = 2 << 20;
    let puzzle =
        Notation::new().puzzle("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", Some("blank-first")).unwrap();
    let solve = |solver: &Solver| assert_eq!(solver.solve(&puzzle).unwrap().answer.lower_bound(), Some(59));
    let flags = || {
        let tables = Cache::new(folder.path()).list().unwrap();
        tables.into_iter().map(|table| (fs::read(&table.path).unwrap()[36], table.path)).collect::<Vec<_>>()
    };
    let solver = Solver::new(options.clone());
    solve(&solver);
    let unasked = flags();
    assert!(!unasked.is_empty() && unasked.iter().all(|(flag, _)| *flag == 0));

    solver.build_tables(&puzzle).unwrap();
    let asked = flags();
    let (_, path) = unasked.iter().find(|(_, path)| asked.contains(&(1, path.clone()))).unwrap();
    assert_eq!(faults(&Cache::new(folder.path())), 0);

    drop(solver);
    fs::write(path, &fs::read(path).unwrap()[..100]).unwrap();
    solve(&Solver::new(options));
    assert!(flags() == asked && faults(&Cache::new(folder.path())) == 0);
}

#[test]
fn a_full_cache_makes_room() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path());
    let cache = Cache::new(folder.path());
    let tables = cache.list().unwrap();
    let old = folder.path().join("0-pattern-0123456789abcdef.v1.table");
    // The old table begins as a real one does, and the rest of its gigabyte is a hole.
    let bytes = fs::read(&tables[0].path).unwrap();
    cache.clear().unwrap();
    fs::write(&old, bytes).unwrap();
    fs::File::options().write(true).open(&old).unwrap().set_len(1 << 30).unwrap();
    assert_eq!(solve(folder.path()), "");
    assert!(!old.exists() && cache.list().unwrap().len() == tables.len());
}

#[test]
fn clearing_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    solve(folder.path());
    fs::write(folder.path().join("kitchen.table"), "oak").unwrap();
    assert!(!Cache::new(folder.path()).clear().unwrap().is_empty());
    let left: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["kitchen.table"]);
}
