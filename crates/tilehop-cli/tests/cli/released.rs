//! What the first release, commit a26c8d8, accepted and printed. Programs may rely on all of it.
//!
//! The tables in `released/` were recorded from that release's command. Rows may be added to them, but
//! never changed or removed. Seeded scrambles are held by `scramble.rs`, and `NO_COLOR` by `export.rs`.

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
