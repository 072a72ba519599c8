"""The functions that work on many positions. docs/python.md explains the `options` that they share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _arrays, _core, _puzzles, _streams
from ._arrays import Integers
from ._calls import Call
from ._options import (
    Array,
    Distance,
    ForScramble,
    ForSet,
    Frame,
    Path,
    Position,
    Puzzle,
    WithCost,
    WithMetric,
    takes,
)
from ._results import Census, Result, filled
from ._values import Converter
from ._words import pick, refusal

if TYPE_CHECKING:
    from typing_extensions import Unpack

# What stands in an array for a distance that is not proven.
_UNPROVEN = -2


@overload
def solve_many(
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    stream: Literal[False] = False,
    **options: Unpack[ForSet],
) -> list[Result]: ...
@overload
def solve_many(
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    stream: Literal[True],
    **options: Unpack[ForSet],
) -> Iterator[Result]: ...
@takes(ForSet)
def solve_many(
    puzzles: Iterable[Puzzle] | Frame,
    goal: Position | None = None,
    *,
    stream: bool = False,
    **options: Unpack[ForSet],
) -> list[Result] | Iterator[Result]:
    """Solves `puzzles` on all threads, each within `time_limit`, and returns their results in order.

    A puzzle is a start, a tuple ``(start, goal)``, or a mapping with ``start`` and perhaps ``goal`` and
    ``id``. A mapping, or a row of a DataFrame, is read as a row of `tilehop batch` is. `goal` is for
    those that have none. All are read before any is solved, unless `stream` asks for an iterator. In
    that, a bad puzzle has the status ``"invalid"``.
    """
    call = Call("batch", options, goal=goal)
    if stream:
        return _streams.solved(call, _puzzles.each(puzzles, options))
    entries = _puzzles.read(puzzles, options)
    reports = call.run(_core.solve_many, entries, False)
    return [filled(Result, keys, call.request, entry) for keys, entry in zip(reports, entries, strict=True)]


@takes(WithCost)
def distances(
    array: Array | Iterable[Any], goal: Position | None = None, **options: Unpack[WithCost]
) -> Integers:
    """The fewest moves for each position in a NumPy array, as an array.

    Its shape is (positions, cells) or (positions, rows, columns). The distance is -1 where there is no
    solution, and -2, with a warning, where a limit came before the proof.
    """
    call = Call("batch", options, goal=goal)
    lang = call.request.lang
    positions = _arrays.checked(array, lang)
    if not len(positions):
        return _arrays.from_bytes(bytearray(), [])
    first = _core.Entry(positions[0], None, Converter(lang))
    found = _arrays.from_bytes(call.run(_core.distances, first, positions.tobytes(), positions[0].size), [])
    if unproven := int((found == _UNPROVEN).sum()):
        english = f"{unproven} of the distances are {_UNPROVEN}, since a limit came before their proofs"
        chinese = f"有 {unproven} 个距离还没证明就到了上限，记为 {_UNPROVEN}"
        warnings.warn(pick(lang, english, chinese), stacklevel=2)
    return found


@overload
def scramble(
    goal: Position | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: Distance = None,
    unique: bool = False,
    as_array: Literal[False] = False,
    export: Path | None = None,
    **options: Unpack[ForScramble],
) -> list[str]: ...
@overload
def scramble(
    goal: Position | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: Distance = None,
    unique: bool = False,
    as_array: Literal[True],
    export: Path | None = None,
    **options: Unpack[ForScramble],
) -> Integers: ...
@takes(ForScramble)
def scramble(
    goal: Position | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: Distance = None,
    unique: bool = False,
    as_array: bool = False,
    export: Path | None = None,
    **options: Unpack[ForScramble],
) -> list[str] | Integers:
    """Draws `count` positions that can reach `goal`, in exactly `distance` moves if that is given.

    `distance` may be a range, such as ``"5..10"``, ``(5, 10)`` or ``range(5, 11)``. `export` saves a
    sheet to print. A `seed` gives the same positions as it does to the command. Raises `TimeoutError` if
    one position takes longer than `time_limit`. An exception has those so far as its attribute `results`.
    """
    if isinstance(distance, range):
        if distance.step != 1 or not distance:
            english, chinese = f"{distance!r} is empty, or has a step", f"{distance!r} 是空的，或带有步长"
            raise refusal(
                options.get("lang"), "bad-option", f"`distance`: {english}", f"`distance`：{chinese}"
            )
        distance = (distance[0], distance[-1])
    call = Call("scramble", options, goal=goal, count=count, seed=seed, distance=distance, unique=unique)
    drawn, failure = call.run(_core.scramble, export, bool(as_array))
    positions = drawn if isinstance(drawn, list) else _arrays.from_bytes(*drawn)
    if failure is not None:
        vars(failure)["results"] = positions
        raise failure
    return positions


@takes(WithMetric, time_limit=None)
def census(
    goal: Position | None = None,
    *,
    max_depth: int | None = None,
    method: str = "auto",
    **options: Unpack[WithMetric],
) -> Census:
    """Counts the positions at each distance from `goal`, up to any `max_depth`."""
    call = Call("census", options, goal=goal, max_depth=max_depth, method=method)
    return filled(Census, call.report(), call.request)


@takes(WithCost, time_limit=None)
def build_tables(goal: Position | None = None, **options: Unpack[WithCost]) -> None:
    """Builds and caches the strongest tables for a board and `goal` that fit `memory`."""
    Call("build_tables", options, goal=goal).report()
