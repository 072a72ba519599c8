"""Python's values as the text that the command would read, so that one reader serves both."""

from __future__ import annotations

import functools
import json
import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from . import _core

if TYPE_CHECKING:
    from ._core import _Board, _Positions, _Question, _Spelling, _Time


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


class BoardOptions(NamedTuple):
    """The command's options of the board, the cost and the default goal."""

    kind: str | None = None
    #: The text of a graph file, or if the format is ``"map"``, of a map.
    graph: str | None = None
    graph_format: str | None = None
    #: The note on the encoding of that file.
    graph_note: str | None = None
    unweighted: bool = False
    size: str | None = None
    reach: int | None = None
    blank: str | None = None
    metric: str = "single"
    weights: str | None = None
    #: The goal of the puzzles in a list that have none.
    goal: str | None = None


Path: TypeAlias = str | os.PathLike[str]
Position: TypeAlias = str | Sequence[Any] | Array | Frame | Mapping[Any, Any]
Puzzle: TypeAlias = Position | Mapping[str, Any]
Board: TypeAlias = Path | Graph | Frame | Iterable[Sequence[Any]] | Mapping[Any, Iterable[Any]]
Size: TypeAlias = str | int | tuple[int, int] | None
Time: TypeAlias = float | str | timedelta | None
Memory: TypeAlias = int | str | None
Weights: TypeAlias = str | Mapping[Any, int] | None
Distance: TypeAlias = int | str | range | tuple[int, int] | None

# The limit on a graph file, and a byte more for the reader to refuse.
_MAX_GRAPH_READ_BYTES = (64 << 20) + 1


def is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def frame_rows(frame: Any) -> list[list[Any]]:
    """The rows of a DataFrame, with `None` for a missing value and integers for whole floats."""

    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return None if value != value else int(value) if value.is_integer() else value
        return None if type(value).__name__ == "NAType" else value

    return [[cell(value) for value in row] for row in frame.to_numpy().tolist()]


def _board_rows(frame: Any) -> list[list[Any]]:
    """The rows of a DataFrame that is a position, unless `read_csv` has left a row out or an index in."""
    rows, names = frame_rows(frame), list(frame.columns)
    if names and names[0] in ("Unnamed: 0", "index"):
        raise ValueError(
            f"the DataFrame's column `{names[0]}` looks like an index; drop it, or give index_col=0"
        )
    tokens = {str(cell) for row in rows for cell in row}
    numbers = [name for name in names if isinstance(name, str) and name.isdigit()]
    if 2 * len(numbers) > len(names) and tokens.isdisjoint(numbers):
        raise ValueError("the DataFrame's column names look like its first row; read it with header=None")
    return rows


