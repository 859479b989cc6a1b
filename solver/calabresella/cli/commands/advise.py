"""The `advise` command: advice on a bid, an exchange or a card, from one's own hand."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click

from calabresella.analysis.dealing import Place
from calabresella.bot.advice import Advice, advise, advise_card, check_work
from calabresella.cli import options
from calabresella.cli.help import option, subcommand
from calabresella.cli.program import SOME_DEALS_BAD, print_error, print_warning
from calabresella.engine import Solver
from calabresella.formats.deal_files import read_account
from calabresella.formats.hand_files import has_hands, read_hands
from calabresella.formats.settings import load_rules
from calabresella.formats.text import name_of, open_bytes
from calabresella.game import (
    Card,
    Contract,
    Hand,
    IllegalError,
    InputError,
    Observation,
    Pack,
    Record,
    Rules,
    Seat,
    UnreadableError,
    parse_hand,
)
from calabresella.game.account import Account
from calabresella.game.notation.cards import parse_remembered
from calabresella.game.notation.deals import UNKNOWN, split_hands
from calabresella.game.options import PARSERS, seat_named
from calabresella.game.record_parser.raw_record import RawRecord, errors_at
from calabresella.text import joined, msg, plural
from calabresella.views.advice import decision
from calabresella.views.data.advice import (
    ADVICE_COLUMNS,
    CARD_COLUMNS,
    advice_cells,
    advice_data,
    card_advice_data,
    card_data,
)
from calabresella.views.data.common import print_json
from calabresella.views.data.csv_writer import CsvWriter
from calabresella.views.terminal.advice import show_advice, show_card_advice
from calabresella.views.terminal.screen import Screen, progress_bar
from calabresella.views.voices import DataVoice

_NO_SEAT = msg("your seat is not given: add --seat first, second or dealer.")
_PARSERS = PARSERS | {"put_out": parse_hand, "stock": parse_hand, "seat": PARSERS["soloist"]}


@subcommand(
    "advise",
    summary=msg("What to bid, how to exchange and which card to play, from your own seat."),
    about=[
        msg(
            "From your own twelve cards: whether to bid and what, and how to exchange. "
            "It deals the unseen cards many times, plays each deal out, and says what you can "
            "expect at a real table. Write x for a small card."
        ),
        msg(
            "With --play, or a record in --file: your next card, from what you have seen. "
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
        "calabresella advise --file hands.txt --seat first --csv",
    ],
)
@click.argument("hand", nargs=-1)
@option(
    "--seat",
    metavar="SEAT",
    shell_complete=options.completing(Seat),
    help=msg("Where you sit: first, second or dealer."),
)
@options.rules_option
@option("--auction", metavar="BIDS", help=msg("The bids so far, such as: pass chiamo."))
@option(
    "--contract",
    metavar="NAME",
    shell_complete=options.completing(Contract),
    help=msg("In terziglio: only chiamo, solo or solissimo. Otherwise all are compared."),
)
@option("--call", metavar="CARD|none", help=msg("The card that is called."))
@option("--give", metavar="CARD", help=msg("The card that is given for it."))
@option(
    "--from",
    metavar="SEAT|stock",
    shell_complete=options.completing(Place),
    help=msg("Where the called card was, once it is called."),
)
@option("--put-out", metavar="CARDS", help=msg("Your own put-out, to score beside the advice."))
@option("--stock", metavar="CARDS", help=msg("The stock, once it is shown: asks what to take."))
@option("--discard", metavar="CARDS", help=msg("Your own discard: in terziglio, or with --play."))
@option(
    "--play",
    metavar="CARDS|none",
    multiple=True,
    help=msg("The cards played so far: asks for your next card."),
)
@option(
    "--soloist",
    metavar="SEAT",
    shell_complete=options.completing(Seat),
    help=msg("With --play: who plays alone. Default: you with --discard, or else first."),
)
@option("--take", metavar="CARDS", help=msg("With --play: what he took from the stock."))
@options.path_option(
    "--file",
    help=msg("Hands, one a line or in a sheet. Or a game's record: asks for your next card."),
)
@options.game_option
@options.seconds_option(msg("How long to work. Default: a fixed amount, about two seconds."))
@option(
    "--samples",
    type=int,
    metavar="N",
    help=msg("Try each choice in N layouts of the unseen cards."),
)
@option("--seed", type=int, default=0, metavar="N", help=msg("Chooses the samples. Default: 0."))
@options.pack_option
@options.json_option
@option("--csv", "as_csv", is_flag=True, help=msg("Print CSV, a row a hand or a card."))
@options.jobs_option
@options.memory_option
def command(
    hand: tuple[str, ...], play: tuple[str, ...], file: str | None, game: int | None, **rest: Any
) -> None:
    adviser = _Adviser(**{each.name: rest.pop(each.name) for each in fields(_Adviser)})
    # The options that are left describe the game, and are still as they were typed.
    texts = {key: text for key, text in rest.items() if text is not None}
    texts |= {"play": " ".join(play)} if play else {}
    _refuse_mixtures(hand, file, game)
    pack, rules = adviser.pack, adviser.rules
    if file is None and not play:
        adviser.on_hand(" ".join(hand), _parsed(texts, pack))
    elif file is None:
        seat, told = _told_in_play(texts)
        adviser.on_card(_own_account(" ".join(hand), seat, told, pack, rules), seat)
    else:
        with open_bytes(file) as opened:
            if not play and game is None and has_hands(opened, name_of(file)):
                rows = read_hands(opened, name_of(file))
                adviser.on_hands(rows, _parsed(texts, pack), Path(file).parent)
            else:
                seat, told = _told_in_play(texts)
                account = read_account(file, pack, game, opened=opened, rules=rules, **told)
                adviser.on_card(account, seat)


@dataclass(frozen=True, slots=True)
class _Adviser:
    """Works out each kind of advice and prints it. The fields are options of the command."""

    rules: Rules
    pack: Pack
    samples: int | None
    seconds: float | None
    seed: int
    jobs: int | None
    memory: int
    as_json: bool
    as_csv: bool

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise InputError(msg("--json and --csv cannot be used together: choose one."))
        check_work(self.samples, self.seconds)

    def on_hand(self, hand: str, typed: dict[str, Any]) -> None:
        advice = self._advice(hand, self.pack, typed)
        if self.as_json:
            print_json(advice_data(advice))
        elif self.as_csv:
            CsvWriter(ADVICE_COLUMNS).write(advice_cells(advice), {})
        else:
            show_advice(Screen(self.pack), advice)

    def on_hands(self, rows: Iterable[RawRecord], typed: dict[str, Any], folder: Path) -> None:
        """Print the advice on each hand of a file. The status is 1 if some of them are bad."""
        voice, count, bad = DataVoice(typed=frozenset(typed)), 0, 0
        csv = CsvWriter([*ADVICE_COLUMNS, "file_line", "error"]) if self.as_csv else None
        for raw in rows:
            if not (raw.is_row or raw.error or "seat" in raw.texts or "seat" in typed):
                raise InputError(_NO_SEAT)
            for warning in raw.warnings:
                print_warning(warning, self.pack)
            try:
                advice = self._advice_on_row(raw, typed, folder)
                data = advice_cells(advice) if csv else advice_data(advice)
                label = [msg("Line {line}", line=raw.line), *filter(None, raw.extra.values())]
                answer = joined(decision(advice))
                said = joined([joined(label, ", "), str(advice.question.hand), answer], ": ")
            except InputError as error:
                data, bad = {"error": voice.say(error.message)}, bad + 1
                said = msg("Error: {fault}", fault=error.message)
            data["file_line"], count = raw.line, count + 1
            if csv:
                csv.write(data, raw.extra)
            elif self.as_json:
                notes = {"extra": raw.extra, "warnings": [*map(voice.say, raw.warnings)]}
                print_json(data | {key: value for key, value in notes.items() if value})
            else:
                Screen(self.pack).line(said)
            sys.stdout.flush()
        if bad:
            fault = plural(
                "{bad} of {count} hand could not be used.",
                "{bad} of {count} hands could not be used.",
                count,
                bad=bad,
            )
            print_error(fault, self.pack)
            click.get_current_context().exit(SOME_DEALS_BAD)

    def on_card(self, account: Account, seat: str) -> None:
        seen = _seen_by(account, seat_named(seat, account.players))
        with progress_bar(msg("Sampling"), self.pack):
            advice = advise_card(seen, **self._work, solver=Solver(self.jobs, self.memory))
        for warning in account.warnings:
            print_warning(warning, self.pack)
        # The small cards of the other hands have no part in the advice.
        filled = Hand(card for card in account.filled if card in (*seen.dealt, *seen.play))
        if self.as_json:
            print_json(card_advice_data(advice, filled))
        elif self.as_csv:
            writer = CsvWriter(CARD_COLUMNS)
            for card in advice:
                writer.write(card_data(card), {})
        else:
            show_card_advice(Screen(self.pack).naming(account.players), advice, filled)

    @property
    def _work(self) -> dict[str, Any]:
        return {"samples": self.samples, "seconds": self.seconds, "seed": self.seed}

    def _advice(self, hand: str, pack: Pack, asked: dict[str, Any]) -> Advice:
        if "seat" not in asked:
            raise InputError(_NO_SEAT)
        if len(split_hands(hand)) > 1:
            raise IllegalError(
                msg("advise takes one hand, your own twelve cards. For a whole deal, use exchange.")
            )
        asked = {"rules": self.rules, "jobs": self.jobs, "memory": self.memory} | asked
        if supplier := asked.pop("from", None):
            if not isinstance(asked.get("call"), Card):
                raise IllegalError(msg("--from says where the called card was: add --call CARD."))
            asked["known"] = {supplier: asked["call"]}
        with progress_bar(msg("Sampling"), self.pack) as update:
            return advise(parse_remembered(hand, pack), **asked, **self._work, progress=update)

    def _advice_on_row(self, raw: RawRecord, typed: dict[str, Any], folder: Path) -> Advice:
        """Advise on one row of a file. The `typed` options fill in what the row leaves out."""
        if raw.error:
            raise UnreadableError(raw.error)
        texts = dict(raw.texts)
        with errors_at(raw.line):
            hand, pack = texts.pop("deal", ""), Pack.parse(texts.pop("pack", self.pack))
            rules = load_rules(texts.pop("rules"), folder) if "rules" in texts else self.rules
            return self._advice(hand, pack, typed | _parsed(texts, pack) | {"rules": rules})


def _told_in_play(texts: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """Return the player's seat, and the other options as the keys of a record."""
    if "seat" not in texts:
        raise InputError(_NO_SEAT)
    if "put_out" in texts:
        raise InputError(
            msg("once the play has begun, give --discard with all four cards, not --put-out.")
        )
    return texts["seat"], {key: text for key, text in texts.items() if key != "seat"}


