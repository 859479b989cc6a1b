"""What each idea is worth, at the same positions: python -m benchmarks.bot.ideas --help"""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean
from unittest.mock import patch

import click

from benchmarks.bot.games import mean_and_error, plain_games, seen_at
from calabresella.bot import sampling
from calabresella.bot.bot import EFFORTS, Strength
from calabresella.bot.layouts import Layouts, bits
from calabresella.bot.likelihood import BeforePlay
from calabresella.bot.playing import Effort, choose_card
from calabresella.engine import Solver
from calabresella.game import Record, Side

_EXPERT = EFFORTS[Strength.EXPERT]
IDEAS = {
    "a race over more layouts": (replace(_EXPERT, weighted=False, habit=0), False),
    "and weights from the auction and exchange": (replace(_EXPERT, habit=0), False),
    "and weights from the play": (replace(_EXPERT, habit=0), True),
    "and habit in close choices": (_EXPERT, True),
}
_FIRST_CARD = 9
"""The first three tricks would take most of the time."""


def weighing(by_play: bool) -> AbstractContextManager[object]:
    return nullcontext() if by_play else patch.object(sampling, "Likelihood", BeforePlay)


def points_saved(game: Record, effort: Effort, solver: Solver) -> float:
    """With open cards, by its cards in place of those that the plain sampler played."""
    saved = 0
    for turn in range(_FIRST_CARD, len(game.play)):
        if len((seen := seen_at(game, turn)).legal_cards) > 1:
            values = solver.card_values(game.start().play(game.play[:turn]))
            gain = values[choose_card(seen, effort, Random(turn), solver)] - values[game.play[turn]]
            saved += gain if seen.side is Side.SOLOIST else -gain
    return saved


def share_placed(game: Record, weighted: bool) -> float:
    """Of the cards that an ally does not see after six tricks, in the layouts that he draws."""
    begun = replace(game, play=game.play[:18])
    layouts = Layouts(begun.seen_by(game.soloist.after()))
    truth, unseen = (*map(bits, begun.position().hands), bits(game.discarded)), bits(layouts.unseen)
    return fmean(
        sum((held & true & unseen).bit_count() for held, true in zip(layout, truth, strict=True))
        / unseen.bit_count()
        for layout in islice(sampling.drawn(layouts, Random(0), weighted=weighted, stride=20), 20)
    )


@click.command()
@click.option("--games", default=60, show_default=True)
def main(games: int) -> None:
    """Add the ideas one by one, in the benchmark's games between plain samplers."""
    records, solver = plain_games(games), Solver(1, 32)
    for name, (effort, by_play) in IDEAS.items():
        with weighing(by_play):
            placed = mean_and_error(
                [share_placed(each, effort.weighted) for each in records], ".1%"
            )
            saved = mean_and_error([points_saved(each, effort, solver) for each in records])
        print(f"{name}: places {placed} of cards, saves {saved} points a game", flush=True)


if __name__ == "__main__":
    main()
