"""The package's build backend: maturin's, with the command added to the wheel as a program.

An entry point would start Python for each command, which takes many times longer than a small puzzle.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

# maturin puts this folder in the wheel if it exists. pip installs what is in its `scripts` as programs.
_DATA = Path("tilehop._core.data")


def build_wheel(
    wheel_directory: str, config_settings: dict[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    """The variable TILEHOP_COMMAND may name a command that is built already."""
    command = os.environ.get("TILEHOP_COMMAND") or _built_command()
    (_DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, _DATA / "scripts")
        return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))
    finally:
        shutil.rmtree(_DATA)


def _built_command() -> str:
    build = ["cargo", "build", "--release", "--locked", "--package", "tilehop-cli"]
    printed = subprocess.check_output([*build, "--message-format", "json-render-diagnostics"])
    programs = [json.loads(line).get("executable") for line in printed.splitlines()]
    return str(next(program for program in programs if program))
