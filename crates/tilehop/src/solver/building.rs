//! Getting stronger tables: for a puzzle that needs them, or because the user asked for them.

use std::sync::Arc;
use std::time::Duration;

use tilehop_base::message;
use tilehop_base::words::Setting;

use super::core::{Resources, SolverCore};
use super::options::Event;
use super::schedule::Offer;
use super::upgrader::{OtherEndsDue, TableUpgrader};
use crate::error::Error;
use crate::index::MAX_SET_CELLS;
use crate::model::Task;
use crate::runtime::{Background, Budget, Deadline, Limit, Stopwatch};
use crate::tables::{
    BuildEvent, Loader, MAX_LINED_CELLS, OtherEnds, Purpose, TableKey, TableSet, TableSetSpec,
};

/// In the forecast of a build's time, its estimate counts as much as timing this share of it would.
const ESTIMATE_WEIGHT: f64 = 0.05;
/// The tables for the other ends take no more than this share of the time of the puzzle that waits for them.
const OTHER_ENDS_SHARE_OF_TIME_LEFT: f64 = 0.1;

/// Gives `upgrader` the tables of `offer`, or joins the build that is under way, and waits until `deadline`.
///
/// The build has a thread of its own, and goes on for as long as `builds` holds it, so it can outlast one puzzle's
/// time limit. Where no thread can be had, the calling thread builds.
pub(super) fn upgrade(
    core: &SolverCore,
    upgrader: &Arc<TableUpgrader>,
    offer: Offer,
    deadline: &Deadline,
    builds: &mut Vec<Arc<Background>>,
) -> Result<(), Limit> {
    let Resources { upgraders, memory, .. } = &*core.resources;
    upgraders.make_room(upgrader, || offer.peak_bytes <= memory.free() as f64);
    let own_core = core.clone();
    let own = upgrader.clone();
    let purpose = if offer.is_saved { Purpose::ForGoal } else { Purpose::ForSearch };
    let work = move |deadline: &Deadline| {
        own.finish(offer.rank, assemble(&own_core, &own.specs()[offer.rank], purpose, deadline));
    };
    match upgrader.join_or_start(offer.rank, || Background::start(work.clone())) {
        Ok(Some(build)) => {
            builds.retain(|known| !known.is_done() && !Arc::ptr_eq(known, &build));
            builds.push_mut(build).wait(deadline)?;
        }
        Ok(None) => {}
        Err(_) => work(deadline),
    }
    deadline.check()
}

/// The tables for the other ends of the tasks that the present `tables` of `upgrader` serve. It is `None` if those are not additive,
/// or a limit is reached.
pub(super) fn other_ends(
    core: &SolverCore,
    upgrader: &TableUpgrader,
    tables: &Arc<TableSet>,
    budget: Budget,
) -> Option<Arc<OtherEnds>> {
    let additive = tables.as_additive()?;
    let most = OTHER_ENDS_SHARE_OF_TIME_LEFT * budget.effort_left().unwrap_or(f64::INFINITY);
    let allowance = match upgrader.other_ends(most) {
        OtherEndsDue::Keep(other_ends) => return Some(other_ends),
        OtherEndsDue::Make { allowance } => allowance,
    };
    let report = |event| {
        if let BuildEvent::Note(note) = event {
            (core.listener)(Event::Note(&note));
        }
    };
    let mut loader = Loader::new(&core.resources.store, Purpose::ForGoal, budget, &report);
    let other_ends = Arc::new(OtherEnds::new(additive, &upgrader.key, allowance, &mut loader).ok()?);
    upgrader.keep_other_ends(tables, other_ends.clone());
    Some(other_ends)
}

/// Builds and caches the strongest tables for `task` that fit the memory limit.
pub(super) fn build_strongest(core: &SolverCore, task: Task) -> Result<(), Error> {
    let Resources { memory, store, .. } = &*core.resources;
    if store.cache().is_none() {
        return Err(Error::Refused(message!(
            "cache",
            "there is no cache folder to build tables in",
            "没有可以建表的缓存文件夹"
        )));
    }
    let specs = TableSetSpec::all(&TableKey::of(task));
    let deadline = core.deadline();
    if specs.is_empty() {
        let why = match task.cost.is_slides() {
            true => message!(
                "unsupported",
                [multi = Setting::new("metric", "multi"), cells = MAX_LINED_CELLS],
                "tables for {multi} need one blank, and at most {cells} cells that are not walls",
                "{multi} 的表要求恰有一个空格，且不是墙的格子不超过 {cells} 个"
            ),
            false => message!(
                "unsupported",
                [cells = MAX_SET_CELLS],
                "tables need a board of at most {cells} cells, with a blank and a token to place",
                "建表要求棋盘不超过 {cells} 个格子，并且有空格和需要归位的棋子"
            ),
        };
        return Err(Error::Refused(why));
    }
    for spec in specs.iter().rev().filter(|spec| spec.peak_bytes(store) <= memory.free() as f64) {
        match assemble(core, spec, Purpose::Asked, &deadline) {
            Err(Error::Stopped(Limit::Memory)) => {}
            assembled => return assembled.map(drop),
        }
    }
    Err(Error::Refused(message!(
        "too-large",
        "not even the smallest tables fit the memory limit",
        "连最小的表也超出了内存上限"
    )))
}

/// Loads or builds the tables, and tells the listener how that is going.
fn assemble(
    core: &SolverCore,
    spec: &TableSetSpec,
    purpose: Purpose,
    deadline: &Deadline,
) -> Result<TableSet, Error> {
    let Resources { threads, store, .. } = &*core.resources;
    let _permit = threads.permit();
    let started = Stopwatch::start();
    let estimate = spec.effort(store) * 1e-9 / threads.count() as f64;
    let report = |event| match event {
        BuildEvent::Progress(done) => {
            let whole =
                (started.elapsed().as_secs_f64() + ESTIMATE_WEIGHT * estimate) / (done + ESTIMATE_WEIGHT);
            let remaining = Duration::try_from_secs_f64(whole * (1.0 - done)).unwrap_or_default();
            (core.listener)(Event::Building { done, remaining });
        }
        BuildEvent::Note(note) => (core.listener)(Event::Note(&note)),
    };
    spec.assemble(Loader::new(store, purpose, core.budget(deadline), &report))
}
