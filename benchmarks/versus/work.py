"""One piece of timed work, run as a script by the Python of either build.

It reads its name and its cases as JSON, and prints its time and its answers.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

from calabresella import Deal, Solver, Workers, best_exchange, generate_puzzles

Case = dict[str, Any]
Timed = Callable[[], Any]


def afresh(solver: Solver, work: Callable[[Any], Any], items: list[Any]) -> Timed:
    def each(item: Any) -> Any:
        solver.clear()
        return work(item)

    return lambda: list(map(each, items))


def value(cases: list[Case]) -> Timed:
    solver = Solver(1)
    starts = [Deal.parse(case["deal"]).start(case["soloist"]) for case in cases]
    return afresh(solver, solver.value, starts)


def exchange(cases: list[Case], jobs: int) -> Timed:
    solver = Solver(jobs)
    deals = [(Deal.parse(case["deal"]), case["soloist"]) for case in cases]
    return afresh(solver, lambda pair: best_exchange(*pair, solver=solver).points, deals)


def puzzles(_: list[Case], kind: str, count: int) -> Timed:
    """Releases find different puzzles, so the answer is only how many there are."""
    return lambda: len(list(generate_puzzles(count, seed=1, kind=kind, workers=Workers(jobs=1))))


def main() -> None:
    name, cases, options = json.load(sys.stdin)
    timed = globals()[name](cases, **options)
    began, processor = time.perf_counter(), time.process_time()
    answers = timed()
    seconds, processor = time.perf_counter() - began, time.process_time() - processor
    run = {"seconds": seconds, "processor": processor, "answers": answers}
    json.dump(run, sys.stdout)


if __name__ == "__main__":
    main()
