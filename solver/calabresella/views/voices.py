"""The voices in which each medium says a message: how it writes cards, and how it names settings.

An error may carry remedies, such as "add the give". The terminal words a remedy as an option, a
file as a key, and a page as one of its controls.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from gettext import NullTranslations
from typing import Self, TextIO

from calabresella.game import PACK, Card, Pack, Rank, Record, Seat, Suit
from calabresella.game.notation.cards import RANK_LETTERS, SUIT_LETTERS
from calabresella.game.options import PARSERS
from calabresella.text import Message, Remedy, Voice, joined, language, msg, series
from calabresella.text.message import ENGLISH, Piece

_ITALIAN_SUITS = ("spade", "coppe", "denari", "bastoni")
_ITALIAN_COURTS = {Rank.KING: "Re", Rank.QUEEN: "Cavallo", Rank.KNAVE: "Fante"}
_ASCII = str.maketrans(
    "·—\u2013\u2212\u2019“”✓✗●★█░│─╭╮╯╰♠♥♦♣", '.---\'""+x**#.|-++++SHDC'
) | str.maketrans({"→": "->", "…": "...", "±": "+/-"})
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MENUS = {
    "pack": msg("Pack"),
    "rules": msg("Rules"),
    "contract": msg("Contract"),
    "soloist": msg("Soloist"),
    "leader": msg("Leader"),
    "seat": msg("Your seat"),
    "from": msg("Who answered the call"),
    "theme": msg("Theme"),
    "level": msg("Level"),
}
_FIELDS = {
    "taken": msg("Soloist's points so far"),
    "discard_points": msg("Points in the discard"),
}
_CARDS = {
    ("add", "call"): msg("choose the call"),
    ("add", "give"): msg("choose the card to give"),
    ("add", "discard"): msg("choose the four cards to discard"),
    ("add", "stock"): msg("enter the stock"),
    ("add", "take"): msg("enter the cards taken from the stock"),
    ("change", "call"): msg("choose another call"),
    ("change", "give"): msg("give another card"),
    ("change", "discard"): msg("discard other cards"),
    ("drop", "call"): msg("take back the call"),
    ("drop", "give"): msg("take back the give"),
    ("drop", "discard"): msg("take back the discard"),
}
_VALUES = {"italian": msg("Italian"), "french": msg("French")}


@dataclass(frozen=True)
class CardVoice(Voice):
    """A voice that writes cards in the reader's pack and calls seats by their players' names."""

    pack: Pack = Pack.FRENCH
    ascii: bool = False
    players: tuple[str, ...] = ()
    """The names of first, second and dealer, if known. `{seat:seat}` still names the seat."""
    catalogue: NullTranslations = field(
        default_factory=lambda: language.catalogue(language.chosen()), kw_only=True
    )

    @classmethod
    def of(cls, stream: TextIO, pack: Pack) -> Self:
        encoding = getattr(stream, "encoding", None) or "ascii"
        return cls(pack, not encoding.lower().startswith("utf"))

    def naming(self, players: Sequence[str] | None) -> Self:
        """Return a copy of this voice that calls each seat by its player's name."""
        return replace(self, players=tuple(map(harmless, players or ())))

    def of_game(self, record: Record) -> Self:
        """Return a copy with a record's players, and with its pack if that is the Italian one."""
        # Saved games are all written in French letters, which says nothing of their reader.
        pack = record.pack if record.pack is Pack.ITALIAN else self.pack
        return replace(self, pack=pack).naming(record.players)

    def name(self, thing: object, form: str) -> str:
        if isinstance(thing, Card):
            return self.card_by_name(thing) if form == "the" else self.card(thing)
        if isinstance(thing, _OfSuit):
            return " " + self.say(msg("of {suit}", suit=thing.card.suit))
        if isinstance(thing, Seat) and self.players and form != "seat":
            return self.players[thing.place] or super().name(thing, form)
        if self.pack is Pack.ITALIAN and isinstance(thing, _OneOf):
            return _ITALIAN_SUITS[thing.suit]
        if self.pack is Pack.ITALIAN and isinstance(thing, Suit):
            return _ITALIAN_SUITS[thing]
        if self.pack is Pack.ITALIAN and isinstance(thing, Rank) and thing in _ITALIAN_COURTS:
            return _ITALIAN_COURTS[thing]
        return super().name(thing, form)

    def pieces(self, text: str) -> list[Piece]:
        pieces = _without_repeated_suits(super().pieces(text))
        return [Piece(self.verbatim(words), thing) for words, thing in pieces]

    def advice(self, remedies: Sequence[Remedy]) -> Message | None:
        steps = [step for remedy in remedies if (step := self.step(remedy))]
        return msg("{steps:cap}.", steps=series(steps, either=True)) if steps else None

    def step(self, remedy: Remedy) -> Message | None:
        """Return how the user applies a remedy in this medium, or None if he cannot."""
        return None

    def suit(self, suit: Suit) -> str:
        if self.pack is Pack.FRENCH and not self.ascii:
            return suit.symbol
        return SUIT_LETTERS[self.pack][suit]

    def rank(self, card: Card) -> str:
        return RANK_LETTERS[self.pack][card.rank]

    def card(self, card: Card) -> str:
        """Return a card as ♦K, as DK in ASCII, or as RD (Re di denari) in the Italian pack."""
        if self.pack is Pack.ITALIAN:
            return self.rank(card) + self.suit(card.suit)
        return self.suit(card.suit) + self.rank(card)

    def card_by_name(self, card: Card) -> Message:
        """Return a card's name in full, with its article, as Italian prose has it."""
        suit = _OfSuit(card)
        if card.rank is Rank.ACE:
            return msg("the ace{of_suit}", of_suit=suit)
        if card.rank is Rank.QUEEN and self.pack is Pack.FRENCH:
            return msg("the queen{of_suit}", of_suit=suit)
        return msg("the {rank}{of_suit}", rank=self.say(joined([card.rank])).lower(), of_suit=suit)

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def verbatim(self, text: str) -> str:
        """Return the text, with ASCII stand-ins if the terminal can show nothing else."""
        if not self.ascii or text.isascii():
            return text
        letters = unicodedata.normalize("NFKD", text.translate(_ASCII))
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return bare.encode("ascii", "replace").decode()


