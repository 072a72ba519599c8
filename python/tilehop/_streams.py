"""Results that are given one by one, as they are found."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _core
from ._progress import Watched
from ._puzzles import Unreadable
from ._results import Result, one_result

if TYPE_CHECKING:
    from ._core import _Board, _Method, _Positions, _Question, _Row, _Spelling, _Time

# Puzzles are taken in chunks, which grow while they take less than this, and shrink while they take more.
# A chunk keeps every thread busy, and its first result waits for its last.
_CHUNK_SECONDS = 0.25
_MAX_CHUNK_PUZZLES = 1 << 14


def solved(
    watched: Watched,
    board: _Board,
    puzzles: Iterator[_Positions | Unreadable],
    options: tuple[_Time, _Method],
    spelling: _Spelling,
) -> Iterator[Result]:
    """The result of each of `puzzles`."""
    size = 1
    watched.earlier = 0
    while True:
        began = time.monotonic()
        if not (chunk := list(itertools.islice(puzzles, size))):
            return
        pairs = [pair for pair in chunk if not isinstance(pair, Unreadable)]
        with watched as engine:
            rows = zip(*engine.solve_many(board, pairs, *options, True), strict=True)
        is_quick = time.monotonic() - began < _CHUNK_SECONDS
        size = min(2 * size, _MAX_CHUNK_PUZZLES) if is_quick else (size + 1) // 2
        watched.earlier += len(chunk)
        for pair in chunk:
            if isinstance(pair, Unreadable):
                refused: _Row = ("invalid", None, None, None, 0, 0.0, pair.reason, (None, None, None, None))
                yield one_result(Result, refused, (board, ("", None)), [], id=pair.id)
            else:
                row, notes, name = next(rows)
                yield one_result(Result, row, (board, pair), notes, spelling, id=name)


def listed(
    listing: _core.Listing, watched: Watched, question: _Question, spelling: _Spelling
) -> Iterator[Result]:
    """Each solution of `listing`, whose search ends when the iterator is closed."""
    try:
        while True:
            with watched:
                row = listing.take()
            if row is None:
                return
            yield one_result(Result, row, question, listing.notes, spelling)
    finally:
        listing.close()
