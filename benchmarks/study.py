"""Solve the deals of docs/study.md, going on from where the last run stopped.

python -m benchmarks.study deals, then python -m benchmarks.study best
"""

from dataclasses import replace
from pathlib import Path

import click

from benchmarks import journal
from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.dealing import random_deals
from calabresella.analysis.exchange import best_exchange, can_win
from calabresella.analysis.rule_of_thumb import likely_soloist, rule_of_thumb
from calabresella.engine import Solver, best_line
from calabresella.game import FOSTER, Deal, Rank, Seat

SEED = 1911
DEALS = journal.RESULTS / "study_deals.jsonl"
BEST = journal.RESULTS / "study_best.jsonl"


def study_deal(solver: Solver, deal: Deal) -> journal.Row:
    seats = {seat: _who_can_win(solver, deal, seat) for seat in Seat}
    return {"deal": str(deal), **seats, "game": _ordinary_game(solver, deal)}


def _who_can_win(solver: Solver, deal: Deal, seat: Seat) -> journal.Row:
    """Yes or no is all that is asked here, and it costs far less than the best exchange."""
    as_dealt = deal.start(seat, rules=FOSTER)
    by_exchange = can_win(deal, seat, FOSTER, "none", solver)
    return {
        "threes": sum(card.rank is Rank.THREE for card in deal.hand(seat)),
        "dealt": solver.reaches(as_dealt, as_dealt.target),
        "exchange": by_exchange,
        "call": by_exchange or can_win(deal, seat, FOSTER, None, solver),
    }


def _ordinary_game(solver: Solver, deal: Deal) -> journal.Row:
    """The strongest hand exchanges by rule of thumb, and all play perfectly."""
    soloist = likely_soloist(deal)
    start = deal.start(soloist, rule_of_thumb(deal, soloist), rules=FOSTER)
    *_, last = start.tricks(best_line(solver, start))
    # A seat differs from another only in who leads, so the same cards can be tried in each.
    moved = {seat: replace(start, leader=soloist.after(-seat.place)) for seat in Seat}
    return {
        "soloist": soloist,
        "points": {s: last.taken if s is soloist else solver.value(moved[s]) for s in Seat},
        "won_last": last.winner is soloist,
        "prize": start.prize,
        "last_trick": last.points,
    }


def best_points(solver: Solver, deal: Deal) -> journal.Row:
    soloist = likely_soloist(deal)
    return {
        "deal": str(deal),
        "dealt": solver.value(deal.start(soloist, rules=FOSTER)),
        "exchange": best_exchange(deal, soloist, rules=FOSTER, call="none", solver=solver).points,
        "call": best_exchange(deal, soloist, rules=FOSTER, solver=solver).points,
    }


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--count", default=200)
@journal.journal_options(DEALS)
def deals(count: int, path: Path, seconds: float | None, jobs: int | None) -> None:
    """Who can win, and an ordinary game."""
    journal.resume(path, study_deal, list(random_deals(count, seed=SEED)), Workers(jobs), seconds)


@main.command()
@click.option("--count", default=40)
@journal.journal_options(BEST)
def best(count: int, path: Path, seconds: float | None, jobs: int | None) -> None:
    """The strongest hand's points after the best exchange, with and without a call."""
    journal.resume(path, best_points, list(random_deals(count, seed=SEED)), Workers(jobs), seconds)


if __name__ == "__main__":
    main()
