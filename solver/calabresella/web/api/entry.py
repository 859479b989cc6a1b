"""Entering a game as one player saw it: his hand, what he saw of the exchange, and the play."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

from calabresella.game import (
    PACK,
    Account,
    Card,
    Contract,
    ExchangeRules,
    Hand,
    InputError,
    Observation,
    Pack,
    Record,
    Seat,
    Suit,
)
from calabresella.game.cards import refuse_repeats
from calabresella.game.exchange import NO_CALL, STOCK
from calabresella.game.notation.cards import (
    SUIT_HEADING,
    looks_like_card,
    parse_hand,
    plain,
    words_of,
)
from calabresella.game.notation.deals import UNKNOWN, split_hands
from calabresella.game.notation.keys import seat_words
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.game.small_cards import fill_small_cards
from calabresella.text import msg
from calabresella.views.data.common import Data
from calabresella.web.api.address import address_of, spelt
from calabresella.web.api.lines import corrected, without
from calabresella.web.api.request import Config, Request, complaint
from calabresella.web.pages.board import board_seen, moves_seen

_DOTS = len(Suit) - 1


def typed_deal(text: str, pack: Pack) -> tuple[list[Hand], str | None]:
    """Return the hands typed so far, in the order of the seats, and the first fault if any.

    After a fault the hands still have every card that can be read by itself.
    """
    parts = _hand_texts(text)
    try:
        filled, small = fill_small_cards(" / ".join(part or "..." for part in parts), pack)
        hands = [parse_hand(part, pack) for part in (filled.split() if small else parts)]
        refuse_repeats(card for hand in hands for card in hand)
    except InputError as error:
        hands = []
        for part in parts:
            hands.append(_legible(part, pack).without(*(card for hand in hands for card in hand)))
        return hands, error.message
    return hands, None


def typed_hand(text: str, pack: Pack) -> tuple[Hand, str | None]:
    """Return the cards typed so far, and the first fault if any."""
    try:
        return parse_hand(_with_all_dots(text), pack), None
    except InputError as error:
        return _legible(text, pack), error.message


def _hand_texts(text: str) -> list[str]:
    """Split a deal into its hands, of which the last may be unfinished or missing."""
    with suppress(InputError):
        parts = [part.strip(UNKNOWN) for part in split_hands(text)]
        if seat_words(text):
            # A seat's name that is half typed must not be read as more of the hand before it.
            return [_with_all_dots(re.sub(r"(\.\S*)\s+[A-Z]+$", r"\1", part)) for part in parts]
        if len(parts) > 2:
            return [*map(_with_all_dots, parts)]
    text = plain(text)
    if "." in text:
        parts = re.split(r"[\s/|,;]+", text)
    elif SUIT_HEADING.match(text) and not all(map(looks_like_card, words_of(text)[:2])):
        parts = re.split(r"[/|]|(?=♠|S:)" + r"|\n" * _has_hand_a_line(text), text)
    else:
        parts = re.split(r"[/|\n]", text)
    is_dotted = "." in text
    return [
        _with_all_dots(f"{part}." if is_dotted and "." not in part else part)
        for part in parts
        if part.strip()
    ]


def _has_hand_a_line(text: str) -> bool:
    return len(SUIT_HEADING.findall(text.splitlines()[0])) > 1


def _with_all_dots(hand: str) -> str:
    return hand + "." * (_DOTS - hand.count(".")) if "." in hand else hand


def _legible(hand: str, pack: Pack) -> Hand:
    """Return the cards of a mistyped hand that can be read one by one."""
    pieces = hand.split()
    if "." in hand:
        suits = enumerate(hand.strip().split(".")[: len(Suit)])
        pieces = ["." * at + rank + "." * (_DOTS - at) for at, ranks in suits for rank in ranks]
    cards: set[Card] = set()
    for piece in pieces:
        with suppress(InputError):
            cards.update(parse_hand(piece, pack))
    return Hand(cards)


_PARTS = ("hand", "call", "from", "give", "put-out", "stock", "take", "discard", "play")
_LEAST_TO_REVIEW = 18
"""The cards of six tricks, after which the rest may have been thrown in."""
_SLIPS = 2
"""A hand with more cards changed than this is that of another deal."""


class _Change(Struct, forbid_unknown_fields=True):
    """The page's address, and what the user has done to it."""

    address: dict[str, str]
    keys: dict[str, str | None] = {}
    """Keys of the address with their new text, or None to drop one."""
    pick: str | None = None
    """A card or a word that was picked for the part that is being entered."""
    typed: str | None = None
    """The hand, as it has been typed."""


