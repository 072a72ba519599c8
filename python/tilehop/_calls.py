"""From a function's keywords to its request, its engine and its progress."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from . import _core
from ._graphs import graph_value
from ._options import Memory, Path
from ._progress import Watched
from ._values import Converter

_Result = TypeVar("_Result")


class Call:
    """A request that has been checked, with what carries it out."""

    def __init__(self, command: str, options: Mapping[str, Any], **own: Any) -> None:
        """`options` are the shared keywords, and `own` the function's other arguments."""
        given = {**options}
        for name, value in own.items():
            if value is not None:
                given[name] = value
        lang = given.get("lang")
        self.watched = Watched(given.pop("progress", None), lang)
        board = given.pop("board", "grid")
        if not isinstance(board, str):
            given["graph"] = graph_value(board, given.get("graph_format"), lang)
            if isinstance(given["graph"], dict):
                given.pop("graph_format", None)
        elif board != "grid":
            # A kind that is given confirms a reading, and the default must not.
            given["board"] = board
        self.request = _core.Request(command, given, Converter(lang))
        folder = given.get("cache_dir") or os.environ.get("TILEHOP_CACHE")
        self.engine = _engine(given.get("threads"), given.get("memory"), folder or None)

    def run(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        """Calls a function of the library with the engine, the request, any watcher and `arguments`."""
        with self.watched as watcher:
            return work(self.engine, self.request, watcher, *arguments)

    def report(self, workers: object = None) -> Any:
        """The keys of the command's JSON."""
        with self.watched as watcher:
            return self.engine.answer(self.request, watcher, workers)


def new_engine(threads: int | None, memory: Memory, cache_dir: Path | None) -> _core.Engine:
    options = {"threads": threads, "memory": memory, "cache_dir": cache_dir}
    return _core.Engine(_core.Request("tables", options, Converter(None)))


# The same options give the same engine, whose tables stay loaded.
_engine = functools.lru_cache(maxsize=4)(new_engine)
if hasattr(os, "register_at_fork"):
    # A forked child has none of the threads that may have held an engine's locks.
    os.register_at_fork(after_in_child=_engine.cache_clear)
