//! What the first release, commit a26c8d8, accepted and printed. Programs may rely on all of it.
//!
//! The tables in `released/` were recorded from that release's command. Rows may be added to them, but
//! never changed or removed, unless a row held a fault. Seeded scrambles are held by `scramble.rs`, and `NO_COLOR` by `export.rs`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Sandbox;

/// The fields of each row below the header.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

/// A row has commands and options, each list separated by `|`. Each command must accept each option.
#[test]
fn every_command_flag_and_value_is_still_accepted() {
    let sandbox =
        Sandbox::new().with_file("puzzle.txt", "12.3\n").with_file("square.txt", "0 1\n0 2\n1 3\n2 3\n");
    for row in rows(include_str!("released/options.tsv")) {
        for command in row[0].split('|') {
            for option in row[1].split('|') {
                let ran = sandbox.shell(&format!("tilehop {command} {option}"));
                // The code 1 is an answer too: on some of the boards the puzzle is unsolvable.
                assert!(matches!(ran.code, 0 | 1), "{command} {option}: {}", ran.err);
            }
        }
    }
}

/// A row has a shell line, its exit code, and the keys of each object that the line prints. If the row
/// describes only one object, then every object printed must be like that one. Rows share a folder.
#[test]
fn exit_codes_and_json_keys_are_as_released() {
    let sandbox = Sandbox::new();
    for row in rows(include_str!("released/results.tsv")) {
        let [line, code, expected @ ..] = &row[..] else { panic!("{row:?}") };
        let ran = sandbox.shell(line);
        assert_eq!(ran.code.to_string(), *code, "{line}: {}", ran.err);
        let objects = ran.json();
        let count = if expected.len() == 1 { objects.len().max(1) } else { expected.len() };
        assert_eq!(objects.len(), count, "{line}: {}", ran.out);
        for (object, keys) in objects.iter().zip(expected.iter().cycle()) {
            for key in keys.split(' ') {
                assert!(has_key(object, key), "{line}: no {key} in {object}");
            }
        }
    }
}

/// `key` is `name=value` or `name:type`.
fn has_key(object: &Value, key: &str) -> bool {
    if let Some((name, json)) = key.split_once('=') {
        return object.get(name) == Some(&serde_json::from_str(json).unwrap());
    }
    let (name, type_name) = key.split_once(':').unwrap();
    object.get(name).is_some_and(|value| has_type(value, type_name))
}

/// `[T]` is an array of at least one `T`. `T?` may be null, where that depends on how far a search got.
fn has_type(value: &Value, type_name: &str) -> bool {
    if let Some(inner) = type_name.strip_suffix('?') {
        return value.is_null() || has_type(value, inner);
    }
    match (type_name, value) {
        ("null", Value::Null) | ("string", Value::String(_)) => true,
        ("integer", _) => value.is_u64(),
        ("float", _) => value.is_f64(),
        (_, Value::Array(items)) => match type_name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        {
            Some("") => items.is_empty(),
            Some(inner) => !items.is_empty() && items.iter().all(|item| has_type(item, inner)),
            None => false,
        },
        _ => false,
    }
}

/// The name and bytes of each table in `folder`.
fn tables_in(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap());
    let tables = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "table"));
    tables.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
}

/// The release made `released/tables` by `tables build` with these options. They cover distinct and alike
/// tokens, two blanks, a board with cycles of odd length, and a set of several tables with its automaton.
#[test]
#[cfg(target_endian = "little")]
fn version_1_tables_open_and_mean_what_they_did() {
    let builds = [
        "--size 2x3",
        "--size 3x4 --memory 300K",
        "--size 7 --board ring --reach 2",
        "--goal aab/bc.",
        "--goal 123/45./67. --memory 200K",
    ];
    let released = tables_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released/tables"));
    let kept = Sandbox::new();
    fs::create_dir(kept.0.path().join("cache")).unwrap();
    for (name, bytes) in &released {
        fs::write(kept.0.path().join("cache").join(name), bytes).unwrap();
    }
    let verified = kept.run(&["tables", "verify", "--format", "json"]);
    assert_eq!((verified.code, verified.json().len()), (0, 8), "{}", verified.out);
    for options in builds {
        let ran = kept.shell(&format!("tilehop tables build {options}"));
        assert!(ran.code == 0 && !ran.err.contains("rebuilding"), "{options}: {}", ran.err);
    }
    let after = tables_in(&kept.0.path().join("cache"));
    assert!(released.iter().all(|(name, bytes)| after.get(name) == Some(bytes)));
    let solved = kept.shell("tilehop solve '0 3 2 1/8 7 6 5/4 11 10 9' --memory 300K --format length");
    assert_eq!((solved.result(), &solved.err[..]), ((0, "53"), ""));
}