@dataclass(frozen=True)
class TerminalVoice(CardVoice):
    typed: frozenset[str] | None = None
    """For a fault in a file: the settings that the command line gave. The others are its keys."""

    def pieces(self, text: str) -> list[Piece]:
        """Leave out control characters, which a user's text could use to command the terminal."""
        return [Piece(harmless_lines(words), thing) for words, thing in super().pieces(text)]

    def step(self, remedy: Remedy) -> Message:
        setting, name = remedy.setting, remedy.setting.replace("_", "-")
        if remedy.action == "use":
            return msg("see calabresella {command}", command=setting)
        if self.typed is not None and setting in {*PARSERS, "rules", "stock"} - self.typed:
            if remedy.value:
                return msg("set {key} to {value} in the file", key=name, value=remedy.value)
            if remedy.action == "add":
                return msg("add the key {key} to the deal", key=name)
            if remedy.action == "drop":
                return msg("drop the key {key}", key=name)
            return msg("change the key {key}", key=name)
        if remedy == Remedy.change("seconds"):
            return msg("allow more time with {option}", option="--seconds")
        option = " ".join(filter(None, [f"--{name}", remedy.value]))
        if remedy.action == "add":
            return msg("add {option}", option=option)
        if remedy.action == "drop":
            return msg("drop {option}", option=option)
        return msg("change {option}", option=option)


