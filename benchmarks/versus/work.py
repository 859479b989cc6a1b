"""One piece of timed work, run as a script by the Python of either build.

It reads its name and its cases as JSON, and prints its time and its answers. Where the build has no
call for many positions, it asks about each in turn.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from calabresella import (
    Deal,
    Position,
    Rules,
    Solver,
    Workers,
    best_exchange,
    engine,
    generate_puzzles,
    solve_many,
)

Case = dict[str, Any]
Timed = Callable[[], Any]


def position_of(case: Case) -> Position:
    rules = Rules.named(case.get("rules", "britannica"))
    return Deal.parse(case["deal"]).start(case["soloist"], rules=rules).play(case.get("play", ()))


def layouts_of(case: Case) -> list[Position]:
    position = position_of(case)
    return [replace(position, hands=Deal.parse(text).hands) for text in case["layouts"]]


def afresh(solver: Solver, work: Callable[[Any], Any], items: list[Any]) -> Timed:
    def each(item: Any) -> Any:
        solver.clear()
        return work(item)

    return lambda: list(map(each, items))


def value(cases: list[Case]) -> Timed:
    solver = Solver(1)
    return afresh(solver, solver.value, list(map(position_of, cases)))


def card_results(cases: list[Case]) -> Timed:
    solver = Solver(1)

    def points(layouts: list[Position]) -> list[dict[str, int]]:
        if hasattr(engine, "each_card_results"):
            found = engine.each_card_results(solver, layouts)
        else:
            released = import_module("calabresella.analysis.solve")
            found = [released.card_results(layout, solver=solver) for layout in layouts]
        return [{card: result.points for card, result in cards.items()} for cards in found]

    return afresh(solver, points, list(map(layouts_of, cases)))


def many(cases: list[Case], jobs: int, form: str = "deals") -> Timed:
    deals: Any = [Deal.parse(case["deal"]) for case in cases]
    seats = [case["soloist"] for case in cases]
    soloists: dict[str, Any] = {"soloist": seats}
    if form == "array" and hasattr(engine, "each_card_results"):
        holders = np.full((len(deals), 40), -1, np.int8)
        for row, deal in zip(holders, deals, strict=True):
            for seat, hand in enumerate(deal.hands):
                row[[card.order for card in hand]] = seat
        # This also times older releases, which take indexes as `soloist`.
        name = "soloist_index" if "soloist_index" in solve_many.__kwdefaults__ else "soloist"
        indexes = np.array([("first", "second", "dealer").index(seat) for seat in seats])
        deals, soloists = holders, {name: indexes}

    def solved() -> list[Any]:
        results = solve_many(deals, jobs=jobs, **soloists)
        # NaN would never equal itself.
        return [results.points, np.nan_to_num(results.payments, nan=0.5), results.cappotto]

    return solved


def exchange(cases: list[Case], jobs: int, memory: int = 256) -> Timed:
    solver = Solver(jobs, memory)
    deals = [(Deal.parse(case["deal"]), case["soloist"]) for case in cases]
    return afresh(solver, lambda pair: repr(best_exchange(*pair, solver=solver)), deals)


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
    json.dump(run, sys.stdout, default=np.ndarray.tolist)


if __name__ == "__main__":
    main()