class _Part(NamedTuple):
    """Something that the player saw: what it is picked from, and how many picks make it whole."""

    name: str
    offered: Sequence[str]
    least: int = 1
    most: int = 1


def entry(config: Config, request: Request) -> Data:
    """Return an entry's next state: its address, the parts to enter, and what may be picked.

    A pick that the rest contradicts is dropped. The play is never cut short: cards that cannot be
    played stay in the address, and count again once the slip before them is corrected.
    """
    change, fault = request.read(_Change), None
    told = {"seat": "first", "soloist": "first"}
    told |= spelt(without(change.address | change.keys, "house-rules"), config, faults=[])
    if told.get("contract") not in config.rules_named(told["rules"]).contracts:
        told = without(told, "contract")
    if change.typed is not None:
        hand, fault = typed_hand(change.typed, request.voice.pack)
        if len(hand) > HAND_SIZE:
            fault = fault or msg("These are {count} cards, not 12.", count=len(hand))
        is_whole = len(hand) == HAND_SIZE and not fault
        told = _with_hand(told, hand[:HAND_SIZE]) | {"part": "" if is_whole else "hand"}
    if change.pick:
        told = _picked(told, change.pick, config)
    parts = _pruned(told, config)
    state: Data = {
        "topic": _topic(told),
        "parts": {one.name: _is_whole(one, told) for one in parts},
        "part": (part := _part_in_hand(told, parts)).name,
        "offered": part.offered,
        "fault": fault and complaint(fault, request.voice),
    }
    if part.name == "play":
        state |= _play_state(told, config)
    return state | {"address": without(told)}


def _topic(told: dict[str, str]) -> str:
    """Return how far an entry goes: to the player's bid, to his exchange, or into the play."""
    return told["about"] if told.get("about") in ("bid", "exchange") else "card"


def _cards(told: dict[str, str], name: str) -> list[Card]:
    return [Card(word) for word in dict.fromkeys(told.get(name, "").split()) if word in PACK]


def _parts(told: dict[str, str], config: Config) -> Iterator[_Part]:
    """Yield the parts that this player saw. Each is worked out from those before it."""
    yield _Part("hand", PACK, HAND_SIZE, HAND_SIZE)
    if (topic := _topic(told)) == "bid":
        return
    seat, hand = Seat(told["seat"]), Hand(_cards(told, "hand"))
    soloist = seat if topic == "exchange" else Seat(told["soloist"])
    contract = Contract(told["contract"]) if "contract" in told else None
    terms = config.rules_named(told["rules"]).terms(contract)
    is_soloist, others = seat is soloist, Hand(PACK).without(*hand)
    if terms.may_call:
        calls = terms.callable_cards(hand) if is_soloist else PACK
        yield _Part("call", [*calls] if terms.must_call else [*calls, NO_CALL])
    call = next(iter(_cards(told, "call")), None) if terms.may_call else None
    allies = [one for one in Seat if one is not soloist and (one is seat) == (call in hand)]
    if call and call not in hand:
        yield _Part("from", [*allies, STOCK])
    source = seat if call in hand else told.get("from") if call else None
    supplier = Seat(source) if source in allies else None
    others = others.without(call) if call and supplier else others
    sees_give = supplier is not None and terms.shows_give(seat, soloist, supplier)
    if terms.is_blind and sees_give:
        yield _Part("give", hand if is_soloist else others)
    give = next(iter(_cards(told, "give")), None) if sees_give else None
    if terms.is_blind and topic == "exchange":
        holding = ExchangeRules(terms, soloist, hand, Hand()).holding(call, give)
        yield _Part("put-out", holding, 1, STOCK_SIZE)
    if terms.shows_stock(seat, soloist):
        yield _Part("stock", others, STOCK_SIZE, STOCK_SIZE)
    allowed = ExchangeRules(terms, soloist, hand, Hand(_cards(told, "stock")))
    if topic == "exchange":
        return
    if sees_give and not terms.is_blind:
        yield _Part("give", allowed.gives if is_soloist else others)
    if terms.is_blind and not is_soloist:
        yield _Part("take", allowed.stock, 1, STOCK_SIZE)
    if is_soloist and terms.exchanges:
        yield _Part("discard", allowed.pool(call, give), STOCK_SIZE, STOCK_SIZE)
    yield _Part("play", (), HAND_SIZE * len(Seat))


