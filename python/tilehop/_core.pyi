from typing import Protocol, TypeAlias, final

__version__: str

_Notes: TypeAlias = list[str]
# The kind or the graph's format, the text of a graph and any notes on it, the size, the reach and the blank.
_Board: TypeAlias = tuple[str, str | tuple[str, _Notes] | None, str | None, int | None, str | None]
_Positions: TypeAlias = tuple[str, str | None]
_Time: TypeAlias = float | str | None
_Row: TypeAlias = tuple[
    str, int | None, int | None, list[list[int]] | None, int, float, str | None, float | None
]

class _Workers(Protocol):
    def threads(self) -> int: ...
    def submit(self, parcels: list[bytes]) -> None: ...
    def reports(self) -> list[bytes]: ...
    def withdraw(self) -> None: ...

@final
class Flag:
    def set(self) -> None: ...

@final
class Engine:
    def __new__(cls, threads: int | None, memory: str | None, cache_dir: str | None) -> Engine: ...
    def solve(
        self, board: _Board, positions: _Positions, time: _Time, method: str
    ) -> tuple[_Row, _Notes]: ...
    def count(
        self, board: _Board, positions: _Positions, time: _Time, method: str
    ) -> tuple[_Row, _Notes, str | None]: ...
    def prove(
        self,
        question: tuple[_Board, _Positions],
        time: _Time,
        method: str,
        checkpoint: str | None,
        workers: _Workers | None,
    ) -> tuple[_Row, _Notes]: ...
    def search(self, parcel: bytes, flag: Flag) -> bytes: ...
    def solve_many(
        self, board: _Board, puzzles: list[_Positions], time: _Time, method: str
    ) -> tuple[list[_Row], list[_Notes]]: ...
    def solve_piece(
        self,
        board: _Board,
        puzzles: list[_Positions],
        checkpoints: list[str] | None,
        options: tuple[_Time, str],
        flag: Flag,
    ) -> list[_Row]: ...
    def check(
        self, board: _Board, positions: _Positions, moves: str | None, letters: str, time: _Time
    ) -> tuple[tuple[str, str, int | None], _Notes]: ...
    def scramble(
        self, board: _Board, goal: str | None, draws: tuple[int, int], distance: int | None, time: _Time
    ) -> list[str]: ...
    def census(
        self, board: _Board, goal: str | None, max_depth: int | None, time: _Time, method: str
    ) -> tuple[tuple[list[int], int, bool, list[str], str | None], _Notes]: ...

def decode(bytes: bytes, name: str | None) -> tuple[str, _Notes]: ...
def role(name: str) -> str | None: ...
def validate(board: _Board, puzzles: list[_Positions]) -> list[_Notes]: ...
def draw_solution(
    board: _Board, positions: _Positions, moves: list[tuple[int, int]] | None, lower_bound: int | None
) -> str: ...
def draw_census(board: _Board, goal: str | None, counts: list[int], complete: bool) -> str: ...
def draw_ends(board: _Board, positions: _Positions, title: str) -> str: ...
