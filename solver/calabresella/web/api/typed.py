"""Reading a hand or a deal that is still being typed, so that the table can follow the typing."""

import re
from contextlib import suppress

from calabresella.game import Card, Hand, InputError, Pack, Suit
from calabresella.game.cards import refuse_repeats
from calabresella.game.notation.cards import (
    SUIT_HEADING,
    looks_like_card,
    parse_hand,
    plain,
    words_of,
)
from calabresella.game.notation.deals import UNKNOWN, split_hands
from calabresella.game.notation.keys import seat_words
from calabresella.game.small_cards import fill_small_cards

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
