"""跳蚱蜢: the fewest hops between two orders of grasshoppers on a ring of plates, with 0 for the empty one.

With empty input it answers the contest's question. Otherwise it reads a start and a goal, each on one line.
"""

import sys
from collections import deque


def fewest_hops(start: str, goal: str) -> int:
    depth = {start: 0}  # This is also the visited set.
    queue = deque([start])
    while queue:
        ring = queue.popleft()
        if ring == goal:
            return depth[ring]
        empty = ring.index("0")
        for step in (-2, -1, 1, 2):
            other = (empty + step) % len(ring)  # The last plate is beside the first.
            plates = list(ring)
            plates[empty], plates[other] = plates[other], "0"
            after = "".join(plates)
            if after not in depth:
                depth[after] = depth[ring] + 1
                queue.append(after)
    return -1


if __name__ == "__main__":
    print(fewest_hops(*(sys.stdin.read().split() or ["012345678", "087654321"])))
