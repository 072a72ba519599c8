"""The keywords that the functions share. docs/python.md explains them."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, TypeVar

from ._progress import Watcher


class Array(Protocol):
    """A NumPy array, or anything else that turns into nested lists."""

    def tolist(self) -> Any: ...


class Frame(Protocol):
    """A DataFrame."""

    @property
    def columns(self) -> Any: ...
    def to_numpy(self) -> Any: ...


class Graph(Protocol):
    """A NetworkX graph."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


Path: TypeAlias = str | os.PathLike[str]
Position: TypeAlias = str | Sequence[Any] | Array | Frame | Mapping[Any, Any]
Puzzle: TypeAlias = Position | Mapping[str, Any]
Board: TypeAlias = Path | Graph | Frame | Iterable[Sequence[Any]] | Mapping[Any, Iterable[Any]]
Memory: TypeAlias = int | str | None
Distance: TypeAlias = int | str | range | tuple[int, int] | None


class OnBoard(TypedDict, total=False):
    board: Board
    size: str | int | tuple[int, int] | None
    reach: int | None
    blank: Any
    graph_format: str | None
    unweighted: bool
    encoding: str | None
    map: Path | None
    lang: Literal["en", "zh"] | None


class Limited(OnBoard, total=False):
    time_limit: float | str | timedelta | None
    threads: int | None
    memory: Memory
    cache_dir: Path | None
    progress: Watcher


class WithMetric(Limited, total=False):
    metric: str


class WithCost(WithMetric, total=False):
    weights: str | Mapping[Any, int] | None


class Spelled(TypedDict, total=False):
    letters: str


class WithRuns(Spelled, total=False):
    runs: bool


class OnPuzzle(OnBoard, Spelled, total=False):
    scenario: Path | None
    agents: int | None
    after: Position | None


class ForSet(WithCost, WithRuns, total=False):
    method: str
    heuristic: str | None


class ForSolve(ForSet, OnPuzzle, total=False):
    pass


class ForCheck(WithCost, OnPuzzle, total=False):
    pass


class ForExplain(Limited, OnPuzzle, total=False):
    pass


class ForScramble(WithMetric, WithRuns, total=False):
    pass


# Any other keyword's default is `None`.
_DEFAULTS = {
    "board": "grid",
    "unweighted": False,
    "time_limit": 30,
    "metric": "single",
    "letters": "tile",
    "runs": False,
    "method": "auto",
}

_Function = TypeVar("_Function", bound=Callable[..., Any])


def takes(keywords: type, **defaults: object) -> Callable[[_Function], _Function]:
    """Spells out a function's `**options` in its signature, for `help` and for a notebook's completion."""

    def describe(function: _Function) -> _Function:
        signature = inspect.signature(function)
        own = [one for one in signature.parameters.values() if one.kind is not one.VAR_KEYWORD]
        shared = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=(_DEFAULTS | defaults).get(name))
            for name in keywords.__annotations__
        ]
        vars(function)["__signature__"] = signature.replace(parameters=own + shared)
        return function

    return describe
