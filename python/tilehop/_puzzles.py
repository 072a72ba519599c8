"""A set of puzzles: which part of each is its start, its goal and its id."""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _core, _inputs
from ._inputs import Frame, Position, Puzzle

if TYPE_CHECKING:
    from ._core import _Board, _Notes, _Positions

# Two rows of this many cells are as likely one board as two boards of 2x2.
_CELLS_OF_2X2 = 4


@dataclass
class Puzzles:
    pairs: list[_Positions] = field(default_factory=list)
    ids: list[str | None] = field(default_factory=list)
    #: The notes that apply to every puzzle.
    notes: _Notes = field(default_factory=list)


def read(given: Iterable[Puzzle] | Frame, goal: Position | None, board: _Board) -> Puzzles:
    """`goal` is for the puzzles that have none."""
    puzzles = Puzzles()
    for index, (pair, name) in enumerate(each(given, goal, board, puzzles.notes)):
        if isinstance(pair, ValueError):
            raise ValueError(f"puzzles[{index}]: {pair}")
        puzzles.pairs.append(pair)
        puzzles.ids.append(name)
    for note in puzzles.notes:
        warnings.warn(note, stacklevel=3)
    return puzzles


def each(
    given: Iterable[Puzzle] | Frame, goal: Position | None, board: _Board, notes: _Notes
) -> Iterator[tuple[_Positions | ValueError, str | None]]:
    """The positions of each puzzle, or why it has none, and its id. `notes` gains those for every puzzle."""
    if isinstance(given, str):
        raise ValueError("puzzles: give a list of them, not one string")
    items: Any = _records(given) if _inputs.is_frame(given) else given
    # The keys for the start and the goal, for each set of keys that has come.
    keys: dict[tuple[Any, ...], tuple[Any, Any]] = {}

    def parts(puzzle: Any) -> tuple[_Positions | ValueError, str | None]:
        pair: _Positions | ValueError
        try:
            start, own, name = _parts(puzzle, board, keys, notes)
            has_own = own is not None and not (isinstance(own, str) and not own.strip())
            has_arrow = isinstance(start, str) and "->" in start
            pair = _inputs.positions(start, own if has_own else None if has_arrow else goal)
        except ValueError as error:
            pair, name = error, puzzle.get("id") if isinstance(puzzle, Mapping) else None
        return pair, None if name is None else str(name)

    return map(parts, items)


def _records(frame: Any) -> list[Any]:
    """Each row as a mapping if a column is named as the start, and otherwise as the cells of a position."""
    names, rows = [str(name) for name in frame.columns], _inputs.frame_rows(frame)
    if len(names) > 1 and not any(_core.role(name) in ("start", "position") for name in names):
        at = next((at for at, name in enumerate(names) if name in ("id", "index", "Unnamed: 0")), None)
        if at is not None:
            return [{"id": row[at], "start": row[:at] + row[at + 1 :]} for row in rows]
        return rows
    # pandas reads a position such as 152483076 as a number.
    names = names if len(names) > 1 else ["start"]
    return [
        dict(zip(names, [str(cell) if isinstance(cell, int) else cell for cell in row], strict=True))
        for row in rows
    ]


def _parts(
    puzzle: Any, board: _Board, keys: dict[tuple[Any, ...], tuple[Any, Any]], notes: _Notes
) -> tuple[Any, Any, Any]:
    """The start, the goal and the id."""
    if not isinstance(puzzle, Mapping):
        return (puzzle[0], puzzle[1], None) if _is_pair(puzzle, board) else (puzzle, None, None)
    names = tuple(puzzle)
    if names not in keys:
        keys[names] = _keys(puzzle, notes)
    start, goal = keys[names]
    is_token = board[1] is not None and not hasattr(puzzle.get(start), "__len__")
    if start is None and board[1] is None:
        raise ValueError("it has no `start`")
    # On a graph, the mapping may give the token on each cell.
    return (puzzle, None, None) if is_token else (puzzle[start], puzzle.get(goal), puzzle.get("id"))


def _keys(puzzle: Mapping[Any, Any], notes: _Notes) -> tuple[Any, Any]:
    """The keys of the start and the goal, by the names that the command knows for a batch's columns."""

    def find(exact: str, *roles: str) -> Any:
        if exact in puzzle:
            return exact
        for role in roles:
            found = [
                key
                for key, value in puzzle.items()
                if _core.role(str(key)) == role and _may_be_position(value)
            ]
            if len(found) > 1:
                raise ValueError(
                    f"both `{found[0]}` and `{found[1]}` could hold the {exact}; call one `{exact}`"
                )
            if found:
                note = f"`{found[0]}` is taken to hold the {exact}"
                notes.extend([note] if note not in notes and str(found[0]).lower() != exact else [])
                return found[0]
        return None

    start, goal = find("start", "start", "position"), find("goal", "goal")
    others = ", ".join(f"`{key}`" for key in puzzle if key not in (start, goal, "id"))
    if start is not None and hasattr(puzzle[start], "__len__") and others:
        notes.append(f"these keys are left out: {others}")
    return start, goal


def _may_be_position(value: Any) -> bool:
    """A key `target` may hold a number of moves, `end` a time and `solved` a word."""
    if isinstance(value, str):
        return len(value) >= _CELLS_OF_2X2 and ":" not in value and value.lower() not in ("true", "false")
    return value is None or hasattr(value, "__len__")


def _is_pair(puzzle: Any, board: _Board) -> bool:
    """Whether `puzzle` is ``(start, goal)``, and not two rows of a position. Raises if it may be either."""
    if not isinstance(puzzle, tuple) or len(puzzle) != 2:
        return False
    if any(isinstance(half, str | Mapping) or _inputs.is_frame(half) for half in puzzle):
        return True
    if not all(hasattr(half, "__len__") for half in puzzle):
        return hasattr(puzzle[0], "__len__") and puzzle[1] is None
    if any(hasattr(cell, "__len__") and not isinstance(cell, str) for half in puzzle for cell in half):
        return True
    kind, graph, size = board[:3]
    first, second = ([_label(cell) for cell in half] for half in puzzle)
    if size is not None:
        return math.prod(map(int, re.findall(r"\d+", size))) != len(first) + len(second)
    is_distinct, is_square = len(set(first)) == len(first), math.isqrt(len(first)) ** 2 == len(first)
    if sorted(first) == sorted(second):
        has_rows = graph is None and kind not in ("ring", "line")
        if not has_rows or (is_square and (is_distinct or len(first) > _CELLS_OF_2X2)):
            return True
    elif "?" in second or _are_rows_of_characters(first):
        return True
    elif not is_distinct or 2 * len(set(first) & set(second)) <= len(first):
        return False
    raise ValueError(
        "this tuple may be a start and a goal, or the two rows of one position; give the rows as a list, "
        "or a mapping with `start` and `goal`, or `size`"
    )


def _label(cell: Any) -> str:
    return "0" if cell is None else str(cell).removesuffix(".0")


def _are_rows_of_characters(cells: list[str]) -> bool:
    """As in ``("123", "456", "78.")``, which is a whole position."""
    return any(len(cell) > 1 and ("." in cell or " " in cell) for cell in cells)
