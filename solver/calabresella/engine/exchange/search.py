"""The search for the best choices of an exchange, with its time limit and its progress."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache

from calabresella.engine.exchange.best import BestSearch, run_all
from calabresella.engine.exchange.branch_and_bound import TopK, fill_top
from calabresella.engine.exchange.choices import Choices, Outcome
from calabresella.engine.exchange.discards import Bundle
from calabresella.engine.solver import Solver, pool_of
from calabresella.engine.threads import OutOfTime
from calabresella.game import Card

_NODES_BEFORE_A_REPORT = 2_000_000
"""Until the work of some two dozen ordinary solves is done, the best so far is too poor to show."""


def rank_choices(
    solver: Solver,
    choices: Choices,
    *,
    each_call: bool,
    top: int | None,
    seconds: float | None,
    report: Callable[[float, Outcome], None],
) -> tuple[list[Outcome], dict[Card | None, Outcome], bool]:
    """Find the best choice, or the best for `each_call`, and then the `top` best of all.

    Returns the ranking, the best for each call, and whether they were proved within `seconds`.
    `report` is called with the share of the work that is done and the best choice so far.
    """
    pool = pool_of(solver)
    bundles = choices.bundles(pool.workers[0])
    began, first_report = time.monotonic(), solver.nodes + _NODES_BEFORE_A_REPORT
    parts: dict[Card | None, list[Bundle]] = {None: bundles}
    if each_call:
        parts = {trade.call: [] for trade in choices.trades}
        for bundle in bundles:
            parts[bundle.call].append(bundle)
    searches = [BestSearch(pool.workers[0], part) for part in parts.values()]
    ranking = TopK(top or len(searches))
    done, total = 0, sum(search.size for search in searches) + (len(bundles) if top else 0)
    lock, outcome = threading.Lock(), lru_cache(1)(choices.outcome)

    def count_bundle() -> None:
        nonlocal done
        with lock:
            done += 1
            if done == total or solver.nodes >= first_report:
                best = max((search.best for search in searches), key=lambda one: one.score)
                report(done / total, outcome(best))

    proved = True
    try:
        with solver.time_limit(seconds and seconds - (time.monotonic() - began)):
            run_all(pool, sorted(searches, key=lambda one: -one.best.score), count_bundle)
            if top:
                fill_top(pool, bundles, ranking, count_bundle)
    except OutOfTime:
        proved = False
    for search in searches:
        ranking.add(search.best)
    by_call = {search.best.choice.trade.call: outcome(search.best) for search in searches}
    return list(map(outcome, ranking.ranked)), by_call, proved
