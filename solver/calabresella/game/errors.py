"""What can be wrong with what a player gives us."""

from typing import Self

from calabresella.text import Message, Remedy, joined, msg


class InputError(ValueError):
    """Bad input. The message names the cause and says what would be right."""

    @property
    def message(self) -> str:
        """The message for a `Voice` to translate. `str(error)` is its English, without remedies."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else str(self)

    def mended_by(self, *remedies: Remedy) -> Self:
        """Return a copy of this error that suggests these changes to the user's options."""
        return type(self)(joined([self.message]).mended_by(*remedies))

    def within(self, place: str) -> Self:
        """Return a copy of this error whose message starts with the file, row or deal at fault."""
        return type(self)(msg("{place}: {fault}", place=place, fault=self.message))

    def __str__(self) -> str:
        return str.__str__(super().__str__())


class UnreadableError(InputError):
    """The text is not a card, a hand, a deal or a file that we know."""


class AmbiguousError(UnreadableError):
    """The text could mean two things."""


class IllegalError(InputError):
    """The input can be read, but the rules forbid it."""


def require(value: object, kind: type, advice: str) -> None:
    """Raise a TypeError with advice if an argument has the wrong type, before it fails deeper."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}: {advice}.")
