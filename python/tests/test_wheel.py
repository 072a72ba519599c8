"""The wheel, as someone without Rust installs it."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
CONTEST = """
import tilehop
print(tilehop.solve("13524678.", "46758123.").length)
print(tilehop.solve("012345678", "087654321", board="ring", reach=2).length)
"""


def test_it_solves_both_contest_problems_from_python_and_from_the_command(tmp_path, command):
    # Both parts are those that scripts/test has built.
    building = os.environ | {"TILEHOP_COMMAND": command, "MATURIN_PEP517_ARGS": "--profile dev"}
    pip = [sys.executable, "-m", "pip", "--quiet"]
    wheel = ["wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT]
    subprocess.run(pip + wheel, env=building, check=True)
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    install = ["--python", programs / "python", "install", "--no-index", *tmp_path.glob("*.whl")]
    subprocess.run(pip + install, check=True)

    def run(*words):
        clean = {"PATH": str(programs), "TILEHOP_CACHE": str(tmp_path / "cache")}
        ran = subprocess.run(words, env=clean, cwd=tmp_path, capture_output=True, text=True)
        return ran.returncode, ran.stdout.split()

    assert run("python", "-c", CONTEST) == (0, ["22", "20"])
    for program in [["tilehop"], ["python", "-m", "tilehop"]]:
        assert run(*program, "solve", "13524678.", "46758123.", "--format", "length") == (0, ["22"])
        assert run(*program, "judge", "跳蚱蜢") == (0, ["20"])
        assert run(*program, "check", "213.", "--format", "length") == (1, ["unsolvable"])
