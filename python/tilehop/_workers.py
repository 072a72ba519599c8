"""The tasks of one job on a Dask cluster: what a worker runs, and how the client follows it."""

from __future__ import annotations

import asyncio
import collections
import contextlib
import functools
import threading
import time
import uuid
import warnings
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import distributed

from . import _core, _inputs
from ._inputs import Memory

# A task that raises is tried this many more times.
_RETRIES = 2
# Dask gives a task up once a few workers have died with it. It is submitted again this many times, the
# last time alone, since Dask blames every task of a worker that dies.
_RESUBMISSIONS = 3
# The share of a worker's memory limit that tables and searches may take. Dask pauses a worker at 0.8.
_MEMORY_SHARE = 0.6
# How long workers are waited for when they are told to stop, so that one that hangs cannot block the client.
_STOP_SECONDS = 5
# While no result comes, the workers are counted this often. A worker that is restarted is back sooner.
_COUNT_SECONDS = 3

# On a worker: the flag that stops the tasks of each job. The flags of the last jobs that were stopped are
# kept, for tasks that were just starting.
_flags: weakref.WeakValueDictionary[str, _core.Flag] = weakref.WeakValueDictionary()
_stopped: collections.deque[_core.Flag] = collections.deque(maxlen=100)
_lock = threading.Lock()


@dataclass(frozen=True)
class Job:
    """What every task of one job is given. An option that is `None` is the worker's own."""

    name: str
    threads: int | None
    memory: Memory
    cache_dir: str | None

    def engine_and_flag(self) -> tuple[_core.Engine, _core.Flag]:
        """On a worker: the engine that all its threads share, and the flag that stops this job."""
        worker, memory = distributed.get_worker(), self.memory
        if memory is None and worker.memory_manager.memory_limit:
            memory = int(_MEMORY_SHARE * worker.memory_manager.memory_limit)
        with _lock:
            engine = _inputs.engine(self.threads or worker.state.nthreads, memory, self.cache_dir)
            return engine, _flags.setdefault(self.name, _core.Flag())


def _stop(job: str) -> None:
    """Sets the flag of `job` on this worker, since Dask cannot stop a task that has begun."""
    with _lock:
        _stopped.append(flag := _flags.setdefault(job, _core.Flag()))
    flag.set()


class Tasks:
    """The client's side of a job, which calls `task(item, job=...)` for each item that is added."""

    def __init__(
        self,
        client: distributed.Client,
        task: Callable[..., Any],
        options: tuple[int | None, Memory, str | None],
        split: Callable[[Any], list[Any]] = lambda item: [item],
    ) -> None:
        """An item that fails is submitted again as the items of `split`."""
        self._client, self._job, self._split = client, Job(f"tilehop-{uuid.uuid4().hex}", *options), split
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
        self._empty_counts = 0 if self._client.nthreads() else self._empty_counts + 1
        self._next_count = time.monotonic() + _COUNT_SECONDS
        if self._empty_counts == 2:
            warnings.warn("the cluster has no workers, so tilehop waits for some", stacklevel=2)

    def withdraw(self) -> None:
        """Gives up the tasks that are left."""
        unfinished, self._awaited, self._suspects = list(self._awaited), {}, []
        if unfinished:
            # A worker or a scheduler that has gone needs no stopping.
            with contextlib.suppress(OSError, asyncio.TimeoutError):
                self._client.cancel(unfinished)
                self._client.run(_stop, self._job.name, on_error="ignore", callback_timeout=_STOP_SECONDS)
