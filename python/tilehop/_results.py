"""What the functions return. The attributes are the keys of the command's JSON."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._inputs import Path

if TYPE_CHECKING:
    from ._core import (
        _Board,
        _Ids,
        _Moves,
        _Notes,
        _Positions,
        _Question,
        _Row,
        _Shown,
        _Spelling,
    )

_USUAL_SPELLING = ("tile", False)


class _WithMoves:
    """What follows from the solution in `moves`."""

    moves: _Moves | None
    lower_bound: int | None
    _question: _Question
    _spelling: _Spelling

    @property
    def letters(self) -> str | None:
        """The moves as U, D, L and R, on a grid or torus and where those can mean no other moves."""
        return None if self.moves is None else _core.spell(self._question, self.moves, self._spelling)

    @property
    def positions(self) -> list[str] | None:
        """The start, and the position after each single step."""
        return None if self.moves is None else _core.positions(self._question, self.moves)

    def export(self, path: Path) -> None:
        """Saves a page that plays the moves (.html), a strip (.svg, .png) or an animation (.gif)."""
        _core.export_moves(self._shown(), os.fspath(path))

    def _shown(self) -> _Shown:
        return self._question, self.moves, self.lower_bound, None

    def _repr_svg_(self) -> str | None:
        return _core.draw_moves(self._shown())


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
    reason: str | None
    _question: tuple[_Board, _Positions] = field(repr=False)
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
    _spelling: _Spelling = field(default=_USUAL_SPELLING, repr=False, compare=False)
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


_Kind = TypeVar("_Kind", bound=Result)


def one_result(
    kind: type[_Kind],
    row: _Row,
    question: _Question,
    notes: _Notes,
    spelling: _Spelling = _USUAL_SPELLING,
    **others: Any,
) -> _Kind:
    others["proof_seconds"], others["expanded"], others["stored"], others["cost"] = row[-1]
    return kind(*row[:-1], question, notes=notes, _spelling=spelling, **others)


def results(
    rows: list[_Row],
    notes: list[_Notes],
    ids: _Ids,
    board: _Board,
    pairs: list[_Positions],
    spelling: _Spelling = _USUAL_SPELLING,
) -> list[Result]:
    """The results of a set of puzzles on one board."""
    return [
        one_result(Result, row, (board, pair), own, spelling, id=name)
        for row, own, pair, name in zip(rows, notes, pairs, ids, strict=True)
    ]


@dataclass
class Review(_WithMoves):
    """Where some moves were wasted. It is true if they reach the goal, and its pictures are of them."""

    #: ``"reached"``, ``"not-reached"`` or ``"illegal"``.
    status: str
    reason: str
    #: How many of the moves were legal, and where those end.
    length: int | None
    position: str | None = field(repr=False)
    #: For the start and after each move, where that is proven.
    distances: list[int | None] = field(repr=False)
    #: The numbers, from 1, of the moves that are proven to bring the goal no nearer.
    wasted: list[int]
    lower_bound: int | None = field(repr=False)
    #: The shortest solution found from the start.
    moves: list[list[int]] | None = field(repr=False)
    _played: _Moves = field(repr=False)
    _question: _Question = field(repr=False)
    #: How the puzzle was read, where anything was left out or guessed. Each was a warning too.
    notes: list[str] = field(repr=False, compare=False)
    _spelling: _Spelling = field(repr=False, compare=False)
    #: What the legal moves cost.
    cost: int | None = field(repr=False)

    @property
    def shortest(self) -> int | None:
        """The least cost from the start, if that is proven."""
        return self.distances[0]

    def __bool__(self) -> bool:
        return self.status == "reached"

    def _shown(self) -> _Shown:
        return self._question, self._played, self.lower_bound, (self.distances, self.wasted)


@dataclass
class Check:
    """Whether a puzzle is solvable, or whether some moves solve it. It is true if so."""

    #: ``"solvable"``, ``"unsolvable"`` or ``"unknown"``; with moves, ``"reached"``, ``"not-reached"`` or
    #: ``"illegal"``.
    status: str
    reason: str
    #: How many of the moves were legal.
    length: int | None
    _question: tuple[_Board, _Positions] = field(repr=False)
    #: How the puzzle was read, where anything was left out or guessed. Each was a warning too.
    notes: list[str] = field(default_factory=list, repr=False, compare=False)
    #: Where the legal moves end.
    position: str | None = field(default=None, repr=False, compare=False)
    #: What they cost.
    cost: int | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.status in ("solvable", "reached")

    def _repr_svg_(self) -> str:
        return _core.draw_ends(*self._question, self.status)


@dataclass
class Census:
    """How many positions lie at each distance from a goal."""

    counts: list[int]
    total: int
    #: Whether that is every position that can reach the goal.
    complete: bool
    #: Up to 100 positions at the last distance.
    hardest: list[str] = field(repr=False)
    #: What stopped it early, if anything.
    reason: str | None
    _question: tuple[_Board, str | None] = field(repr=False)
    #: How the puzzle was read, where anything was left out or guessed. Each was a warning too.
    notes: list[str] = field(default_factory=list, repr=False, compare=False)

    def export(self, path: Path) -> None:
        """Saves a chart of the counts (.svg, .png)."""
        _core.export_drawing(self._repr_svg_(), os.fspath(path))

    def _repr_svg_(self) -> str:
        return _core.draw_census(*self._question, self.counts, self.complete)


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


@dataclass
class Explanation:
    """How BFS solves a puzzle, and every textbook method side by side. Its picture is the search tree."""

    status: str
    length: int | None
    lower_bound: int | None
    #: The positions at each depth from the start, and whether they go as far as the goal's.
    layers: list[int]
    complete: bool
    estimates: dict[str, int]
    methods: list[Trial]
    _question: _Question = field(repr=False)
    #: How the puzzle was read, where anything was left out or guessed. Each was a warning too.
    notes: list[str] = field(repr=False, compare=False)
    reason: str | None = None
    #: The first steps of the queue, as in the command's JSON.
    trace: list[dict[str, Any]] = field(default_factory=list, repr=False)

    def export(self, path: Path) -> None:
        """Saves the first levels of the search tree (.svg, .png)."""
        _core.export_drawing(_core.draw_tree(*self._question), os.fspath(path))

    def _repr_svg_(self) -> str | None:
        with contextlib.suppress(ValueError):
            return _core.draw_tree(*self._question)
        return None
