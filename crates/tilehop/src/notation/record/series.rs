//! Columns that each hold one cell, and whose names show it: `c0` to `c8`, `r1c1` to `r3c3`, `1` to `9` or `a` to `i`.

use std::collections::BTreeMap;

use crate::notation::position::plainness::MIN_RECTANGLE;
use crate::notation::text::lexer::has_digits;
use crate::notation::text::roles::Role;

#[derive(Clone, Debug)]
pub struct Series {
    /// In the order of the cells.
    pub columns: Vec<usize>,
    pub is_goal: bool,
    /// Whether the names are bare numbers in no order, as a puzzle is that was taken for a header.
    pub is_shuffled: bool,
}

/// The series among some `columns`, in the order of their first columns.
pub fn find(names: &[String], columns: impl Iterator<Item = usize>) -> Vec<Series> {
    let mut by_stem: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut letters: Vec<usize> = Vec::new();
    for column in columns {
        let name = &names[column];
        if has_digits(name) {
            by_stem.entry(name.replace(|c: char| c.is_ascii_digit(), "")).or_default().push(column);
        } else if matches!(name.as_bytes(), [letter] if usize::from(letter.to_ascii_lowercase()) == usize::from(b'a') + letters.len())
        {
            letters.push(column);
        }
    }
    let numbered = by_stem.into_iter().map(|(stem, columns)| numbered(names, &stem, columns));
    let lettered = Series { columns: letters, is_goal: false, is_shuffled: false };
    let mut series: Vec<Series> =
        numbered.chain([lettered]).filter(|series| series.columns.len() >= MIN_RECTANGLE).collect();
    series.sort_by_key(|series| series.columns[0]);
    series
}

/// A program that sorts its keys puts `t10` before `t2`, so the numbers give the order. A name with two numbers does not
/// say which is the row, and stays where it is.
fn numbered(names: &[String], stem: &str, mut columns: Vec<usize>) -> Series {
    let number =
        |column: &usize| names[*column].trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
    let is_sorted = columns.is_sorted_by_key(|&column| number(&column))
        || columns.is_sorted_by_key(|&column| &names[column]);
    columns.sort_by_key(number);
    let is_goal = Role::of(stem) == Some(Role::Goal) || stem.trim_end_matches('_').eq_ignore_ascii_case("g");
    Series { columns, is_goal, is_shuffled: stem.is_empty() && !is_sorted }
}
