//! Locks and eviction, on small files that stand for tables.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use super::*;
use crate::model::Graph;
use crate::runtime::{Words, alongside, sleep};
use crate::tables::store::{BuildEvent, Keep, Store, Wanted};
use crate::testing::unlimited;

/// Each table has this many words, and the cap has room for three of them and the spare share.
const WORDS: usize = 1000;
const CAP: u64 = 27_000;

fn identity(number: u8) -> Identity {
    Identity::new("pattern", &Graph::new(2, [(0, 1)]), [number], "a test")
}

/// Saves a table as the store does, as last used so many `hours` ago. Returns whether it had room.
fn save(cache: &Cache, number: u8, is_asked: bool, hours: u64) -> bool {
    let has_room = is_asked || cache.make_room(8 * WORDS as u64, CAP);
    if has_room {
        unlimited(|budget| cache.save(&identity(number), &[0; WORDS][..], is_asked, budget)).unwrap();
        let file = files::open_to_lock(&cache.path(&identity(number))).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
    }
    has_room
}

fn present(cache: &Cache) -> Vec<u8> {
    (0..10).filter(|&number| cache.has(&identity(number))).collect()
}

fn load(cache: &Cache, number: u8) -> Payload {
    unlimited(|budget| cache.load(&identity(number), budget)).unwrap().unwrap()
}

fn names(cache: &Cache) -> Vec<String> {
    cache.own_files().unwrap().into_iter().map(|(_, name)| name).collect()
}

#[test]
fn the_least_recently_used_table_is_evicted_and_never_one_that_was_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    for (number, is_asked, hours) in [(0, true, 9), (1, false, 8), (2, false, 7), (3, false, 6)] {
        assert!(save(&cache, number, is_asked, hours));
    }
    assert_eq!(present(&cache), [0, 1, 2, 3]);
    drop(load(&cache, 1));
    assert!(save(&cache, 4, false, 1));
    assert_eq!(present(&cache), [0, 1, 3, 4]);
    assert!(save(&cache, 5, false, 0) && save(&cache, 6, false, 0));
    assert_eq!(present(&cache), [0, 1, 5, 6]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_in_use_or_of_another_version_is_not_evicted() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let later = folder.path().join("0-pattern-0123456789abcdef.v2.table");
    fs::write(&later, [&b"tilehop\0\x02"[..], &[0; 2 * CAP as usize]].concat()).unwrap();
    assert!((0..3).all(|number| save(&cache, number, false, 9)));
    let mut used: Vec<Payload> = (0..3).map(|number| load(&cache, number)).collect();
    assert!(!save(&cache, 3, false, 0));
    used.remove(1);
    assert!(!cache.make_room(CAP / 2, CAP) && present(&cache) == [0, 1, 2]);
    assert!(save(&cache, 3, false, 0));
    assert!(present(&cache) == [0, 2, 3] && later.exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_in_use_is_neither_cleared_nor_replaced_but_can_be_asked_for() {
    use std::os::unix::fs::MetadataExt;
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    assert!(save(&cache, 0, false, 0) && save(&cache, 1, false, 0));
    let inode = || fs::metadata(cache.path(&identity(0))).unwrap().ino();
    let before = inode();
    let used = load(&cache, 0);

    assert!(cache.clear().unwrap().len() == 1 && present(&cache) == [0]);
    assert!(unlimited(|budget| cache.save(&identity(0), &[0; WORDS], true, budget)).is_err());
    unlimited(|budget| cache.mark_asked_for(&identity(0), &used, budget)).unwrap();
    assert!(inode() == before && cache.was_asked_for(&identity(0)) && load(&cache, 0).len() == WORDS);

    drop(used);
    assert!(cache.clear().unwrap().len() == 1 && names(&cache).is_empty());
}

#[test]
fn a_lock_is_waited_for_only_so_long_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let claim = |patience: Duration| cache.claim(&identity(0), || patience, &Deadline::never()).unwrap();
    let first = claim(Duration::ZERO);
    assert!(matches!(first, Claim::Held(_)));
    assert!(matches!(claim(Duration::from_millis(20)), Claim::Overdue));

    // The time that the holder has had already counts.
    let lock = files::open_to_lock(&folder.path().join(&names(&cache)[0])).unwrap();
    lock.set_modified(SystemTime::now() - Duration::from_secs(2_000_000)).unwrap();
    assert!(matches!(claim(Duration::from_secs(1_000_000)), Claim::Overdue));

    drop(first);
    assert!(matches!(claim(Duration::MAX), Claim::Held(_)));
    assert_eq!(names(&cache), [""; 0]);
}

#[test]
fn what_a_killed_process_left_is_deleted_and_what_a_live_one_holds_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let create = |number: u8, ending: &str| {
        let name = format!("{}.{ending}", identity(number).file_name());
        (File::create(folder.path().join(&name)).unwrap(), name)
    };
    drop([create(0, "dead.partial"), create(3, "dead.partial"), create(1, "lock")]);
    let live = [create(0, "live.partial"), create(2, "lock")];
    for (file, _) in live.iter() {
        file.lock().unwrap();
    }
    drop(cache.claim(&identity(0), || Duration::ZERO, &Deadline::never()).unwrap());
    assert!(names(&cache).len() == 2 && live.iter().all(|(_, name)| names(&cache).contains(name)));
}

#[test]
fn a_thread_waits_for_another_of_its_own_store_however_old_the_lock_is() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(Cache::new(folder.path())));
    let get = |build: &dyn Fn()| {
        let report = |event: BuildEvent| panic!("{event:?}");
        let wanted =
            Wanted { identity: identity(0), keep: Keep::Unasked, build_effort: 0.0, report: &report };
        unlimited(|budget| {
            store
                .words(&wanted, budget, |_| true, || (build(), Words::zeroed(WORDS, budget.memory)).1)
                .unwrap()
                .len()
        })
    };
    let lock = folder.path().join(identity(0).file_name() + ".lock");
    let is_building = AtomicBool::new(false);
    let second = || {
        if is_building.load(Relaxed) {
            assert_eq!(get(&|| panic!("it is built twice")), WORDS);
        }
        Duration::from_millis(1)
    };
    let slowly = || {
        files::open_to_lock(&lock).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        is_building.store(true, Relaxed);
        sleep(Duration::from_millis(100));
    };
    assert_eq!(alongside(Duration::ZERO, second, || get(&slowly)).unwrap(), WORDS);
}
