"""What the functions return. The fields are the keys of the command's JSON."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field
from typing import Any, TypeVar

from . import _core
from ._options import Path


class _Reported:
    """It keeps its question beside its fields, so that a table of results has only those."""

    _request: _core.Request
    #: Which puzzle of a set it is about.
    _entry: _core.Entry | None

    def _subject(self) -> _core.Subject:
        return _core.Subject(self._request, self._entry)


_Kind = TypeVar("_Kind", bound=_Reported)


def filled(
    kind: type[_Kind], report: dict[str, Any], request: _core.Request, entry: _core.Entry | None = None
) -> _Kind:
    """The result that has the keys of `report`. A move costs 1 unless that says otherwise."""
    if "length" in report and kind is not Explanation:
        report.setdefault("cost", report["length"])
    result = kind(**report)
    result._request = request
    result._entry = entry
    return result


class _WithMoves(_Reported):
    """What follows from the solution in `moves`."""

    moves: list[list[int]] | None

    @property
    def letters(self) -> str | None:
        """The moves as U, D, L and R, on a grid or torus and where those can mean no other moves."""
        return None if self.moves is None else self._subject().letters(self.moves)

    @property
    def positions(self) -> list[str] | None:
        """The start, and the position after each single step."""
        return None if self.moves is None else self._subject().positions(self.moves)

    def export(self, path: Path) -> None:
        """Saves a page that plays the moves (.html), a strip (.svg, .png) or an animation (.gif)."""
        self._subject().export_moves(self, path)

    def _repr_svg_(self) -> str | None:
        return self._subject().draw_moves(self)


@dataclass
class Result(_WithMoves):
    """What is known about a puzzle. Only the status ``"optimal"`` says that a solution is the shortest."""

    #: ``"optimal"``, ``"unsolvable"``, or ``"bounded"`` if a limit stopped the work. A stream also has
    #: ``"invalid"``.
    status: str
    length: int | None
    #: No solution is shorter.
    lower_bound: int | None
    #: Each is ``[from, to]`` of the token. Cells count from 0.
    moves: list[list[int]] | None = field(repr=False)
    nodes: int = field(compare=False)
    seconds: float = field(compare=False)
    reason: str | None = None
    #: The kind of `reason`, as a stable word such as ``"parity"`` or ``"time-limit"``.
    code: str | None = field(default=None, repr=False)
    id: str | None = None
    #: With ``count=True``: how many shortest solutions there are, in decimal, if the count finished.
    solutions: str | None = None
    #: How the puzzle was read, where anything was left out or guessed. Each was a warning too.
    notes: list[str] = field(default_factory=list, repr=False, compare=False)
    #: With ``"bounded"``: about how much longer the proof would take, if that could be estimated.
    proof_seconds: float | None = field(default=None, repr=False, compare=False)
    #: With a textbook `method`: the positions that it expanded, and the most that it held at once.
    expanded: int | None = field(default=None, repr=False, compare=False)
    stored: int | None = field(default=None, repr=False, compare=False)
    #: What `moves` cost: their number, unless there is a `metric` or `weights`. `lower_bound` is a cost too.
    cost: int | None = field(default=None, repr=False, compare=False)

    def _repr_svg_(self) -> str | None:
        return None if self.status == "invalid" else super()._repr_svg_()


class _Keyed:
    """It can be indexed as the command's JSON is."""

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]


@dataclass(frozen=True)
class NextMove(_Keyed):
    """A legal move, and what is known of the distance after it."""

    move: list[int]
    #: Whether a shortest solution begins with it, if that is proven either way.
    best: bool | None
    length: int | None
    lower_bound: int
    cost: int | None
    #: Its single steps, of which only a slide has several. `move` goes from the last token to the blank.
    moves: list[list[int]]


@dataclass
class Hint(Result):
    """A result, with every legal move from the start."""

    #: The best comes first.
    next: list[NextMove] = field(default_factory=list)


@dataclass
class Review(_WithMoves):
    """Where some moves were wasted. It is true if they reach the goal, and its pictures are of them."""

    #: ``"reached"``, ``"not-reached"`` or ``"illegal"``; ``"unknown"`` if a limit came before they were read.
    status: str
    reason: str
    code: str = field(repr=False)
    #: How many of the moves were legal, and where those end.
    length: int | None
    position: str | None = field(repr=False)
    #: For the start and after each move, where that is proven.
    distances: list[int | None] = field(repr=False)
    #: The numbers, from 1, of the moves that are proven to bring the goal no nearer.
    wasted: list[int]
    #: The least cost from the start, if that is proven.
    shortest: int | None = field(repr=False)
    lower_bound: int | None = field(repr=False)
    #: The shortest solution found from the start.
    moves: list[list[int]] | None = field(repr=False)
    #: What the legal moves cost.
    cost: int | None = field(repr=False)
    notes: list[str] = field(default_factory=list, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.status == "reached"


@dataclass
class Check(_Reported):
    """Whether a puzzle is solvable, or whether some moves solve it. It is true if so."""

    #: ``"solvable"``, ``"unsolvable"`` or ``"unknown"``; with moves, ``"reached"``, ``"not-reached"`` or
    #: ``"illegal"``.
    status: str
    reason: str
    code: str = field(repr=False)
    #: How many of the moves were legal.
    length: int | None = None
    notes: list[str] = field(default_factory=list, repr=False, compare=False)
    #: Where the legal moves end.
    position: str | None = field(default=None, repr=False, compare=False)
    #: What they cost.
    cost: int | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.status in ("solvable", "reached")

    def _repr_svg_(self) -> str:
        return self._subject().draw_ends(self.status)


@dataclass
class Census(_Reported):
    """How many positions lie at each distance from a goal."""

    counts: list[int]
    total: int
    #: Whether that is every position that can reach the goal.
    complete: bool
    #: Up to 100 positions at the last distance.
    hardest: list[str] = field(repr=False)
    #: What stopped it early, if anything.
    reason: str | None = None
    code: str | None = field(default=None, repr=False)
    notes: list[str] = field(default_factory=list, repr=False, compare=False)

    def export(self, path: Path) -> None:
        """Saves a chart of the counts (.svg, .png)."""
        self._subject().export_drawing(self._repr_svg_(), path)

    def _repr_svg_(self) -> str:
        return self._subject().draw_census(self.counts, self.complete)


@dataclass(frozen=True)
class Trial(_Keyed):
    """One textbook method's run, within its share of the time."""

    method: str
    heuristic: str | None
    status: str
    length: int | None
    lower_bound: int | None
    nodes: int
    expanded: int
    stored: int
    seconds: float = field(compare=False)
    reason: str | None = None
    code: str | None = field(default=None, repr=False)


@dataclass
class Explanation(_Reported):
    """How BFS solves a puzzle, and every textbook method side by side. Its picture is the search tree."""

    status: str
    length: int | None
    lower_bound: int | None
    #: The positions at each depth from the start, and whether they go as far as the goal's.
    layers: list[int]
    complete: bool
    estimates: dict[str, int]
    methods: list[Trial]
    notes: list[str] = field(default_factory=list, repr=False, compare=False)
    reason: str | None = None
    code: str | None = field(default=None, repr=False)
    #: The first steps of the queue, as in the command's JSON.
    trace: list[dict[str, Any]] = field(default_factory=list, repr=False)

    def export(self, path: Path) -> None:
        """Saves the first levels of the search tree (.svg, .png)."""
        subject = self._subject()
        subject.export_drawing(subject.draw_tree(), path)

    def _repr_svg_(self) -> str | None:
        with contextlib.suppress(ValueError):
            return self._subject().draw_tree()
        return None
