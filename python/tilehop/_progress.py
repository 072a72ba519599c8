"""News of a long call: for the caller's function, or as a bar on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _core

# A call that ends sooner than this shows no bar, and a bar is redrawn no faster than a person can read it.
_BAR_DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


@dataclass(frozen=True)
class Progress:
    """How far a call has got. What its stage does not have is `None`."""

    #: ``"searching"`` one puzzle, ``"solving"`` many, ``"building"`` tables, ``"counting"`` or
    #: ``"scrambling"``.
    stage: str
    #: So much of the total is done: positions, or a share of 1.
    done: float | None = None
    total: float | None = None
    #: No solution is shorter, and the best one so far is so long.
    lower_bound: int | None = None
    upper_bound: int | None = None
    #: An estimate for the tables or the proof.
    seconds_left: float | None = None

    def __str__(self) -> str:
        if self.done is None:
            lower, upper = self.lower_bound, self.upper_bound
            return f"searching: {f'at least {lower}' if upper is None else f'{lower} to {upper}'} moves"
        if not self.total:
            return f"{self.stage}: {self.done:,.0f} done"
        share = min(self.done / self.total, 1.0)
        return f"{self.stage}: [{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {int(100 * share)}%"


Watcher: TypeAlias = Callable[[Progress], object] | bool | None


class Watched:
    """A context that gives an engine whose progress goes to `watcher`, and clears any bar at its end."""

    def __init__(self, engine: _core.Engine, watcher: Watcher) -> None:
        if not (watcher is None or isinstance(watcher, bool) or callable(watcher)):
            raise TypeError("progress: give a function, True, False or None")
        self._engine, self._watcher = engine, watcher
        self._next_draw, self._width = time.monotonic() + _BAR_DELAY_SECONDS, 0
        #: In a stream of puzzles, whose total is not known: how many came before the present call.
        self.earlier: int | None = None

    def __enter__(self) -> _core.Engine:
        return self._engine if self._watcher is False else self._engine.watched(self.tell)

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._draw("")

    def tell(self, fields: dict[str, Any]) -> None:
        """Takes the fields of a `Progress`."""
        if self.earlier is not None and fields["stage"] == "solving":
            fields.update(done=self.earlier + fields["done"], total=None)
        if callable(self._watcher):
            self._watcher(Progress(**fields))
        elif time.monotonic() >= self._next_draw and (_is_seen() if self._watcher is None else self._watcher):
            self._next_draw = time.monotonic() + _REDRAW_SECONDS
            self._draw(str(Progress(**fields)))

    def _draw(self, line: str) -> None:
        print(f"\r{line:<{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)


def _is_seen() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
