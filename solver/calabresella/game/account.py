"""Reading a game as someone wrote it down, which may be only what one player saw."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from calabresella.game.auction import Auction, Bid
from calabresella.game.cards import PACK, Card, Hand
from calabresella.game.details import WrittenGame
from calabresella.game.errors import AmbiguousError, IllegalError, UnreadableError, require
from calabresella.game.house_rules import rules_from_json
from calabresella.game.notation.cards import Pack, parse_remembered
from calabresella.game.notation.deals import (
    UNKNOWN,
    doubts,
    is_usual_deal,
    split_deal,
    split_hands,
    usual_hands,
)
from calabresella.game.notation.keys import KEYS, SEAT_KEYS, check_format, key_and_value, seat_words
from calabresella.game.observation import Observation, Stage
from calabresella.game.observation_checks import checked
from calabresella.game.options import PARSERS, Players, seat_named, seat_of_player
from calabresella.game.record_parser.printed_games import starts_diagram
from calabresella.game.record_parser.raw_record import RawRecord, errors_at
from calabresella.game.rules import BRITANNICA, HAND_SIZE, STOCK_SIZE, Rules
from calabresella.game.seats import SEAT_WORDS, Seat
from calabresella.game.small_cards import Remembered, with_cards
from calabresella.text import Message, Remedy, msg, plural, quoted

_SEAT_OPTIONS = ("soloist", "leader", "from")
"""The options that take a seat, or a player's name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(WrittenGame):
    """A game in which hands may be unknown. `Record.of` works them out, if enough is told."""

    @staticmethod
    def parse(deal: str, pack: Pack = Pack.FRENCH, **options: Any) -> Account:
        """Read a deal, in which ? may stand for a hand, or the text of one record.

        `options` are the other fields, as values or as text. A record's own keys overrule them.
        """
        require(deal, str, "write the three hands in one string")
        if not _is_record(deal):
            try:
                typed = RawRecord(0, {"deal": deal}, labels=seat_words(deal))
                return account_of(typed, pack, options)
            except UnreadableError:
                if not _has_stray_lines(deal):
                    raise
        # The parser of records is loaded only here, so that a typed deal is solved sooner.
        from calabresella.game.record_parser.boundaries import only_record

        raw = only_record(deal)
        return _warned(account_of(raw, pack, options), raw.warnings)

    def seen_by(self, seat: Seat) -> Observation:
        """Return what `seat` has seen after the last card. No other hand than his is needed.

        If nothing is said of an exchange that he would have seen, the hands play as they stand.
        """
        seat = Seat.parse(seat)
        if (dealt := self.hands[seat.place]) is None:
            raise IllegalError(msg("{seat}'s own hand is not given.", seat=seat))
        told = Observation(
            seat=seat,
            dealt=dealt,
            rules=self.rules,
            stage=Stage.PLAY if len(self.play) < HAND_SIZE * len(Seat) else Stage.OVER,
            bids=self.auction.bids if self.auction else (),
            soloist=Seat.parse(self.soloist),
            contract=self.rules.contract_for(self.contract),
            call=self.called,
            give=self.give,
            stock=self.stock,
            take=self.take,
            discard=self.discard,
            play=self.play,
        )
        return checked(told, self.supplier)


def account_of(
    raw: RawRecord,
    pack: Pack,
    options: Mapping[str, Any],
    rules_named: Callable[[str], Rules] = Rules.named,
) -> Account:
    """Read a record's keys, with `options` for those it leaves out. An error names its line."""
    if raw.error:
        raise UnreadableError(raw.error)
    made = ("soloist", "contract") if "auction" in raw.texts else ()
    fields = {key: value for key, value in options.items() if value is not None and key not in made}
    texts = {key: text for key, text in fields.items() if type(text) is str} | raw.texts
    # The format, the pack and the players are read first, since the other keys depend on them.
    for key in sorted(texts, key=lambda key: key not in ("format", "pack", "players")):
        text, players = texts[key], fields.get("players")
        with errors_at(raw.lines.get(key, raw.line)):
            if key == "format":
                check_format(text)
            elif key == "pack":
                pack = Pack.parse(text)
            elif key == "house_rules":
                fields["rules"] = rules_from_json(text, raw.texts.get("rules", "of the record"))
            elif key == "rules" and "house_rules" not in texts:
                fields[key] = rules_named(text)
            elif key in ("soloist", "leader") or (key == "from" and seat_of_player(text, players)):
                fields[key] = seat_named(text, players)
            elif key in PARSERS:
                fields[key] = PARSERS[key](text, pack)
    with errors_at(raw.line):
        deal = raw.deal_text().replace("\r", "")
        if "\n" in deal and _is_record(deal):  # A sheet's cell may hold a whole diagram.
            account = Account.parse(deal, pack, **fields)
        else:
            account = _of_deal(deal, pack, _checked_fields(fields), raw.labels)
    # A record that the program saved has a format, and names seats but never players.
    seats = [] if "format" in texts else [texts[key] for key in _SEAT_OPTIONS if key in texts]
    warnings = [*doubts(texts.values(), pack), *_seat_doubts(raw.labels + seats, account.players)]
    return _warned(account, [*warnings, *_discard_doubts(account)])


