"""The `deal` command: random deals, with or without constraints."""

import click

from calabresella.analysis.dealing import Place, random_deals
from calabresella.cli.help import Decorator, option, subcommand
from calabresella.cli.options import json_option, number_option, pack_option, rules_option, together
from calabresella.game import Pack, Rules, Seat
from calabresella.game.notation.cards import RANK_LETTERS
from calabresella.game.rules import HAND_SIZE
from calabresella.text import msg
from calabresella.views.data.common import print_json


def _constraint_option(place: Place) -> Decorator:
    help = msg("Cards and limits for {place}.", place=place)
    return option(f"--{place}", metavar="CONSTRAINTS", multiple=True, help=help)


@subcommand(
    "deal",
    summary=msg("Random deals, one a line, as --file reads them."),
    about=[
        msg("Random deals, one a line, as --file reads them."),
        msg(
            "CONSTRAINTS are cards that a hand must hold, with x for any small one, and limits on "
            "its spades, hearts, diamonds, clubs, threes, twos, aces, points, longest or shortest "
            'suit, written as spades=5, spades=4-6, points=12+ or "threes<=1". shape=4332 gives '
            "the lengths of the suits, in any order. Every deal that meets them is equally "
            "likely. The rules say how points are counted."
        ),
    ],
    examples=[
        'calabresella deal --count 5 --seed 1 --first "S3 S2 spades=5+" --dealer threes=0',
        'calabresella deal --first "3xx... shape=4332" --second longest=6+',
        "calabresella deal --tricks 4",
    ],
)
@number_option("--count", msg("How many deals. Default: 1."), default=1)
@number_option("--seed", msg("The same seed gives the same deals."), least=0)
@number_option(
    "--tricks",
    msg("Cards in each hand: fewer than 12 give endings."),
    most=HAND_SIZE,
    default=HAND_SIZE,
)
@together(*map(_constraint_option, Place))
@rules_option
@pack_option
@json_option
def command(
    count: int,
    seed: int | None,
    tricks: int,
    rules: Rules,
    pack: Pack,
    as_json: bool,
    **constraints: tuple[str, ...],
) -> None:
    texts = {place: " ".join(typed) for place, typed in constraints.items()}
    ranks = str.maketrans(RANK_LETTERS[Pack.FRENCH], RANK_LETTERS[pack])
    for deal in random_deals(count, seed=seed, rules=rules, pack=pack, tricks=tricks, **texts):
        if as_json:
            hands = {seat.value: list(deal.hand(seat)) for seat in Seat}
            print_json({"deal": str(deal), **hands, "stock": list(deal.stock)})
        else:
            click.echo(str(deal).translate(ranks))
