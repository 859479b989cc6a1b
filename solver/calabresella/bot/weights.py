"""Weights that `benchmarks/bot` has fitted, and the suits of a set of cards held as bits."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("fitted")
SUIT = 0x3FF
"""The ten cards of a suit, the three in the lowest bit."""
SHIFTS = (0, 10, 20, 30)
TOPS = 0b111
"""The three, the two and the ace."""


@cache
def weights_of(name: str) -> Mapping[str, float]:
    weights: dict[str, float] = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    return weights


def score(name: str, features: Iterable[str]) -> float:
    """A feature that the fitting never met counts for nothing."""
    weights = weights_of(name)
    return sum([weights.get(feature, 0.0) for feature in features])


def ranks_in(cards: int) -> list[int]:
    """Of one suit, from the top."""
    return [rank for rank in range(10) if cards >> rank & 1]
