"""The functions that work on many positions. docs/python.md explains the arguments that they share."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Iterator
from typing import Any, Literal, overload

from . import _arrays, _core, _inputs, _puzzles, _streams
from ._arrays import Integers
from ._inputs import Array, Board, Distance, Frame, Memory, Path, Position, Puzzle, Size, Time, Weights
from ._progress import Watched, Watcher
from ._results import Census, Result, results


@overload
def solve_many(
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    stream: Literal[False] = False,
    **options: Any,
) -> list[Result]: ...
@overload
def solve_many(
    puzzles: Iterable[Puzzle] | Frame, goal: Position | None = None, *, stream: Literal[True], **options: Any
) -> Iterator[Result]: ...
def solve_many(  # type: ignore[misc]
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    stream: bool = False,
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
    letters: str = "tile",
    runs: bool = False,
    method: str = "auto",
    heuristic: str | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> list[Result] | Iterator[Result]:
    """Solves `puzzles` on all threads, each within `time_limit`, and returns their results in order.

    A puzzle is a start, a tuple ``(start, goal)``, or a mapping with ``start`` and perhaps ``goal`` and
    ``id``. A mapping, or a row of a DataFrame, is read as a row of `tilehop batch` is. `goal` is for
    those that have none. All are read before any is solved, unless `stream` asks for an iterator. In
    that, a bad puzzle has the status ``"invalid"``.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    spelling, time = _inputs.spelling(letters, runs), _inputs.time(time_limit)
    watched = Watched(_inputs.engine(threads, memory, cache_dir), progress)
    where = where._replace(goal=_inputs.optional_text(goal))
    if stream:
        return _streams.solved(
            watched, where, _puzzles.each(puzzles, where), (time, (method, heuristic)), spelling
        )
    pairs = _puzzles.read(puzzles, where)
    with watched as engine:
        rows, notes, ids = engine.solve_many(where, pairs, time, (method, heuristic), False)
    return results(rows, notes, ids, where, pairs, spelling)


def distances(
    array: Array | Iterable[Any],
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
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Integers:
    """The fewest moves for each position in a NumPy array, as an array.

    Its shape is (positions, cells) or (positions, rows, columns). The distance is -1 where there is no
    solution, and -2, with a warning, where a limit came before the proof.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        return _arrays.distances(engine, where, array, _inputs.optional_text(goal), _inputs.time(time_limit))


@overload
def scramble(
    goal: Position | None = None, *, as_array: Literal[False] = False, **options: Any
) -> list[str]: ...
@overload
def scramble(goal: Position | None = None, *, as_array: Literal[True], **options: Any) -> Integers: ...
def scramble(  # type: ignore[misc]
    goal: Position | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: Distance = None,
    unique: bool = False,
    as_array: bool = False,
    export: Path | None = None,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    metric: str = "single",
    letters: str = "tile",
    runs: bool = False,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> list[str] | Integers:
    """Draws `count` positions that can reach `goal`, in exactly `distance` moves if that is given.

    `distance` may be a range, such as ``"5..10"``, ``(5, 10)`` or ``range(5, 11)``. `export` saves a
    sheet to print. A `seed` gives the same positions as it does to the command. Raises `TimeoutError` if
    one position takes longer than `time_limit`. An exception has those so far as its attribute `results`.
    """
    question = (
        _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric),
        _inputs.optional_text(goal),
    )
    seed = _inputs.natural("seed", secrets.randbits(64) if seed is None else seed)
    draws = _inputs.natural("count", count), seed, _inputs.distances(distance), bool(unique)
    sheet = None if export is None else (os.fspath(export), _inputs.spelling(letters, runs))
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        drawn, failure = _core.scramble(
            engine, question, draws, sheet, bool(as_array), _inputs.time(time_limit)
        )
    positions = drawn if isinstance(drawn, list) else _arrays.from_bytes(*drawn)
    if failure is not None:
        vars(failure)["results"] = positions
        raise failure
    return positions


def census(
    goal: Position | None = None,
    *,
    max_depth: int | None = None,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    metric: str = "single",
    method: str = "auto",
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Census:
    """Counts the positions at each distance from `goal`, up to any `max_depth`."""
    question = (
        _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric),
        _inputs.optional_text(goal),
    )
    depth = None if max_depth is None else _inputs.natural("max_depth", max_depth)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        row, notes = engine.census(*question, depth, _inputs.time(time_limit), (method, None))
    return Census(*row, question, notes)


def build_tables(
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
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> None:
    """Builds and caches the strongest tables for a board and `goal` that fit `memory`."""
    question = (
        _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights),
        _inputs.optional_text(goal),
    )
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        engine.build_tables(*question, _inputs.time(time_limit))
