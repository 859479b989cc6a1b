"""The checks that several kinds of puzzle share."""

from collections.abc import Iterator

from calabresella.engine import Solver, TooHard
from calabresella.game import Hand, IllegalError
from calabresella.puzzles.model import PlayPuzzle, Puzzle
from calabresella.puzzles.proving.prover import Prover, holds
from calabresella.text import Message, msg

WRONG_ID = msg("the id is not that of this position, target and rules")
_EFFORT = 1_000_000
_GRADED = ("line", "plan", "refutation", "themes", "level")


def line_faults(puzzle: Puzzle, prover: Prover) -> Iterator[str]:
    """Checks only that the main line is best play, as releases differ among equal cards."""
    position = puzzle.position
    value = prover.solver.value(position)
    for card in puzzle.line:
        position = position.play(card)
        if prover.solver.value(position) != value:
            yield msg("{card} in the main line is not best play", card=card)
            return


def claim_faults(puzzle: Puzzle, solver: Solver) -> Iterator[str]:
    """Proves each stored claim again, whichever release made it."""
    for number, claim in enumerate(puzzle.claims, 1):
        try:
            if not holds(puzzle.position, claim, solver, _EFFORT):
                yield msg("claim {number} is false", number=number)
        except IllegalError as error:
            yield msg(
                "claim {number} cannot be played: {fault}", number=number, fault=error.message
            )
        except TooHard:
            yield msg("claim {number} is too long to prove", number=number)


def wrong_answers(puzzle: PlayPuzzle, right: Hand) -> Message:
    return msg(
        "the answers for the target {target} are {right}, not {stored}",
        target=puzzle.target,
        right=right or msg("no card"),
        stored=puzzle.answers,
    )


def compared(key: str, stored: object, right: object) -> Iterator[Message]:
    """Yields a fault if the value that the file has for `key` is not the right one."""
    if stored != right:
        stored, right = (msg("none") if value == () else value for value in (stored, right))
        yield msg("`{key}` should be {right}, not {stored}", key=key, right=right, stored=stored)


def differences(stored: Puzzle, proved: Puzzle) -> Iterator[str]:
    """Compares a stored puzzle with the one that this release makes from its position."""
    for key in _GRADED:
        yield from compared(key, getattr(stored, key), getattr(proved, key))
    if stored.wording != proved.wording:
        return
    if stored.explanation != proved.explanation:
        yield msg(
            "the explanation is not the one that the proof gives (use `note` for your own words)"
        )
    elif (stored.claims, stored.told) != (proved.claims, proved.told):
        yield msg("the claims and reasons are not those that the explanation rests on")
