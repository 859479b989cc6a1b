"""Finding play puzzles in random deals, and proving stored ones again."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from calabresella.analysis.policies import beginner
from calabresella.engine import RandomGame, Solver
from calabresella.game import Position, Side
from calabresella.puzzles import facts
from calabresella.puzzles.explaining.play import any_lesson, lesson_in
from calabresella.puzzles.making import compose
from calabresella.puzzles.making.compose import (
    WRONG_ID,
    claim_faults,
    compared,
    differences,
    line_faults,
    play_id,
    play_puzzle,
    wrong_answers,
)
from calabresella.puzzles.making.generate import Wanted
from calabresella.puzzles.making.own import why_no_puzzle
from calabresella.puzzles.model import Goal, Origin, PlayPuzzle, Theme
from calabresella.puzzles.play.levels import odds_of
from calabresella.puzzles.proving.prover import Prover
from calabresella.text import Message, msg

GRADING = compose.GRADING
WORDING = facts.WORDING
DEALS_AT_A_TIME = 32
_LONG = 7
"""From so many tricks on, a puzzle must have no tricks that could as well be played before it."""


def conflicts(wanted: Wanted) -> Iterator[Message]:
    return iter(())


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> PlayPuzzle | None:
    game = RandomGame(wanted.rules, wanted.contract, rng.getrandbits(64))
    plays = game.puzzles(wanted.tricks, list(filter(wanted.allows_side, Side)), solver)
    rng.shuffle(plays)
    for play in plays:
        origin = Origin(game.deal, game.exchange, play)
        puzzle = _generated(game.start.play(play), origin, solver, wanted.themes)
        if puzzle and wanted.allows(puzzle):
            return puzzle
    return None


def worked_again(puzzle: PlayPuzzle, solver: Solver) -> PlayPuzzle | None:
    position = puzzle.position
    play = Prover(puzzle.goal, solver).play_from(position)
    if not puzzle.origin or play.idle_tricks(puzzle.answers, _LONG - 1):
        return None
    again = _generated(position, puzzle.origin, solver)
    return again and replace(again, against_the_odds=puzzle.against_the_odds)


def faults(puzzle: PlayPuzzle, solver: Solver) -> Iterator[str]:
    position, prover = puzzle.position, Prover(puzzle.goal, solver)
    right = prover.right_cards(position)
    if puzzle.answers != right:
        yield wrong_answers(puzzle, right)
    elif puzzle.tempting in right:
        yield msg("the tempting card {card} does not fail", card=puzzle.tempting)
    else:
        if puzzle.id != play_id(position, puzzle.target):
            yield WRONG_ID
        if found := list(_origin_faults(puzzle, position, prover)):
            yield from found
        elif puzzle.grading == GRADING:
            yield from _grading_faults(puzzle, position, prover)
        else:
            yield from line_faults(puzzle, prover)
    yield from claim_faults(puzzle, solver)


def _generated(
    position: Position, origin: Origin, solver: Solver, themes: tuple[Theme, ...] = ()
) -> PlayPuzzle | None:
    prover = Prover(Goal(position.side(position.seat_in_turn), position.target), solver)
    lesson = lesson_in(prover, position, beginner(position), themes)
    if lesson is None:
        return None
    odds = odds_of(prover.right_cards(position), position, origin)
    return play_puzzle(prover, position, lesson, origin, odds)


def _origin_faults(puzzle: PlayPuzzle, position: Position, prover: Prover) -> Iterator[str]:
    """The faults that count only in a generated puzzle, and not in a player's own."""
    if not puzzle.origin:
        return
    if not puzzle.origin.leads_to(position, puzzle.contract):
        yield msg("its origin does not lead to its position")
    yield from compared("target", puzzle.target, position.target)
    if fault := why_no_puzzle(prover, position):
        yield fault


def _grading_faults(puzzle: PlayPuzzle, position: Position, prover: Prover) -> Iterator[str]:
    """The level is worked out from the stored odds, so that new weights change nothing."""
    if not puzzle.origin:
        lesson = any_lesson(prover, position, puzzle.tempting)
    elif (natural := beginner(position)) not in puzzle.answers:
        lesson = lesson_in(prover, position, natural) or any_lesson(prover, position, natural)
    else:
        yield msg("the tempting card {card} does not fail", card=natural)
        return
    again = play_puzzle(prover, position, lesson, odds=puzzle.network_odds)
    yield from compared("tempting", puzzle.tempting, again.tempting)
    yield from differences(puzzle, again)
