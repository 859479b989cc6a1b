"""A hand's shape, the lengths of its suits, as one number: a digit for each suit."""

import re
from collections.abc import Callable, Iterable
from itertools import product

from calabresella.game import PACK, Rank, Suit

Lengths = tuple[int, ...]

_BASE = 16
WEIGHTS = tuple(_BASE**card.suit for card in PACK)
"""What each card of the pack adds to the number that encodes its hand's shape."""


def shapes(size: int, is_wanted: Callable[[Lengths], bool]) -> frozenset[int]:
    """Return the shapes of `size` cards whose suit lengths, longest first, satisfy `is_wanted`."""
    return frozenset(
        sum(length * _BASE**suit for suit, length in enumerate(lengths))
        for lengths in product(range(min(size, len(Rank)) + 1), repeat=len(Suit))
        if sum(lengths) == size and is_wanted(tuple(sorted(lengths, reverse=True)))
    )


def may_become(shape: int, wanted: Iterable[int], to_come: int) -> bool:
    """Whether adding some of the cards to come can turn `shape` into one of the `wanted` shapes."""
    held, spare = _lengths(shape), _lengths(to_come)
    return any(
        all(
            0 <= end - now <= more
            for end, now, more in zip(_lengths(goal), held, spare, strict=True)
        )
        for goal in wanted
    )


def parse_shape(text: str) -> Lengths | None:
    """Read 4332 or 4-3-3-2 as four suit lengths, longest first. Voids may be left out."""
    if not re.fullmatch(r"[0-9]{1,4}|[0-9]{1,2}(-[0-9]{1,2}){1,3}", text):
        return None
    lengths = [*map(int, text.split("-") if "-" in text else text)]
    return tuple(sorted([*lengths, 0, 0, 0], reverse=True)[: len(Suit)])


def _lengths(shape: int) -> Lengths:
    return tuple(shape // _BASE**suit % _BASE for suit in range(len(Suit)))