def _pruned(told: dict[str, str], config: Config) -> list[_Part]:
    """Return the parts, and take out of `told` each pick that its part no longer offers."""
    parts = []
    for part in _parts(told, config):
        parts.append(part)
        # While a slip in the hand is being corrected, what follows from it cannot be judged.
        if part.name != "play" and (part.name == "hand" or _is_whole(parts[0], told)):
            picks = [one for one in told.get(part.name, "").split() if one in part.offered]
            told[part.name] = " ".join([*dict.fromkeys(picks)][: part.most])
    if _topic(told) == "card" and _is_whole(parts[0], told):
        told |= dict.fromkeys({*_PARTS} - {part.name for part in parts}, "")
    return parts


def _is_whole(part: _Part, told: dict[str, str]) -> bool:
    # A stock with no call before it means that there was no call.
    is_passed = part.name == "call" and NO_CALL in part.offered and bool(told.get("stock"))
    return is_passed or len(told.get(part.name, "").split()) >= part.least


def _part_in_hand(told: dict[str, str], parts: list[_Part]) -> _Part:
    """Return the part that the address names, or else the first that is not whole."""
    named = (part for part in parts if part.name == told.get("part"))
    return next(named, None) or next((one for one in parts if not _is_whole(one, told)), parts[-1])


def _with_hand(told: dict[str, str], hand: Sequence[str]) -> dict[str, str]:
    """Change the hand. All that follows it is kept only if this corrects a game in play."""
    is_slip = told.get("play") and len({*hand} & {*_cards(told, "hand")}) >= HAND_SIZE - _SLIPS
    kept = told if is_slip or {*hand} == {*_cards(told, "hand")} else without(told, *_PARTS, "at")
    return kept | {"hand": " ".join(hand)}


def _picked(told: dict[str, str], pick: str, config: Config) -> dict[str, str]:
    """Add a pick to the part in hand, or take it back. A part that is then full is left."""
    part = _part_in_hand(told, _pruned(told, config))
    if part.name == "play":
        state = _play_state(told, config)
        if pick not in state["offered"]:
            return told
        play = corrected(_cards(told, "play"), state["at"], Card(pick))
        return without(told, "at") | {"play": " ".join(play)}
    if pick not in part.offered:
        return told
    held = told.get(part.name, "").split()
    picks = [one for one in held if one != pick] if pick in held else [*held[: part.most - 1], pick]
    told = told | {"part": "" if len(picks) == part.most else part.name}
    if part.name == "hand":
        return _with_hand(told, picks)
    # Who answered one call says nothing of another.
    return (without(told, "from") if part.name == "call" else told) | {part.name: " ".join(picks)}


def _play_state(told: dict[str, str], config: Config) -> Data:
    """Return the play as far as it can have happened, and the cards that may be played at `at`."""
    play, fault = _cards(told, "play"), None
    for length in range(len(play), -1, -1):
        try:
            seen = observation(told | {"play": " ".join(play[:length])}, config)
            break
        except InputError as error:
            fault = error.message
    else:
        return {"offered": (), "problem": fault}
    at = min(int(told["at"]), length) if told.get("at", "").isdecimal() else length
    now = seen.before(at) if at < length else seen
    may_hold = (card for card, seats in now.whereabouts.items() if now.to_act in seats)
    possible = [one for one in may_hold if (now.to_act, one.suit) not in now.voids]
    offered = now.legal_cards if now.to_act is now.seat else Hand(possible).without(*now.play)
    return {
        "board": board_seen(seen),
        "moves": moves_seen(seen),
        "at": at,
        "offered": offered if now.to_act else (),
        "pending": play[length:],
        "may_review": length == len(play) >= _LEAST_TO_REVIEW,
        "problem": fault,
    }


def account(told: dict[str, str], config: Config) -> Account:
    """Read what a player has entered, in which cards have the French letters."""
    own = Seat.parse(told.get("seat", "first"))
    hands = [told.get("hand", "") or UNKNOWN if seat is own else UNKNOWN for seat in Seat]
    keys = {"contract", "soloist", *_PARTS} - {"hand", "put-out"}
    options = {key: text for key, text in told.items() if text and key in keys}
    rules = config.rules_named(told.get("rules"))
    return Account.parse(" / ".join(hands), Pack.FRENCH, rules=rules, **options)


def observation(told: dict[str, str], config: Config) -> Observation:
    return account(told, config).seen_by(Seat.parse(told.get("seat", "first")))


def settled(config: Config, request: Request) -> Data:
    """List the one game that a player's cards and the play settle, as `games` lists a file's."""
    told = request.read(dict[str, str])
    record = Record.of(replace(account(told, config), may_guess=True))
    record.position()
    address = address_of(record, config) | {"step": "review", "seat": told.get("seat", "first")}
    notes = [complaint(note, request.voice) for note in record.warnings]
    return {"games": [{"label": msg("Your game"), "notes": notes, "address": address}]}
