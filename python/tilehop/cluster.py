"""Proofs on a Dask cluster. Dask schedules and retries tasks and moves their data; the library does the rest.

>>> from distributed import Client                                  # doctest: +SKIP
>>> tilehop.cluster.solve(Client(), "8 6 7/2 5 4/3 0 1").length     # doctest: +SKIP
31
"""

from __future__ import annotations

import asyncio
import collections
import contextlib
import functools
import os
import threading
import uuid
import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

try:
    import distributed
except ImportError as error:
    raise ImportError("tilehop.cluster needs Dask; install the package as `tilehop[cluster]`") from error

from . import _core, _inputs, _puzzles
from ._inputs import Board, Frame, Memory, Path, Position, Puzzle, Size, Time
from ._results import Result, one_result, results

if TYPE_CHECKING:
    from ._core import _Board, _Positions, _Row, _Time

__all__ = ["solve", "solve_many"]

# A task that raises is tried this many more times. Dask itself restarts a task whose worker dies.
_RETRIES = 2
# The share of a worker's memory limit that tables and searches may take. Dask pauses a worker at 0.8.
_MEMORY_SHARE = 0.6
# A set of puzzles is split into about this many tasks for each thread, so that threads finish close together.
_PIECES_PER_THREAD = 64
# How long workers are waited for when they are told to stop, so that one that hangs cannot block the client.
_STOP_SECONDS = 5

# On a worker: the flag that stops the tasks of each job. The flags of the last jobs that were stopped are
# kept, for tasks that were just starting.
_flags: weakref.WeakValueDictionary[str, _core.Flag] = weakref.WeakValueDictionary()
_stopped: collections.deque[_core.Flag] = collections.deque(maxlen=100)
_lock = threading.Lock()


def _engine_and_flag(job: str, memory: Memory, cache_dir: str | None) -> tuple[_core.Engine, _core.Flag]:
    """The engine that all threads of this worker share, and the flag of `job`."""
    worker = distributed.get_worker()
    if memory is None and worker.memory_manager.memory_limit:
        memory = int(_MEMORY_SHARE * worker.memory_manager.memory_limit)
    with _lock:
        return _inputs.engine(worker.state.nthreads, memory, cache_dir), _flags.setdefault(job, _core.Flag())


def _stop(job: str) -> None:
    """Sets the flag of `job` on this worker, since Dask cannot stop a task that has begun."""
    with _lock:
        _stopped.append(flag := _flags.setdefault(job, _core.Flag()))
    flag.set()


def _search(parcel: bytes, job: str, memory: Memory, cache_dir: str | None) -> bytes:
    engine, flag = _engine_and_flag(job, memory, cache_dir)
    return engine.search(parcel, flag)


def _solve(
    piece: _Piece, job: str, memory: Memory, cache_dir: str | None, board: _Board, time: _Time
) -> list[_Row]:
    engine, flag = _engine_and_flag(job, memory, cache_dir)
    return engine.solve_piece(board, piece.puzzles, piece.checkpoints, time, flag)


class _Piece:
    """Some puzzles of a set. Dask would search a plain list of them for tasks."""

    def __init__(self, puzzles: list[_Positions], checkpoints: list[str] | None) -> None:
        self.puzzles, self.checkpoints = puzzles, checkpoints


class _Workers:
    """A Dask cluster behind the library's `Workers` interface."""

    def __init__(self, client: distributed.Client, memory: Memory, cache_dir: Path | None) -> None:
        if client.asynchronous:
            raise ValueError("client: it must not be an asynchronous one")
        self._client, self._options = client, {"memory": memory, "cache_dir": _inputs.path(cache_dir)}
        self._job = ""
        # The tasks whose results have not come. Dask would compute any other again if its worker died.
        self._awaited: dict[Any, int] = {}
        self._arrivals: Any = None

    def threads(self) -> int:
        return sum(self._client.nthreads().values())

    def start(self, task: Callable[..., Any], items: list[Any], **options: Any) -> None:
        self._job = f"tilehop-{uuid.uuid4().hex}"
        keys = [f"{self._job}-{number}" for number in range(len(items))]
        task = functools.partial(task, job=self._job, **self._options, **options)
        futures = self._client.map(task, items, key=keys, retries=_RETRIES)
        self._awaited = {future: number for number, future in enumerate(futures)}
        self._arrivals = distributed.as_completed(
            futures, loop=self._client.loop, with_results=True, raise_errors=False
        )

    def arrived(self, *, block: bool) -> dict[int, Any]:
        """The results that have come since the last call, by the numbers of their items."""
        arrived = {}
        for future, result in self._arrivals.next_batch(block=block):
            # Dask gives an exception as its type, value and traceback, and a cancellation as itself.
            if isinstance(result, tuple | BaseException):
                raise result[1] if isinstance(result, tuple) else result
            arrived[self._awaited.pop(future)] = result
            future.release()
        return arrived

    def submit(self, parcels: list[bytes]) -> None:
        self.start(_search, parcels)

    def reports(self) -> list[bytes]:
        return list(self.arrived(block=False).values())

    def withdraw(self) -> None:
        unfinished, self._awaited, self._arrivals = list(self._awaited), {}, None
        if unfinished:
            # A worker or a scheduler that has gone needs no stopping.
            with contextlib.suppress(OSError, asyncio.TimeoutError):
                self._client.cancel(unfinished)
                self._client.run(_stop, self._job, on_error="ignore", callback_timeout=_STOP_SECONDS)


def solve(
    client: distributed.Client,
    start: Position,
    goal: Position | None = None,
    *,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    checkpoint: Path | None = None,
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> Result:
    """As `tilehop.solve`, with the long iterations of the proof spread over the workers of `client`.

    There is no time limit unless one is given. `checkpoint` and `threads` are on this machine; `memory`
    and `cache_dir` are for this process and for each worker.
    """
    question = (
        _inputs.board(board, size, reach, blank, graph_format, encoding),
        _inputs.positions(start, goal),
    )
    engine, workers = _inputs.engine(threads, memory, cache_dir), _Workers(client, memory, cache_dir)
    row, notes = engine.prove(question, _inputs.time(time_limit), "auto", _inputs.path(checkpoint), workers)
    return one_result(row, question, notes)


def solve_many(
    client: distributed.Client,
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    checkpoint: Path | None = None,
    time_limit: Time = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> list[Result]:
    """As `tilehop.solve_many`, with each puzzle on one of the workers of `client`.

    There is no time limit unless one is given. `checkpoint` is a folder that all workers share, which
    gets a file for each puzzle, named by its place in `puzzles`.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, encoding)
    read = _puzzles.read(puzzles, goal, where)
    pairs, notes = read.pairs, _core.validate(where, read.pairs)
    files = None
    if checkpoint is not None:
        os.makedirs(checkpoint, exist_ok=True)
        files = [os.path.abspath(os.path.join(checkpoint, f"{index}.ckpt")) for index in range(len(pairs))]
    workers = _Workers(client, memory, cache_dir)
    step = 1 + len(pairs) // (_PIECES_PER_THREAD * max(workers.threads(), 1))
    pieces = [
        _Piece(pairs[at : at + step], files and files[at : at + step]) for at in range(0, len(pairs), step)
    ]
    solved: dict[int, list[_Row]] = {}
    try:
        workers.start(_solve, pieces, board=where, time=_inputs.time(time_limit))
        while len(solved) < len(pieces):
            solved.update(workers.arrived(block=True))
    finally:
        workers.withdraw()
    rows = [row for number in range(len(pieces)) for row in solved[number]]
    return results(rows, notes, where, read)
