"""What the first release, commit a26c8d8, offered. Programs that follow its docs rely on it."""

import argparse
import dataclasses
import inspect
import pkgutil
from pathlib import Path

import pytest
import tilehop
import tilehop.cluster

CLI_TESTS = Path(__file__).parents[2] / "crates/tilehop-cli/tests/cli"

BOARD = {"board": "grid", "size": None, "reach": None, "blank": None}
STORAGE = {"memory": None, "cache_dir": None}
LIMITS = {"time_limit": 30, "threads": None, **STORAGE}

# For each function: its positional parameters, and the defaults of its keyword-only parameters.
FUNCTIONS = {
    "tilehop.solve": (
        "start, goal=None",
        {**BOARD, **LIMITS, "count": False, "checkpoint": None, "method": "auto"},
    ),
    "tilehop.solve_many": ("puzzles, goal=None", {**BOARD, **LIMITS, "method": "auto"}),
    "tilehop.check": ("start, goal=None", {**BOARD, **LIMITS, "moves": None, "letters": "tile"}),
    "tilehop.scramble": ("goal=None", {**BOARD, **LIMITS, "count": 1, "seed": None, "distance": None}),
    "tilehop.census": (
        "goal=None",
        {**BOARD, **LIMITS, "time_limit": None, "max_depth": None, "method": "auto"},
    ),
    "tilehop.cluster.solve": (
        "client, start, goal=None",
        {**BOARD, **LIMITS, "time_limit": None, "checkpoint": None},
    ),
    "tilehop.cluster.solve_many": (
        "client, puzzles, goal=None",
        {**BOARD, **STORAGE, "time_limit": None, "checkpoint": None},
    ),
}

CLASSES = ["tilehop.Result", "tilehop.Check", "tilehop.Census"]


@pytest.mark.parametrize("name", [*FUNCTIONS, *CLASSES, "tilehop.__version__"])
def test_a_name_is_exported(name):
    module, _, attribute = name.rpartition(".")
    assert attribute in pkgutil.resolve_name(module).__all__
    assert pkgutil.resolve_name(name)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_signature_takes_every_released_call(name):
    positional, keywords = FUNCTIONS[name]
    positional = positional.split(", ")
    parameters = list(inspect.signature(pkgutil.resolve_name(name)).parameters.values())
    first, others = parameters[: len(positional)], parameters[len(positional) :]
    # A parameter that had no default may have gained one.
    written = [
        one.name if one.name in positional else str(one.replace(annotation=one.empty)) for one in first
    ]
    assert written == positional
    assert {one.kind for one in first} == {inspect.Parameter.POSITIONAL_OR_KEYWORD}
    assert {one.name: one.default for one in others if one.name in keywords} == keywords
    assert [one.name for one in others if one.default is one.empty] == []


def type_name(value):
    """The name of its type, with that of the first item if it is a list."""
    return f"[{type_name(value[0])}]" if isinstance(value, list) else type(value).__name__


@pytest.mark.parametrize(
    ("call", "name", "fields"),
    [
        (
            lambda: tilehop.solve("12.3", count=True),
            "Result",
            "status:str length:int lower_bound:int moves:[[int]] nodes:int seconds:float reason:NoneType "
            "id:NoneType solutions:str",
        ),
        (
            lambda: tilehop.solve_many([{"start": "213.", "id": 7}])[0],
            "Result",
            "length:NoneType lower_bound:NoneType moves:NoneType reason:str id:str solutions:NoneType",
        ),
        (lambda: tilehop.check("12.3"), "Check", "status:str reason:str length:NoneType"),
        (lambda: tilehop.check("12.3", moves="L"), "Check", "status:str reason:str length:int"),
        (
            lambda: tilehop.census(size="2x2"),
            "Census",
            "counts:[int] total:int complete:bool hardest:[str] reason:NoneType",
        ),
        (lambda: tilehop.census(size="3x3", method="bfs", memory="200K"), "Census", "reason:str"),
    ],
)
def test_the_fields_of_a_result_keep_their_types(call, name, fields):
    result, expected = call(), dict(field.split(":") for field in fields.split())
    assert isinstance(result, getattr(tilehop, name)) and dataclasses.is_dataclass(result)
    assert {field: type_name(getattr(result, field)) for field in expected} == expected


# The release has no exception classes of its own, so a later one must derive from the built-in one that it
# replaces. test_api.py covers ValueError, UserWarning and KeyboardInterrupt.
@pytest.mark.parametrize(
    ("call", "exception"),
    [
        (lambda: tilehop.scramble(size="4x4", distance=79, time_limit=0), TimeoutError),
        (lambda: tilehop.scramble(size="4x4", distance=79, time_limit=None, memory="100K"), MemoryError),
        (lambda: tilehop.solve("12.3", board=Path("no-such-graph.txt")), FileNotFoundError),
    ],
)
def test_a_failure_raises_the_released_exception(call, exception):
    with pytest.raises(exception):
        call()


def test_the_cache_variable_is_read_at_each_call(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEHOP_CACHE", str(tmp_path))
    tilehop.solve("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", "blank-first", threads=1, time_limit=None)
    assert any(tmp_path.iterdir())


def scramble_arguments(line):
    """The keyword arguments of `tilehop.scramble` that mean the same as a command line."""
    parser = argparse.ArgumentParser(argument_default=argparse.SUPPRESS)
    parser.add_argument("goal", nargs="?")
    parser.add_argument("--graph", dest="board", type=CLI_TESTS.joinpath)
    for flag, kind in {
        "--goal": str,
        "--board": str,
        "--size": str,
        "--reach": int,
        "--distance": int,
    }.items():
        parser.add_argument(flag, type=kind)
    return vars(parser.parse_args(line.split()))


@pytest.mark.filterwarnings("ignore:the distance is exact")
@pytest.mark.parametrize(
    "row", (CLI_TESTS / "scrambles.tsv").read_text().splitlines(), ids=lambda row: row.split("\t")[0]
)
def test_a_seed_gives_the_released_scrambles(row):
    line, *expected = row.split("\t")
    assert tilehop.scramble(seed=2026, count=2, time_limit=None, **scramble_arguments(line)) == expected
