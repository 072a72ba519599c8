"""Proofs on a Dask cluster. Dask schedules and retries tasks and moves their data; the library does the rest.

>>> from distributed import Client                                  # doctest: +SKIP
>>> tilehop.cluster.solve(Client(), "8 6 7/2 5 4/3 0 1").length     # doctest: +SKIP
31
"""

from __future__ import annotations

import functools
import os
import time
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

try:
    import distributed
except ImportError as error:
    raise ImportError("tilehop.cluster needs Dask; install the package as `tilehop[cluster]`") from error

from . import _core, _puzzles
from ._calls import Call
from ._options import ForSet, ForSolve, Frame, Limited, Memory, Path, Position, Puzzle, takes
from ._results import Result, filled
from ._words import pick, refusal
from ._workers import Job, Tasks, running_threads

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["solve", "solve_many"]

# A set of puzzles is split into about this many tasks for each thread, so that threads finish close together.
_PIECES_PER_THREAD = 64
# The client looks for the results of a set this often, which is little beside a task's round trip.
_POLL_SECONDS = 0.01


def _search(parcel: bytes, job: Job) -> bytes:
    return job.run(lambda engine, flag: engine.search(parcel, flag))


def _solve(piece: _Piece, job: Job, request: _core.Request) -> list[dict[str, Any]]:
    return job.run(
        lambda engine, flag: _core.solve_piece(engine, request, piece.puzzles, piece.checkpoints, flag)
    )


class _Piece:
    """Some puzzles of a set, from the one at `first` on. Dask would search a plain list of them for tasks."""

    def __init__(self, first: int, puzzles: list[_core.Entry], checkpoints: list[str] | None) -> None:
        self.first, self.puzzles, self.checkpoints = first, puzzles, checkpoints

    def split(self, size: int = 1) -> list[_Piece]:
        return [
            _Piece(
                self.first + at,
                self.puzzles[at : at + size],
                self.checkpoints and self.checkpoints[at : at + size],
            )
            for at in range(0, len(self.puzzles), size)
        ]


def _require_synchronous(client: distributed.Client, lang: str) -> None:
    if client.asynchronous:
        raise refusal(
            lang, "bad-option", "client: it must not be an asynchronous one", "client：不能是异步的"
        )


def _engine_options(options: Limited, threads: int | None) -> tuple[int | None, Memory, str | None]:
    folder = options.get("cache_dir")
    return threads, options.get("memory"), None if folder is None else os.fspath(folder)


class _Workers:
    """A Dask cluster behind the library's `Workers` interface."""

    def __init__(self, client: distributed.Client, options: Limited, lang: str) -> None:
        _require_synchronous(client, lang)
        self._client = client
        self._new_tasks = functools.partial(Tasks, client, _search, _engine_options(options, None), lang)
        self._tasks = self._new_tasks()

    def threads(self) -> int:
        return running_threads(self._client)

    def submit(self, parcels: list[bytes]) -> None:
        self._tasks = self._new_tasks()
        self._tasks.add(parcels)

    def reports(self) -> list[bytes]:
        reports = [result for _, result in self._tasks.arrived()]
        for report in reports:
            if isinstance(report, BaseException):
                raise report
        return reports

    def withdraw(self) -> None:
        self._tasks.withdraw()


def _gather(tasks: Tasks, reports: list[dict[str, Any]], call: Call) -> None:
    """Puts the result of each piece in its place in `reports`. A piece that fails stops no other."""
    lang = call.request.lang
    failure = None
    done = 0
    while tasks:
        time.sleep(_POLL_SECONDS)
        for piece, result in tasks.arrived():
            if isinstance(result, distributed.KilledWorker):
                reason = pick(
                    lang,
                    "the workers that took it kept dying; `memory` may be more than they have",
                    "接到它的 worker 一再崩溃；`memory` 可能超过了它们的内存",
                )
                place = f"puzzles[{piece.first}]"
                note = pick(lang, f"{place} is not solved: {reason}", f"{place} 没有解出：{reason}")
                warnings.warn(note, stacklevel=3)
                reports[piece.first].update(reason=reason, code="workers")
            elif isinstance(result, BaseException):
                failure = failure or result
            else:
                reports[piece.first : piece.first + len(result)] = result
                done += len(result)
                call.watched.tell({"stage": "solving", "done": done, "total": len(reports)})
    if failure is not None:
        raise failure


@takes(ForSolve, time_limit=None)
def solve(
    client: distributed.Client,
    start: Position | None = None,
    goal: Position | None = None,
    *,
    checkpoint: Path | None = None,
    **options: Unpack[ForSolve],
) -> Result:
    """As `tilehop.solve`, with the long iterations of the proof spread over the workers of `client`.

    There is no time limit unless one is given. `checkpoint` and `threads` are on this machine; `memory`
    and `cache_dir` are for this process and for each worker.
    """
    call = Call("solve", {"time_limit": None, **options}, start=start, goal=goal, checkpoint=checkpoint)
    return filled(Result, call.report(_Workers(client, options, call.request.lang)), call.request)


@takes(ForSet, time_limit=None)
def solve_many(
    client: distributed.Client,
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    checkpoint: Path | None = None,
    **options: Unpack[ForSet],
) -> list[Result]:
    """As `tilehop.solve_many`, with each puzzle on one of the workers of `client`.

    There is no time limit unless one is given. `checkpoint` is a folder that all workers share, which
    gets a file for each puzzle, named by its place in `puzzles`. `threads` and `memory` are for each worker.
    An exception that ends the work, Ctrl-C's too, has the results so far as its attribute `results`.
    """
    call = Call("batch", {"time_limit": None, **options}, goal=goal)
    request = call.request
    _require_synchronous(client, request.lang)
    entries = _puzzles.read(puzzles, options)
    reports = call.run(lambda *_: _core.unsolved(request, entries))
    files = None
    if checkpoint is not None:
        os.makedirs(checkpoint, exist_ok=True)
        files = [os.path.abspath(os.path.join(checkpoint, f"{index}.ckpt")) for index in range(len(entries))]
    task = functools.partial(_solve, request=request)
    tasks = Tasks(client, task, _engine_options(options, options.get("threads")), request.lang, _Piece.split)

    def results() -> list[Result]:
        return [filled(Result, keys, request, entry) for keys, entry in zip(reports, entries, strict=True)]

    try:
        size = 1 + len(entries) // (_PIECES_PER_THREAD * max(running_threads(client), 1))
        tasks.add(_Piece(0, entries, files).split(size))
        with call.watched:
            _gather(tasks, reports, call)
    except BaseException as error:
        vars(error)["results"] = results()
        raise
    finally:
        tasks.withdraw()
    return results()
