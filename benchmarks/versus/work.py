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
from statistics import fmean
from typing import Any

import numpy as np

from calabresella import Deal, Position, Rules, Solver, advise, best_exchange, engine, solve_many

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


def card_values(cases: list[Case]) -> Timed:
    solver, hands = Solver(1), list(map(layouts_of, cases))
    if hasattr(engine, "card_values"):
        return afresh(solver, lambda layouts: engine.card_values(solver, layouts), hands)
    return afresh(solver, lambda layouts: list(map(solver.card_values, layouts)), hands)


def card_payments(cases: list[Case], yes_or_no: bool = False) -> Timed:
    """Release 0.1.0 finds payments from exact points, but a caller could ask it `yes_or_no`."""
    solver, hands = Solver(1), list(map(layouts_of, cases))
    if hasattr(engine, "card_payments"):
        return afresh(solver, lambda layouts: engine.card_payments(solver, layouts), hands)
    released = import_module("calabresella.analysis.solve")
    card_results, evaluate = released.card_results, released.evaluate

    def paid(layout: Position) -> dict[str, int]:
        return {card: one.payment for card, one in card_results(layout, solver=solver).items()}

    def stake(after: Position) -> int | None:
        if won := solver.reaches(after, after.target):
            every_point = after.taken + after.points_left
            may_be_cappotto = not after.allies_tricks and solver.reaches(after, every_point)
        else:
            may_be_cappotto = not (after.soloist_tricks or solver.reaches(after, after.taken + 1))
        if may_be_cappotto:
            return evaluate(after, solver=solver).payment
        return after.result(after.target if won else after.target - 1).payment

    def staked(layout: Position) -> dict[str, int | None]:
        return {card: stake(layout.play([card])) for card in layout.legal_cards}

    return afresh(solver, lambda layouts: list(map(staked if yes_or_no else paid, layouts)), hands)


def many(cases: list[Case], jobs: int, form: str = "deals") -> Timed:
    deals: Any = [Deal.parse(case["deal"]) for case in cases]
    seats = [case["soloist"] for case in cases]
    soloists: dict[str, Any] = {"soloist": seats}
    if form == "array" and hasattr(engine, "solve_buffer"):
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


def advice(cases: list[Case]) -> Timed:
    """Its answer is the mean squared standard error of "behind"."""
    return lambda: fmean(
        choice.behind_stderr**2 for choice in advise(**cases[0], jobs=1).choices[1:]
    )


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
