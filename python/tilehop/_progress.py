"""News of a long call: for the caller's function, or as a bar on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._words import pick, refusal

# A call that ends sooner than this shows no bar, and a bar is redrawn no faster than a person can read it.
_BAR_DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24
_STAGES_IN_CHINESE = {
    "searching": "正在搜索",
    "solving": "正在求解",
    "building": "正在建表",
    "counting": "正在计数",
    "scrambling": "正在生成",
}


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
        return _line(self, "en")


def _line(progress: Progress, lang: object) -> str:
    stage = pick(lang, progress.stage, _STAGES_IN_CHINESE[progress.stage])
    lower, upper = progress.lower_bound, progress.upper_bound
    if progress.done is None and upper is None:
        amount = pick(lang, f"at least {lower} moves", f"至少 {lower} 步")
    elif progress.done is None:
        amount = pick(lang, f"{lower} to {upper} moves", f"{lower} 到 {upper} 步")
    elif not progress.total:
        amount = pick(lang, f"{progress.done:,.0f} done", f"已完成 {progress.done:,.0f} 个")
    else:
        share = min(progress.done / progress.total, 1.0)
        amount = f"[{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {int(100 * share)}%"
    return f"{stage}: {amount}"


Watcher: TypeAlias = Callable[[Progress], object] | bool | None


class Watched:
    """A context that gives what passes progress on to `watcher`, and clears any bar at its end."""

    def __init__(self, watcher: Watcher, lang: object) -> None:
        if not (watcher is None or isinstance(watcher, bool) or callable(watcher)):
            english, chinese = "give a function, True, False or None", "请给出函数、True、False 或 None"
            raise refusal(lang, "bad-option", f"`progress`: {english}", f"`progress`：{chinese}", TypeError)
        self._watcher = watcher
        self._lang = lang
        self._next_draw = time.monotonic() + _BAR_DELAY_SECONDS
        self._width = 0
        #: In a stream of puzzles, whose total is not known: how many came before the present call.
        self.earlier: int | None = None

    def __enter__(self) -> Callable[[dict[str, Any]], None] | None:
        return None if self._watcher is False else self.tell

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
            self._draw(_line(Progress(**fields), self._lang))

    def _draw(self, line: str) -> None:
        # A Chinese character takes two columns.
        width = sum(1 if character.isascii() else 2 for character in line)
        padding = " " * (self._width - width)
        print(f"\r{line}{padding}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = width


def _is_seen() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
