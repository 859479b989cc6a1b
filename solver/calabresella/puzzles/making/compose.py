"""Building a finished puzzle from a position and its proof, for both making and checking."""

from typing import Any

from calabresella.game import Card, Deal, Position, Seat
from calabresella.game.rules import HAND_SIZE
from calabresella.puzzles.explaining.play import Lesson
from calabresella.puzzles.model import Origin, PlayPuzzle, Theme, puzzle_id
from calabresella.puzzles.play.levels import play_level
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.prover import Prover

GRADING = 3
"""The version of the grading. Raise it whenever a position would get another line, tempting move,
theme or level, so that `puzzle check` does not hold stored puzzles to the new grading."""
_OF_AN_ENDING = ("leader", "taken", "discard_points")


def play_puzzle(
    prover: Prover,
    position: Position,
    lesson: Lesson,
    origin: Origin | None = None,
    odds: int | None = None,
) -> PlayPuzzle:
    goal, told, answers = prover.goal, lesson.explanation, prover.right_cards(position)
    lines = Line(position, told.plan), Line(position, told.refutation)
    return PlayPuzzle(
        id=play_id(position, goal.target),
        side=goal.side,
        **position_fields(position),
        target=goal.target,
        answers=answers,
        tempting=told.refutation[0],
        line=prover.main_line(position),
        themes=lesson.themes,
        # Cashing a winner looks natural, but the squeeze that it brings is never easy to see.
        level=min(5, play_level(answers, *lines, odds) + (Theme.SQUEEZE in lesson.themes)),
        grading=GRADING,
        origin=origin,
        network_odds=odds,
        **told.puzzle_fields(),
    )


def position_fields(position: Position) -> dict[str, Any]:
    """The fields of a `PlayPuzzle` that hold its position."""
    is_ending = position.tricks_left < HAND_SIZE
    score = {name: getattr(position, name) if is_ending else None for name in _OF_AN_ENDING}
    held = {"deal": deal_of(position), "play": position.trick}
    return {
        "rules": position.rules,
        "contract": position.contract,
        "soloist": position.soloist,
        **held,
        **score,
    }


def play_id(position: Position, target: int) -> str:
    facts = (position.leader, " ".join(position.trick), position.taken, position.discard_points)
    return puzzle_id(position.rules, deal_of(position), position.soloist, *facts, target)


def deal_of(position: Position) -> Deal:
    """The hands as they were before the trick on the table."""
    played: dict[Seat, tuple[Card, ...]] = {
        position.leader.after(turn): (card,) for turn, card in enumerate(position.trick)
    }
    first, second, dealer = (position.hand(seat).plus(*played.get(seat, ())) for seat in Seat)
    return Deal((first, second, dealer))
