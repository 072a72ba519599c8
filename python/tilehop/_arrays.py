"""Positions as NumPy arrays. Only these functions need NumPy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ._words import refusal

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Integers: TypeAlias = "NDArray[numpy.int32]"


def from_bytes(numbers: bytearray, shape: list[int]) -> Integers:
    import numpy

    return numpy.frombuffer(numbers, numpy.int32).reshape(-1, *shape)


def checked(array: Any, lang: object) -> Integers:
    """`array` as 32-bit numbers, if it is a list of positions that all hold the same ones."""
    import numpy

    given = numpy.asarray(array)
    if given.shape[:1] == (0,):
        return numpy.empty(0, numpy.int32)
    if given.ndim not in (2, 3) or given.dtype.kind not in "iuf":
        raise refusal(
            lang,
            "bad-position",
            "array: give numbers in the shape (positions, cells) or (positions, rows, columns), "
            f"not {given.dtype} in the shape {given.shape}",
            "array：请给出形状为 (局面数, 格子数) 或 (局面数, 行数, 列数) 的数，"
            f"而不是形状为 {given.shape} 的 {given.dtype}",
        )
    with numpy.errstate(invalid="ignore"):
        positions = given.astype(numpy.int32)
    flat = positions.reshape(len(positions), -1)
    if (faults := (flat != given.reshape(flat.shape)).any(axis=1)).any():
        raise refusal(
            lang,
            "bad-position",
            f"array[{faults.argmax()}]: it holds something other than whole numbers of 32 bits",
            f"array[{faults.argmax()}]：含有不是 32 位整数的值",
        )
    ordered = numpy.sort(flat, axis=1)
    if (faults := (ordered != ordered[0]).any(axis=1)).any():
        raise refusal(
            lang,
            "bad-position",
            f"array[{faults.argmax()}]: it holds other numbers than array[0]; each row is one position, "
            "and all have the same tokens",
            f"array[{faults.argmax()}]：它的数和 array[0] 的不同；每行是一个局面，各行的棋子必须相同",
        )
    return positions