def listed(value: Any) -> Any:
    if is_frame(value):
        return _board_rows(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise ValueError(f"a position is a string, nested lists or an array, and holds no {type(value).__name__}")


_as_json = json.JSONEncoder(ensure_ascii=False, default=listed).encode


def text(position: Position) -> str:
    if isinstance(position, str):
        return position
    if isinstance(position, Mapping):
        return _as_json({str(cell): token for cell, token in position.items()})
    written = _as_json(position)
    if not written.startswith("["):
        raise ValueError(f"a position is a string, nested lists or an array, not {type(position).__name__}")
    return written


def optional_text(position: Position | None) -> str | None:
    return None if position is None else text(position)


def positions(start: Position, goal: Position | None) -> _Positions:
    return text(start), optional_text(goal)


def _nodes_and_edges(nodes: Iterable[Any], edges: Iterable[tuple[Any, Any, Any]], is_directed: bool) -> str:
    """A graph as JSON, in which every name stays as it is. An edge is its two ends and its weight."""
    names = {node: str(node) for node in nodes}
    pairs: list[list[Any]] = []
    for first, second, weight in edges:
        pairs.append([names.setdefault(first, str(first)), names.setdefault(second, str(second))])
        if weight not in (1, None):
            pairs[-1].append({"weight": str(weight)})
    if len(set(names.values())) < len(names):
        raise ValueError("board: two cells have the same name once they are written out, as 1 and '1' do")
    return _as_json({"directed": is_directed, "nodes": list(names.values()), "edges": pairs})


def _listed_edges(edges: Iterable[Any], unweighted: bool) -> Iterator[tuple[Any, Any, None]]:
    for index, edge in enumerate(edges):
        if isinstance(edge, str) or not hasattr(edge, "__len__") or len(edge) not in (2, 2 + unweighted):
            raise ValueError(
                f"board[{index}]: an edge is a pair of cells; to leave out a weight give unweighted=True, "
                "and for a matrix or lists of neighbours give graph_format"
            )
        first, second, *_ = edge
        yield first, second, None


def _edges_to_neighbours(graph: Mapping[Any, Any]) -> Iterator[tuple[Any, Any, Any]]:
    """The neighbours of a cell may be the keys of their weights, or of their attributes."""
    for cell, others in graph.items():
        for other in others:
            link = others[other] if isinstance(others, Mapping) else None
            yield cell, other, link.get("weight") if isinstance(link, Mapping) else link


def _csv(frame: Any) -> str:
    """A DataFrame as a table with a header. Its index is kept only where it names the rows of a matrix."""
    rows, names = [list(frame.columns), *frame_rows(frame)], list(frame.columns)
    if len(names) > 2 and list(getattr(frame, "index", ())) == names:
        rows = [[name, *row] for name, row in zip([None, *names], rows, strict=True)]
    elif len(names) == 2:
        rows[0] = ["source", "target"]
    quoted = [
        ['"' + ("" if cell is None else str(cell)).replace('"', '""') + '"' for cell in row] for row in rows
    ]
    return "\n".join(",".join(row) for row in quoted)


def _file(name: Path, encoding: str | None) -> tuple[str, str | None]:
    """The text of a file, and any note on its encoding."""
    with open(os.fspath(name), "rb") as file:
        return _core.decode(file.read(_MAX_GRAPH_READ_BYTES), encoding)


def _graph(graph: Any, graph_format: str | None, unweighted: bool) -> str:
    """The text of a graph."""
    if hasattr(graph, "is_directed"):
        return _nodes_and_edges(graph.nodes, graph.edges(data="weight"), graph.is_directed())
    if is_frame(graph):
        return _csv(graph)
    if isinstance(graph, Mapping):
        if all(isinstance(others, Iterable) and not isinstance(others, str) for others in graph.values()):
            return _nodes_and_edges(graph, _edges_to_neighbours(graph), False)
    elif isinstance(graph, Iterable):
        if graph_format in (None, "edges"):
            return _nodes_and_edges([], _listed_edges(graph, unweighted), False)
        return _as_json([list(row) for row in graph])
    raise ValueError(
        "board: give a kind, a list of edges, a dict of neighbours, a NetworkX graph, a DataFrame, or the "
        "Path of a graph file"
    )


def natural(name: str, number: Any) -> int:
    if not hasattr(number, "__index__") or not 0 <= operator.index(number) < 1 << 64:
        raise ValueError(f"{name}: {number!r} is not a whole number from 0 to 2**64 - 1")
    return operator.index(number)


def board(
    given: Board,
    size: Size,
    reach: int | None,
    blank: Any,
    graph_format: str | None,
    unweighted: bool,
    encoding: str | None,
    map_file: Path | None,
    metric: str = "single",
    weights: Weights = None,
) -> _Board:
    if isinstance(weights, Mapping):
        weights = ",".join(f"{token}={weight}" for token, weight in weights.items())
    elif not isinstance(weights, str | None):
        raise ValueError('weights: give "heavy", a list such as "a=3,b=5", or a dict from tokens to weights')
    kind = graph = note = None
    if map_file is not None:
        if not isinstance(given, str) or (given, size, reach, graph_format) != ("grid", None, None, None):
            raise ValueError("a map is the whole board; give no board, size, reach or graph_format with it")
        graph, note = _file(map_file, encoding)
        graph_format = "map"
    elif graph_format == "map":
        raise ValueError("graph_format: give a MovingAI map as `map`")
    elif isinstance(given, str):
        if graph_format is not None:
            raise ValueError("graph_format: `board` is no graph; give a graph file as a pathlib.Path")
        # A kind that is given confirms a reading, and the default must not.
        kind = None if given == "grid" else given
    elif size is not None or reach is not None:
        raise ValueError("a graph has no size or reach; its edges say it all")
    elif isinstance(given, os.PathLike):
        graph, note = _file(given, encoding)
    else:
        graph = _graph(given, graph_format, bool(unweighted))
    return BoardOptions(
        kind,
        graph,
        graph_format,
        note,
        bool(unweighted),
        _size(size),
        None if reach is None else natural("reach", reach),
        None if blank is None else str(blank),
        str(metric),
        weights,
    )


def _size(size: Size) -> str | None:
    if isinstance(size, tuple | list):
        return "x".join(map(str, size))
    return None if size is None else str(size)


def question(
    where: _Board,
    start: Position | None,
    goal: Position | None,
    scenario: Path | None,
    agents: int | None,
    encoding: str | None,
    after: Position | None = None,
    letters: str = "tile",
) -> _Question:
    """The board with the positions that are given, or those of a scenario, and any moves to make first."""
    first, last = optional_text(start), optional_text(goal)
    if scenario is not None:
        if start is not None or goal is not None or where.blank is not None:
            raise ValueError("a scenario gives the start and the goal; give no start, goal or blank with it")
        count = None if agents is None else natural("agents", agents)
        first, last = _core.scenario(where, _file(scenario, encoding)[0], count)
    elif agents is not None:
        raise ValueError("agents: there is no scenario to take them from")
    if after is not None:
        return where, (first, last, text(after), letters)
    if first is None:
        raise TypeError("give a start, or a map and a scenario")
    return where, (first, last)


def spelling(letters: str, runs: bool) -> _Spelling:
    if letters not in ("tile", "blank"):
        raise ValueError(f"letters: `{letters}` is neither tile nor blank")
    return letters, bool(runs)


def distances(given: Distance) -> str | None:
    """What `--distance` takes."""
    if given is None or isinstance(given, str):
        return given
    if isinstance(given, range):
        if given.step != 1 or not given:
            raise ValueError(f"distance: {given!r} is empty, or has a step")
        given = (given[0], given[-1])
    ends = given if isinstance(given, tuple | list) and len(given) == 2 else (given,)
    return "..".join(str(natural("distance", end)) for end in ends)


def time(limit: Time) -> _Time:
    return limit.total_seconds() if isinstance(limit, timedelta) else limit


def path(given: Path | None) -> str | None:
    return None if given is None else os.fspath(given)


_engine = functools.lru_cache(maxsize=4)(_core.Engine)
if hasattr(os, "register_at_fork"):
    # A forked child has none of the threads that may have held an engine's locks.
    os.register_at_fork(after_in_child=_engine.cache_clear)


def engine(threads: int | None, memory: Memory, cache_dir: Path | None) -> _core.Engine:
    """The same options give the same engine, whose tables stay loaded."""
    return _engine(*_engine_options(threads, memory, cache_dir))


def new_engine(threads: int | None, memory: Memory, cache_dir: Path | None) -> _core.Engine:
    return _core.Engine(*_engine_options(threads, memory, cache_dir))


def _engine_options(
    threads: int | None, memory: Memory, cache_dir: Path | None
) -> tuple[int | None, str | None, str | None]:
    folder = os.environ.get("TILEHOP_CACHE") if cache_dir is None else os.fspath(cache_dir)
    return threads, None if memory is None else str(memory), folder or None
