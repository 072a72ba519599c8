//! `tilehop tables`.

use std::fmt::Write;

use anyhow::{Context, Result, anyhow};
use indicatif::HumanBytes;
use serde::Serialize;
use tilehop::{Cache, CachedTable, Error};

use crate::args::{Format, RunArgs, TablesCommand};
use crate::console::Console;
use crate::escaping::printable;
use crate::exit::Exit;
use crate::report::{json, text};
use crate::signals;

pub fn run(command: &TablesCommand, run: &RunArgs, console: &Console) -> Result<Exit> {
    let cache = run.cache().context("this system has no cache folder; give --cache-dir")?;
    let (tables, verb) = match command {
        TablesCommand::List => (cache.list(), "in"),
        TablesCommand::Verify => (cache.verify(&signals::catch_signals()), "checked in"),
        TablesCommand::Clear => (cache.clear(), "deleted from"),
        TablesCommand::Build(board) => {
            let mut time = run.time(None);
            let puzzle = board.notation(run, &mut time, console)?.solved(None)?;
            let solver = run.interruptible_solver(time, console);
            (solver.build_tables(&puzzle).and_then(|()| cache.list()), "now in")
        }
    };
    console.finish();
    let tables = match tables {
        Err(Error::Stopped(limit)) => {
            console.note(&format!("{limit}; the tables that are finished stay in the cache"));
            return Ok(Exit::Bounded);
        }
        tables => tables?,
    };
    console.print(&match run.format {
        Format::Json => tables.iter().flat_map(|table| json::line(&TableJson::of(table))).collect(),
        Format::Text | Format::Length => listing(&tables, verb, &cache).into_bytes(),
    })?;
    if matches!(command, TablesCommand::Clear)
        && let left @ 1.. = cache.list()?.len()
    {
        console.note(&format!(
            "{} stayed, being in use by other processes",
            text::counted(left as u64, "table")
        ));
    }
    let damaged = tables.iter().filter(|table| table.fault.is_some()).count() as u64;
    if matches!(command, TablesCommand::Verify) && damaged > 0 {
        // The rows are the result, so this is not returned as an error, which would add an object to the JSON.
        let tables = text::counted(damaged, "table");
        console.error(&anyhow!("{tables} cannot be used, and will be rebuilt when next needed"));
        return Ok(Exit::Invalid);
    }
    Ok(Exit::Success)
}

#[derive(Serialize)]
struct TableJson<'a> {
    path: String,
    bytes: u64,
    description: &'a str,
    fault: Option<&'a str>,
}

impl<'a> TableJson<'a> {
    fn of(table: &'a CachedTable) -> Self {
        let (path, fault) = (table.path.display().to_string(), table.fault.as_deref());
        Self { path, bytes: table.bytes, description: &table.description, fault }
    }
}

fn listing(tables: &[CachedTable], verb: &str, cache: &Cache) -> String {
    let mut page = String::new();
    for table in tables {
        let _ = writeln!(page, "{:>11}  {}", HumanBytes(table.bytes).to_string(), table.description);
        if let Some(fault) = &table.fault {
            let _ = writeln!(
                page,
                "{:>11}  {}: {fault}",
                "damaged",
                printable(&table.path.display().to_string())
            );
        }
    }
    let (count, total) = (tables.len() as u64, HumanBytes(tables.iter().map(|table| table.bytes).sum()));
    let folder = printable(&cache.folder().display().to_string());
    page + &format!("{} ({total}) {verb} {folder}\n", text::counted(count, "table"))
}
