"""Labelling 100,000 random 4x4 boards through NumPy, in turn with the command whose path is given."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy
import tilehop

BOARDS = 100_000
ROUNDS = 2
LABEL = "import sys, numpy, tilehop; print(*tilehop.distances(numpy.load(sys.argv[1]), time_limit=None))"


def timed(command: list[str]) -> tuple[float, list[str]]:
    began = time.perf_counter()
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - began, printed.split()


def main(program: str) -> None:
    tilehop.build_tables(size="4x4", memory="2G")
    with tempfile.TemporaryDirectory() as folder:
        array, text = Path(folder, "boards.npy"), Path(folder, "boards.txt")
        numpy.save(array, tilehop.scramble(size="4x4", count=BOARDS, seed=1, as_array=True))
        text.write_text("\n".join(tilehop.scramble(size="4x4", count=BOARDS, seed=1)))
        for _ in range(ROUNDS):
            batch, expected = timed(
                [program, "batch", str(text), "--format", "length", "--time-limit", "none"]
            )
            python, found = timed([sys.executable, "-c", LABEL, str(array)])
            assert found == expected and len(found) == BOARDS
            print(f"batch {batch:.2f} s, NumPy {python:.2f} s: {python / batch:.3f}x")


if __name__ == "__main__":
    main(sys.argv[1])
