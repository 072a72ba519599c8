"""九宫重排: the fewest moves between two 3x3 boards, or -1. Each board is one line, with . for the blank."""

import sys
from collections import deque

SIDE = 3


def fewest_moves(start: str, goal: str) -> int:
    depth = {start: 0}  # This is also the visited set.
    queue = deque([start])
    while queue:
        board = queue.popleft()
        if board == goal:
            return depth[board]
        blank = board.index(".")
        row, column = divmod(blank, SIDE)
        for r, c in [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]:
            # The row and the column are checked apart: cell 3 comes after cell 2, but is not beside it.
            if 0 <= r < SIDE and 0 <= c < SIDE:
                cells = list(board)
                cells[blank], cells[r * SIDE + c] = cells[r * SIDE + c], "."
                after = "".join(cells)
                # A board is marked when it joins the queue, so that it joins only once.
                if after not in depth:
                    depth[after] = depth[board] + 1
                    queue.append(after)
    return -1  # Every board that can be reached has been seen.


if __name__ == "__main__":
    print(fewest_moves(*sys.stdin.read().split()))
