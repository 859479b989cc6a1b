"""Entering cards on a page: reading typed hands, and what a player can be asked of a game."""

import re
from contextlib import suppress
from typing import Literal

from msgspec import Struct, field

from calabresella.game import PACK, Card, ExchangeRules, Hand, InputError, Pack, Seat
from calabresella.game.notation import parse_hand, refuse_repeats, split_hands
from calabresella.game.rules import HAND_SIZE
from calabresella.game.small_cards import fill_small_cards
from calabresella.views.data.common import Data
from calabresella.web.api.config import Config
from calabresella.web.api.request import Request, complaint


class _Typed(Struct, forbid_unknown_fields=True):
    deal: str


class _Entered(Struct, forbid_unknown_fields=True):
    """As much of one player's hand and of the exchange as he has entered so far."""

    topic: Literal["bid", "exchange", "card"]
    """How far the form goes: to his bid, to his exchange, or into the play."""
    seat: Seat
    soloist: Seat
    rules: str | None = None
    contract: str | None = None
    supplier: str | None = field(default=None, name="from")
    hand: list[Card] = []
    call: Card | None = None
    give: Card | None = None
    stock: list[Card] = []


def form(config: Config, request: Request) -> Data:
    """Return the parts of a game that a player could have seen, and the cards for each part.

    `from` is who answered the call, corrected where the player's own hand contradicts it.
    """
    entered = request.read(_Entered)
    seat, call, rules = entered.seat, entered.call, config.rules_named(entered.rules)
    soloist = seat if entered.topic == "exchange" else entered.soloist
    is_soloist, is_playing = seat is soloist, entered.topic == "card"
    # The address may still hold a contract from before the rules were changed.
    terms = rules.terms(next((one for one in rules.contracts if one == entered.contract), None))
    hand, stock, supplier = Hand(entered.hand), Hand(entered.stock), entered.supplier
    if not is_soloist and call in hand:
        supplier = seat
    elif supplier == soloist or (call and supplier == seat):
        supplier = None
    sees_give = terms.shows_give(seat, soloist, seat if supplier == seat else None)
    has_give = terms.may_call and call and supplier != "stock" and sees_give
    allowed, give = ExchangeRules(terms, soloist, hand, stock), entered.give if has_give else None
    knows_calls = is_soloist and len(hand) == HAND_SIZE
    parts = {
        "call": (terms.may_call, terms.callable_cards(hand) if knows_calls else PACK),
        "give": (has_give and (is_playing or terms.is_blind), PACK),
        "put-out": (not is_playing and terms.is_blind, allowed.holding(call, give)),
        "stock": (terms.shows_stock(seat, soloist), Hand(PACK).without(*hand)),
        "take": (not is_soloist and terms.is_blind, stock),
        "discard": (is_playing and is_soloist and terms.exchanges, allowed.pool(call, give)),
        "play": (is_playing, ()),
    }
    asked = {part: cards for part, (is_seen, cards) in parts.items() if is_seen}
    return {"parts": {"hand": PACK} | ({} if entered.topic == "bid" else asked), "from": supplier}


def typed_deal(config: Config, request: Request) -> Data:
    """Return the hands of a deal that is still being typed, and so may be uneven or too few.

    After a parse error, the reply still has every card that can be read by itself.
    """
    text, pack = request.read(_Typed).deal, request.voice.pack
    try:
        held = [parse_hand(part, pack) for part in split_hands(fill_small_cards(text, pack)[0])]
        refuse_repeats(card for hand in held for card in hand)
        parse_error = None
    except InputError as error:
        held, parse_error = [], complaint(error.message, request.voice)
        parts = re.split("[/|]", text) if re.search("[/|]", text) else text.split()
        for part in parts[: len(Seat)]:
            held.append(_legible(part, pack).without(*(card for hand in held for card in hand)))
    hands = dict.fromkeys(Seat, Hand()) | dict(zip(Seat, held, strict=False))
    return {"hands": hands, "parse_error": parse_error}


def typed_hand(config: Config, request: Request) -> Data:
    """Return one typed hand. After a parse error it has the cards that can still be read."""
    text, pack = request.read(_Typed).deal, request.voice.pack
    try:
        return {"hand": parse_hand(text, pack) if text.strip() else Hand(), "parse_error": None}
    except InputError as error:
        return {
            "hand": _legible(text, pack),
            "parse_error": complaint(error.message, request.voice),
        }


def _legible(hand: str, pack: Pack) -> Hand:
    """Return the cards of a mistyped hand that can be read one by one."""
    pieces = hand.split()
    if "." in hand:
        suits = enumerate(hand.strip().split(".")[:4])
        pieces = ["." * at + rank + "." * (3 - at) for at, ranks in suits for rank in set(ranks)]
    cards: set[Card] = set()
    for piece in pieces:
        with suppress(InputError):
            cards.update(parse_hand(piece, pack))
    return Hand(cards)
