"""calabresella advise"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import click

from calabresella.analysis.dealing import Place
from calabresella.bot.advice import DEFAULT_SECONDS, advise
from calabresella.bot.cards import advise_card
from calabresella.cli import declare, options
from calabresella.cli.files import game_option
from calabresella.cli.program import print_warning
from calabresella.engine import Solver
from calabresella.formats.deal_files import read_account
from calabresella.game import (
    Card,
    Contract,
    IllegalError,
    InputError,
    Observation,
    Pack,
    Record,
    Rules,
    Seat,
    parse_hand,
)
from calabresella.game.account import Account, seat_named
from calabresella.game.notation import UNKNOWN, split_hands
from calabresella.game.options import parse_options
from calabresella.text import msg
from calabresella.views.data.advice import advice_data, card_advice_data
from calabresella.views.data.common import print_json
from calabresella.views.terminal.advice import show_advice
from calabresella.views.terminal.card_advice import show_card_advice
from calabresella.views.terminal.screen import Screen, progress_bar

_ONLY_FOR_A_CARD = ("soloist", "take")
_HANDS = ("put_out", "stock")


@declare.command(
    "advise",
    summary=msg("What to bid, how to exchange and which card to play, from your own seat."),
    about=[
        msg(
            "From your own twelve cards: whether to bid and what, and how to exchange. "
            "It deals the unseen cards at random, solves each deal, and gives the mean payment "
            "from each ally, with open cards and at a real table."
        ),
        msg(
            "With --play or --file: your next card, from what you have seen. "
            "The hand is always the twelve cards as dealt, and ? stands for what you did not see."
        ),
    ],
    examples=[
        "calabresella advise 32A7.3K5.2QJ.64 --seat first",
        "calabresella advise 2J74.AKQ.32.3K6 --seat second --rules terziglio",
        "calabresella advise 32A7.3K5.2QJ.64 --seat first --call D3 --give C4 \\\n"
        '    --put-out "C6 H5" --stock "SK H2 D5 CA"',
        "calabresella advise 2J74.AKQ.32.3K6 --seat first --rules terziglio \\\n"
        "    --soloist dealer --play none",
        "calabresella advise --file game.txt --seat second",
    ],
)
@click.argument("hand", nargs=-1)
@declare.option(
    "--seat",
    required=True,
    metavar="SEAT",
    shell_complete=options.completing(Seat),
    help=msg("Where you sit: first, second or dealer."),
)
@options.rules_option
@declare.option("--auction", metavar="BIDS", help=msg("The bids so far, such as: pass chiamo."))
@declare.option(
    "--contract",
    metavar="NAME",
    shell_complete=options.completing(Contract),
    help=msg("In terziglio: only chiamo, solo or solissimo. Otherwise all are compared."),
)
@declare.option("--call", metavar="CARD|none", help=msg("The card that is called."))
@declare.option("--give", metavar="CARD", help=msg("The card that is given for it."))
@declare.option(
    "--from",
    "holder",
    metavar="SEAT|stock",
    shell_complete=options.completing(Place),
    help=msg("Where the called card was, once it is called."),
)
@declare.option(
    "--put-out", metavar="CARDS", help=msg("Your own put-out, to score beside the advice.")
)
@declare.option(
    "--stock", metavar="CARDS", help=msg("The stock, once it is shown: asks what to take.")
)
@declare.option(
    "--discard", metavar="CARDS", help=msg("Your own discard: in terziglio, or with --play.")
)
@declare.option(
    "--play",
    metavar="CARDS|none",
    multiple=True,
    help=msg("The cards played so far: asks for your next card."),
)
@declare.option(
    "--soloist",
    metavar="SEAT",
    shell_complete=options.completing(Seat),
    help=msg("With --play: who plays alone. Default: you with --discard, or else first."),
)
@declare.option("--take", metavar="CARDS", help=msg("With --play: what he took from the stock."))
@declare.option(
    "--file",
    type=click.Path(readable=False),
    metavar="FILE",
    help=msg("A game's record: asks for your next card in it."),
)
@game_option
@options.seconds_option(
    msg("How long to work. Default: {seconds}, or a moment for a card.", seconds=DEFAULT_SECONDS)
)
@declare.option(
    "--samples",
    type=int,
    metavar="N",
    help=msg("Fix the work instead: the figures come from N deals, and every run agrees."),
)
@declare.option(
    "--seed", type=int, default=0, metavar="N", help=msg("Chooses the samples. Default: 0.")
)
@options.pack_option
@options.json_option
@options.jobs_option
@options.memory_option
def command(
    hand: tuple[str, ...],
    seat: str,
    rules: Rules,
    play: tuple[str, ...],
    file: str | None,
    game: int | None,
    seconds: float | None,
    samples: int | None,
    seed: int,
    pack: Pack,
    as_json: bool,
    jobs: int | None,
    memory: int,
    **typed: str | None,
) -> None:
    texts = {key: text for key, text in typed.items() if text is not None}
    texts |= {"play": " ".join(play)} if play else {}
    _refuse_mixtures(hand, file, game, texts)
    work: dict[str, Any] = {"samples": samples, "seconds": seconds, "seed": seed}
    if file is None and not play:
        asked = _question(" ".join(hand), Seat.parse(seat), texts, pack)
        with progress_bar(msg("Sampling"), pack) as update:
            advice = advise(**asked, **work, rules=rules, jobs=jobs, memory=memory, progress=update)
        if as_json:
            print_json(advice_data(advice))
        else:
            show_advice(Screen(pack), advice)
        return
    if samples is not None and seconds is not None:
        raise IllegalError(msg("--samples fixes the work and --seconds the time: give only one."))
    if file is None:
        texts = _soloist_by_discard(" ".join(hand), seat, texts) | texts
        account = Account.parse(_deal_around(" ".join(hand), seat), pack, rules=rules, **texts)
    else:
        account = read_account(file, pack, game, rules=rules, **texts)
    seen = _seen_by(account, seat_named(seat, account.players))
    with progress_bar(msg("Sampling"), pack):
        cards = advise_card(seen, **work, solver=Solver(jobs, memory))
    for warning in account.warnings:
        print_warning(warning, pack)
    if as_json:
        print_json(card_advice_data(cards))
    else:
        show_card_advice(Screen(pack).naming(account.players), cards)


def _seen_by(account: Account, seat: Seat) -> Observation:
    """A whole deal tells the stock, and who answered the call, without naming them."""
    if all(account.hands) and not account.unknown:
        return Record.of(account).seen_by(seat)
    try:
        return account.seen_by(seat)
    except IllegalError:
        with suppress(InputError):  # The play may have settled the deal.
            return Record.of(account).seen_by(seat)
        raise


def _refuse_mixtures(
    hand: tuple[str, ...], file: str | None, game: int | None, texts: Mapping[str, str]
) -> None:
    if hand and file is not None:
        raise InputError(msg("a hand and --file cannot be used together: give one or the other."))
    if len(hand) == 1 and hand[0].count(".") < 3:
        options.refuse_file_name(hand[0])
    if not hand and file is None:
        raise InputError(
            msg(
                "no hand was given: write your twelve cards, such as 32A7.3K5.2QJ.64, "
                "or add --file."
            )
        )
    if game is not None and file is None:
        raise InputError(msg("--game chooses a game of a file: add --file."))
    if file is not None or "play" in texts:
        if "put_out" in texts:
            raise InputError(
                msg("once the play has begun, give --discard with all four cards, not --put-out.")
            )
    elif named := [f"--{key}" for key in _ONLY_FOR_A_CARD if key in texts]:
        raise InputError(
            msg(
                "{option} is for advice on a card: add --play, "
                "or --play none for the opening lead.",
                option=named[0],
            )
        )


def _soloist_by_discard(hand: str, seat: str, texts: Mapping[str, str]) -> dict[str, str]:
    """A player who knows only his own hand, and yet the discard, must have made it."""
    knows_discard = texts.get("discard", "").strip("? ")
    is_soloist = knows_discard and len(split_hands(hand)) == 1 and "auction" not in texts
    return {"soloist": seat} if is_soloist else {}


def _deal_around(hand: str, seat: str) -> str:
    """A deal in which only his hand is known, unless he has typed a whole one."""
    if len(split_hands(hand)) > 1:
        return hand
    return " / ".join(hand if each is Seat.parse(seat) else "?" for each in Seat)


def _question(hand: str, seat: Seat, texts: Mapping[str, str], pack: Pack) -> dict[str, Any]:
    """The arguments of `advise` that describe the hand and the exchange."""
    if len(split_hands(hand)) > 1:
        raise IllegalError(
            msg("advise takes one hand, your own twelve cards. For a whole deal, use exchange.")
        )
    hands = {key: parse_hand(text, pack) for key, text in texts.items() if key in _HANDS}
    asked = parse_options({k: text for k, text in texts.items() if k not in _HANDS}, pack)
    if UNKNOWN in asked.values():
        raise InputError(msg("? stands for a card that you did not see, once the play has begun."))
    known = _called_from(asked.pop("holder", None), asked.get("call"), seat)
    return {"hand": parse_hand(hand, pack), "seat": seat, "known": known, **hands, **asked}


def _called_from(holder: str | None, call: object, soloist: Seat) -> dict[str, Card]:
    if holder is None:
        return {}
    if not isinstance(call, Card):
        raise IllegalError(msg("--from says where the called card was: add --call CARD."))
    if Place.parse(holder) is Place(soloist):
        raise IllegalError(
            msg(
                "--from cannot be your own seat: name {one}, {other} or stock.",
                one=soloist.after(1),
                other=soloist.after(2),
            )
        )
    return {holder: call}
