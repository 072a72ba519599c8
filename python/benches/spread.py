"""One proof on one worker and on two, and an estimate for many from the measured sizes of its parcels."""

import argparse
import heapq
import time
from concurrent.futures import ThreadPoolExecutor

import tilehop.cluster
from distributed import Client, LocalCluster
from tilehop import _calls, _core

# Assumed: what Dask's scheduler spends on a task, on its one thread.
TASK_SECONDS = 0.001
# Assumed: a round trip to start an iteration and to learn that it has ended.
ITERATION_SECONDS = 0.1


class SimulatedWorkers:
    """Claims to be many workers, but searches every parcel here and times it."""

    def __init__(self, workers: int, engine: _core.Engine) -> None:
        self.workers, self.engine = workers, engine
        self.waiting: list[bytes] = []
        self.iterations: list[list[float]] = []
        self.elapsed = 0.0

    def threads(self) -> int:
        return self.workers

    def submit(self, parcels: list[bytes]) -> None:
        self.waiting = parcels
        self.iterations.append([])

    def timed(self, parcel: bytes) -> bytes:
        began = time.perf_counter()
        report = self.engine.search(parcel, _core.Flag())
        self.iterations[-1].append(time.perf_counter() - began)
        return report

    def reports(self) -> list[bytes]:
        began, parcels, self.waiting = time.perf_counter(), self.waiting[:32], self.waiting[32:]
        with ThreadPoolExecutor(2) as pool:
            reports = list(pool.map(self.timed, parcels))
        self.elapsed += time.perf_counter() - began
        return reports

    def withdraw(self) -> None:
        self.waiting = []


def makespan(parcels: list[float], workers: int) -> float:
    """Each parcel goes to the first free worker, no sooner than the scheduler gets to it."""
    free = [0.0] * workers
    for number, seconds in enumerate(parcels):
        heapq.heappush(free, max(heapq.heappop(free), number * TASK_SECONDS) + seconds)
    return max(free) + ITERATION_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start")
    parser.add_argument("goal")
    parser.add_argument("length", type=int, help="the known optimum")
    parser.add_argument("--memory", default="8G", help="for each process")
    parser.add_argument("--workers", type=int, nargs="*", default=[2, 1], help="to run with")
    parser.add_argument("--estimate", type=int, nargs="*", default=[100, 1000], help="to estimate for")
    args = parser.parse_args()
    for workers in args.workers:
        options = {"threads_per_worker": 1, "memory_limit": 0, "host": "127.0.0.1", "dashboard_address": None}
        with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
            _calls._engine.cache_clear()
            result = tilehop.cluster.solve(client, args.start, args.goal, memory=args.memory)
        assert (result.status, result.length) == ("optimal", args.length)
        print(f"{workers} of one thread: {result.seconds:.1f} s, {result.nodes} nodes", flush=True)

    def call(time_limit: float | None) -> _calls.Call:
        options = {"threads": 2, "memory": args.memory, "time_limit": time_limit}
        return _calls.Call("solve", options, start=args.start, goal=args.goal)

    # The estimates are for workers that have loaded the tables which a proof of this size builds.
    call(20).report()
    for workers in args.estimate:
        proof = call(None)
        simulated = SimulatedWorkers(workers, proof.engine)
        report = proof.report(simulated)
        assert report["length"] == args.length
        serial, last = report["seconds"] - simulated.elapsed, max(simulated.iterations, key=sum)
        spread = sum(makespan(parcels, workers) for parcels in simulated.iterations)
        work = sum(map(sum, simulated.iterations))
        gain, balance = (serial + work) / (serial + spread), min(workers, sum(last) / max(last))
        print(f"{workers} workers, estimated: {gain:.0f}x ({serial:.1f} s alone, {spread:.1f} s spread)")
        print(f"  the largest of {len(last)} parcels is {max(last) / sum(last):.3%}: at best {balance:.0f}x")


if __name__ == "__main__":
    main()
