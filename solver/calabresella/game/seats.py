"""The three seats and the two sides."""

from __future__ import annotations

import re
from enum import StrEnum

from calabresella.game.errors import UnreadableError, require
from calabresella.text import Message, Word, msg, msg_in, quoted


class Seat(StrEnum):
    """Seats in order of play. First sits on the dealer's left."""

    FIRST = "first"
    SECOND = "second"
    DEALER = "dealer"

    @staticmethod
    def parse(text: str) -> Seat:
        require(text, str, "give a Seat, or its name")
        try:
            return SEAT_WORDS[_DECORATION.sub("", text.strip().lower())]
        except KeyError:
            raise UnreadableError(
                msg(
                    "{text} is not a seat: write first, second or dealer (or 1, 2, 3).",
                    text=quoted(text),
                )
            ) from None

    @property
    def place(self) -> int:
        """0, 1 or 2: where this seat's hand stands in a deal."""
        return _PLACES[self]

    def after(self, turns: int = 1) -> Seat:
        return SEATS[(_PLACES[self] + turns) % 3]

    def in_words(self, form: str) -> Message:
        """The seat's name in a message. If `form` is "the", the dealer gets his article.

        The forms "he" and "him" give a pronoun, which a player's name replaces if it is known.
        """
        if form in _PRONOUNS:
            return _PRONOUNS[form]
        return msg("the dealer") if form == "the" and self is Seat.DEALER else _NAMES[self.place]

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


class Side(Word):
    SOLOIST = msg_in("side", "soloist")
    ALLIES = msg_in("side", "allies")

    @property
    def other(self) -> Side:
        return Side.ALLIES if self is Side.SOLOIST else Side.SOLOIST


SEATS = tuple(Seat)
_PLACES = {seat: place for place, seat in enumerate(SEATS)}
_NAMES = (msg_in("seat", "first"), msg_in("seat", "second"), msg_in("seat", "dealer"))
_PRONOUNS = {"he": msg_in("pronoun", "He"), "him": msg_in("pronoun", "him")}
_DECORATION = re.compile(r"^(il|the) |(?<=^\d)([.,]0+|[.°º])$")
SEAT_WORDS = {
    **{seat.value: seat for seat in Seat},
    **{str(number): seat for number, seat in enumerate(Seat, 1)},
    "eldest": Seat.FIRST,
    "third": Seat.DEALER,
    **dict(zip(("1st", "2nd", "3rd"), Seat, strict=True)),
    **dict(zip(("primo", "secondo", "terzo"), Seat, strict=True)),
    "primo di mano": Seat.FIRST,
    "mazziere": Seat.DEALER,
    "cartaio": Seat.DEALER,
}
