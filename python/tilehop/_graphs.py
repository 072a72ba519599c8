"""Python's kinds of graph, as the nodes and edges that the library takes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ._values import INDEX_COLUMNS, frame_rows, is_frame
from ._words import refusal

# The columns of a DataFrame of edges, whatever their case. The first pair is that of NetworkX.
_END_COLUMNS = [("source", "target"), ("from", "to")]
_WEIGHT_COLUMNS = ("weight", "cost", "length", "distance")


class _Edge(NamedTuple):
    first: Any
    second: Any
    weight: Any = None


def graph_value(graph: Any, graph_format: object, lang: object) -> Any:
    """The value of the option `graph`."""
    if isinstance(graph, os.PathLike):
        return graph
    if hasattr(graph, "is_directed"):
        if graph.is_directed():
            raise _directed(lang)
        return _named(graph.nodes, (_Edge(*edge) for edge in graph.edges(data="weight")), lang)
    if is_frame(graph):
        return _of_frame(graph, graph_format, lang)
    if isinstance(graph, Mapping):
        if all(isinstance(others, Iterable) and not isinstance(others, str) for others in graph.values()):
            return _named(graph, _edges_to_neighbours(graph), lang)
    elif isinstance(graph, Iterable):
        lists = [list(row) if _is_list(row) else row for row in graph]
        if graph_format not in (None, "edges"):
            return lists
        # The library judges what is no plain pair.
        names = _names((end for row in lists if _is_list(row) for end in row[:2]), lang)
        return [[*(names[end] for end in row[:2]), *row[2:]] if _is_list(row) else row for row in lists]
    raise refusal(
        lang,
        "bad-option",
        "`board`: give a kind, a list of edges, a dict of neighbours, a NetworkX graph, a DataFrame, or the "
        "Path of a graph file",
        "`board`：请给出棋盘的种类、边的列表、邻居的字典、NetworkX 的图、DataFrame，或图文件的 Path",
    )


def _is_list(row: Any) -> bool:
    return isinstance(row, Iterable) and not isinstance(row, str)


def _names(nodes: Iterable[Any], lang: object) -> dict[Any, str]:
    names = {node: str(node) for node in nodes}
    if len(set(names.values())) < len(names):
        raise refusal(
            lang,
            "bad-graph",
            "`board`: two cells have the same name once they are written out, as 1 and '1' do",
            "`board`：有两个格子写成文本后名字相同，就像 1 和 '1'",
        )
    return names


def _named(nodes: Iterable[Any], edges: Iterable[_Edge], lang: object) -> dict[str, list[Any]]:
    """An edge is the names of its ends, and then any weight other than 1."""
    edges = list(edges)
    names = _names([*nodes, *(end for edge in edges for end in (edge.first, edge.second))], lang)
    lists = [
        [names[first], names[second], *([] if weight in (1, None) else [str(weight)])]
        for first, second, weight in edges
    ]
    return {"nodes": list(names.values()), "edges": lists}


def _edges_to_neighbours(graph: Mapping[Any, Any]) -> Iterator[_Edge]:
    """The neighbours of a cell may be the keys of their weights, or of their attributes."""
    for cell, others in graph.items():
        for other in others:
            link = others[other] if isinstance(others, Mapping) else None
            yield _Edge(cell, other, link.get("weight") if isinstance(link, Mapping) else link)


def _of_frame(frame: Any, graph_format: object, lang: object) -> Any:
    """A DataFrame is a matrix if its index names its columns, and otherwise has an edge in each row."""
    columns = list(frame.columns)
    rows = frame_rows(frame)
    if graph_format == "adjacency":
        return [[cell for cell in row if cell is not None] for row in rows]
    has_own_labels = len(columns) > 2 and list(getattr(frame, "index", ())) == columns
    if graph_format == "matrix" or (graph_format is None and has_own_labels):
        if rows != [list(column) for column in zip(*rows, strict=True)]:
            raise _directed(lang)
        cells = range(len(columns))
        edges = [_Edge(columns[a], columns[b], rows[a][b]) for a in cells for b in cells[:a] if rows[a][b]]
        return _named(columns, edges, lang)
    titles = [str(column).casefold() for column in columns]
    weight = next((at for at, title in enumerate(titles) if title in _WEIGHT_COLUMNS), None)
    first, second = _end_columns(columns, titles, weight, lang)
    edges = [_Edge(row[first], row[second], None if weight is None else row[weight]) for row in rows]
    nodes = [end for edge in edges for end in (edge.first, edge.second) if end is not None]
    return _named(nodes, (edge for edge in edges if None not in (edge.first, edge.second)), lang)


def _end_columns(columns: list[Any], titles: list[str], weight: int | None, lang: object) -> list[int]:
    for pair in _END_COLUMNS:
        if set(pair) <= set(titles):
            return [titles.index(title) for title in pair]
    others = [at for at, column in enumerate(columns) if at != weight and column not in INDEX_COLUMNS]
    if len(others) != 2:
        raise refusal(
            lang,
            "ambiguous",
            "`board`: name two columns of the DataFrame `source` and `target`, or keep only those two",
            "`board`：请把 DataFrame 中的两列命名为 `source` 和 `target`，或只留下这两列",
        )
    return others


def _directed(lang: object) -> Exception:
    return refusal(
        lang,
        "bad-graph",
        "`board`: this is a directed graph, but a token can always move back; make it undirected",
        "`board`：这是有向图，但棋子总是可以走回去；请改成无向图",
    )
