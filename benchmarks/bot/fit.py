"""Writes analysis/hidden/fitted: python -m benchmarks.bot.fit --help

Its deals are seeded apart from the benchmark's.
"""

import json
from collections.abc import Mapping

import click

from benchmarks.bot import choices, fit_clues, fit_worth
from benchmarks.bot.games import plain_sampler, play, played_deal
from calabresella.bot.weights import FOLDER
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, FOSTER, Record


def save(name: str, weights: Mapping[str, float]) -> None:
    kept = {key: round(weight, 2) for key, weight in sorted(weights.items()) if round(weight, 2)}
    (FOLDER / f"{name}.json").write_text(json.dumps(kept, indent=0) + "\n", encoding="utf-8")


@click.group()
def main() -> None:
    """Fit the bot's weights. Each step uses those of the steps before it."""


@main.command()
@click.option("--deals", default=2400, show_default=True)
def worth(deals: int) -> None:
    """1. What a hand is worth with open cards."""
    save("worth", fit_worth.fit(deals))


@main.command()
@click.option("--deals", default=250, show_default=True, help="For each contract.")
def bids(deals: int) -> None:
    """2. What a dealt hand makes in each game."""
    save("bids", fit_clues.bids(deals))


@main.command()
@click.option("--deals", default=4000, show_default=True)
def exchanges(deals: int) -> None:
    """3. What the auction and the exchange tell the allies."""
    save("exchanges", choices.fit(fit_clues.exchanges(deals), ridge=10))


@main.command()
@click.option("--deals", default=200, show_default=True)
def habits(deals: int) -> None:
    """4. Which cards are played, by plain samplers of 8 layouts."""
    solver = Solver(1, 32)

    def game(number: int) -> Record:
        name, rules = f"habits {number}", (BRITANNICA, BRITANNICA, FOSTER)[number % 3]
        player = plain_sampler(solver, name, 8)
        return play(played_deal(name, rules), player, player)[0]

    save("habits", choices.fit(fit_clues.cards(map(game, range(deals))), ridge=2))


if __name__ == "__main__":
    main()
