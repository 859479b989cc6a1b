"""The little English grammar that messages, reports and puzzles share."""

from collections.abc import Iterable


def counted(number: float, thing: str) -> str:
    """1 card, 2 cards."""
    figure = f"{number:g}" if isinstance(number, float) else number
    return f"{figure} {thing}{'' if number == 1 else 's'}"


def series(items: Iterable[str], joint: str = "and") -> str:
    """This, that and the other."""
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the later letters alone: they may be cards."""
    return text[:1].upper() + text[1:]
