"""Does advice pay more than the rule of thumb? python -m benchmarks.advice

All plans are scored on the same fresh deals, and all take from the stock with open cards.
"""

from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import click

from benchmarks import journal
from calabresella.analysis import rule_of_thumb as thumb
from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.dealing import Dealer, Place
from calabresella.bot.advice import Plan, advise, shortlist
from calabresella.bot.advice.question import Question
from calabresella.bot.advice.scores import payments
from calabresella.engine import Solver
from calabresella.game import Deal

JOURNAL = journal.RESULTS / "advice.jsonl"
SAMPLES = 40
FRESH_DEALS = 50


def plan_by_thumb(question: Question) -> Plan:
    """What `rule_of_thumb` does before it sees the stock."""
    hand, call = question.hand, thumb.choose_call(question.hand)
    if call is None:
        return Plan(put_out=thumb.choose_put_out(hand))
    give = thumb.choose_give(hand, call)
    put_outs = {
        answer: thumb.choose_put_out(
            hand if answer is Place.STOCK else question.holding(call, give)
        )
        for answer in question.answers(call)
    }
    return Plan.by_answer(call, give, put_outs)


def compare(solver: Solver, number: int) -> journal.Row:
    rng = Random(f"advice {number}")
    dealt = Deal.random(rng)
    seat = thumb.likely_soloist(dealt)
    advice = advise(dealt.hand(seat), seat, samples=SAMPLES, seed=number, jobs=1)
    question, dealer = advice.question, Dealer(advice.question.wishes)
    plans = advice.best.plan, next(iter(shortlist.plans(question))), plan_by_thumb(question)
    paid = [payments(question.game, plans, dealer.deal(rng), solver) for _ in range(FRESH_DEALS)]
    advised, guessed, by_thumb = map(fmean, zip(*paid, strict=True))
    return {
        "hand": str(question.hand),
        "seat": seat,
        "claimed": round(advice.best.payment, 3),
        "advised": round(advised, 3),
        "guessed": round(guessed, 3),
        "thumb": round(by_thumb, 3),
    }


def report(rows: list[journal.Row]) -> str:
    """The table of docs/accuracy.md. Each hand counts once, however many deals it met."""
    figures = {
        "The advice": [row["advised"] for row in rows],
        "The rule of thumb": [row["thumb"] for row in rows],
        "**Margin of the advice**": [row["advised"] - row["thumb"] for row in rows],
        "Its margin over the shortlist's first guess": [r["advised"] - r["guessed"] for r in rows],
        "What it claimed, less what it was paid": [row["claimed"] - row["advised"] for row in rows],
    }
    lines = [
        f"| {name} | {fmean(values):+.2f} ± {stdev(values) / sqrt(len(rows)):.2f} |"
        for name, values in figures.items()
    ]
    heading = f"| Over {len(rows)} hands | From each ally, ± one standard error |"
    return "\n".join([heading, "|---|---|", *lines])


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(2), default=30)
@journal.journal_options(JOURNAL)
def main(hands: int, path: Path, seconds: float | None, jobs: int | None) -> None:
    rows = journal.resume(path, compare, range(hands), Workers(jobs), seconds)
    if len(rows) == hands:
        click.echo(report(rows))


if __name__ == "__main__":
    main()
