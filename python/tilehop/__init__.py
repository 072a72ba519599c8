"""Proven shortest solutions to sliding-token puzzles on any board.

>>> import tilehop
>>> tilehop.solve("12345678.", "123.46758").length
3
>>> tilehop.solve("012345678", "087654321", board="ring", reach=2).length
20
"""

from ._api import check, hint, review, solve, solve_all
from ._core import __version__
from ._progress import Progress
from ._results import Census, Check, Hint, NextMove, Result, Review
from ._sets import build_tables, census, distances, scramble, solve_many

__all__ = [
    "Census",
    "Check",
    "Hint",
    "NextMove",
    "Progress",
    "Result",
    "Review",
    "__version__",
    "build_tables",
    "census",
    "check",
    "distances",
    "hint",
    "review",
    "scramble",
    "solve",
    "solve_all",
    "solve_many",
]
