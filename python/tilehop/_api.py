"""The functions of the package. docs/python.md explains the arguments that they share."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import Any

from . import _inputs, _puzzles
from ._inputs import Board, Frame, Memory, Path, Position, Puzzle, Size, Time
from ._results import Census, Check, Result, one_result, results


def solve(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    map: Path | None = None,
    scenario: Path | None = None,
    agents: int | None = None,
    count: bool = False,
    checkpoint: Path | None = None,
    method: str = "auto",
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> Result:
    """Finds the fewest moves from `start` to `goal`, or bounds on them if a limit comes first.

    `count` counts the shortest solutions too. `checkpoint` is a file in which the proof is saved, and
    from which a later call goes on.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, encoding, map)
    question = _inputs.question(where, start, goal, scenario, agents, encoding)
    engine, time = _inputs.engine(threads, memory, cache_dir), _inputs.time(time_limit)
    if checkpoint is not None:
        if count:
            raise ValueError("a count cannot be saved in a checkpoint")
        row, notes = engine.prove(question, time, method, _inputs.path(checkpoint), None)
    elif count:
        row, notes, solutions = engine.count(*question, time, method)
        return one_result(row, question, notes, solutions=solutions)
    else:
        row, notes = engine.solve(*question, time, method)
    return one_result(row, question, notes)


def solve_many(
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    map: Path | None = None,
    method: str = "auto",
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> list[Result]:
    """Solves `puzzles` on all threads, each within `time_limit`, and returns their results in order.

    A puzzle is a start, a tuple ``(start, goal)``, or a mapping with ``start`` and perhaps ``goal`` and
    ``id``. A DataFrame has one in each row. `goal` is for those that have none. All are read before any
    is solved.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, encoding, map)
    read = _puzzles.read(puzzles, goal, where)
    engine = _inputs.engine(threads, memory, cache_dir)
    rows, notes = engine.solve_many(where, read.pairs, _inputs.time(time_limit), method)
    return results(rows, notes, where, read)


def check(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    moves: Position | None = None,
    letters: str = "tile",
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    map: Path | None = None,
    scenario: Path | None = None,
    agents: int | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> Check:
    """Says whether the puzzle is solvable and why, or whether `moves` solve it.

    `moves` are letters, tokens to push, or a result's ``moves``. `letters` says whose direction they name:
    ``"tile"`` or ``"blank"``.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, encoding, map)
    question = _inputs.question(where, start, goal, scenario, agents, encoding)
    engine, written = _inputs.engine(threads, memory, cache_dir), _inputs.optional_text(moves)
    row, notes = engine.check(*question, written, letters, _inputs.time(time_limit))
    return Check(*row, question, notes)


def scramble(
    goal: Position | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: int | None = None,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    map: Path | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> list[str]:
    """Draws `count` positions that can reach `goal`, in exactly `distance` moves if that is given.

    A `seed` gives the same positions as it does to the command. Raises `TimeoutError` if one position
    takes longer than `time_limit`.
    """
    draws = (
        _inputs.natural("count", count),
        _inputs.natural("seed", secrets.randbits(64) if seed is None else seed),
    )
    return _inputs.engine(threads, memory, cache_dir).scramble(
        _inputs.board(board, size, reach, blank, graph_format, encoding, map),
        _inputs.optional_text(goal),
        draws,
        None if distance is None else _inputs.natural("distance", distance),
        _inputs.time(time_limit),
    )


def census(
    goal: Position | None = None,
    *,
    max_depth: int | None = None,
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    encoding: str | None = None,
    map: Path | None = None,
    method: str = "auto",
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
) -> Census:
    """Counts the positions at each distance from `goal`, up to any `max_depth`."""
    question = (
        _inputs.board(board, size, reach, blank, graph_format, encoding, map),
        _inputs.optional_text(goal),
    )
    depth = None if max_depth is None else _inputs.natural("max_depth", max_depth)
    engine = _inputs.engine(threads, memory, cache_dir)
    row, notes = engine.census(*question, depth, _inputs.time(time_limit), method)
    return Census(*row, question, notes)
