"""A game as someone wrote it down, which may be only what one player saw."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from calabresella.game.auction import Auction, Bid
from calabresella.game.cards import PACK, Card
from calabresella.game.errors import (
    AmbiguousError,
    IllegalError,
    InputError,
    UnreadableError,
    require,
)
from calabresella.game.hand import Hand
from calabresella.game.house_rules import rules_from_json
from calabresella.game.keys import KEYS, SEAT_KEYS, check_format, key_and_value
from calabresella.game.known import Known
from calabresella.game.notation import UNKNOWN, doubts, is_usual_deal, split_deal, usual_hands
from calabresella.game.observation import Observation
from calabresella.game.options import PARSERS, Players, parse_players
from calabresella.game.record_parser.printed_games import starts_diagram
from calabresella.game.record_parser.raw_record import RawRecord, at_line
from calabresella.game.rules import BRITANNICA, STOCK_SIZE, Rules
from calabresella.game.seats import SEATS, Seat
from calabresella.game.small_cards import Remembered, name_small_cards
from calabresella.game.spelling import Pack, parse_remembered, refuse_repeats
from calabresella.text import Message, Remedy, joined, msg, series

_SEAT_OPTIONS = ("soloist", "leader", "from")
"""The options that take a seat, or a player's name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(Known):
    """`Record.of` settles the whole deal from it, if it tells enough."""

    auction: Auction | None = None
    players: Players | None = None
    pack: Pack = field(default=Pack.FRENCH, compare=False)
    filled: Hand = field(default=Hand(), compare=False)
    """The small cards that were written as x."""
    warnings: tuple[Message, ...] = field(default=(), compare=False)

    @staticmethod
    def parse(deal: str, pack: Pack = Pack.FRENCH, **options: Any) -> Account:
        """From a deal, in which ? may stand for a hand, or from the text of a record.

        `options` are the other fields, each as it is or as text. A record's own keys come first.
        """
        require(deal, str, "write the three hands in one string")
        if not _is_record(deal):
            return Account._of_deal(deal, pack, options)
        # Loaded only here, so that a typed deal is solved sooner.
        from calabresella.game.record_parser.boundaries import only_record

        raw = only_record(deal)
        account = Account.of_record(raw, pack, options)
        return replace(account, warnings=(*raw.warnings, *account.warnings))

    @staticmethod
    def of_record(
        raw: RawRecord,
        pack: Pack,
        options: Mapping[str, Any],
        rules_named: Callable[[str], Rules] = Rules.named,
    ) -> Account:
        """From a record's keys, and `options` for what it leaves out. An error has its line."""
        if raw.error:
            raise UnreadableError(raw.error)
        players = options.get("players")
        players = parse_players(players) if isinstance(players, str) else players
        pack, own = _record_options(raw, pack, players, rules_named)
        made = ("soloist", "contract") if "auction" in own else ()
        options = {key: value for key, value in options.items() if key not in made} | own
        with errors_at(raw.line):
            deal = raw.deal_text().replace("\r", "")
            # A sheet's cell may hold a whole diagram.
            is_diagram = "\n" in deal and _is_record(deal)
            account = (
                Account.parse(deal, pack, **options)
                if is_diagram
                else Account._of_deal(deal, pack, options)
            )
        warnings = [*doubts(raw.texts.values(), pack), *account.warnings]
        if "format" not in raw.texts:  # With that key it was saved, and so names only seats.
            warnings += _seat_doubts(raw.texts, account.players)
        return replace(account, warnings=tuple(dict.fromkeys(warnings))) if warnings else account

    @staticmethod
    def _of_deal(deal: str, pack: Pack, options: dict[str, Any]) -> Account:
        stock = options.pop("stock", None)
        texts = {key: text for key, text in options.items() if type(text) is str}
        warnings = (*options.pop("warnings", ()), *doubts([deal, *texts.values()], pack))
        fields = _fields(options, texts, pack)
        play = fields.get("play", ())
        if stock is None and is_usual_deal(deal) and all(isinstance(card, Card) for card in play):
            first, second, dealer = usual_hands(deal)
            fields["play"] = tuple(play)
            account = Account(hands=(first, second, dealer), pack=pack, **fields)
        else:
            fields.pop("play", None)
            blank = Account(hands=(None, None, None), pack=pack, **fields)
            account = _with_cards(blank, _hands(deal, stock, pack), play)
        warnings = tuple(
            dict.fromkeys([*warnings, *_seat_doubts(texts, account.players), *_oddities(account)])
        )
        return replace(account, warnings=warnings) if warnings else account

    def seen_by(self, seat: Seat) -> Observation:
        """What `seat` has seen after the last card. It needs no other hand than his."""
        seat = Seat.parse(seat)
        if (dealt := self.hands[seat.place]) is None:
            raise IllegalError(msg("{seat}'s own hand is not given.", seat=seat))
        return Observation.in_play(
            seat,
            dealt,
            soloist=self.soloist,
            rules=self.rules,
            contract=self.contract,
            call=self.call,
            supplier=self.holder,
            give=self.give,
            stock=self.stock,
            take=self.take,
            discard=self.discard,
            play=self.play,
            bids=self.auction.bids if self.auction else (),
        )


