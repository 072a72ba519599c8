//! The memory that Linux's control groups allow this process: the least limit of its group and of those above it.

use std::fs;
use std::path::Path;

/// The limits of version 2. Above `memory.high` a process is slowed to a crawl, so that is a limit too.
const UNIFIED_LIMITS: [&str; 2] = ["memory.max", "memory.high"];
const LEGACY_LIMITS: [&str; 1] = ["memory.limit_in_bytes"];

/// `None` if there is no limit, or there are no control groups.
pub fn memory_limit() -> Option<u64> {
    least_limit(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// Each line of `groups` is `number:controllers:path`. In a container the path may lead nowhere, and then the container's
/// own group is the `root`.
fn least_limit(groups: &str, root: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (_, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        let (top, names) = match controllers {
            "" => (root.to_owned(), &UNIFIED_LIMITS[..]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), &LEGACY_LIMITS[..])
            }
            _ => return None,
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors().map(|group| top.join(group));
        let files = folders.flat_map(|folder| names.iter().map(move |name| folder.join(name)));
        files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse::<u64>().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_any_group_above_counts() {
        let limit = |groups: &str, files: &[(&str, &str)]| {
            let root = tempfile::tempdir().unwrap();
            for (name, text) in files {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            least_limit(groups, root.path())
        };
        let unlimited = ("job/step/memory.max", "max\n");
        assert_eq!(limit("0::/job/step\n", &[unlimited]), None);
        assert_eq!(limit("0::/job/step\n", &[unlimited, ("job/step/memory.high", "500\n")]), Some(500));
        assert_eq!(
            limit("0::/job/step\n", &[("job/step/memory.max", "900\n"), ("job/memory.max", "300\n")]),
            Some(300)
        );
        assert_eq!(
            limit("0::/of/the/host\n", &[("memory.max", "700\n"), ("other/memory.max", "1\n")]),
            Some(700)
        );
        assert_eq!(
            limit("5:cpu:/a\n4:memory:/a/b\n", &[("memory/a/memory.limit_in_bytes", "200\n")]),
            Some(200)
        );
    }
}
