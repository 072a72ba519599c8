"""What the functions return. The attributes are the keys of the command's JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _core

if TYPE_CHECKING:
    from ._core import _Board, _Notes, _Positions, _Row
    from ._puzzles import Puzzles


@dataclass
class Result:
    """What is known about a puzzle. Only the status ``"optimal"`` says that a solution is the shortest."""

    #: ``"optimal"``, ``"unsolvable"``, or ``"bounded"`` if a limit stopped the work.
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

    def _repr_svg_(self) -> str:
        moves = None if self.moves is None else [(origin, target) for origin, target in self.moves]
        return _core.draw_solution(*self._question, moves, self.lower_bound)


def one_result(
    row: _Row,
    question: tuple[_Board, _Positions],
    notes: _Notes,
    name: str | None = None,
    solutions: str | None = None,
) -> Result:
    return Result(*row[:-1], question, name, solutions, notes, row[-1])


def results(rows: list[_Row], notes: list[_Notes], board: _Board, puzzles: Puzzles) -> list[Result]:
    """The results of a set of puzzles on one board."""
    return [
        one_result(row, (board, pair), puzzles.notes + own, name)
        for row, own, pair, name in zip(rows, notes, puzzles.pairs, puzzles.ids, strict=True)
    ]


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

    def _repr_svg_(self) -> str:
        return _core.draw_census(*self._question, self.counts, self.complete)
