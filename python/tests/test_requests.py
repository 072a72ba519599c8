"""The table of requests, good and bad, which the command and the npm package are held to as well."""

import dataclasses
import json
import subprocess
from pathlib import Path

import pytest
import tilehop

FIXTURES = Path(__file__).parents[2] / "crates/tilehop-cli/tests/cli"
ROWS = [line.split("\t") for line in (FIXTURES / "requests.tsv").read_text().splitlines()[1:]]


def keywords(words, values):
    """The arguments that mean what the words after a command do. `values` take the place of some texts."""
    given, positions = {}, ["start", "goal"]
    while words:
        word, *words = words
        if not word.startswith("--"):
            given[positions.pop(0)] = word
        elif words and not words[0].startswith("--"):
            given[word[2:]], *words = words
        else:
            given[word[2:]] = True
    if "graph" in given:
        given["board"] = Path(given.pop("graph"))
    return {name.replace("-", "_"): value for name, value in (given | values).items()}


def comparable(report, keys):
    """A reason that names an option has each front end's own words. Equal solutions may differ."""
    varies = {"seconds"} if "expanded" in keys else {"seconds", "nodes", "moves"}
    kept = {key: report[key] for key in keys.keys() - varies}
    if "--" in keys.get("reason", ""):
        del kept["reason"]
    if "next" in keys:
        kept["next"] = sorted([one[key] for key in keys["next"][0]] for one in report["next"])
    return kept


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_the_report_is_the_commands(row, lang, command, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    name, *words = [*row[0].split(), "--lang", lang]
    printed = subprocess.run([command, name, *words, "--format", "json"], capture_output=True).stdout
    expected = [json.loads(line) for line in printed.splitlines()]
    try:
        result = getattr(tilehop, name)(**keywords(words, json.loads(row[3]) if row[3:] else {}))
    except ValueError as error:
        assert "--" not in str(error)
        found = {"status": "invalid", "reason": str(error), "code": error.code}
        keys = {key: expected[0][key] for key in found}
        assert comparable(found, keys) == comparable(keys, keys)
        return
    if name == "scramble":
        assert result == [one["position"] for one in expected]
    else:
        assert comparable(dataclasses.asdict(result), expected[0]) == comparable(expected[0], expected[0])
