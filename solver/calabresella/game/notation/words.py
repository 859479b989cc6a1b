"""Cards and suits written in words, English or Italian, restated in signs."""

import re

_SUIT_WORDS = {
    "♠": "SPADES SPADE PICCHE",
    "♥": "HEARTS HEART CUORI COPPE COPPA",
    "♦": "DIAMONDS DIAMOND QUADRI DENARI DANARI ORI ORO",
    "♣": "CLUBS CLUB FIORI BASTONI MAZZE",
}
_RANK_WORDS = {
    "3": "THREE TRE",
    "2": "TWO DEUCE DUE",
    "A": "ACE ASSO",
    "K": "KING RE",
    "Q": "QUEEN CAVALLO DONNA REGINA",
    "J": "KNAVE JACK FANTE",
    "7": "SEVEN SETTE",
    "6": "SIX SEI",
    "5": "FIVE CINQUE",
    "4": "FOUR QUATTRO",
    "8": "OTTO",
    "9": "NOVE",
    "10": "DIECI",
}
_SUITS = {word: sign for sign, words in _SUIT_WORDS.items() for word in words.split()}
_RANKS = {word: letter for letter, words in _RANK_WORDS.items() for word in words.split()}
_ITALIAN_SUITS = ("SPADE", "COPPE", "COPPA", "DENARI", "DANARI", "ORI", "ORO", "BASTONI", "MAZZE")
_ITALIAN_NUMBERS = {"1": "A", "8": "J", "9": "Q", "10": "K"}

_SUIT = re.compile(rf"\b({'|'.join(_SUITS)})\b")
# These patterns are compiled only when a text has a suit's name, which few have.
_RANK_WORD = rf"\b({'|'.join(_RANKS)})\b"
_RANK = r"(?<![^\s,;/|:>(])(?:10|[1-9AKQJRCFX])"
_RANKS_OF_SUIT = rf"((?:{_RANK}(?:[\s,]+(?:(?:E|AND)\s+)?)){{1,10}})(?:DI\s+|OF\s+){_SUIT.pattern}"
_RANK_AND_SUIT = rf"({_RANK})\s+{_SUIT.pattern}"
_HEADING = rf"{_SUIT.pattern}[ \t]*:?[ \t]*"
_DONNA = re.compile(rf"\bDONNA\s+(DI\s+|D['\u2019])?({'|'.join(_ITALIAN_SUITS)})\b", re.IGNORECASE)


def in_signs(text: str) -> str:
    """Rewrite words in upper case as signs: ASSO E RE DI COPPE as ♥A ♥K, SPADES 275 as ♠275."""
    if not _SUIT.search(text):
        return text
    text = text.replace("D'", "DI ").replace("D\u2019", "DI ")
    text = re.sub(_RANK_WORD, lambda word: _RANKS[word[0]], text)
    text = re.sub(_RANKS_OF_SUIT, _cards, text)
    first, pair = _SUIT.search(text), re.search(_RANK_AND_SUIT, text)
    # In SPADES 2 HEARTS 3 the ranks follow their suits, so the first suit decides.
    if first and pair and pair.start() < first.start():
        text = re.sub(_RANK_AND_SUIT, _cards, text)
    return re.sub(_HEADING, lambda word: _SUITS[word[1]], text)


def donna_in_italian_suit(text: str) -> str | None:
    """Find a "Donna" of an Italian suit. It is ambiguous: southern packs call the knave that."""
    found = _DONNA.search(text)
    return found[0] if found else None


def _cards(found: re.Match[str]) -> str:
    numbers = _ITALIAN_NUMBERS if found[2] in _ITALIAN_SUITS else {}
    ranks = re.findall(r"\b(?:10|[1-9AKQJRCFX])\b", found[1])
    return " ".join(_SUITS[found[2]] + numbers.get(rank, rank) for rank in ranks)
