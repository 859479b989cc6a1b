"""Finding play puzzles in random deals, and proving stored ones again."""

from collections.abc import Iterator
from random import Random

from calabresella.analysis.policies import beginner, club_player
from calabresella.engine import Solver
from calabresella.game import Position
from calabresella.puzzles import facts
from calabresella.puzzles.explaining.card import CardExplainer
from calabresella.puzzles.making import compose
from calabresella.puzzles.making.compose import play_id, play_puzzle
from calabresella.puzzles.making.faults import (
    WRONG_ID,
    claim_faults,
    compared,
    differences,
    line_faults,
    wrong_answers,
)
from calabresella.puzzles.making.games import moments, random_game
from calabresella.puzzles.making.levels import REAL_CHOICES, play_level
from calabresella.puzzles.making.own import why_no_puzzle
from calabresella.puzzles.making.wanted import TRICKS, TRICKS_AT_LEVEL, Wanted
from calabresella.puzzles.model import LEVELS, Goal, Origin, PlayPuzzle, Puzzle, Theme
from calabresella.puzzles.proving.proof import PlayProof
from calabresella.puzzles.proving.prover import Prover, is_met
from calabresella.puzzles.themes import play as themes
from calabresella.text import Message, Remedy, msg

GRADING = compose.GRADING
WORDING = facts.WORDING
DEALS_AT_A_TIME = 8
_FOOLS_CLUB_PLAYER = 3


def conflicts(wanted: Wanted) -> Iterator[Message]:
    if not any(map(wanted.allows_tricks, TRICKS)):
        yield msg(
            "no puzzle has that level and those tricks: level 1 has 3 or 4 tricks, "
            "level 2 at most 6, level 3 at least 4, level 4 at least 5 and level 5 at least 8."
        ).mended_by(Remedy.change("level"), Remedy.change("tricks"))


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> Puzzle | None:
    deal, exchange, start = random_game(wanted, rng)
    passed = list(moments(wanted, start, rng))
    rng.shuffle(passed)
    made = (_play_puzzle(wanted, now, Origin(deal, exchange, play), solver) for now, play in passed)
    return next((puzzle for puzzle in made if puzzle and wanted.allows(puzzle)), None)


def worked_again(puzzle: PlayPuzzle, solver: Solver) -> Puzzle | None:
    prover = Prover(puzzle.goal, solver)
    explainer = CardExplainer(PlayProof(prover, puzzle.position, puzzle.tempting))
    if not is_fit(explainer, play_level(explainer.proof)):
        return None
    return play_puzzle(explainer, puzzle.origin)


def faults(puzzle: PlayPuzzle, solver: Solver) -> Iterator[str]:
    yield from _play_faults(puzzle, Prover(puzzle.goal, solver))
    yield from claim_faults(puzzle, solver)


def _play_puzzle(wanted: Wanted, now: Position, origin: Origin, solver: Solver) -> Puzzle | None:
    if min(wanted.levels or LEVELS) >= _FOOLS_CLUB_PLAYER and not _is_hard(now, solver):
        return None
    proof = proof_of_one_idea(now, solver)
    if proof and any(themes.PATTERNS[one](proof) for one in wanted.themes or themes.PATTERNS):
        explainer = CardExplainer(proof)
        if wanted.allows_level(level := play_level(proof)) and is_fit(explainer, level):
            return play_puzzle(explainer, origin)
    return None


def _is_hard(position: Position, solver: Solver) -> bool:
    """A quick test that levels 3 to 5 need: several legal cards, and a club player's fails."""
    goal = Goal(position.side(position.seat_in_turn), position.target)
    if len(position.legal_cards) < REAL_CHOICES:
        return False
    return not is_met(goal, position.play(club_player(position)), solver)


def is_fit(explainer: CardExplainer, level: int) -> bool:
    """Whether a position is worth a learner's time, and its explanation makes the point."""
    proof = explainer.proof
    if proof.position.tricks_left not in TRICKS_AT_LEVEL[level] or not explainer.themes:
        return False
    is_worth_it = explainer.themes[0] in (Theme.BANK, Theme.SMEAR) or proof.has_clear_gain
    return is_worth_it and not any(explainer.doubts())


def proof_of_one_idea(position: Position, solver: Solver) -> PlayProof | None:
    """A proof if just one card or its equals wins the game, and a beginner's card does not."""
    if position.to_play is None or len(position.legal_cards) == 1:
        return None
    goal, natural = Goal(position.side(position.to_play), position.target), beginner(position)
    if not is_met(goal, position, solver) or is_met(goal, position.play(natural), solver):
        return None
    prover = Prover(goal, solver)
    if len(prover.wrong_groups(position)) != len(position.interchangeable()) - 1:
        return None
    return PlayProof(prover, position, natural)


def _play_faults(puzzle: PlayPuzzle, prover: Prover) -> Iterator[str]:
    position = puzzle.position
    right = prover.right_cards(position)
    if puzzle.answers != right:
        yield wrong_answers(puzzle, right)
    elif puzzle.tempting in right:
        yield msg("the tempting card {card} does not fail", card=puzzle.tempting)
    else:
        if puzzle.origin:
            yield from _generated_faults(puzzle, puzzle.origin, prover)
        if puzzle.id != play_id(position, puzzle.target):
            yield WRONG_ID
        if puzzle.grading == GRADING:
            proof = PlayProof(prover, position, puzzle.tempting)
            yield from differences(puzzle, play_puzzle(CardExplainer(proof)))
        else:
            yield from line_faults(puzzle, prover)


def _generated_faults(puzzle: PlayPuzzle, origin: Origin, prover: Prover) -> Iterator[str]:
    """The faults that count only in a generated puzzle, and not in a player's own."""
    position = puzzle.position
    if not origin.leads_to(position, puzzle.contract):
        yield msg("its origin does not lead to its position")
    yield from compared("target", puzzle.target, position.target)
    if fault := why_no_puzzle(prover, position):
        yield fault
    if puzzle.grading == GRADING:
        yield from compared("tempting", puzzle.tempting, beginner(position))
