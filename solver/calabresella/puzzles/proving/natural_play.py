"""Lines of play that a person would find: the simplest that succeeds against sound defence."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from calabresella import engine
from calabresella.game import Card, Position
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.prover import Prover


class Oddness(IntEnum):
    """How unusual a card would look to a club player."""

    NATURAL = 0
    THOUGHTFUL = 1
    """The card is a duck, an overtake, or a low lead by a player who holds masters."""
    STRANGE = 2
    """The card gives up a top card or an ace."""


def oddness(position: Position, card: Card) -> Oddness:
    return Oddness(engine.oddness(position, card))


def natural_line(prover: Prover, start: Position, *cards: Card, like: Sequence[Card] = ()) -> Line:
    """`cards` and then natural play, which keeps to the order of the line `like` if it can."""
    return Line(start, (*cards, *natural_play(prover, start.play(cards), like)))


def natural_play(prover: Prover, position: Position, like: Sequence[Card] = ()) -> Iterator[Card]:
    return iter(prover.play_from(position).natural_line(like))