def _own_account(hand: str, seat: str, told: dict[str, str], pack: Pack, rules: Rules) -> Account:
    """Return a game in which only the player's hand is known, unless he typed a whole deal."""
    if len(split_hands(hand)) == 1:
        hand = " / ".join(hand if each is Seat.parse(seat) else UNKNOWN for each in Seat)
        # A player who knows only his own hand, and yet the discard, must have made it.
        if told.get("discard", "").strip("? ") and "auction" not in told:
            told = {"soloist": seat} | told
    return Account.parse(hand, pack, rules=rules, **told)


def _seen_by(account: Account, seat: Seat) -> Observation:
    """Return the seat's view. A whole deal tells the stock and the supplier, even unnamed."""
    if all(account.hands) and not account.unknown:
        return Record.of(account).seen_by(seat)
    try:
        return account.seen_by(seat)
    except IllegalError:
        with suppress(InputError):  # The play may have settled the deal.
            return Record.of(account).seen_by(seat)
        raise


def _refuse_mixtures(hand: tuple[str, ...], file: str | None, game: int | None) -> None:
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


def _parsed(texts: Mapping[str, str], pack: Pack) -> dict[str, Any]:
    """Return the seat, the auction and the exchange, each read from its text."""
    if named := [f"--{key}" for key in ("soloist", "take") if key in texts]:
        raise InputError(
            msg(
                "{option} is for advice on a card: add --play, "
                "or --play none for the opening lead.",
                option=named[0],
            )
        )
    asked = {key: _PARSERS[key](text, pack) for key, text in texts.items()}
    if UNKNOWN in asked.values():
        raise InputError(msg("? stands for a card that you did not see, once the play has begun."))
    return asked
