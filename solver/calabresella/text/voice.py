"""Putting messages into words for one reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from gettext import NullTranslations
from typing import cast

from calabresella.text.language import LANGUAGES, catalogue, contracted, with_marks
from calabresella.text.message import ENGLISH, Message, Piece, Remedy, filled, joined, own_words


@dataclass(frozen=True)
class Voice:
    """Turns messages into one language. Subclasses add how cards and remedies are worded."""

    catalogue: NullTranslations = field(default=ENGLISH, kw_only=True)

    def say(self, text: str) -> str:
        """Translate a message and its remedies. A plain string is returned unchanged."""
        return "".join(piece.text for piece in self.pieces(text))

    def pieces(self, text: str) -> list[Piece]:
        """Translate a message as `say` does, but in pieces, so that cards can be styled."""
        if not isinstance(text, Message):
            return [Piece(text)]
        if (remedies := list(dict.fromkeys(_remedies_in(text)))) and (how := self.advice(remedies)):
            text = joined([text, how])
        words = filled(text.template, text.values, self.catalogue, self.name)
        return contracted(words, self.catalogue)

    def name(self, thing: object, form: str) -> str:
        """What this reader calls a message's value: plain text, or another message."""
        words = own_words(thing, form)
        return with_marks(words, self.catalogue) if _is_number(thing) else words

    def advice(self, remedies: Sequence[Remedy]) -> Message | None:
        """A sentence on how to apply one of these remedies, or None if the user cannot."""
        return None


class Word(StrEnum):
    """An enumeration whose members are made with `msg_in`.

    Each equals its English, as files and JSON hold it, and is translated inside a message.
    """

    def __init__(self, word: str) -> None:
        self.word = cast(Message, word)

    def in_words(self, form: str) -> Message:
        return self.word


def in_any_language(message: Message) -> list[str]:
    """A message in every supported language, for recognising a word that a user types."""
    return [Voice(catalogue=catalogue(code)).say(message) for code in LANGUAGES]


def _is_number(thing: object) -> bool:
    return isinstance(thing, float) or type(thing) is int  # A Suit is an int, but no number.


def _remedies_in(value: object) -> Iterator[Remedy]:
    if isinstance(value, Message):
        yield from _remedies_in(list(value.values.values()))
        yield from value.remedies
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _remedies_in(item)
