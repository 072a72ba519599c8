"""Positions as NumPy arrays. Only these functions need NumPy."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core, _inputs

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from ._core import _Board, _Time

Integers: TypeAlias = "NDArray[numpy.int32]"

# What stands for a distance that is not proven.
_UNPROVEN = -2


def from_bytes(numbers: bytearray, shape: list[int]) -> Integers:
    import numpy

    return numpy.frombuffer(numbers, numpy.int32).reshape(-1, *shape)


def distances(engine: _core.Engine, board: _Board, array: Any, goal: str | None, time: _Time) -> Integers:
    positions = _checked(array)
    if not len(positions):
        return from_bytes(bytearray(), [])
    question = board, _inputs.positions(positions[0], goal)
    found = from_bytes(_core.distances(engine, question, positions.tobytes(), positions[0].size, time), [])
    if unproven := int((found == _UNPROVEN).sum()):
        note = f"{unproven} of the distances are {_UNPROVEN}, since a limit came before their proofs"
        warnings.warn(note, stacklevel=3)
    return found


def _checked(array: Any) -> Integers:
    """`array` as 32-bit numbers, if it is a list of positions that all hold the same ones."""
    import numpy

    given = numpy.asarray(array)
    if given.shape[:1] == (0,):
        return numpy.empty(0, numpy.int32)
    if given.ndim not in (2, 3) or given.dtype.kind not in "iuf":
        raise ValueError(
            "array: give numbers in the shape (positions, cells) or (positions, rows, columns), "
            f"not {given.dtype} in the shape {given.shape}"
        )
    with numpy.errstate(invalid="ignore"):
        positions = given.astype(numpy.int32)
    flat = positions.reshape(len(positions), -1)
    if (faults := (flat != given.reshape(flat.shape)).any(axis=1)).any():
        raise ValueError(f"array[{faults.argmax()}]: it holds something other than whole numbers of 32 bits")
    ordered = numpy.sort(flat, axis=1)
    if (faults := (ordered != ordered[0]).any(axis=1)).any():
        raise ValueError(
            f"array[{faults.argmax()}]: it holds other numbers than array[0]; each row is one position, "
            "and all have the same tokens"
        )
    return positions
