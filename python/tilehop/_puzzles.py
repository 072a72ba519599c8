"""A set of puzzles as texts. A mapping or a row of a DataFrame is a record, whose keys the library reads."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _inputs
from ._inputs import Frame, Puzzle

if TYPE_CHECKING:
    from ._core import _Board, _Positions

# Two rows of this many cells are as likely one board as two boards of 2x2.
_CELLS_OF_2X2 = 4


class Unreadable(NamedTuple):
    """A value that stands for no text."""

    reason: str
    id: str | None


def read(given: Iterable[Puzzle] | Frame, board: _Board) -> list[_Positions]:
    pairs = []
    for index, pair in enumerate(each(given, board)):
        if isinstance(pair, Unreadable):
            raise ValueError(f"puzzles[{index}]: {pair.reason}")
        pairs.append(pair)
    return pairs


def each(given: Iterable[Puzzle] | Frame, board: _Board) -> Iterator[_Positions | Unreadable]:
    """The texts of each puzzle, or why it has none."""
    if isinstance(given, str):
        raise ValueError("puzzles: give a list of them, not one string")
    puzzles: Any = _records(given) if _inputs.is_frame(given) else given
    return (_texts(puzzle, board) for puzzle in puzzles)


def _records(frame: Any) -> list[dict[str, Any]]:
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names):
        raise ValueError("puzzles: two columns of the DataFrame have the same name")
    names = names if len(names) > 1 else ["start"]
    return [dict(zip(names, row, strict=True)) for row in _inputs.frame_rows(frame)]


def _texts(puzzle: Any, board: _Board) -> _Positions | Unreadable:
    try:
        if isinstance(puzzle, Mapping):
            return _as_object({str(key): value for key, value in puzzle.items()}), None
        if not _is_pair(puzzle, board):
            return _inputs.text(puzzle), None
        start, goal = puzzle
        return _inputs.positions(start, None if isinstance(goal, str) and not goal.strip() else goal)
    except ValueError as error:
        name = puzzle.get("id") if isinstance(puzzle, Mapping) else None
        return Unreadable(str(error), None if name is None else str(name))


def _plain(value: Any) -> Any:
    """A record may hold anything beside its puzzle, such as a date."""
    is_listed = _inputs.is_frame(value) or hasattr(value, "tolist") or isinstance(value, range)
    return _inputs.listed(value) if is_listed else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def _as_object(record: dict[str, Any]) -> str:
    """`record` in JSON. The nodes of a graph may be tuples, which are no keys there."""
    for key, value in record.items():
        if isinstance(value, Mapping):
            record[key] = {str(cell): token for cell, token in value.items()}
        elif key == "id" and value is not None:
            record[key] = str(value)
    return _encode(record)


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

    first, second = ([_label(cell) for cell in half] for half in puzzle)
    if board.size is not None:
        return math.prod(map(int, re.findall(r"\d+", board.size))) != len(first) + len(second)
    is_distinct, is_square = len(set(first)) == len(first), math.isqrt(len(first)) ** 2 == len(first)
    if sorted(first) == sorted(second):
        has_rows = board.graph is None and board.kind not in ("ring", "line")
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