def seat_named(text: str, players: Players | None) -> Seat:
    """A seat by its own name, or by its player's. A word that could be either is refused.

    Only first, second and dealer always mean the seats, since records are saved with those.
    """
    player = _seat_of_player(text, players)
    try:
        seat = Seat.parse(text)
    except UnreadableError as error:
        if player:
            return player
        if not players:
            raise
        named = msg("The players are {names}.", names=series(players))
        raise UnreadableError(joined([error.message, named])) from None
    if player not in (None, seat) and text != seat.value:
        raise AmbiguousError(
            msg(
                "{text} is both a seat and a player's name: write {seat} for the seat, "
                "or {other} for the player.",
                text=repr(text),
                seat=seat.value,
                other=player and player.value,
            )
        )
    return seat


def _seat_doubts(texts: Mapping[str, str], players: Players | None) -> Iterator[Message]:
    """Warnings where first, second or dealer is also the name of a player in another seat."""
    for text in (texts[key] for key in _SEAT_OPTIONS if texts.get(key) in SEATS):
        if (player := _seat_of_player(text, players)) and player != text:
            yield msg(
                "{text} is read as the seat. For the player of that name, write {other}.",
                text=repr(text),
                other=player.value,
            )


def _seat_of_player(name: str, players: Players | None) -> Seat | None:
    seats = {player.casefold(): seat for seat, player in zip(SEATS, players or (), strict=False)}
    return seats.get(" ".join(unicodedata.normalize("NFC", name).split()).casefold())


@contextmanager
def errors_at(line: int) -> Iterator[None]:
    """Put the number of a line before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise type(error)(at_line(line, error.message)) from None


def _is_record(text: str) -> bool:
    """Whether it has keys or a diagram. Hands after their seats are only a deal."""
    if "\n" not in text:
        return key_and_value(text.strip())[0] == "deal"
    keys = {key_and_value(line.strip())[0] for line in text.splitlines()} - {*SEAT_KEYS, "stock"}
    return not keys.isdisjoint(KEYS) or any(map(starts_diagram, text.splitlines()))


def _record_options(
    raw: RawRecord, pack: Pack, players: Players | None, rules_named: Callable[[str], Rules]
) -> tuple[Pack, dict[str, Any]]:
    """A record's pack, and the values of its keys other than the hands."""
    own: dict[str, Any] = {}
    # These three decide how the others are read.
    for key in sorted(raw.texts, key=lambda key: key not in ("format", "pack", "players")):
        text = raw.texts[key]
        with errors_at(raw.lines[key]):
            if key == "format":
                check_format(text)
            elif key == "pack":
                pack = Pack.parse(text)
            elif key == "house_rules":
                own["rules"] = rules_from_json(text, raw.texts.get("rules", "of the record"))
            elif key == "rules" and "house_rules" not in raw.texts:
                own["rules"] = rules_named(text)
            elif key in PARSERS:
                own[key] = _option(key, text, pack, own.get("players", players))
    return pack, own


