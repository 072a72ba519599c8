"""Proven shortest solutions to sliding-token puzzles on any board.

>>> import tilehop
>>> tilehop.solve("12345678.", "123.46758").length
3
>>> tilehop.solve("012345678", "087654321", board="ring", reach=2).length
20
"""

from ._api import check, estimate, explain, hint, review, solve, solve_all
from ._core import __version__
from ._progress import Progress
from ._results import Census, Check, Explanation, Hint, NextMove, Result, Review, Trial
from ._sets import build_tables, census, distances, scramble, solve_many

__all__ = [
    "Census",
    "Check",
    "Explanation",
    "Hint",
    "NextMove",
    "Progress",
    "Result",
    "Review",
    "Trial",
    "__version__",
    "build_tables",
    "census",
    "check",
    "distances",
    "estimate",
    "explain",
    "hint",
    "review",
    "scramble",
    "solve",
    "solve_all",
    "solve_many",
]
