"""Building a safety puzzle from a moment of a game, for both making and checking."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from calabresella.analysis.policies import beginner, club_player
from calabresella.engine import Solver
from calabresella.game import Card, Deal, Hand, IllegalError, Position, Seat, Side
from calabresella.puzzles.making.compose import GRADING, position_fields
from calabresella.puzzles.making.faults import WRONG_ID, compared, differences, wrong_answers
from calabresella.puzzles.making.games import moments, random_game
from calabresella.puzzles.making.levels import REAL_CHOICES
from calabresella.puzzles.making.wanted import Wanted
from calabresella.puzzles.model import LEVELS, Goal, Kind, Origin, SafetyPuzzle, puzzle_id
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.safety.explain import SAFETY_WORDING, explanation
from calabresella.puzzles.safety.problem import TRICKS, Problem, problem_of
from calabresella.text import Message, Remedy, msg

WORDING = SAFETY_WORDING
DEALS_AT_A_TIME = 8
_FEW = 16
SAFETY_LEVELS = {3: (1, 2), 4: (2, 3), 5: (3, 4)}
"""The two levels that a safety puzzle of each length can have."""


def conflicts(wanted: Wanted) -> Iterator[Message]:
    possible = {one for length in wanted.tricks for one in SAFETY_LEVELS.get(length, ())}
    if wanted.side is Side.ALLIES:
        yield msg("a safety puzzle is the soloist's.").mended_by(Remedy.drop("side"))
    if wanted.themes:
        yield msg("safety puzzles have no themes.").mended_by(Remedy.drop("theme"))
    if not possible:
        yield msg("a safety puzzle has 3 to 5 tricks.").mended_by(Remedy.change("tricks"))
    if possible.isdisjoint(wanted.levels or LEVELS):
        yield msg(
            "safety puzzles have level 1 or 2 with 3 tricks, 2 or 3 with 4, and 3 or 4 with 5."
        ).mended_by(Remedy.change("level"))


def puzzle_in_deal(wanted: Wanted, rng: Random, solver: Solver) -> SafetyPuzzle | None:
    deal, exchange, start = random_game(wanted, rng)
    passed = list(moments(wanted, start, rng))
    made = (safety_puzzle(now, Origin(deal, exchange, play), solver) for now, play in passed)
    return next((puzzle for puzzle in made if puzzle and wanted.allows(puzzle)), None)


def worked_again(puzzle: SafetyPuzzle, solver: Solver) -> SafetyPuzzle:
    return compose_safety_puzzle(problem_of(puzzle), puzzle.tempting, solver)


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
    made = problem.open_values((puzzle.tempting,), solver).values()
    if not min(made) < puzzle.target <= max(made):
        yield msg(
            "the tempting card {card} must make the game in some layouts and fail in others",
            card=puzzle.tempting,
        )
        return
    yield from compared("target", puzzle.target, position.target)
    if safe not in position.interchangeable():
        yield msg("more than one idea is safe")
    if puzzle.id != safety_id(problem):
        yield WRONG_ID
    for turn, card in enumerate(puzzle.line):
        is_his = card in position.hand(puzzle.soloist)
        if is_his and card not in problem.safe_cards(puzzle.line[:turn]):
            yield msg("{card} in the main line is not safe", card=card)
            break
    if puzzle.grading == GRADING:
        proved = compose_safety_puzzle(problem, puzzle.tempting, solver)
        yield from differences(puzzle, proved, ("themes", "level"))


def safety_puzzle(position: Position, origin: Origin, solver: Solver) -> SafetyPuzzle | None:
    """A puzzle if only one card or its equals is safe, and the natural card sometimes fails.

    The soloist must be able to place some of the unseen cards, but not all.
    """
    if position.to_play is not position.soloist or position.tricks_left not in TRICKS:
        return None
    ideas, natural, target = position.interchangeable(), beginner(position), position.target
    if len(ideas) == 1 or position.taken >= target or not solver.reaches(position, target):
        return None
    problem = Problem(position, origin, target)
    unseen = sum(map(len, position.hands)) - len(position.hand(position.soloist))
    if not 0 < len(problem.fitting.unseen) < unseen or not _is_promising(problem, natural, solver):
        return None
    if problem.safe_cards() not in ideas:
        return None
    made = problem.open_values((natural,), solver)
    if not min(made.values()) < target <= max(made.values()):
        return None
    # The deal that is stored is one that punishes the natural card, as the trainer's allies would.
    worst = min(made, key=lambda layout: (made[layout], layout != position))
    return compose_safety_puzzle(Problem(worst, _dealt_so(origin, worst), target), natural, solver)


def _is_promising(problem: Problem, natural: Card, solver: Solver) -> bool:
    """Whether, in a few layouts, the game can always be made and the natural card can fail.

    Solving a few layouts rejects most positions far sooner than the search over all of them.
    """
    count, can_fail = problem.fitting.count, False
    for number in range(0, count, count // _FEW + 1):
        layout = problem.layout(problem.fitting.numbered(number))
        if not solver.reaches(layout.play(natural), problem.target):
            if not solver.reaches(layout, problem.target):
                return False
            can_fail = True
    return can_fail


def compose_safety_puzzle(problem: Problem, tempting: Card, solver: Solver) -> SafetyPuzzle:
    position, answers = problem.position, problem.safe_cards()
    return SafetyPuzzle(
        id=safety_id(problem),
        side=Side.SOLOIST,
        **position_fields(position),
        target=problem.target,
        answers=answers,
        tempting=tempting,
        line=_line(problem, solver),
        themes=(),
        level=_level(position, answers),
        explanation=str.__str__(explanation(problem, answers, tempting, position, solver)),
        wording=SAFETY_WORDING,
        grading=GRADING,
        origin=problem.origin,
    )


def safety_id(problem: Problem) -> str:
    """A safety puzzle's id, made from what the soloist knows so that every layout shares it."""
    position, unseen = problem.position, problem.unseen()
    hands = (position.hand(position.soloist), *unseen.known.values(), unseen.either)
    table = (position.soloist, position.leader, " ".join(position.trick))
    score = (position.taken, position.discard_points, problem.target)
    return puzzle_id(position.rules, Kind.SAFETY, *hands, *table, *score)


def _line(problem: Problem, solver: Solver) -> tuple[Card, ...]:
    """The safe plan, against the best defence in the layout that is stored."""
    prover, position = Prover(Goal(Side.SOLOIST, problem.target), solver), problem.position
    cards: list[Card] = []
    while not position.is_over:
        is_ours = position.to_play is position.soloist
        cards.append(problem.safest_card(cards) if is_ours else prover.best_card(position))
        position = position.play(cards[-1])
    return tuple(cards)


def _level(position: Position, answers: Hand) -> int:
    """Rates a safety puzzle by its length, plus one if a club player gets a real choice wrong."""
    is_real_choice = len(position.interchangeable()) >= REAL_CHOICES
    fools_club_player = is_real_choice and club_player(position) not in answers
    return SAFETY_LEVELS[position.tricks_left][fools_club_player]


def _dealt_so(origin: Origin, layout: Position) -> Origin:
    """Changes an origin's deal so that the allies hold the unplayed cards as in `layout`."""
    allies = [seat for seat in Seat if seat is not layout.soloist]
    unplayed = [card for seat in allies for card in layout.hand(seat)]
    moved = [card for card in unplayed if card is not origin.exchange.give]
    first, second, dealer = (
        hand.without(*moved).plus(*(card for card in moved if card in layout.hand(seat)))
        for seat, hand in zip(Seat, origin.deal.hands, strict=True)
    )
    return replace(origin, deal=Deal((first, second, dealer)))
