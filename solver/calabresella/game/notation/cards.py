"""Reading cards, and the cards of one hand, as players spell them."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum

from calabresella.game.cards import Card, Hand, Rank, Suit, refuse_repeats
from calabresella.game.errors import AmbiguousError, UnreadableError
from calabresella.game.notation.words import in_signs
from calabresella.text import Message, Remedy, msg, msg_in, quoted


class Pack(StrEnum):
    FRENCH = "french"
    ITALIAN = "italian"

    @staticmethod
    def parse(text: str) -> "Pack":
        name = text.strip().lower()
        try:
            return Pack(PACK_WORDS.get(name, name))
        except ValueError:
            raise UnreadableError(
                msg("{text} is not a pack: choose french or italian.", text=quoted(text))
            ) from None

    def in_words(self, form: str) -> Message:
        return msg_in("pack", "French") if self is Pack.FRENCH else msg_in("pack", "Italian")


SUIT_LETTERS = {Pack.FRENCH: "SHDC", Pack.ITALIAN: "SCDB"}
RANK_LETTERS = {Pack.FRENCH: "32AKQJ7654", Pack.ITALIAN: "32ARCF7654"}

PACK_WORDS = {
    **dict.fromkeys(("francese", "francesi"), "french"),
    **dict.fromkeys(("italiano", "italiane", "napoletano", "napoletane", "neapolitan"), "italian"),
    **dict.fromkeys(("piacentine", "siciliane", "romagnole", "sarde"), "italian"),
}
_SYMBOLS = {suit.symbol: suit for suit in Suit}
_RANKS = {letter: Rank(i) for pack in Pack for i, letter in enumerate(RANK_LETTERS[pack])}
CARDS = [{letter: Card.of(suit, rank) for letter, rank in _RANKS.items()} for suit in Suit]
_ITALIAN_NUMBERS = {"1": Rank.ACE, "8": Rank.KNAVE, "9": Rank.QUEEN, "10": Rank.KING}
# Hollow suits become solid, long dashes short, and the marks that make a suit an emoji go.
_PLAIN = str.maketrans("♤♡❤♢♧\u2013\u2014\u2212", "♠♥♥♦♣---", "\ufe0e\ufe0f\u200b\ufeff")

_SUIT, _RANK = "[♠♥♦♣SHDCB]", "10|[1-9AKQJRCF]"
_CARD = re.compile(f"(?P<suit>{_SUIT})(?P<rank>{_RANK})|(?P<rank2>{_RANK})(?P<suit2>{_SUIT})")
_SMALL_CARD = re.compile(f"({_SUIT})X|X({_SUIT})")
SUIT_HEADING = re.compile(r"([♠♥♦♣]):?|([A-Z])\s*:")
_HOLDING = re.compile(f"(?P<suit>[SHDCB])(?P<ranks>(?:{_RANK}|X)*|-)")
_HOLDING_FIRST = re.compile(f"(?P<ranks>(?:{_RANK}|X)+|-)(?P<suit>[♠♥♦♣])")
_SUIT_BUT_C = re.compile("[♠♥♦♣SHDB]")
_GAPS = re.compile(r"[\s,;]+")
_GAPS_IN_PLAY = re.compile(r"[\s,;/|.-]+")
_RUN_TOGETHER = re.compile(f"[♠♥♦♣](?:{_RANK})|(?:{_RANK})[♠♥♦♣]")


def parse_card(text: str, pack: Pack = Pack.FRENCH) -> Card:
    """One card, with its suit and rank in either order: S3, 3s, ♠3."""
    found = _CARD.fullmatch(plain(text))
    if not found:
        raise UnreadableError(
            msg(
                "{text} is not a card: write a suit ({suits}) and a rank ({ranks}), such as S3.",
                text=quoted(text),
                suits=[*SUIT_LETTERS[pack]],
                ranks=[*RANK_LETTERS[pack]],
            )
        )
    suit, rank = found["suit"] or found["suit2"], found["rank"] or found["rank2"]
    if pack is Pack.FRENCH and rank in "RCF" and suit not in _SYMBOLS:
        raise _needs_italian_pack(msg("the rank {rank} in {text}", rank=rank, text=quoted(text)))
    return Card.of(_suit(suit, pack), _rank(rank, pack))


def parse_cards(text: str, pack: Pack = Pack.FRENCH) -> tuple[Card, ...]:
    """A list of cards in the order given, between spaces, commas or other marks."""
    return tuple(parse_card(card, pack) for card in split_cards(text))


def split_cards(text: str) -> list[str]:
    """Split a typed list of cards into the text of each card."""
    words = filter(None, _GAPS_IN_PLAY.split(plain(text)))
    return [card for word in words for card in _taken_apart(word)]


def looks_like_card(text: str) -> bool:
    """Whether the text is one card's suit and rank, in the letters of either pack."""
    return bool(_CARD.fullmatch(plain(text)))


