"""Fit the weights with which advice shortlists its plans: python -m benchmarks.fit_guess"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import numpy as np

from benchmarks import journal
from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.rule_of_thumb import likely_soloist
from calabresella.bot.advice import Plan, guess, shortlist
from calabresella.bot.advice.plan import Declaration
from calabresella.bot.advice.scores import guesses, payments
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, Deal, ExchangeRules, Hand, Seat

JOURNAL = journal.RESULTS / "fit_guess.jsonl"
PLANS_FOR_A_CALL = 4
RIDGE = 0.5


def case(number: int) -> tuple[Deal, Seat, dict[Plan, Hand]]:
    """A deal, its soloist, and random plans with what he holds before he puts out."""
    rng = Random(f"fit {number}")
    deal = Deal.random(rng)
    seat = likely_soloist(deal)
    return deal, seat, dict(_random_plans(deal.exchange_rules(seat, BRITANNICA.terms()), rng))


def _random_plans(allowed: ExchangeRules, rng: Random) -> Iterator[tuple[Plan, Hand]]:
    calls = [*allowed.calls, None]
    for call in rng.sample(calls, min(len(calls), 2)) * PLANS_FOR_A_CALL:
        give = rng.choice(shortlist.gives(allowed.dealt)) if call else None
        holding = allowed.holding(call, give)
        yield Plan(call, give, rng.choice(list(shortlist.spare_cards(holding)))), holding


def solve(solver: Solver, number: int) -> journal.Row:
    deal, seat, plans = case(number)
    return {"payments": payments(Declaration(seat, BRITANNICA, None), tuple(plans), deal, solver)}


def fit(rows: list[journal.Row]) -> dict[str, float]:
    """Ridge regression on the differences between plans in the same deal."""
    blocks = []
    for number, row in enumerate(rows):
        block = []
        for (plan, holding), paid in zip(case(number)[2].items(), row["payments"], strict=True):
            counts = guess.features(holding, plan.give, plan.put_out, BRITANNICA.points)
            block.append([*(counts[name] for name in guess.WEIGHTS), paid])
        blocks.append(block - np.mean(block, axis=0))
    table = np.vstack(blocks)
    x, y = table[:, :-1], table[:, -1]
    weights = np.linalg.solve(x.T @ x + RIDGE * np.eye(x.shape[1]), x.T @ y)
    return dict(zip(guess.WEIGHTS, weights, strict=True))


def blend(rows: list[journal.Row]) -> tuple[float, float]:
    """The weights, in points, of the engine's guess and the rule of thumb taken together."""
    blocks, solver = [], Solver(1, 1)
    for number, row in enumerate(rows):
        deal, seat, plans = case(number)
        guessed = guesses(Declaration(seat, BRITANNICA, None), tuple(plans), deal, solver)
        thumb = [
            guess.guess(held, p.give, p.put_out, BRITANNICA.points) for p, held in plans.items()
        ]
        block = np.column_stack([guessed, thumb, np.divide(row["payments"], 2)])
        blocks.append(block - block.mean(axis=0))
    table = np.vstack(blocks)
    slope, by_thumb = np.linalg.lstsq(table[:, :2], table[:, 2], rcond=None)[0]
    return slope, by_thumb


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(1), default=500)
@journal.journal_options(JOURNAL)
def main(deals: int, path: Path, seconds: float | None, jobs: int | None) -> None:
    rows = journal.resume(path, solve, range(deals), Workers(jobs), seconds)
    for name, weight in fit(rows).items():
        click.echo(f'    "{name}": {weight:z.1f},')
    click.echo("SLOPE, THUMB = {:.2f}, {:.2f}".format(*blend(rows)))


if __name__ == "__main__":
    main()
