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

from . import _core, _inputs, _puzzles
from ._inputs import Board, Frame, Memory, Path, Position, Puzzle, Size, Time, Weights
from ._progress import Watched, Watcher
from ._results import Result, one_result, results
from ._workers import Job, Tasks, running_threads

if TYPE_CHECKING:
    from ._core import _Board, _Method, _Positions, _Row, _Time

__all__ = ["solve", "solve_many"]

# A set of puzzles is split into about this many tasks for each thread, so that threads finish close together.
_PIECES_PER_THREAD = 64
# The client looks for the results of a set this often, which is little beside a task's round trip.
_POLL_SECONDS = 0.01


def _search(parcel: bytes, job: Job) -> bytes:
    return job.run(lambda engine, flag: engine.search(parcel, flag))


def _solve(piece: _Piece, job: Job, board: _Board, options: tuple[_Time, _Method]) -> list[_Row]:
    return job.run(
        lambda engine, flag: engine.solve_piece(board, piece.puzzles, piece.checkpoints, options, flag)
    )


class _Piece:
    """Some puzzles of a set, from the one at `first` on. Dask would search a plain list of them for tasks."""

    def __init__(self, first: int, puzzles: list[_Positions], checkpoints: list[str] | None) -> None:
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


def _require_synchronous(client: distributed.Client) -> None:
    if client.asynchronous:
        raise ValueError("client: it must not be an asynchronous one")


class _Workers:
    """A Dask cluster behind the library's `Workers` interface."""

    def __init__(self, client: distributed.Client, memory: Memory, cache_dir: Path | None) -> None:
        _require_synchronous(client)
        self._client, self._options = client, (None, memory, _inputs.path(cache_dir))
        self._tasks = Tasks(client, _search, self._options)

    def threads(self) -> int:
        return running_threads(self._client)

    def submit(self, parcels: list[bytes]) -> None:
        self._tasks = Tasks(self._client, _search, self._options)
        self._tasks.add(parcels)

    def reports(self) -> list[bytes]:
        reports = [result for _, result in self._tasks.arrived()]
        for report in reports:
            if isinstance(report, BaseException):
                raise report
        return reports

    def withdraw(self) -> None:
        self._tasks.withdraw()


def _unsolved(reason: str) -> _Row:
    return "bounded", None, 0, None, 0, 0.0, reason, (None, None, None, None)


def _gather(tasks: Tasks, rows: list[_Row], watched: Watched) -> None:
    """Puts the result of each piece in its place in `rows`. A piece that fails does not stop the others."""
    failure, done = None, 0
    while tasks:
        time.sleep(_POLL_SECONDS)
        for piece, result in tasks.arrived():
            if isinstance(result, distributed.KilledWorker):
                reason = "the workers that took it kept dying; `memory` may be more than they have"
                warnings.warn(f"puzzles[{piece.first}] is not solved: {reason}", stacklevel=3)
                rows[piece.first] = _unsolved(reason)
            elif isinstance(result, BaseException):
                failure = failure or result
            else:
                rows[piece.first : piece.first + len(result)] = result
                done += len(result)
                watched.tell({"stage": "solving", "done": done, "total": len(rows)})
    if failure is not None:
        raise failure


def solve(
    client: distributed.Client,
    start: Position | None = None,
    goal: Position | None = None,
    *,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    metric: str = "single",
    weights: Weights = None,
    scenario: Path | None = None,
    agents: int | None = None,
    after: Position | None = None,
    checkpoint: Path | None = None,
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    method: str = "auto",
    heuristic: str | None = None,
    letters: str = "tile",
    runs: bool = False,
    progress: Watcher = None,
) -> Result:
    """As `tilehop.solve`, with the long iterations of the proof spread over the workers of `client`.

    There is no time limit unless one is given. `checkpoint` and `threads` are on this machine; `memory`
    and `cache_dir` are for this process and for each worker.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    spelling, workers = _inputs.spelling(letters, runs), _Workers(client, memory, cache_dir)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        row, notes = engine.prove(
            question, _inputs.time(time_limit), (method, heuristic), _inputs.path(checkpoint), workers
        )
    return one_result(Result, row, question, notes, spelling)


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
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    metric: str = "single",
    weights: Weights = None,
    checkpoint: Path | None = None,
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    method: str = "auto",
    heuristic: str | None = None,
    letters: str = "tile",
    runs: bool = False,
    progress: Watcher = None,
) -> list[Result]:
    """As `tilehop.solve_many`, with each puzzle on one of the workers of `client`.

    There is no time limit unless one is given. `checkpoint` is a folder that all workers share, which
    gets a file for each puzzle, named by its place in `puzzles`. `threads` and `memory` are for each worker.
    An exception that ends the work, Ctrl-C's too, has the results so far as its attribute `results`.
    """
    _require_synchronous(client)
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    where = where._replace(goal=_inputs.optional_text(goal))
    pairs = _puzzles.read(puzzles, where)
    notes, ids = _core.validate(where, pairs)
    spelling, files = _inputs.spelling(letters, runs), None
    watched = Watched(_inputs.engine(threads, memory, cache_dir), progress)
    if checkpoint is not None:
        os.makedirs(checkpoint, exist_ok=True)
        files = [os.path.abspath(os.path.join(checkpoint, f"{index}.ckpt")) for index in range(len(pairs))]
    options = _inputs.time(time_limit), (method, heuristic)
    # An empty piece is solved here, so that a bad option is refused before any worker sees it.
    _inputs.engine(threads, memory, cache_dir).solve_piece(where, [], None, options, _core.Flag())
    task = functools.partial(_solve, board=where, options=options)
    tasks = Tasks(client, task, (threads, memory, _inputs.path(cache_dir)), _Piece.split)
    rows = [_unsolved("the work was interrupted")] * len(pairs)
    try:
        size = 1 + len(pairs) // (_PIECES_PER_THREAD * max(running_threads(client), 1))
        tasks.add(_Piece(0, pairs, files).split(size))
        with watched:
            _gather(tasks, rows, watched)
    except BaseException as error:
        vars(error)["results"] = results(rows, notes, ids, where, pairs, spelling)
        raise
    finally:
        tasks.withdraw()
    return results(rows, notes, ids, where, pairs, spelling)
