"""Finding safety puzzles in random deals, and proving stored ones again."""

from collections.abc import Iterator
from random import Random

from calabresella.analysis.policies import beginner
from calabresella.engine import RandomGame, Solver
from calabresella.game import Card, IllegalError, Rules, Side
from calabresella.puzzles import facts
from calabresella.puzzles.making.compose import (
    WRONG_ID,
    claim_faults,
    compared,
    differences,
    position_fields,
    wrong_answers,
)
from calabresella.puzzles.making.generate import Wanted
from calabresella.puzzles.model import Kind, Origin, SafetyPuzzle, puzzle_id
from calabresella.puzzles.proving.prover import is_met
from calabresella.puzzles.safety.explain import Rivals
from calabresella.puzzles.safety.problem import MOST_LAYOUTS, TRICKS, Problem, problem_of
from calabresella.text import Message, Remedy, msg

GRADING = 3
WORDING = facts.WORDING
DEALS_AT_A_TIME = 16


def conflicts(wanted: Wanted) -> Iterator[Message]:
    if wanted.themes:
        yield msg("safety puzzles have no themes.").mended_by(Remedy.drop("theme"))
    if set(wanted.tricks).isdisjoint(TRICKS):
        yield msg("a safety puzzle has 3 to 7 tricks.").mended_by(Remedy.change("tricks"))
    if not _knows_score(wanted.rules, wanted.side is Side.ALLIES):
        fault = msg("an ally's safety puzzle needs rules that give the discard to the last trick.")
        yield fault.mended_by(Remedy.drop("side"))


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> SafetyPuzzle | None:
    game = RandomGame(wanted.rules, wanted.contract, rng.getrandbits(64))
    tricks = range(max(wanted.tricks.start, TRICKS.start), min(wanted.tricks.stop, TRICKS.stop))
    sides = [side for side in Side if wanted.side in (None, side)]
    # The compiled search first finds where one card wins as the cards lie, and a beginner's fails.
    for play in game.puzzles(tricks, sides, solver):
        now = game.start.play(play)
        problem = Problem(now, Origin(game.deal, game.exchange, play), now.target)
        if (puzzle := safety_puzzle(problem, beginner(now), solver)) and wanted.allows(puzzle):
            return puzzle
    return None


def worked_again(puzzle: SafetyPuzzle, solver: Solver) -> SafetyPuzzle | None:
    return safety_puzzle(problem_of(puzzle), puzzle.tempting, solver)


def faults(puzzle: SafetyPuzzle, solver: Solver) -> Iterator[str]:
    try:
        problem = problem_of(puzzle)
    except IllegalError as error:
        yield error.message
        return
    safe, position = problem.safe_cards(), problem.position
    if safe != puzzle.answers:
        yield wrong_answers(puzzle, safe)
        return
    if not 0 < len(problem.failing((puzzle.tempting,), solver)) < len(problem.layouts):
        yield msg(
            "the tempting card {card} must make the game in some layouts and fail in others",
            card=puzzle.tempting,
        )
        return
    yield from compared("target", puzzle.target, position.target)
    if safe not in problem.groups():
        yield msg("more than one idea is safe")
    if puzzle.id != safety_id(problem):
        yield WRONG_ID
    for turn, card in enumerate(puzzle.line):
        is_his = card in position.hand(problem.seat)
        if is_his and card not in problem.safe_cards(puzzle.line[:turn]):
            yield msg("{card} in the main line is not safe", card=card)
            break
    yield from claim_faults(puzzle, solver)
    if puzzle.grading == GRADING:
        again = safety_puzzle(problem, puzzle.tempting, solver)
        yield from differences(puzzle, again) if again else [msg("no theme explains it")]


def safety_puzzle(problem: Problem, tempting: Card, solver: Solver) -> SafetyPuzzle | None:
    """A puzzle if only one card or its equals is safe, and `tempting` fails for a plain reason.

    `tempting` must fail in the problem's own layout, and must succeed in some other.
    """
    position = problem.position
    if not 1 < problem.fitting.count <= MOST_LAYOUTS:
        return None
    if not _knows_score(position.rules, not problem.knows_discard):
        return None
    answers = problem.safe_cards()
    if not answers or tempting in answers or answers not in problem.groups():
        return None
    if all(not is_met(problem.goal, one.play(tempting), solver) for one in problem.layouts):
        return None
    # An ally's other cards must fail by themselves, and not only if his partner goes wrong.
    rivals = (group[-1:] for group in problem.groups() if group != answers)
    if problem.goal.side is Side.ALLIES and not all(problem.failing(one, solver) for one in rivals):
        return None
    if (lesson := Rivals(problem, answers, tempting, solver).lesson(position)) is None:
        return None
    return SafetyPuzzle(
        id=safety_id(problem),
        side=problem.goal.side,
        **position_fields(position),
        target=problem.goal.target,
        answers=answers,
        tempting=tempting,
        line=lesson.explanation.plan,
        themes=(),
        level=lesson.level,
        grading=GRADING,
        origin=problem.origin,
        **lesson.explanation.puzzle_fields(),
    )


def safety_id(problem: Problem) -> str:
    """A safety puzzle's id, made from what the learner knows so that every layout shares it."""
    position, unseen = problem.position, problem.unseen()
    hands = (position.hand(problem.seat), *unseen.known.values(), unseen.either)
    table = (position.soloist, position.leader, " ".join(position.trick))
    discard = position.discard_points if problem.knows_discard else None
    score = (position.taken, discard, problem.goal.target)
    return puzzle_id(position.rules, Kind.SAFETY, *hands, *table, *score)


def _knows_score(rules: Rules, is_discard_hidden: bool) -> bool:
    """Whether a player knows how many more points his side needs."""
    return not is_discard_hidden or (rules.discard_counts and not rules.discard_to_soloist)
