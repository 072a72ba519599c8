"""How long the other questions take beside `solve`, on many kinds of puzzle, through each interface.

Usage: kinds.py COMMAND KINDS_TSV. The npm package must be built. Each call has a process of its own,
and an empty cache.
"""

import csv
import json
import multiprocessing
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tilehop

# A start is moved along its solution, this share at a time, until it is proven within this time.
SHORTENING = 0.08
EASY_TIME = "200ms"
TIME_LIMIT = "10s"
# `explain` runs methods that cannot finish such puzzles, so it takes whatever it is given.
EXPLAIN_TIME_LIMIT = "500ms"
# A scramble is at this share of the start's distance, which a random position usually has.
SCRAMBLE_SHARE = 0.8
NPM_CALLER = Path(__file__).parents[2] / "web/benches/call.js"
# The first that a kind's name matches.
FAMILIES = {
    "Slides": "multi",
    "Weights": "heavy",
    "Wildcards": "first row",
    "Colours": "colours",
    "Several blanks": "blanks",
    "Walls": "wall",
    "Other graphs": "torus|knight|ring",
    "Rectangles": "",
}

Options = dict[str, Any]


@dataclass
class Question:
    function: str
    positions: list[str]
    options: Options


def through_command(question: Question, cache: str) -> float:
    options = {**question.options, "cache_dir": cache}
    positions = question.positions
    if question.function == "scramble":
        options["goal"] = positions[0]
        positions = []
    flags = [
        "--" + name.replace("_", "-") + ("" if value is True else f"={value}")
        for name, value in options.items()
    ]
    began = time.perf_counter()
    run = subprocess.run([sys.argv[1], question.function, *positions, *flags], capture_output=True)
    assert run.returncode in (0, 3), run.stderr
    return time.perf_counter() - began


def call(question: Question, cache: str) -> float:
    warnings.filterwarnings("ignore", "the distance is exact")
    began = time.perf_counter()
    try:
        getattr(tilehop, question.function)(*question.positions, **question.options, cache_dir=cache)
    except TimeoutError:
        assert question.function == "scramble"
    return time.perf_counter() - began


def through_python(question: Question, cache: str) -> float:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(call, (question, cache))


def through_npm(question: Question, _cache: str) -> float:
    options = dict(question.options)
    options["timeLimit"] = options.pop("time_limit")
    arguments = json.dumps([*question.positions, options])
    return float(subprocess.check_output(["node", NPM_CALLER, question.function, arguments]))


INTERFACES: dict[str, Callable[[Question, str], float]] = {
    "command": through_command,
    "Python": through_python,
    "npm": through_npm,
}


def solved(start: str, goal: str, options: Options) -> Any:
    flags = [f"--{name}={value}" for name, value in options.items()]
    with tempfile.TemporaryDirectory() as cache:
        usual = [f"--time-limit={EASY_TIME}", "--format=json", f"--cache-dir={cache}"]
        run = subprocess.run([sys.argv[1], "solve", start, goal, *flags, *usual], capture_output=True)
    return json.loads(run.stdout)


def after(start: str, moves: list[list[int]]) -> str:
    cells = re.split("[ /]", start)
    for source, target in moves:
        cells[source], cells[target] = cells[target], cells[source]
    return re.sub("[^ /]+", lambda _: cells.pop(0), start)


def questions(row: dict[str, str]) -> dict[str, Question]:
    words = row["flags"].split()
    options: Options = {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
    start, goal = row["start"], row["goal"]
    while (result := solved(start, goal, options))["status"] != "optimal":
        start = after(start, result["moves"][: 1 + int(SHORTENING * len(result["moves"]))])
    has_cost = "metric" in options or "weights" in options
    has_scrambles = "weights" not in options and "?" not in goal
    options["time_limit"] = TIME_LIMIT
    puzzle = [start, goal]
    asked = {
        "solve": Question("solve", puzzle, options),
        "hint": Question("hint", puzzle, options),
        "review": Question("review", puzzle, {**options, "moves": json.dumps(result["moves"])}),
        "count": Question("solve", puzzle, {**options, "count": True}),
    }
    if has_scrambles:
        distance = int(SCRAMBLE_SHARE * result["lower_bound"])
        asked["scramble"] = Question("scramble", [goal], {**options, "distance": distance, "seed": 1})
    if not has_cost:
        asked["explain"] = Question("explain", puzzle, {**options, "time_limit": EXPLAIN_TIME_LIMIT})
    return asked


def main() -> None:
    with open(sys.argv[2], encoding="utf-8") as file:
        rows = {row["kind"]: row for row in csv.DictReader(file, delimiter="\t")}
    times: defaultdict[tuple[str, str, str], list[float]] = defaultdict(list)
    for kind, row in rows.items():
        family = next(family for family, words in FAMILIES.items() if re.search(words, kind))
        print(f"{kind:<26}", end="")
        for name, question in questions(row).items():
            print(f" {name}", end="")
            for interface, through in INTERFACES.items():
                if (name, interface) != ("explain", "npm"):
                    with tempfile.TemporaryDirectory() as cache:
                        seconds = through(question, cache)
                    times[family, name, interface].append(seconds)
                    print(f" {seconds:.2f}", end="")
        print(flush=True)
    print("Mean seconds through", ", ".join(INTERFACES))
    for family in FAMILIES:
        print(f"{family:<26}", end="")
        for (own, name, interface), all_seconds in times.items():
            if own == family:
                label = f" {name}" if interface == "command" else ""
                print(f"{label} {sum(all_seconds) / len(all_seconds):.2f}", end="")
        print()


if __name__ == "__main__":
    main()
