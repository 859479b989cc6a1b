"""Lines of play that a person would find: the simplest that succeeds against sound defence."""

from collections.abc import Iterator, Sequence

from calabresella.game import Card, Position
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.prover import Prover


def natural_line(prover: Prover, start: Position, *cards: Card, like: Sequence[Card] = ()) -> Line:
    """`cards` and then natural play, which keeps to the order of the line `like` if it can."""
    return Line(start, (*cards, *natural_play(prover, start.play(cards), like)))


def natural_play(prover: Prover, position: Position, like: Sequence[Card] = ()) -> Iterator[Card]:
    return iter(prover.play_from(position).natural_line(like))
