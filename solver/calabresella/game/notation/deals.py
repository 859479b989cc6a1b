"""Reading hands, deals and plays as players type them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from calabresella.game.cards import Card, Hand, Hands, Suit
from calabresella.game.errors import AmbiguousError, UnreadableError
from calabresella.game.notation.cards import (
    CARDS,
    SUIT_HEADING,
    Pack,
    card_or_suit,
    looks_like_card,
    plain,
    split_cards,
    words_of,
)
from calabresella.game.notation.keys import OTHER_NAMES, SEAT_KEYS, as_key
from calabresella.game.notation.words import donna_in_italian_suit
from calabresella.text import Message, msg

UNKNOWN = "?"

_TRICK = 3
_SUITS = tuple(Suit)
_USUAL_HAND = r"(?:[2-7AKQJ]*\.){3}[2-7AKQJ]*"
_USUAL_DEAL = re.compile(" ".join([_USUAL_HAND] * 3))
_LETTERED_DEAL = re.compile("(?:S{0}H{0}D{0}C{0}){{3,4}}".format(r"[2-7AKQJX:,\s-]*"))
_PLACES = (*SEAT_KEYS, "stock")
_PLACE_WORDS = [word for word in (*_PLACES, *OTHER_NAMES) if as_key(word) in _PLACES]
_LABEL = re.compile(rf"\b({'|'.join(_PLACE_WORDS).upper()})\b\s*[:=]?")
_UNKNOWN_HAND = re.compile(r"(?<![^\s,;/|])(?:\?\.){0,3}\?+(?![^\s,;/|])")
_LONE_DASH = re.compile(r"(?<![^\s,;/|])-+(?![^\s,;/|])|--+")
_GAP = re.compile(r"[\w♠♥♦♣][\s/|]*(?:\.\.+|,\s*,)[\s,/|]*[\w>♠♥♦♣]")
_TRICK_NUMBER = re.compile(r"(?<![^\s,;/|])\d\d?[.):](?=\s)")
_MARKS = re.compile(r"(?<=[^\s,;/|?!-])[?!]+")


def is_usual_deal(text: str) -> bool:
    """Whether a deal is in the form that the program writes, which is read by a faster path."""
    return bool(_USUAL_DEAL.fullmatch(text))


def usual_hands(text: str) -> Hands:
    """Read the hands of a deal quickly. Its text must have passed `is_usual_deal`."""
    hands = [Hand(chain(*map(_holding, _SUITS, hand.split(".")))) for hand in text.split()]
    return hands[0], hands[1], hands[2]


def split_deal(text: str) -> list[str]:
    """The text of the three hands, and of the stock if it is given."""
    parts = split_hands(text)
    if len(parts) not in (3, 4):
        raise UnreadableError(
            msg(
                "a deal has 3 hands (first, second, dealer) and perhaps the stock, "
                "but this has {hands}. Put / between hands that contain spaces.",
                hands=len(parts),
            )
        )
    return parts


def split_hands(text: str) -> list[str]:
    """The text of each hand of a deal, in the order of the seats. One left out is "?"."""
    text = plain(text)
    if _LABEL.search(text):
        return _by_label(text)
    if UNKNOWN in text:
        text = _UNKNOWN_HAND.sub("/?/", text)
    parts = [part for part in re.split(r"[/|]", text) if part.strip(" \t\n,;")]
    if len(parts) == 1 and (hands := _without_strokes(parts[0])):
        return hands
    return [
        hand for part in parts for hand in (_dotted_hands(part) if "." in part else [part.strip()])
    ]


def parse_play(text: str, pack: Pack = Pack.FRENCH) -> tuple[Card | Suit, ...]:
    """The cards played from a lead on, with only the suit of a small card that is written as x.

    The marks of a printed game may stay: ? and ! after a card, and > before a lead.
    """
    text = _MARKS.sub(" ", _TRICK_NUMBER.sub(" ", plain(text)))
    if text in ("NONE", "NESSUNA"):
        return ()
    if _GAP.search(text) or _has_short_trick(text) or _has_stray_dash(text):
        raise AmbiguousError(
            msg(
                "the play leaves out a card, at a dash (-), a gap or a short trick, and those "
                "after it would go to the wrong players: name it, write x for a small card, "
                "or stop the play there."
            )
        )
    words = split_cards(re.sub(r">\s*", " >", text))
    play: list[Card | Suit] = []
    for start in range(0, len(words), _TRICK):
        lead, *others = _from_lead(words[start : start + _TRICK])
        led = card_or_suit(lead, pack)
        suit = led.suit if isinstance(led, Card) else led
        play += [led, *(suit if word == "X" else card_or_suit(word, pack) for word in others)]
    return tuple(play)


def doubts(texts: Iterable[str], pack: Pack) -> Iterator[Message]:
    """Warnings about cards that these texts may mean otherwise than they are read."""
    text = " ".join(texts)
    if "D" not in text.upper():
        return
    if donna := donna_in_italian_suit(text):
        yield msg(
            "{text} is read as the Cavallo, or queen. If it is the 8, write fante.",
            text=repr(donna),
        )
    words = re.findall(r"\w+", text.upper()) if pack is Pack.ITALIAN else []
    if "DC" in words and any(re.fullmatch(r"(10|[1-9ARFKQJ])[SCDB]|C[SDB]", w) for w in words):
        yield msg(
            "DC is read as the Cavallo di denari, though other cards have their rank first. "
            "For the Donna di coppe write CC, or FC if she is the 8."
        )


@lru_cache(maxsize=4096)
def _holding(suit: Suit, ranks: str) -> tuple[Card, ...]:
    return tuple(CARDS[suit][rank] for rank in ranks)


def _by_label(text: str) -> list[str]:
    before, *rest = _LABEL.split(text)
    hands = dict(zip(_PLACES, split_hands(before), strict=False))
    if hands and (len(hands) != len(SEAT_KEYS) or len(split_hands(before)) != len(hands)):
        raise AmbiguousError(msg("only some of the hands have their seat: name all, or none."))
    for label, hand in zip(rest[::2], rest[1::2], strict=True):
        if (place := as_key(label)) in hands:
            raise AmbiguousError(msg("there are two hands for {seat}: keep one.", seat=place))
        hands[place] = _UNKNOWN_HAND.sub(UNKNOWN, hand).strip(" \t\n/|,;") or UNKNOWN
    return [hands.get(place, UNKNOWN) for place in _PLACES if place in (*SEAT_KEYS, *hands)]


def _without_strokes(text: str) -> list[str]:
    """Split a deal with no slashes into hands, by its spaces, its lines or its suit signs."""
    if _are_unspaced_hands(words := text.split()):
        return [word.rstrip(",;") for word in words]
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) in (3, 4) and "." not in text and len(SUIT_HEADING.findall(text)) != len(lines):
        return lines
    if _LETTERED_DEAL.fullmatch(text) and not all(map(looks_like_card, words_of(text))):
        return re.findall("S[^S]*", text)
    signs = "".join(re.findall("[♠♥♦♣]", text))
    if signs in ("♠♥♦♣" * 3, "♠♥♦♣" * 4) and not all(map(looks_like_card, words_of(text))):
        return re.findall("♠[^♠]*", text) if text.startswith("♠") else []
    return []


def _are_unspaced_hands(words: list[str]) -> bool:
    """Whether each word is a whole hand, as in S3,HA S2,H4 D7,D6 but not in ♠3 ♥A ♦7."""
    if len(words) not in (3, 4) or any(word.count(".") not in (0, 3) for word in words):
        return False
    return any(
        len(words_of(w)) > 1 or len(SUIT_HEADING.findall(w)) > 1 for w in words if "." not in w
    )


def _dotted_hands(text: str) -> list[str]:
    # Three dots make one hand, whatever spaces it has.
    return [text] if text.count(".") == len(Suit) - 1 else words_of(text)


def _has_stray_dash(text: str) -> bool:
    """Whether a dash stands for a card. Dashes may only separate all the cards, or all tricks."""
    if "-" not in text:
        return False
    *whole, last = (len(split_cards(part)) for part in _LONE_DASH.split(text))
    parts_cards = len(whole) > 1 and {*whole, last} == {1}
    parts_tricks = set(whole) == {_TRICK} and (last == _TRICK or (len(whole) > 1 and last < _TRICK))
    return bool(whole) and not parts_cards and not parts_tricks


def _has_short_trick(text: str) -> bool:
    """Whether slashes separate the tricks of a play, and a trick has fewer than three cards."""
    *closed, _ = (len(split_cards(part)) for part in re.split(r"[/|]", text.strip("/| ")))
    return bool(closed) and closed[0] > 1 and any(cards % _TRICK for cards in closed)


def _from_lead(trick: list[str]) -> list[str]:
    """Put a printed trick in playing order. It is printed by seat, with > before the lead."""
    leads = [turn for turn, word in enumerate(trick) if word.startswith(">")]
    if len(leads) > 1:
        raise UnreadableError(
            msg("{cards} has two leads (>), but a trick has three cards.", cards=" ".join(trick))
        )
    lead = leads[0] if leads else 0
    return [word.removeprefix(">") for word in trick[lead:] + trick[:lead]]
