//! `tilehop tables`.

use std::fmt::Write;

use serde::Serialize;
use tilehop::{Cache, CachedTable};
use tilehop_base::words::{Bytes, Noun, Wording, printable};
use tilehop_base::{message, phrase, say};
use tilehop_common::defaults;
use tilehop_common::failure::{Cause, Failure, Result};

use crate::args::{Format, TablesAction};
use crate::exit::Exit;
use crate::report::drawing::field;
use crate::report::json_line;
use crate::signals;
use crate::task::Task;

/// The columns of the widest size, "1023.9 MiB", and a margin.
const SIZE_WIDTH: usize = 11;

pub fn run(task: &Task, action: TablesAction) -> Result<Exit> {
    let console = &task.console;
    let cache = defaults::cache(task.job.cache_dir.clone()).ok_or_else(|| {
        message!(
            "file",
            "this system has no cache folder; give --cache-dir",
            "这个系统没有缓存文件夹；请指定 --cache-dir"
        )
    })?;
    let tables = act(task, action, &cache).map_err(|failure| match failure.cause {
        Cause::Stopped(_) => {
            let reason = message!(
                failure.reason.code(),
                [reason = failure.reason.clone()],
                "{reason}; the tables that are finished stay in the cache",
                "{reason}；已建好的表仍留在缓存中"
            );
            Failure::new(failure.cause, reason)
        }
        _ => failure,
    })?;
    console.finish();
    console.print(&match task.style.format {
        Format::Json => tables.iter().flat_map(|table| json_line(&TableJson::of(table))).collect(),
        Format::Text | Format::Length => listing(&tables, action, &cache, task.job.wording).into_bytes(),
    })?;
    if action == TablesAction::Clear
        && let left @ 1.. = cache.list()?.len()
    {
        let tables = Noun::Table.count(left);
        console.note(&phrase!(
            [tables],
            "{tables} stayed, being in use by other processes",
            "有 {tables}正被其他进程使用，没有删除"
        ));
    }
    let damaged = tables.iter().filter(|table| table.fault.is_some()).count();
    if action == TablesAction::Verify && damaged > 0 {
        // The rows are the result, so this is not returned as an error, which would add an object to the JSON.
        let reason = message!(
            "file",
            [tables = Noun::Table.count(damaged)],
            "{tables} cannot be used, and will be rebuilt when next needed",
            "有 {tables}不能使用，下次需要时会重建"
        );
        console.error(&reason.into());
        return Ok(Exit::Invalid);
    }
    Ok(Exit::Success)
}

/// The tables to list, once the `action` is done.
fn act(task: &Task, action: TablesAction, cache: &Cache) -> Result<Vec<CachedTable>> {
    Ok(match action {
        TablesAction::List => cache.list()?,
        TablesAction::Verify => {
            signals::catch_interruption();
            cache.verify(&task.cancel)?
        }
        TablesAction::Clear => cache.clear()?,
        TablesAction::Build => {
            task.answer(&task.ask()?)?;
            cache.list()?
        }
    })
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
        let path = table.path.display().to_string();
        let fault = table.fault.as_deref();
        Self { path, bytes: table.bytes, description: &table.description, fault }
    }
}

fn listing(tables: &[CachedTable], action: TablesAction, cache: &Cache, wording: Wording) -> String {
    let mut page = String::new();
    for table in tables {
        let size = field(&wording.text(&Bytes::about(table.bytes)), SIZE_WIDTH);
        let _ = writeln!(page, "{size}  {}", table.description);
        if let Some(fault) = &table.fault {
            let damaged = field(&say!(wording, "damaged", "已损坏"), SIZE_WIDTH);
            let _ = writeln!(page, "{damaged}  {}: {fault}", printable(&table.path.display().to_string()));
        }
    }
    let size = Bytes::about(tables.iter().map(|table| table.bytes).sum());
    let all = say!(
        wording,
        [count = Noun::Table.count(tables.len()), size],
        "{count} ({size})",
        "{count}（{size}）"
    );
    let folder = printable(&cache.folder().display().to_string());
    page + &match action {
        TablesAction::List => say!(wording, [all, folder], "{all} in {folder}\n", "{folder} 中有 {all}\n"),
        TablesAction::Build => {
            say!(wording, [all, folder], "{all} now in {folder}\n", "{folder} 中现有 {all}\n")
        }
        TablesAction::Verify => {
            say!(wording, [all, folder], "{all} checked in {folder}\n", "已检查 {folder} 中的 {all}\n")
        }
        TablesAction::Clear => {
            say!(wording, [all, folder], "{all} deleted from {folder}\n", "已从 {folder} 删除 {all}\n")
        }
    }
}