def _option(key: str, text: str, pack: Pack, players: Players | None) -> object:
    if key in ("soloist", "leader") or (key == "from" and _seat_of_player(text, players)):
        return seat_named(text, players)
    return PARSERS[key](text, pack)


def _fields(options: Mapping[str, Any], texts: Mapping[str, str], pack: Pack) -> dict[str, Any]:
    fields = {key: value for key, value in options.items() if value is not None}
    for key in sorted(texts, key=lambda key: key != "players"):
        if key == "rules":
            fields[key] = Rules.named(texts[key])
        elif key in PARSERS:
            fields[key] = _option(key, texts[key], pack, fields.get("players"))
    if "from" in fields:
        fields["holder"] = fields.pop("from")
    unknown = frozenset(key for key, value in fields.items() if value is UNKNOWN)
    fields = {key: value for key, value in fields.items() if key not in unknown}
    return fields | {"unknown": unknown} | (_after_auction(fields) if "auction" in fields else {})


def _after_auction(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The auction checked, and the soloist and the contract that it makes."""
    said = fields["auction"]
    bids = said.bids if isinstance(said, Auction) else map(Bid, said)
    auction = Auction.finished(fields.get("rules", BRITANNICA), bids)
    if auction.soloist is None:
        if any(fields.get(key) for key in ("soloist", "contract", "call", "discard", "play")):
            raise IllegalError(
                msg("all three passed, so there is no soloist, contract, exchange or play.")
            ).mended_by(Remedy.change("auction"))
        return {"auction": auction}
    made = {"soloist": auction.soloist, "contract": auction.contract}
    for key, value in made.items():
        if value and fields.get(key, value) != value:
            raise IllegalError(
                msg("the auction gives {made}, not {said}.", made=value, said=fields[key])
            ).mended_by(Remedy.change("auction"), Remedy.drop(key))
    return {"auction": auction} | {key: value for key, value in made.items() if value}


def _hands(deal: str, stock: str | Hand | None, pack: Pack) -> list[Remembered | None]:
    """The three hands and the stock."""
    parts = split_deal(deal)
    if stock is not None and len(parts) > len(Seat):
        raise AmbiguousError(msg("the stock is given twice: keep one."))
    texts = [*parts, UNKNOWN if stock is None else str(stock).strip()][: len(Seat) + 1]
    return [None if set(text) == {UNKNOWN} else parse_remembered(text, pack) for text in texts]


def _with_cards(account: Account, hands: list[Remembered | None], play: Remembered) -> Account:
    named = [[card for card in cards or () if isinstance(card, Card)] for cards in (*hands, play)]
    for cards in named[:-1]:
        refuse_repeats(cards)
    if sum(map(len, named)) < sum(len(cards or ()) for cards in (*hands, play)):
        account, filled = name_small_cards(account, hands, play)
        return replace(account, filled=filled)
    first, second, dealer, stock = (
        None if hand is None else Hand(cards) for hand, cards in zip(hands, named, strict=False)
    )
    return replace(account, hands=(first, second, dealer), stock=stock, play=tuple(named[-1]))


def _oddities(account: Account) -> Iterator[Message]:
    if account.discard_points:
        gone = set(PACK).difference(*filter(None, account.hands), account.play)
        most = sum(sorted(account.rules.points[card] for card in gone)[-STOCK_SIZE:])
        if account.discard_points > most:
            yield msg(
                "the discard cannot hold {points} points: four of the cards that are gone "
                "have {most} at most.",
                points=account.discard_points,
                most=most,
            )