def _of_deal(deal: str, pack: Pack, fields: dict[str, Any], labels: list[str]) -> Account:
    """Read a deal's hands. `labels` are the seats' names as they were typed before the hands."""
    stock, play = fields.pop("stock", None), tuple(fields.pop("play", ()))
    players = fields.get("players")
    # If the labels would also make sense as players' names, it is not known whose hand is whose.
    if len({seat_of_player(word, players) or Seat.parse(word) for word in labels}) == len(labels):
        for word in labels:
            seat_named(word, players)
    if stock is None and is_usual_deal(deal) and all(isinstance(card, Card) for card in play):
        return Account(hands=usual_hands(deal), play=play, pack=pack, **fields)
    blank = Account(hands=(None, None, None), pack=pack, **fields)
    return with_cards(blank, _hands(deal, stock, pack), play)


def _is_record(text: str) -> bool:
    """Whether the text is a record, with keys or a diagram, and not merely a deal."""
    if "\n" not in text:
        return key_and_value(text.strip())[0] == "deal"
    keys = {key_and_value(line.strip())[0] for line in text.splitlines()} - {*SEAT_KEYS, "stock"}
    return not keys.isdisjoint(KEYS) or any(map(starts_diagram, text.splitlines()))


def _has_stray_lines(text: str) -> bool:
    """Whether a text has more than a deal's lines, so that an error should name the line."""
    lines = text.strip().splitlines()
    return len(lines) > 1 and (
        len(split_hands(text)) > len(Seat) + 1
        or any(len(split_hands(line)) >= len(Seat) for line in lines)
    )


def _checked_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """Check the options' values, and return them under the names of an account's fields."""
    for key in ("soloist", "leader", "from", "supplier"):
        # A bare 1 is refused, because it is the first seat in a sheet but the second as an index.
        if not isinstance(seat := fields.get(key, ""), str):
            fault = msg("{name} takes first, second or dealer, not {value}.", name=key, value=seat)
            raise IllegalError(fault)
    require(fields.get("rules", BRITANNICA), Rules, "load_rules(name) gives them")
    if "from" in fields:
        fields["supplier"] = fields.pop("from")
    unknown = frozenset(key for key, value in fields.items() if value is UNKNOWN)
    fields = {key: value for key, value in fields.items() if key not in unknown}
    return fields | {"unknown": unknown} | (_after_auction(fields) if "auction" in fields else {})


def _after_auction(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Check the auction, and return it with the soloist and the contract that follow from it."""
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
    """Read the three hands and the stock, with None for each that is not given."""
    parts = split_deal(deal)
    if stock is not None and len(parts) > len(Seat):
        raise AmbiguousError(msg("the stock is given twice: keep one."))
    texts = [*parts, UNKNOWN if stock is None else str(stock).strip()][: len(Seat) + 1]
    return [None if set(text) == {UNKNOWN} else parse_remembered(text, pack) for text in texts]


def _warned(account: Account, warnings: list[Message]) -> Account:
    every = tuple(dict.fromkeys([*warnings, *account.warnings]))
    return replace(account, warnings=every) if every else account


def _seat_doubts(words: Iterable[str], players: Players | None) -> Iterator[Message]:
    """Warn of each word that is read as a seat, but is the name of a player in another seat."""
    for word in words:
        player = seat_of_player(word, players)
        if player and SEAT_WORDS.get(word.lower(), player) is not player:
            yield msg(
                "{text} is read as the seat. For the player of that name, write {other}.",
                text=quoted(word),
                other=player.value,
            )


def _discard_doubts(account: Account) -> Iterator[Message]:
    """Warn if an ending's discard is given more or fewer points than any four cards gone have."""
    if account.discard_points is None or account.tricks >= HAND_SIZE:
        return
    gone = set(PACK).difference(*filter(None, account.hands), account.play)
    points = sorted(account.rules.points[card] for card in gone)
    least, most = sum(points[:STOCK_SIZE]), sum(points[-STOCK_SIZE:])
    if not least <= account.discard_points <= most:
        yield plural(
            "the discard cannot hold {count} point: four of the cards that are gone "
            "have from {least} to {most}.",
            "the discard cannot hold {count} points: four of the cards that are gone "
            "have from {least} to {most}.",
            account.discard_points,
            least=least,
            most=most,
        )
