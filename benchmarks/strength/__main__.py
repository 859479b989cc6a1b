"""python -m benchmarks.strength: the figures of docs/accuracy.md.

Each deal's result goes to a journal under build/, so a run can be stopped and taken up again.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any

import click

from benchmarks.strength import matches, odds
from benchmarks.versus.builds import ROOT, Build, build_of
from calabresella import TERZIGLIO, Bot, Deal, Rules, Seat, play_deal

STRENGTHS = ("beginner", "club", "expert")
Row = dict[str, Any]


@click.group(help=__doc__)
@click.option("--jobs", default=2, show_default=True)
@click.option("--folder", type=Path, default=ROOT / "build" / "strength", help="For the journals.")
def main(jobs: int, folder: Path) -> None:
    pass


@main.command()
@click.argument("ours", type=click.Choice(STRENGTHS))
@click.argument("theirs")
@click.option("--rules", default="britannica", show_default=True)
@click.option("--whole", is_flag=True, help="Whole games with the auction, not card play alone.")
@click.option("--deals", default=400, show_default=True)
def match(ours: str, theirs: str, rules: str, whole: bool, deals: int) -> None:
    """OURS against THEIRS, which is a strength, or a commit whose expert plays."""
    rival = theirs if theirs in STRENGTHS else str(build_of(theirs).python)
    name = f"{ours}-{theirs}-{rules}-{'games' if whole else 'cards'}"
    rows = _rows(name, partial(matches.one_round, ours, rival, rules, whole), ceil(deals / 3))
    click.echo(f"{name}, {3 * len(rows)} deals: margin {_mean([row['margin'] for row in rows])}")
    for player, times in zip(
        (ours, theirs), zip(*(row["times"] for row in rows), strict=True), strict=True
    ):
        seconds, choices = map(sum, zip(*times, strict=True))
        click.echo(f"{player}: {1000 * seconds / choices:.2f} ms a card")


@main.command("odds")
@click.option("--deals", default=100, show_default=True, help="Of each game.")
def check_odds(deals: int) -> None:
    """The predicted share of wins less the real one, in points in 100."""
    groups: dict[str, dict[tuple[str, int], list[tuple[float, bool]]]] = defaultdict(dict)
    for game in odds.GAMES:
        for number, row in enumerate(_rows(f"odds-{game}", partial(odds.one_game, game), deals)):
            for side, chance, won in row["seats"]:
                band = ["under 20%"] * (chance < 0.2) + ["over 80%"] * (chance > 0.8)
                for group in (f"{game}, {side}", *(f"{side} predicted {each}" for each in band)):
                    groups[group].setdefault((game, number), []).append((chance, won))
    for group, games in sorted(groups.items()):
        # The two allies of a game win or lose together, so they count as one.
        pairs = [tuple(map(fmean, zip(*seats, strict=True))) for seats in games.values()]
        predicted, real = (100 * fmean(each) for each in zip(*pairs, strict=True))
        error = _mean([100 * (chance - won) for chance, won in pairs], ".1f")
        click.echo(f"{group}: {len(pairs)} games, {predicted:.1f} less {real:.1f} is {error}")


@main.command()
@click.argument("commit")
@click.option("--deals", default=4, show_default=True)
def speed(commit: str, deals: int) -> None:
    """`review --hidden` and `advise` as whole commands, beside those of COMMIT."""
    builds = {"this build": Build(Path(sys.executable)), commit: build_of(commit)}
    figures: dict[tuple[str, str], list[float]] = defaultdict(list)
    folder = _options()["folder"]
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(deals):
        rules = TERZIGLIO if number % 2 else Rules.named("britannica")
        rng, players = Random(f"speed {number}"), dict.fromkeys(Seat, Bot(strength="club"))
        while not (game := play_deal(Deal.random(rng), players, rules)).result:
            pass
        (file := folder / "game.txt").write_text(str(game.record))
        hand = [game.deal.hand(game.soloist), "--seat", game.soloist, "--rules", rules.name]
        for name, build in builds.items():
            review = build.command("review", "--hidden", "--file", file, "--json")
            advice = build.command("advise", *hand, "--json")
            figures[f"review --hidden, {rules.name}, processor seconds", name].append(
                review.processor
            )
            figures["advise, seconds", name].append(advice.seconds)
            error = json.loads(advice.answers)["bids"][0]["gain_stderr"]
            figures[f"advise, {rules.name}, standard error of the gain", name].append(error)
    for (measure, name), values in sorted(figures.items()):
        click.echo(f"{measure}, {name}: {fmean(values):.3f}")


def _options() -> dict[str, Any]:
    return click.get_current_context().find_root().params


def _rows(name: str, work: Callable[[str], Row], deals: int) -> list[Row]:
    """A row for each deal. Nothing was trained or tuned on the deals that have these names."""
    file = _options()["folder"] / f"{name}.jsonl"
    file.parent.mkdir(parents=True, exist_ok=True)
    names = [f"strength {number}" for number in range(len(_read(file)), deals)]
    with ProcessPoolExecutor(_options()["jobs"]) as pool, file.open("a") as lines:
        for row in pool.map(work, names):
            print(json.dumps(row), file=lines, flush=True)
    return _read(file)[:deals]


def _read(file: Path) -> list[Row]:
    return [*map(json.loads, file.read_text().splitlines())] if file.exists() else []


def _mean(values: Sequence[float], form: str = ".2f") -> str:
    return f"{fmean(values):+{form}} ± {stdev(values) / sqrt(len(values)):{form}}"


if __name__ == "__main__":
    main()
