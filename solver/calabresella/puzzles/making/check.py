"""Proving a stored puzzle again, from its position alone.

Facts, such as the answers, are the same in every release. Opinions, such as the level, are compared
only with those of the edition that gave them.
"""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.policies import beginner
from calabresella.engine import Solver, TooHard
from calabresella.game import Hand, IllegalError
from calabresella.puzzles.explaining.card import CardExplainer
from calabresella.puzzles.facts import WORDING
from calabresella.puzzles.files import PuzzleLine, read_entries
from calabresella.puzzles.making.compose import (
    GRADING,
    exchange_id,
    exchange_puzzle,
    play_id,
    play_puzzle,
)
from calabresella.puzzles.making.own import why_no_puzzle
from calabresella.puzzles.model import (
    ExchangePuzzle,
    Kind,
    Origin,
    PlayPuzzle,
    Puzzle,
    SafetyPuzzle,
)
from calabresella.puzzles.proving.proof import ExchangeProof, PlayProof
from calabresella.puzzles.proving.prover import Prover, holds, small_solver
from calabresella.puzzles.safety.explain import SAFETY_WORDING
from calabresella.puzzles.safety.making import compose_safety_puzzle, safety_id
from calabresella.puzzles.safety.problem import problem_of
from calabresella.puzzles.themes.exchange import unsoundness
from calabresella.puzzles.words import choice_label
from calabresella.text import Message, msg

_CHOICES = (3, 4)
_WRONG_ID = msg("the id is not that of this position, target and rules")
_EFFORT = 1_000_000
_GRADED = ("line", "plan", "refutation", "themes", "level")


@dataclass(frozen=True, slots=True)
class Checked:
    """The result of checking one line of a file. `puzzle` is None if the line cannot be read."""

    line: int
    puzzle: Puzzle | None
    faults: list[str]

    @property
    def is_graded_otherwise(self) -> bool:
        """Whether another release gave the themes and level, so that they were not compared."""
        return self.puzzle is not None and self.puzzle.grading != GRADING

    @property
    def is_in_other_words(self) -> bool:
        """Whether another release wrote the explanation, so that it was not compared."""
        ours = SAFETY_WORDING if isinstance(self.puzzle, SafetyPuzzle) else WORDING
        return self.is_graded_otherwise or (self.puzzle is not None and self.puzzle.wording != ours)


def check_puzzle(puzzle: Puzzle, *, solver: Solver | None = None) -> list[str]:
    """Proves `puzzle` again, with `solver` if given, and returns its faults: none if it is right.

    The themes and level are compared only if the puzzle was graded as this release grades, and the
    explanation only if it is also in this release's words.
    """
    prover = Prover(puzzle.goal, solver or small_solver())
    if isinstance(puzzle, SafetyPuzzle):
        return list(_safety_faults(puzzle, prover.solver))
    if isinstance(puzzle, ExchangePuzzle):
        return [*_exchange_faults(puzzle, prover), *_claim_faults(puzzle, prover.solver)]
    assert isinstance(puzzle, PlayPuzzle)
    return [*_play_faults(puzzle, prover), *_claim_faults(puzzle, prover.solver)]


def check_file(
    path: Path | str, kind: Kind | None = None, *, workers: Workers | None = None
) -> Generator[Checked, None, None]:
    """Each line of a puzzle file in order, proved again as it is read."""
    first_lines: dict[str, int] = {}
    results = (workers or Workers()).map_in_processes(_check_entry, read_entries(path, kind))
    with closing(results):
        for checked in results:
            puzzle, line = checked.puzzle, checked.line
            if puzzle and (first := first_lines.setdefault(puzzle.id, line)) != line:
                checked.faults.append(msg("it repeats the puzzle of line {line}", line=first))
            yield checked


def _check_entry(solver: Solver, entry: PuzzleLine) -> Checked:
    if isinstance(entry.content, Puzzle):
        return Checked(entry.line, entry.content, check_puzzle(entry.content, solver=solver))
    return Checked(entry.line, None, [entry.content.message])


def _play_faults(puzzle: PlayPuzzle, prover: Prover) -> Iterator[str]:
    position = puzzle.position
    right = prover.right_cards(position)
    if puzzle.answers != right:
        yield _wrong_answers(puzzle, right)
    elif puzzle.tempting in right:
        yield msg("the tempting card {card} does not fail", card=puzzle.tempting)
    else:
        if puzzle.origin:
            yield from _generated_faults(puzzle, puzzle.origin, prover)
        if puzzle.id != play_id(position, puzzle.target):
            yield _WRONG_ID
        if puzzle.grading == GRADING:
            proof = PlayProof(prover, position, puzzle.tempting)
            yield from _differences(puzzle, play_puzzle(CardExplainer(proof)))
        else:
            yield from _line_faults(puzzle, prover)


