"""The functions that take one puzzle. docs/python.md explains the arguments that they share."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from . import _core, _inputs, _streams
from ._inputs import Board, Memory, Path, Position, Size, Time, Weights
from ._progress import Watched, Watcher
from ._results import Check, Explanation, Hint, NextMove, Result, Review, Trial, one_result


def solve(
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
    letters: str = "tile",
    runs: bool = False,
    count: bool = False,
    checkpoint: Path | None = None,
    method: str = "auto",
    heuristic: str | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Result:
    """Finds the fewest moves from `start` to `goal`, or bounds on them if a limit comes first.

    `count` counts the shortest solutions too. `checkpoint` is a file in which the proof is saved, and
    from which a later call goes on.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    spelling, time = _inputs.spelling(letters, runs), _inputs.time(time_limit)
    solutions = None
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        if checkpoint is not None:
            if count:
                raise ValueError("a count cannot be saved in a checkpoint")
            row, notes = engine.prove(question, time, (method, heuristic), _inputs.path(checkpoint), None)
        elif count:
            row, notes, solutions = engine.count(*question, time, (method, heuristic))
        else:
            row, notes = engine.solve(*question, time, (method, heuristic))
    return one_result(Result, row, question, notes, spelling, solutions=solutions)


def solve_all(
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
    letters: str = "tile",
    runs: bool = False,
    method: str = "auto",
    heuristic: str | None = None,
    time_limit: Time = None,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Iterator[Result]:
    """Gives each shortest solution as it is found, and none if the puzzle is unsolvable.

    A `time_limit` counts the time between them too, and raises `TimeoutError` after those that were found.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    spelling, time = _inputs.spelling(letters, runs), _inputs.time(time_limit)
    watched = Watched(_inputs.engine(threads, memory, cache_dir), progress)
    with watched as engine:
        return _streams.listed(
            _core.Listing(engine, question, time, (method, heuristic)), watched, question, spelling
        )


def hint(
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
    letters: str = "tile",
    runs: bool = False,
    method: str = "auto",
    heuristic: str | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Hint:
    """Solves the puzzle, and gives every legal move with the distance that it leaves."""
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    spelling, time = _inputs.spelling(letters, runs), _inputs.time(time_limit)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        row, notes, moves = _core.hint(engine, question, time, (method, heuristic))
    return one_result(Hint, row, question, notes, spelling, next=[NextMove(*move) for move in moves])


def review(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    moves: Position,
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
    letters: str = "tile",
    runs: bool = False,
    method: str = "auto",
    heuristic: str | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Review:
    """Finds where `moves` were wasted, and a solution that is no longer. They are given as for `check`."""
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    spelling, time = _inputs.spelling(letters, runs), _inputs.time(time_limit)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        finding, row, notes = _core.review(
            engine, question, (_inputs.text(moves), letters), time, (method, heuristic)
        )
    status, reason, length, position, cost = finding
    return Review(status, reason, length, position, *row, question, notes, spelling, cost)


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
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    metric: str = "single",
    weights: Weights = None,
    scenario: Path | None = None,
    agents: int | None = None,
    after: Position | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Check:
    """Says whether the puzzle is solvable and why, or whether `moves` solve it.

    `moves` are letters, tokens to push, or a result's ``moves``. `letters` says whose direction they name:
    ``"tile"`` or ``"blank"``.
    """
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map, metric, weights)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        row, notes = _core.check(
            engine, question, _inputs.optional_text(moves), letters, _inputs.time(time_limit)
        )
    return Check(*row[:3], question, notes, *row[3:])


def explain(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    trace: int = 0,
    letters: str = "tile",
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    scenario: Path | None = None,
    agents: int | None = None,
    after: Position | None = None,
    time_limit: Time = 30,
    threads: int | None = None,
    memory: Memory = None,
    cache_dir: Path | None = None,
    progress: Watcher = None,
) -> Explanation:
    """Counts the layers of BFS, follows its first `trace` steps, and runs every textbook method."""
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    with Watched(_inputs.engine(threads, memory, cache_dir), progress) as engine:
        text, notes = _core.explain(
            engine, question, _inputs.natural("trace", trace), _inputs.time(time_limit)
        )
    keys = json.loads(text)
    keys["methods"] = [Trial(**trial) for trial in keys["methods"]]
    return Explanation(**keys, _question=question, notes=notes)


def estimate(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    heuristic: str = "manhattan",
    letters: str = "tile",
    board: Board = "grid",
    size: Size = None,
    reach: int | None = None,
    blank: Any = None,
    graph_format: str | None = None,
    unweighted: bool = False,
    encoding: str | None = None,
    map: Path | None = None,
    scenario: Path | None = None,
    agents: int | None = None,
    after: Position | None = None,
) -> int:
    """The value at `start` of ``"misplaced"``, ``"manhattan"`` or ``"linear-conflict"``."""
    where = _inputs.board(board, size, reach, blank, graph_format, unweighted, encoding, map)
    question = _inputs.question(where, start, goal, scenario, agents, encoding, after, letters)
    return _core.estimate(_inputs.engine(None, None, None), question, heuristic)
