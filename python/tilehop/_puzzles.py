"""The puzzles of a set. A mapping or a row of a DataFrame is a record, whose keys the library reads."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from . import _core
from ._options import Frame, OnBoard, Puzzle
from ._values import Converter, frame_rows, is_frame
from ._words import refusal

# Two rows of this many cells are as likely one board as two boards of 2x2.
_CELLS_OF_2X2 = 4


class Unreadable(NamedTuple):
    """A value that the library cannot be given."""

    reason: str
    code: str
    id: str | None


def read(given: Iterable[Puzzle] | Frame, options: OnBoard) -> list[_core.Entry]:
    entries = []
    for index, entry in enumerate(each(given, options)):
        if isinstance(entry, Unreadable):
            place = f"puzzles[{index}]"
            raise refusal(
                options.get("lang"), entry.code, f"{place}: {entry.reason}", f"{place}：{entry.reason}"
            )
        entries.append(entry)
    return entries


def each(given: Iterable[Puzzle] | Frame, options: OnBoard) -> Iterator[_core.Entry | Unreadable]:
    """The values of each puzzle, or why it has none."""
    lang = options.get("lang")
    if isinstance(given, str):
        english, chinese = "give a list of them, not one string", "请给出列表，而不是一个字符串"
        raise refusal(lang, "bad-option", f"puzzles: {english}", f"puzzles：{chinese}")
    puzzles: Any = _records(given, lang) if is_frame(given) else given
    plain = Converter(lang)
    in_record = Converter(lang, is_in_record=True)

    def entry(puzzle: Any) -> _core.Entry | Unreadable:
        is_record = isinstance(puzzle, Mapping)
        name = str(puzzle["id"]) if is_record and puzzle.get("id") is not None else None
        try:
            if is_record:
                return _core.Entry(puzzle if name is None else {**puzzle, "id": name}, None, in_record)
            if not _is_pair(puzzle, options):
                return _core.Entry(puzzle, None, plain)
            start, goal = puzzle
            return _core.Entry(start, None if isinstance(goal, str) and not goal.strip() else goal, plain)
        except ValueError as error:
            return Unreadable(str(error), getattr(error, "code", "bad-text"), name)

    return map(entry, puzzles)


def _records(frame: Any, lang: object) -> list[dict[str, Any]]:
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names):
        english, chinese = "two columns of the DataFrame have the same name", "DataFrame 有两列同名"
        raise refusal(lang, "ambiguous", f"puzzles: {english}", f"puzzles：{chinese}")
    names = names if len(names) > 1 else ["start"]
    return [dict(zip(names, row, strict=True)) for row in frame_rows(frame)]


def _is_pair(puzzle: Any, options: OnBoard) -> bool:
    """Whether `puzzle` is ``(start, goal)``, and not two rows of a position. Raises if it may be either."""
    if not isinstance(puzzle, tuple) or len(puzzle) != 2:
        return False
    if any(isinstance(half, str | Mapping) or is_frame(half) for half in puzzle):
        return True
    if not all(hasattr(half, "__len__") for half in puzzle):
        return hasattr(puzzle[0], "__len__") and puzzle[1] is None
    if any(hasattr(cell, "__len__") and not isinstance(cell, str) for half in puzzle for cell in half):
        return True

    first, second = ([_label(cell) for cell in half] for half in puzzle)
    if (size := options.get("size")) is not None:
        return math.prod(map(int, re.findall(r"\d+", str(size)))) != len(first) + len(second)
    is_distinct, is_square = len(set(first)) == len(first), math.isqrt(len(first)) ** 2 == len(first)
    if sorted(first) == sorted(second):
        board = options.get("board", "grid")
        has_rows = isinstance(board, str) and board not in ("ring", "line") and options.get("map") is None
        if not has_rows or (is_square and (is_distinct or len(first) > _CELLS_OF_2X2)):
            return True
    elif "?" in second or _are_rows_of_characters(first):
        return True
    elif not is_distinct or 2 * len(set(first) & set(second)) <= len(first):
        return False
    raise refusal(
        options.get("lang"),
        "ambiguous",
        "this tuple may be a start and a goal, or the two rows of one position; give the rows as a list, "
        "or a mapping with `start` and `goal`, or `size`",
        "这个元组既可能是初始局面和目标，也可能是一个局面的两行；请用列表给出各行，"
        "或用带 `start` 和 `goal` 的映射，或指定 `size`",
    )


def _label(cell: Any) -> str:
    return "0" if cell is None else str(cell).removesuffix(".0")


def _are_rows_of_characters(cells: list[str]) -> bool:
    """As in ``("123", "456", "78.")``, which is a whole position."""
    return any(len(cell) > 1 and ("." in cell or " " in cell) for cell in cells)