def _generated_faults(puzzle: PlayPuzzle, origin: Origin, prover: Prover) -> Iterator[str]:
    """The faults that count only in a generated puzzle, and not in a player's own."""
    position = puzzle.position
    if not origin.leads_to(position):
        yield msg("its origin does not lead to its position")
    yield from _compared("target", puzzle.target, position.target)
    if fault := why_no_puzzle(prover, position):
        yield fault
    if puzzle.grading == GRADING:
        yield from _compared("tempting", puzzle.tempting, beginner(position))


def _exchange_faults(puzzle: ExchangePuzzle, prover: Prover) -> Iterator[str]:
    offered = [choice.exchange for choice in puzzle.choices]
    values = {choice: prover.solver.value(puzzle.after(choice)) for choice in puzzle.choices}
    right = tuple(choice for choice, points in values.items() if puzzle.goal.is_met(points))
    misvalued = [choice for choice, points in values.items() if choice.points != points]
    for choice in misvalued:
        yield msg(
            '"{choice}" makes {points}, not {stored}',
            choice=choice_label(choice),
            points=values[choice],
            stored=choice.points,
        )
    if puzzle.target != puzzle.position.target:
        yield from _compared("target", puzzle.target, puzzle.position.target)
    elif len(set(offered)) != len(offered) or len(offered) not in _CHOICES:
        yield msg("it must offer three or four different choices")
    elif len(right) != 1 or puzzle.answers != right or puzzle.tempting in right:
        yield msg(
            "the answer is not the one choice that reaches the target {target}",
            target=puzzle.target,
        )
    elif not misvalued:
        dealt = puzzle.rules, puzzle.deal, puzzle.soloist
        if puzzle.id != exchange_id(*dealt, offered, puzzle.target):
            yield _WRONG_ID
        if puzzle.grading == GRADING:
            proof = ExchangeProof(prover, *dealt, right[0].exchange, puzzle.tempting.exchange)
            again = exchange_puzzle(proof, offered)
            yield from _differences(puzzle, again) if again else [msg("no theme explains it")]
            yield from filter(None, [unsoundness(proof)])
        else:
            yield from _line_faults(puzzle, prover)


def _safety_faults(puzzle: SafetyPuzzle, solver: Solver) -> Iterator[str]:
    try:
        problem = problem_of(puzzle)
    except IllegalError as error:
        yield error.message
        return
    safe, position = problem.safe_cards(), problem.position
    if safe != puzzle.answers:
        yield _wrong_answers(puzzle, safe)
        return
    made = problem.open_values((puzzle.tempting,), solver).values()
    if not min(made) < puzzle.target <= max(made):
        yield msg(
            "the tempting card {card} must make the game in some layouts and fail in others",
            card=puzzle.tempting,
        )
        return
    yield from _compared("target", puzzle.target, position.target)
    if safe not in position.interchangeable():
        yield msg("more than one idea is safe")
    if puzzle.id != safety_id(problem):
        yield _WRONG_ID
    for turn, card in enumerate(puzzle.line):
        is_his = card in position.hand(puzzle.soloist)
        if is_his and card not in problem.safe_cards(puzzle.line[:turn]):
            yield msg("{card} in the main line is not safe", card=card)
            break
    if puzzle.grading == GRADING:
        proved = compose_safety_puzzle(problem, puzzle.tempting, solver)
        yield from _differences(puzzle, proved, ("themes", "level"))


def _line_faults(puzzle: Puzzle, prover: Prover) -> Iterator[str]:
    """Checks only that the main line is best play, as releases differ among equal cards."""
    position = puzzle.position
    value = prover.solver.value(position)
    for card in puzzle.line:
        position = position.play(card)
        if prover.solver.value(position) != value:
            yield msg("{card} in the main line is not best play", card=card)
            return


def _claim_faults(puzzle: Puzzle, solver: Solver) -> Iterator[str]:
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


def _wrong_answers(puzzle: PlayPuzzle, right: Hand) -> Message:
    return msg(
        "the answers for the target {target} are {right}, not {stored}",
        target=puzzle.target,
        right=right or msg("no card"),
        stored=puzzle.answers,
    )


def _compared(key: str, stored: object, right: object) -> Iterator[Message]:
    """Yields a fault if the value that the file has for `key` is not the right one."""
    if stored != right:
        stored, right = (msg("none") if value == () else value for value in (stored, right))
        yield msg("`{key}` should be {right}, not {stored}", key=key, right=right, stored=stored)


def _differences(stored: Puzzle, proved: Puzzle, keys: Iterable[str] = _GRADED) -> Iterator[str]:
    """Compares a stored puzzle with the one that this release makes from its position."""
    for key in keys:
        yield from _compared(key, getattr(stored, key), getattr(proved, key))
    if stored.wording != proved.wording:
        return
    if stored.explanation != proved.explanation:
        yield msg(
            "the explanation is not the one that the proof gives (use `note` for your own words)"
        )
    elif (stored.claims, stored.reasons) != (proved.claims, proved.reasons):
        yield msg("the claims and reasons are not those that the explanation rests on")
