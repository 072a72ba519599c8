"""The tasks of one job on a Dask cluster: what a worker runs, and how the client follows it."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import distributed

from . import _calls, _core
from ._options import Memory
from ._words import pick

# A task that raises is tried this many more times.
_RETRIES = 2
# Dask gives a task up once a few workers have died with it. It is submitted again this many times, the
# last time alone, since Dask blames every task of a worker that dies.
_RESUBMISSIONS = 3
# The share of a worker's memory limit that tables and searches may take. Dask pauses a worker at 0.8.
_MEMORY_SHARE = 0.6
# A task looks this often for whether it is still wanted.
_WATCH_SECONDS = 0.05
# While no result comes, the workers are counted this often. A worker that is restarted is back sooner.
_COUNT_SECONDS = 3
_CANCELLED = "the task was cancelled"

# The threads, the memory and the cache folder.
_Options: TypeAlias = tuple[int | None, Memory, str | None]
_Result = TypeVar("_Result")


class _EngineSlot:
    """A worker's one engine. Each may take most of the memory, so jobs with other options take turns."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._options: _Options | None = None
        self._engine: _core.Engine | None = None
        self._users = 0

    @contextlib.contextmanager
    def use(self, options: _Options, is_unwanted: Callable[[], bool]) -> Iterator[_core.Engine]:
        with self._changed:
            while self._users and self._options != options:
                if is_unwanted():
                    raise InterruptedError(_CANCELLED)
                self._changed.wait(_WATCH_SECONDS)
            if self._engine is None or self._options != options:
                self._engine = _calls.new_engine(*options)
                self._options = options
            self._users += 1
            engine = self._engine
        try:
            yield engine
        finally:
            with self._changed:
                self._users -= 1
                self._changed.notify_all()


_slot = _EngineSlot()


@dataclass(frozen=True)
class Job:
    """What every task of one job is given. An option that is `None` is the worker's own."""

    name: str
    threads: int | None
    memory: Memory
    cache_dir: str | None

    def run(self, work: Callable[[_core.Engine, _core.Flag], _Result]) -> _Result:
        """On a worker: does `work` with the engine that all its threads share, until the flag is set.

        Dask cannot stop a task that has begun. It only marks it as cancelled, as it does when the client
        withdraws it, is killed or loses its connection. The flag follows that mark.
        """
        worker, memory = distributed.get_worker(), self.memory
        if memory is None and worker.memory_manager.memory_limit:
            memory = int(_MEMORY_SHARE * worker.memory_manager.memory_limit)
        task = worker.state.tasks[worker.get_current_task()]
        flag = _core.Flag()
        has_ended = threading.Event()
        is_stopped = threading.Event()

        def watch() -> None:
            while not has_ended.wait(_WATCH_SECONDS):
                if task.state == "cancelled" or worker.status.name in ("closing", "closed", "failed"):
                    is_stopped.set()
                    flag.set()

        threading.Thread(target=watch, daemon=True).start()
        options = self.threads or worker.state.nthreads, memory, self.cache_dir
        try:
            with _slot.use(options, is_stopped.is_set) as engine:
                result = work(engine, flag)
        finally:
            has_ended.set()
        # Dask may want a cancelled task after all, and must not get what was cut short.
        if is_stopped.is_set():
            raise InterruptedError(_CANCELLED)
        return result


def running_threads(client: distributed.Client) -> int:
    """The threads of the workers that take tasks. One that Dask has paused takes none."""
    # A lambda is sent whole, so the scheduler needs no tilehop.
    threads: int = client.run_on_scheduler(
        lambda dask_scheduler: sum(worker.nthreads for worker in dask_scheduler.running)
    )
    return threads


class Tasks:
    """The client's side of a job, which calls `task(item, job=...)` for each item that is added."""

    def __init__(
        self,
        client: distributed.Client,
        task: Callable[..., Any],
        options: _Options,
        lang: str,
        split: Callable[[Any], list[Any]] = lambda item: [item],
    ) -> None:
        """An item that fails is submitted again as the items of `split`."""
        self._client, self._job, self._split = client, Job(f"tilehop-{uuid.uuid4().hex}", *options), split
        self._lang = lang
        self._task = functools.partial(task, job=self._job)
        # The item and the resubmissions of each task whose result has not come. Dask would compute any
        # other task again if its worker died.
        self._awaited: dict[Any, tuple[Any, int]] = {}
        self._arrivals = distributed.as_completed(loop=client.loop, with_results=True, raise_errors=False)
        self._submitted = 0
        # The items that wait to be submitted alone.
        self._suspects: list[Any] = []
        # When the workers are next counted, and how many counts in a row have found none.
        self._next_count, self._empty_counts = 0.0, 1

    def __bool__(self) -> bool:
        return bool(self._awaited or self._suspects)

    def add(self, items: list[Any], resubmissions: int = 0) -> None:
        first, self._submitted = self._submitted, self._submitted + len(items)
        keys = [f"{self._job.name}-{number}" for number in range(first, self._submitted)]
        futures = self._client.map(self._task, items, key=keys, retries=_RETRIES)
        self._awaited.update(
            (future, (item, resubmissions)) for future, item in zip(futures, items, strict=True)
        )
        self._arrivals.update(futures)

    def arrived(self) -> Iterator[tuple[Any, Any]]:
        """Each item that has ended since the last call, with its result or exception. It does not wait."""
        ended = self._arrivals.next_batch(block=False)
        for future, result in ended:
            if future not in self._awaited:
                continue
            item, resubmissions = self._awaited.pop(future)
            # Dask gives an exception as its type, value and traceback, and a cancellation as itself.
            has_raised = isinstance(result, tuple)
            result, parts = (result[1], self._split(item)) if has_raised else (result, [])
            future.release()
            is_lost = isinstance(result, distributed.KilledWorker)
            if is_lost and resubmissions + 1 == _RESUBMISSIONS:
                self._suspects += parts
            elif len(parts) > 1 or (is_lost and resubmissions < _RESUBMISSIONS):
                self.add(parts, resubmissions + is_lost)
            else:
                yield item, result
        if self._suspects and not self._awaited:
            self.add([self._suspects.pop()], _RESUBMISSIONS)
        if not ended and time.monotonic() >= self._next_count:
            self._count_workers()
            # Dask forgets a future whose result it failed to fetch, so those that are done are fetched again.
            self._arrivals.update([future for future in self._awaited if future.done()])

    def _count_workers(self) -> None:
        """Warns once if the job begins without workers, and once each time that it is left without any."""
        self._empty_counts = 0 if running_threads(self._client) else self._empty_counts + 1
        self._next_count = time.monotonic() + _COUNT_SECONDS
        if self._empty_counts == 2:
            english, chinese = "the cluster has no workers", "集群里没有 worker"
            if self._client.nthreads():
                english = "Dask has paused every worker, as it does when one is short of memory"
                chinese = "Dask 暂停了所有 worker（内存不足时它会这样做）"
            note = pick(self._lang, f"{english}, so tilehop waits for some", f"{chinese}，tilehop 正在等待")
            warnings.warn(note, stacklevel=2)

    def withdraw(self) -> None:
        """Gives up the tasks that are left."""
        unfinished, self._awaited, self._suspects = list(self._awaited), {}, []
        if unfinished:
            # A scheduler that has lost this client has cancelled them already.
            with contextlib.suppress(OSError, asyncio.TimeoutError):
                self._client.cancel(unfinished)
