"""Reading the options of a game from text: its contract, seats, exchange, play and players."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal

from calabresella.game.auction import parse_bids
from calabresella.game.cards import Card, Hand
from calabresella.game.contracts import Contract
from calabresella.game.errors import AmbiguousError, UnreadableError
from calabresella.game.exchange import NO_CALL, STOCK
from calabresella.game.notation.cards import Pack, parse_card, parse_cards, parse_hand
from calabresella.game.notation.deals import UNKNOWN, parse_play
from calabresella.game.notation.keys import as_key
from calabresella.game.seats import SEAT_WORDS, SEATS, Seat
from calabresella.text import joined, msg, quoted, series

Parser = Callable[[str, Pack], object]
Players = tuple[str, str, str]

_LONGEST_NAME, _LONGEST_LIST = 60, 1000


def parse_options(texts: Mapping[str, str], pack: Pack = Pack.FRENCH) -> dict[str, Any]:
    """Options for `Record.parse`, from the text of the keys of the same names."""
    return {key: PARSERS[key](text, pack) for key, text in texts.items()}


def parse_players(text: str) -> Players:
    """Read three players' names, in the order of the seats or each marked with its seat."""
    text = " ".join(unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f#]", " ", text)).split())
    names = _split_names(text) if len(text) <= _LONGEST_LIST else []
    by_seat = dict(filter(None, map(_seated, names)))
    if by_seat:
        names = [by_seat[seat] for seat in Seat if seat in by_seat and len(names) == len(Seat)]
    if len({name.casefold() for name in names}) != len(Seat) or len(names) != len(Seat):
        raise UnreadableError(
            msg(
                "{text} is not three different names: write those of first, second and dealer, "
                "with commas between them.",
                text=quoted(text),
            )
        )
    first, second, dealer = (name[:_LONGEST_NAME] for name in names)
    return first, second, dealer


def _split_names(text: str) -> list[str]:
    """Split a list of names at semicolons, commas or slashes: whichever gives three names."""
    if ";" not in text and ("," in text or len(text.split()) == len(Seat)):
        # A last "and" separates names in "Anna, Bice and Carlo", but not in "Anna and Bice".
        text = re.sub(r"^((?:[^,]*,)?[^,]*?),? (?:and|ed?|&) (?=[^,]*$)", r"\1, ", text)

    def split(mark: str) -> list[str]:
        return [name.strip() for name in re.split(mark, text) if name.strip()]

    if ";" in text:
        return split(";")
    if len(names := split(r"(?<=\)),")) == len(Seat):
        return names
    by_commas, by_strokes = split(","), split(" [/|] ")
    if len(by_commas) == len(by_strokes) == len(Seat):
        raise AmbiguousError(
            msg(
                "{text} could be split at its commas or at its strokes: put ; between the names.",
                text=quoted(text),
            )
        )
    for names in (by_commas, by_strokes, split(" - ")):
        if len(names) == len(Seat):
            return names
    if not re.search("[/|]", text):
        return by_commas if "," in text else text.split()
    # "Anna/Maria, Bice/Lia" has two names, but "Rossi, Anna/Neri, Bice/Bo, Ugo" has three.
    names = split("[/|]")
    is_even = len({"," in name for name in names}) == 1
    return names if is_even and (" " not in text or len(text.split()) != len(Seat)) else []


def _seated(text: str) -> tuple[Seat, str] | None:
    """Split "dealer: Carlo" or "Carlo (dealer)" into the seat and the player's name."""
    for form in (r"(?P<seat>\w+) ?[:=] ?(?P<name>.+)", r"(?P<name>.+?) ?\((?P<seat>\w+)\)"):
        if (found := re.fullmatch(form, text)) and found["seat"].lower() in SEAT_WORDS:
            return SEAT_WORDS[found["seat"].lower()], found["name"]
    return None


def seat_named(text: str, players: Players | None) -> Seat:
    """A seat by its own name, or by its player's. A word that could be either is refused.

    Only first, second and dealer always mean the seats, since records are saved with those.
    """
    player = seat_of_player(text, players)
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
                text=quoted(text),
                seat=seat.value,
                other=player and player.value,
            )
        )
    return seat


def seat_of_player(name: str, players: Players | None) -> Seat | None:
    seats = {player.casefold(): seat for seat, player in zip(SEATS, players or (), strict=False)}
    return seats.get(" ".join(unicodedata.normalize("NFC", name).split()).casefold())


def parse_call(text: str, pack: Pack) -> Card | Literal["none"]:
    is_none = text.strip().lower() in (NO_CALL, "no", "nessuna", "niente")
    return NO_CALL if is_none else parse_card(text, pack)


def _cards(text: str, pack: Pack) -> Hand:
    try:
        return Hand(parse_cards(text, pack))
    except UnreadableError as error:
        # A discard may also be written like a hand, as 6.6.4.7 or ♠65 ♥64.
        with suppress(UnreadableError):
            return parse_hand(text, pack)
        raise error


def _supplier(text: str, _: Pack) -> str:
    return STOCK if as_key(text) == STOCK else Seat.parse(text)


def _points(option: str) -> Parser:
    def parse(text: str, _: Pack) -> int:
        # A spreadsheet may write 12 as 12.0, 12,00 or 1.20E+01, but 1.200 may be twelve hundred.
        figures = unicodedata.normalize("NFKC", text).strip().replace(",", ".")
        is_number = re.fullmatch(r"\+?[0-9]{1,6}(\.00?|(\.[0-9]{1,15})?[eE]\+?0?[0-5])?", figures)
        if is_number and float(figures).is_integer():
            return int(float(figures))
        raise UnreadableError(
            msg(
                "{key} must be a whole number from 0 up, not {text}.",
                key=option,
                text=quoted(text),
            )
        )

    return parse


def _or_unknown(parse: Parser) -> Parser:
    return lambda text, pack: UNKNOWN if re.fullmatch(r"\s*(\?\s*)+", text) else parse(text, pack)


OPTIONS: dict[str, Parser] = {
    "contract": lambda text, _: Contract.parse(text),
    "soloist": lambda text, _: Seat.parse(text),
    "call": _or_unknown(parse_call),
    "give": _or_unknown(parse_card),
    "discard": _or_unknown(_cards),
    "leader": lambda text, _: Seat.parse(text),
    "taken": _points("taken"),
    "discard_points": _points("discard-points"),
    "play": parse_play,
}
"""The parser of each option that every command on a deal takes, and writes to its CSV."""

PARSERS: dict[str, Parser] = {
    **OPTIONS,
    "auction": lambda text, _: parse_bids(text),
    "players": lambda text, _: parse_players(text),
    "from": _or_unknown(_supplier),
    "supplier": _or_unknown(_supplier),
    "take": _or_unknown(_cards),
}