@dataclass(frozen=True)
class DataVoice(TerminalVoice):
    """The voice for words inside JSON or CSV, which are always English and write cards as S3."""

    typed: frozenset[str] | None = frozenset()
    catalogue: NullTranslations = field(default=ENGLISH, kw_only=True)

    def suit(self, suit: Suit) -> str:
        return SUIT_LETTERS[self.pack][suit]


@dataclass(frozen=True)
class PageVoice(CardVoice):
    draws_cards: bool = True
    """Whether a card is written ♠3, for the script to draw, or else as the user would type it."""

    def name(self, thing: object, form: str) -> str:
        if self.draws_cards and isinstance(thing, Card) and form != "the":
            return thing.symbol
        if self.draws_cards and type(thing) in (int, float):  # A suit is an int too.
            return super().name(thing, form).replace("-", "\N{MINUS SIGN}")
        return super().name(thing, form)

    def step(self, remedy: Remedy) -> Message | None:
        action, setting, value = remedy.action, remedy.setting.replace("-", "_"), remedy.value
        if field := _FIELDS.get(setting):
            if action == "drop":
                return msg("empty the field “{field}”", field=field)
            return msg("fill in the field “{field}”", field=field)
        if menu := _MENUS.get(setting):
            if value:
                value = _VALUES.get(value, value)
                return msg("choose {value} in the {menu} menu", value=value, menu=menu)
            return msg("change the {menu} menu", menu=menu)
        return _CARDS.get((action, setting))


def harmless(text: str) -> str:
    """Return a user's text on one line, without control characters that a terminal would obey."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "?", text)


def harmless_lines(text: str) -> str:
    """Return text without control characters, except for its line breaks."""
    return text if text.isprintable() else "\n".join(map(harmless, text.split("\n")))


@dataclass(frozen=True, slots=True)
class _OneOf:
    """A suit as a message's value, named in the singular, as in "a spade"."""

    suit: Suit

    def in_words(self, form: str) -> str:
        return self.suit.in_words("one")


@dataclass(frozen=True, slots=True)
class _OfSuit:
    """The end of a card's full name, as in "the ace of cups"."""

    card: Card

    def in_words(self, form: str) -> str:
        return f" of {self.card.suit}"


def _without_repeated_suits(pieces: list[Piece]) -> list[Piece]:
    """Name a card by its rank alone if its neighbours share its suit, and no other its rank."""
    named = [(at, end.card) for at, (_, end) in enumerate(pieces) if isinstance(end, _OfSuit)]
    ranks = [card.rank for card in {card for _, card in named}]
    trios = zip(named, named[1:], named[2:] + named[-1:], strict=False)
    repeated = {
        at
        for (_, before), (at, card), (_, after) in trios
        if before.suit is card.suit is after.suit and ranks.count(card.rank) == 1
    }
    return [piece for at, piece in enumerate(pieces) if at not in repeated]


_STORED_CARDS = {card.symbol: card for card in PACK}
_STORED_WORDS: dict[str, object] = {
    **{str(suit): suit for suit in Suit},
    **{str(suit).removesuffix("s"): _OneOf(suit) for suit in Suit},
    **{str(rank): rank for rank in _ITALIAN_COURTS},
}


def stored_explanation(english: str) -> Message:
    """Turn the English of a format 1 puzzle file into a message whose cards and suits are values.

    The reader then sees them in his own pack. Such a file holds only the finished prose.
    An explanation that is a message already is returned as it is.
    """
    if isinstance(english, Message):
        return english
    # A suit's name is left alone inside a quotation or a file's name, and in "club player".
    word = rf"(?<![^\s(])(?:{'|'.join(_STORED_WORDS)})\b(?![./_-]\w|'| player)"
    parts = re.split(f"({'|'.join(_STORED_CARDS)}|{word})", english)
    things = _STORED_CARDS | _STORED_WORDS
    return joined((things[part] if at % 2 else part for at, part in enumerate(parts)), "")
