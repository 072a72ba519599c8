"""Values of other types, as the built-in ones that the library takes."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from ._words import refusal

# What `read_csv` and `reset_index` call a column that is only an index.
INDEX_COLUMNS = ("Unnamed: 0", "index")


def is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def frame_rows(frame: Any) -> list[list[Any]]:
    """The rows of a DataFrame, with `None` for a missing value and integers for whole floats."""

    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return None if value != value else int(value) if value.is_integer() else value
        return None if _is_missing(value) else value

    return [[cell(value) for value in row] for row in frame.to_numpy().tolist()]


def _is_missing(value: Any) -> bool:
    return type(value).__name__ == "NAType"


class Converter:
    """What the library calls for a value that is of no built-in type."""

    def __init__(self, lang: object, is_in_record: bool = False) -> None:
        self._lang = lang
        self._is_in_record = is_in_record

    def __call__(self, value: Any) -> Any:
        if is_frame(value):
            return self._board_rows(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, range):
            return list(value)
        if isinstance(value, Mapping):
            return dict(value)
        if _is_missing(value):
            return None
        if self._is_in_record:
            # A record may hold anything beside its puzzle, such as a date.
            return str(value)
        if isinstance(value, timedelta):
            return value.total_seconds()
        kind = type(value).__name__
        raise refusal(
            self._lang,
            "bad-option",
            f"a position or an option is a string, a number, nested lists or an array, and holds no {kind}",
            f"局面或选项应是字符串、数、嵌套列表或数组，不能含有 {kind}",
        )

    def _board_rows(self, frame: Any) -> list[list[Any]]:
        """The rows of a DataFrame that is a position, unless `read_csv` has left a row out or an index in."""
        rows = frame_rows(frame)
        names = list(frame.columns)
        if names and names[0] in INDEX_COLUMNS:
            raise refusal(
                self._lang,
                "ambiguous",
                f"the DataFrame's column `{names[0]}` looks like an index; drop it, or give index_col=0",
                f"DataFrame 的 `{names[0]}` 列像是索引；请删去它，或指定 index_col=0",
            )
        tokens = {str(cell) for row in rows for cell in row}
        numbers = [name for name in names if isinstance(name, str) and name.isdigit()]
        if 2 * len(numbers) > len(names) and tokens.isdisjoint(numbers):
            raise refusal(
                self._lang,
                "ambiguous",
                "the DataFrame's column names look like its first row; read it with header=None",
                "DataFrame 的列名像是它的第一行；读入时请指定 header=None",
            )
        return rows
