"""Results that are given one by one, as they are found."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator

from . import _core
from ._calls import Call
from ._puzzles import Unreadable
from ._results import Result, filled

# Puzzles are taken in chunks, which grow while they take less than this, and shrink while they take more.
# A chunk keeps every thread busy, and its first result waits for its last.
_CHUNK_SECONDS = 0.25
_MAX_CHUNK_PUZZLES = 1 << 14


def solved(call: Call, puzzles: Iterator[_core.Entry | Unreadable]) -> Iterator[Result]:
    """The result of each of `puzzles`."""
    size = 1
    call.watched.earlier = 0
    while True:
        began = time.monotonic()
        if not (chunk := list(itertools.islice(puzzles, size))):
            return
        entries = [entry for entry in chunk if not isinstance(entry, Unreadable)]
        reports = iter(call.run(_core.solve_many, entries, True))
        is_quick = time.monotonic() - began < _CHUNK_SECONDS
        size = min(2 * size, _MAX_CHUNK_PUZZLES) if is_quick else (size + 1) // 2
        call.watched.earlier += len(chunk)
        for entry in chunk:
            if isinstance(entry, Unreadable):
                keys = dict.fromkeys(["length", "lower_bound", "moves"]) | entry._asdict()
                yield filled(Result, {"status": "invalid", "nodes": 0, "seconds": 0.0, **keys}, call.request)
            else:
                yield filled(Result, next(reports), call.request, entry)


def listed(call: Call, listing: _core.Listing) -> Iterator[Result]:
    """Each solution of `listing`, whose search ends when the iterator is closed."""
    try:
        while (report := call.run(lambda _engine, _request, watcher: listing.take(watcher))) is not None:
            yield filled(Result, report, call.request)
    finally:
        listing.close()
