"""The functions that take one puzzle. docs/python.md explains the `options` that they share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _core, _streams
from ._calls import Call
from ._options import ForCheck, ForExplain, ForSolve, OnPuzzle, Path, Position, takes
from ._results import Check, Explanation, Hint, NextMove, Result, Review, Trial, filled

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes(ForSolve)
def solve(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    count: bool = False,
    checkpoint: Path | None = None,
    **options: Unpack[ForSolve],
) -> Result:
    """Finds the fewest moves from `start` to `goal`, or bounds on them if a limit comes first.

    `count` counts the shortest solutions too. `checkpoint` is a file in which the proof is saved, and
    from which a later call goes on.
    """
    call = Call("solve", options, start=start, goal=goal, count=count, checkpoint=checkpoint)
    return filled(Result, call.report(), call.request)


@takes(ForSolve, time_limit=None)
def solve_all(
    start: Position | None = None, goal: Position | None = None, **options: Unpack[ForSolve]
) -> Iterator[Result]:
    """Gives each shortest solution as it is found, and none if the puzzle is unsolvable.

    A `time_limit` counts the time between them too, and raises `TimeoutError` after those that were found.
    """
    # A hint has the options of `solve`, without its count and its checkpoint.
    call = Call("hint", {"time_limit": None, **options}, start=start, goal=goal)
    return _streams.listed(call, call.run(lambda engine, request, _: _core.Listing(engine, request)))


@takes(ForSolve)
def hint(start: Position | None = None, goal: Position | None = None, **options: Unpack[ForSolve]) -> Hint:
    """Solves the puzzle, and gives every legal move with the distance that it leaves."""
    call = Call("hint", options, start=start, goal=goal)
    report = call.report()
    report["next"] = [
        NextMove(**{"cost": keys["length"], "moves": [keys["move"]], **keys}) for keys in report["next"]
    ]
    return filled(Hint, report, call.request)


@takes(ForSolve)
def review(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    moves: Position,
    **options: Unpack[ForSolve],
) -> Review:
    """Finds where `moves` were wasted, and a solution that is no longer. They are given as for `check`."""
    call = Call("review", options, start=start, goal=goal, moves=moves)
    return filled(Review, call.report(), call.request)


@takes(ForCheck)
def check(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    moves: Position | None = None,
    **options: Unpack[ForCheck],
) -> Check:
    """Says whether the puzzle is solvable and why, or whether `moves` solve it.

    `moves` are letters, tokens to push, or a result's ``moves``. `letters` says whose direction they name:
    ``"tile"`` or ``"blank"``.
    """
    call = Call("check", options, start=start, goal=goal, moves=moves)
    return filled(Check, call.report(), call.request)


@takes(ForExplain)
def explain(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    trace: int = 0,
    **options: Unpack[ForExplain],
) -> Explanation:
    """Counts the layers of BFS, follows its first `trace` steps, and runs every textbook method."""
    call = Call("explain", options, start=start, goal=goal, trace=trace)
    report = call.report()
    report["methods"] = [Trial(**keys) for keys in report["methods"]]
    return filled(Explanation, report, call.request)


@takes(OnPuzzle)
def estimate(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    heuristic: str = "manhattan",
    **options: Unpack[OnPuzzle],
) -> int:
    """The value at `start` of ``"misplaced"``, ``"manhattan"`` or ``"linear-conflict"``."""
    value: int = Call("estimate", options, start=start, goal=goal, heuristic=heuristic).report()
    return value
