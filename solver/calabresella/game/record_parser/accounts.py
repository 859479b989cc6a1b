"""Making an `Account` from a typed deal and its options, or from the keys of a record."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from calabresella.game.account import Account
from calabresella.game.auction import Auction, Bid
from calabresella.game.cards import PACK, Card, Hand
from calabresella.game.errors import (
    AmbiguousError,
    IllegalError,
    UnreadableError,
    require,
)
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
from calabresella.game.options import PARSERS, Players, parse_players, seat_named, seat_of_player
from calabresella.game.record_parser.printed_games import starts_diagram
from calabresella.game.record_parser.raw_record import RawRecord, errors_at
from calabresella.game.rules import BRITANNICA, STOCK_SIZE, Rules
from calabresella.game.seats import SEAT_WORDS, Seat
from calabresella.game.small_cards import Remembered, with_cards
from calabresella.text import Message, Remedy, msg

_SEAT_OPTIONS = ("soloist", "leader", "from")
"""The options that take a seat, or a player's name."""


def parse_account(text: str, pack: Pack, options: Mapping[str, Any]) -> Account:
    """Read a deal or the text of one record, as `Account.parse` describes."""
    require(text, str, "write the three hands in one string")
    if not _is_record(text):
        try:
            return _of_deal(text, pack, dict(options), seat_words(text))
        except UnreadableError:
            if not _has_stray_lines(text):
                raise
    # The parser of records is loaded only here, so that a typed deal is solved sooner.
    from calabresella.game.record_parser.boundaries import only_record

    raw = only_record(text)
    account = account_of(raw, pack, options)
    return replace(account, warnings=(*raw.warnings, *account.warnings))


def account_of(
    raw: RawRecord,
    pack: Pack,
    options: Mapping[str, Any],
    rules_named: Callable[[str], Rules] = Rules.named,
) -> Account:
    """Read a record's keys, with `options` for those it leaves out. An error names its line."""
    if raw.error:
        raise UnreadableError(raw.error)
    players = options.get("players")
    players = parse_players(players) if isinstance(players, str) else players
    pack, own = _record_options(raw, pack, players, rules_named)
    made = ("soloist", "contract") if "auction" in own else ()
    options = {key: value for key, value in options.items() if key not in made} | own
    with errors_at(raw.line):
        deal = raw.deal_text().replace("\r", "")
        if "\n" in deal and _is_record(deal):  # A sheet's cell may hold a whole diagram.
            account = parse_account(deal, pack, options)
        else:
            account = _of_deal(deal, pack, options, raw.labels)
    warnings = [*doubts(raw.texts.values(), pack), *account.warnings]
    if "format" not in raw.texts:  # A record that the program saved names seats, never players.
        warnings += _seat_doubts(map(raw.texts.get, _SEAT_OPTIONS), account.players)
    return replace(account, warnings=tuple(dict.fromkeys(warnings))) if warnings else account


def _of_deal(deal: str, pack: Pack, options: dict[str, Any], labels: Sequence[str]) -> Account:
    """Read a deal and its options. `labels` are the seats' names as typed before its hands."""
    stock = options.pop("stock", None)
    texts = {key: text for key, text in options.items() if type(text) is str}
    warnings = [*options.pop("warnings", ()), *doubts([deal, *texts.values()], pack)]
    fields = _fields(options, texts, pack)
    play, players = tuple(fields.pop("play", ())), fields.get("players")
    # If the labels would also make sense as players' names, it is not known whose hand is whose.
    if len({seat_of_player(word, players) or Seat.parse(word) for word in labels}) == len(labels):
        for word in labels:
            seat_named(word, players)
    if stock is None and is_usual_deal(deal) and all(isinstance(card, Card) for card in play):
        account = Account(hands=usual_hands(deal), play=play, pack=pack, **fields)
    else:
        blank = Account(hands=(None, None, None), pack=pack, **fields)
        account = with_cards(blank, _hands(deal, stock, pack), play)
    warnings += _seat_doubts([*labels, *map(texts.get, _SEAT_OPTIONS)], players)
    warnings += _oddities(account)
    return replace(account, warnings=tuple(dict.fromkeys(warnings))) if warnings else account


def _seat_doubts(words: Iterable[str | None], players: Players | None) -> Iterator[Message]:
    """Warn of each word that is read as a seat, but is the name of a player in another seat."""
    for word in filter(None, words):
        player = seat_of_player(word, players)
        if player and SEAT_WORDS.get(word.lower(), player) is not player:
            yield msg(
                "{text} is read as the seat. For the player of that name, write {other}.",
                text=repr(word),
                other=player.value,
            )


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


def _record_options(
    raw: RawRecord, pack: Pack, players: Players | None, rules_named: Callable[[str], Rules]
) -> tuple[Pack, dict[str, Any]]:
    """A record's pack, and the values of its keys other than the hands."""
    own: dict[str, Any] = {}
    # The format, the pack and the players are read first, since the other keys depend on them.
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
    if key in ("soloist", "leader") or (key == "from" and seat_of_player(text, players)):
        return seat_named(text, players)
    return PARSERS[key](text, pack)


def _fields(options: Mapping[str, Any], texts: Mapping[str, str], pack: Pack) -> dict[str, Any]:
    fields = {key: value for key, value in options.items() if value is not None}
    for key in sorted(texts, key=lambda key: key != "players"):
        if key == "rules":
            fields[key] = Rules.named(texts[key])
        elif key in PARSERS:
            fields[key] = _option(key, texts[key], pack, fields.get("players"))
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
