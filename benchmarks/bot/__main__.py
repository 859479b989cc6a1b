"""The bot against the plain sampler: python -m benchmarks.bot --help"""

from functools import partial
from pathlib import Path
from statistics import fmean

import click

from benchmarks import journal
from benchmarks.bot.games import FOLDER, Player, benchmark_deal, mean_and_error, plain_sampler, play
from benchmarks.journal import Row
from calabresella.analysis.batches.workers import Workers
from calabresella.bot.bot import Bot, Strength
from calabresella.engine import Solver
from calabresella.game import GameState, Side

PLAIN = "plain"


def game(rules: str, soloist: str, allies: str, solver: Solver, number: int) -> Row:
    def player(name: str) -> Player:
        if name == PLAIN:
            return plain_sampler(solver, f"benchmark {number}")
        return Bot(number, solver, Strength(name)).choose_card

    record, seconds = play(benchmark_deal(rules, number), player(soloist), player(allies))
    result = GameState.from_record(record).result
    assert result
    row: Row = {"points": result.points, "payment": result.payment, "play": " ".join(record.play)}
    return row | {
        side: [round(sum(each), 3), round(max(each), 3)] for side, each in seconds.items()
    }


def wins(rows: list[Row]) -> list[float]:
    return [row["payment"] > 0 for row in rows]


def print_gap(name: str, more: list[Row], less: list[Row]) -> None:
    points = [one["points"] - other["points"] for one, other in zip(more, less, strict=False)]
    won = [one - other for one, other in zip(wins(more), wins(less), strict=False)]
    print(f"{name}: {mean_and_error(points)} points, {mean_and_error(won, '.1%')} of wins")


def print_time(name: str, as_soloist: list[Row], as_allies: list[Row]) -> None:
    sides = [row[Side.SOLOIST] for row in as_soloist], [row[Side.ALLIES] for row in as_allies]
    a_game = sum(fmean(total for total, _ in side) for side in sides)
    slowest = max(most for side in sides for _, most in side)
    print(f"{name}: {1000 * a_game / 36:.1f} ms a card, and at most {slowest:.2f} s")


@click.command()
@click.option("--rules", default="britannica", show_default=True)
@click.option("--deals", default=300, show_default=True, type=click.IntRange(2))
@click.option("--plain-deals", type=click.IntRange(0), help="Of plain samplers alone, if fewer.")
@click.option("--strength", default="expert", type=click.Choice([*map(str, Strength)]))
@click.option("--folder", default=FOLDER, type=Path, help="Of the games, which a run resumes.")
def main(rules: str, deals: int, plain_deals: int | None, strength: str, folder: Path) -> None:
    """Play each deal with the bot as soloist, as the allies, and with plain samplers alone."""
    tables = []
    alone = deals if plain_deals is None else plain_deals
    seatings = (strength, PLAIN, deals), (PLAIN, strength, deals), (PLAIN, PLAIN, alone)
    for soloist, allies, count in seatings[: 3 if alone > 1 else 2]:
        path = folder / f"{rules}-{soloist}-{allies}.jsonl"
        work = partial(game, rules, soloist, allies)
        rows = journal.resume(path, work, range(count), Workers(1, 32))
        points, won = mean_and_error([r["points"] for r in rows]), mean_and_error(wins(rows), ".1%")
        print(f"{soloist} against {allies}: {points} points, wins {won}", flush=True)
        tables.append(rows)
    as_soloist, as_allies, *others = tables
    print_gap("Margin", as_soloist, as_allies)
    for plain in others:
        print_gap("As soloist", as_soloist, plain)
        print_gap("As the allies", plain, as_allies)
    print_time(strength, as_soloist, as_allies)
    print_time(PLAIN, as_allies, as_soloist)


if __name__ == "__main__":
    main()
