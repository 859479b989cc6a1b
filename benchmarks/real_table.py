"""What bots are paid at a table with hidden cards: python -m benchmarks.real_table fit|check

`fit` finds the correction by which advice goes from open cards to a real table. `check` advises
other hands, lets the bots play them out, and compares what was expected with what was paid.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import log, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, linear_regression, stdev

import click

from benchmarks import journal
from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.dealing import Dealer, Place, Wishes
from calabresella.analysis.rule_of_thumb import likely_soloist
from calabresella.bot.advice import Plan, advise
from calabresella.bot.advice.real_table import Correction
from calabresella.bot.bot import Bot, play_out
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, NO_CALL, TERZIGLIO, Bid, Deal, GameState, Rules, Seat
from calabresella.game.observation import Stage

RULES = {rules.name: rules for rules in (BRITANNICA, TERZIGLIO)}
GAMES = {
    "fit": {"britannica": 100, "terziglio": 70},
    "check": {"britannica": 200, "terziglio": 100},
}
SAMPLES = 20
LEAST_GAMES = 20


def journal_of(job: str, rules: str) -> Path:
    return journal.RESULTS / f"real_table_{job}_{rules}.jsonl"


def dealt(name: str) -> tuple[Deal, Seat]:
    """The strongest hand of a random deal. The rest are dealt again, as advice takes them to be."""
    rng = Random(name)
    deal = Deal.random(rng)
    seat = likely_soloist(deal)
    return Dealer(Wishes({Place(seat): deal.hand(seat)})).deal(rng), seat


def declared(deal: Deal, rules: Rules, seat: Seat, bid: Bid) -> GameState:
    """The game in which he makes this bid and the others pass."""
    state = GameState(deal, rules)
    while state.stage is Stage.AUCTION:
        state = state.after(bid if state.to_act is seat else Bid.PASS)
    return state


def following(plan: Plan, state: GameState) -> GameState:
    """The game after the call, the give and the put-out of a plan."""
    step = plan.in_deal(state.deal)
    if state.stage is Stage.CALL:
        state = state.after(plan.call or NO_CALL)
    if step.give:
        state = state.after(step.give)
    return state.after(step.put_out) if state.stage is Stage.PUT_OUT else state


def played(state: GameState, bot: Bot, solver: Solver) -> journal.Row:
    state = play_out(state, bot)
    assert state.result is not None
    return {
        "bid": Bid.to_play(state.contract),
        "value": solver.value(state.record.start()),
        "points": state.result.points,
        "paid": state.result.payment,
    }


def game_to_fit(rules: Rules, solver: Solver, number: int) -> journal.Row:
    """A game of the bots' own. Advice must judge bad bids too, so some are made."""
    deal, seat = dealt(f"fit {rules.name} {number}")
    contracts = (rules.contracts[0], *rules.contracts)
    bid = Bid.to_play(contracts[number % len(contracts)])
    soloist = seat.after() if number % 5 == 0 else seat
    return played(declared(deal, rules, soloist, bid), Bot(number, solver), solver)


def game_to_check(rules: Rules, solver: Solver, number: int) -> journal.Row:
    """The best game that was advised, played even if passing was better."""
    deal, seat = dealt(f"check {rules.name} {number}")
    advice = advise(deal.hand(seat), seat, rules=rules, samples=SAMPLES, seed=number, jobs=1)
    game = advice.games[0]
    state = following(game.best.plan, declared(deal, rules, seat, game.question.game.bid))
    return played(state, Bot(number, solver), solver) | {
        "open": round(game.best.payment, 3),
        "expected": round(game.best.real_payment, 3),
        "open_wins": round(game.best.win_rate, 3),
        "expected_wins": round(game.best.real_win_rate, 3),
    }


def fit(rows: list[journal.Row]) -> Correction:
    """The likeliest correction, by a pattern search from the line of least squares."""
    values, points = [row["value"] for row in rows], [row["points"] for row in rows]

    def misfit(correction: Correction) -> float:
        chances = {value: correction.chances(value, BRITANNICA.total) for value in set(values)}
        return -sum(log(chances[v][p] + 1e-12) for v, p in zip(values, points, strict=True))

    slope, base = linear_regression(values, points)
    best, middle, step = Correction(base, slope, 4.0), fmean(values), 1.0
    while step > 0.005:
        # The line is tilted about its middle, which leaves its height there alone.
        near = [
            Correction(
                best.base + up - tilt * middle / 10, best.slope + tilt / 10, best.spread + wide
            )
            for up, tilt, wide in product((0, -step, step), repeat=3)
        ]
        if (nearest := min(near, key=misfit)) == best:
            step /= 2
        best = nearest
    return best


def report(checks: dict[str, list[journal.Row]]) -> str:
    """The table of docs/accuracy.md."""
    figures: dict[str, Callable[[journal.Row], float]] = {
        "Paid by each ally": lambda row: row["paid"],
        "**Expected at a real table, less paid**": lambda row: row["expected"] - row["paid"],
        "Expected with open cards, less paid": lambda row: row["open"] - row["paid"],
        "Games won, in %": lambda row: 100 * (row["paid"] > 0),
        "Expected at a real table, less won": lambda r: (
            100 * (r["expected_wins"] - (r["paid"] > 0))
        ),
        "Expected with open cards, less won": lambda r: 100 * (r["open_wins"] - (r["paid"] > 0)),
    }

    def mean(each: list[float]) -> str:
        return f"{fmean(each):+.2f} ± {stdev(each) / sqrt(len(each)):.2f}"

    headings = (f"`{name}`, {len(rows)} hands" for name, rows in checks.items())
    table = [["Mean ± one standard error", *headings], ["---"] * (1 + len(checks))]
    for name, figure in figures.items():
        table.append([name, *(mean(list(map(figure, rows))) for rows in checks.values())])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in table)


@click.command(help=__doc__)
@click.argument("job", type=click.Choice(list(GAMES)))
@click.option("--rules", "names", type=click.Choice(list(RULES)), multiple=True, default=[*RULES])
@click.option("--seconds", type=float, help="Start no more games after this long.")
@click.option("--jobs", type=click.IntRange(1), help="Threads. Default: all cores.")
def main(job: str, names: tuple[str, ...], seconds: float | None, jobs: int | None) -> None:
    game = game_to_fit if job == "fit" else game_to_check
    results = {
        name: journal.resume(
            journal_of(job, name),
            partial(game, RULES[name]),
            range(GAMES[job][name]),
            Workers(jobs),
            seconds,
        )
        for name in names
    }
    if any(len(rows) < LEAST_GAMES for rows in results.values()):
        return
    if job == "check":
        click.echo(report(results))
    else:
        click.echo("\n".join(f"{name}: {fit(rows)}" for name, rows in results.items()))


if __name__ == "__main__":
    main()