def as_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Cards from a typed list, or from any mixture of cards and their spellings."""
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, str):
        return parse_cards(cards)
    return tuple(card for part in cards for card in as_cards(part))


def parse_rank(text: str) -> Rank:
    return _rank(plain(text), Pack.FRENCH)


def parse_hand(text: str, pack: Pack = Pack.FRENCH) -> Hand:
    """Read a hand with no x in it: between dots, under suit headings, or as a list of cards."""
    remembered = parse_remembered(text, pack)
    cards = [card for card in remembered if isinstance(card, Card)]
    if len(cards) < len(remembered):
        raise AmbiguousError(
            msg("x cannot stand for a small card in {text}: name the card.", text=quoted(text))
        )
    refuse_repeats(cards)
    return Hand(cards)


def parse_remembered(text: str, pack: Pack = Pack.FRENCH) -> list[Card | Suit]:
    """The cards of a hand, with only a suit for each small card that is written as x."""
    text = plain(text)
    try:
        if "." in text:
            return _dotted(text, pack)
        words = words_of(text)
        if SUIT_HEADING.match(text) and not all(map(_CARD.fullmatch, words)):
            return _under_headings(text, pack)
        return [card for word in _letters_joined(words, pack) for card in _in_word(word, pack)]
    except UnreadableError as error:
        raise type(error)(
            msg("in the hand {hand}, {fault}", hand=quoted(text), fault=error.message)
        ) from None


def _taken_apart(word: str) -> list[str]:
    """Split cards that are run together, as in ♠3♥A. Letters are not split: C is also a rank."""
    cards = _RUN_TOGETHER.findall(word)
    return cards if "".join(cards) == word else [word]


def card_or_suit(word: str, pack: Pack) -> Card | Suit:
    small = _SMALL_CARD.fullmatch(word)
    return _suit(small[1] or small[2], pack) if small else parse_card(word, pack)


def _letters_joined(words: list[str], pack: Pack) -> list[str]:
    """Join each suit letter to the ranks after it, so that S 275 H A J becomes S275 HAJ."""
    letters = [word for word in words if word in {*SUIT_LETTERS[pack]}]
    if not letters or words[0] != letters[0] or len(set(letters)) < len(letters):
        return words
    return "".join(f" {word}" if word in letters else word for word in words).split()


def _in_word(word: str, pack: Pack) -> list[Card | Suit]:
    """Read one word of a hand: a card, several cards, or a suit's letter with its ranks."""
    if len(cards := _taken_apart(word)) > 1 or _CARD.fullmatch(word):
        return [card_or_suit(card, pack) for card in cards]
    # In the French pack C is clubs wherever it stands, so S32C4 has two suits.
    parts = re.split("(?<=.)(?=[SHDC])", word) if pack is Pack.FRENCH else [word]
    found = [_HOLDING.fullmatch(part) or _HOLDING_FIRST.fullmatch(part) for part in parts]
    if not all(found):
        return [card_or_suit(word, pack)]
    holdings = [(_suit(each["suit"], pack), each["ranks"]) for each in found if each]
    return [card for suit, ranks in holdings for card in _holding(suit, ranks, pack)]


def _dotted(text: str, pack: Pack) -> list[Card | Suit]:
    suits = text.split(".")
    if _SUIT_BUT_C.search(text):
        held = [suit.strip() for suit in suits if suit.strip(" -")]
        if all(re.match(_SUIT, suit) for suit in held):
            named = [(_suit(suit[0], pack), suit[1:].lstrip(" :")) for suit in held]
            return [card for suit, ranks in named for card in _holding(suit, ranks, pack)]
    if len(suits) != len(Suit):
        raise UnreadableError(
            msg(
                "there are {suits} suits, not 4: write spades, hearts, diamonds and clubs "
                "between three dots, such as 3A7.K54..2QJA65.",
                suits=len(suits),
            )
        )
    return [card for suit in Suit for card in _holding(suit, suits[suit], pack)]


def _under_headings(text: str, pack: Pack) -> list[Card | Suit]:
    _, *parts = SUIT_HEADING.split(text)
    holdings = zip(parts[0::3], parts[1::3], parts[2::3], strict=True)
    return [
        card
        for symbol, letter, ranks in holdings
        for card in _holding(_suit(symbol or letter, pack), ranks, pack)
    ]


def _holding(suit: Suit, ranks: str, pack: Pack) -> list[Card | Suit]:
    ranks = _GAPS.sub("", ranks)
    if ranks == "-":
        return []
    if CARDS[suit].keys() >= set(ranks):
        return [CARDS[suit][rank] for rank in ranks]
    return [
        suit if rank == "X" else Card.of(suit, _rank(rank, pack))
        for rank in re.findall("10|.", ranks)
    ]


def _suit(letter: str, pack: Pack) -> Suit:
    if letter in _SYMBOLS:
        return _SYMBOLS[letter]
    if letter in SUIT_LETTERS[pack]:
        return Suit(SUIT_LETTERS[pack].index(letter))
    if letter == "B":
        raise _needs_italian_pack(msg("the suit B"))
    raise UnreadableError(
        msg(
            "{letter} is not a suit of the {pack} pack: its letters are {letters}.",
            letter=repr(letter),
            pack=pack,
            letters=[*SUIT_LETTERS[pack]],
        )
    ).mended_by(Remedy.change("pack"))


def _rank(letter: str, pack: Pack) -> Rank:
    if letter in _RANKS:
        return _RANKS[letter]
    if letter not in _ITALIAN_NUMBERS:
        raise UnreadableError(
            msg(
                "{letter} is not a rank: the ranks are {ranks}.",
                letter=repr(letter),
                ranks=[*RANK_LETTERS[pack]],
            )
        )
    if pack is Pack.FRENCH:
        raise _needs_italian_pack(msg("the rank {rank}", rank=letter))
    return _ITALIAN_NUMBERS[letter]


def _needs_italian_pack(what: Message) -> AmbiguousError:
    return AmbiguousError(
        msg(
            "{what} is not in the French pack (S H D C, and 3 2 A K Q J 7 6 5 4). "
            "Italian cards need the Italian pack, where C means coppe and not clubs.",
            what=what,
        )
    ).mended_by(Remedy.add("pack", Pack.ITALIAN))


def plain(text: str) -> str:
    # NFKC undoes non-breaking spaces, and the ellipsis that editors make of three dots.
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return in_signs(text.upper().strip())


def words_of(text: str) -> list[str]:
    return [word for word in _GAPS.split(text) if word]
