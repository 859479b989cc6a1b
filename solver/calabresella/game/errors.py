"""What can be wrong with what a player gives us.

Messages write cards as `card.symbol` does (♠3), so that a view can restate them for another pack.
"""


class InputError(ValueError):
    """Bad input. The message names the cause and says what would be right."""


class UnreadableError(InputError):
    """The text is not a card, a hand, a deal or a file that we know."""


class AmbiguousError(UnreadableError):
    """The text could mean two things."""


class IllegalError(InputError):
    """The input can be read, but the rules forbid it."""


def require(value: object, kind: type, advice: str) -> None:
    """Refuse a programmer's likely first mistake by name, before it fails somewhere deeper."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}: {advice}.")
