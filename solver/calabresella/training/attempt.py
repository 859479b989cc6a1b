"""One try at one puzzle, with no input or output: every trainer plays through this."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from calabresella.analysis.choice import Choice
from calabresella.engine import Solver
from calabresella.game import Card, IllegalError, Position
from calabresella.game.errors import require
from calabresella.puzzles import words
from calabresella.puzzles.explaining.explanation import explain_choice
from calabresella.puzzles.making.compose import play_id
from calabresella.puzzles.model import ExchangePuzzle, PlayPuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.proving.prover import Prover, small_solver
from calabresella.puzzles.safety.explain import inferences
from calabresella.puzzles.safety.problem import Problem, Unseen, problem_of
from calabresella.text import Message, Remedy, joined, msg, series
from calabresella.training import feedback
from calabresella.training.feedback import Hints, card_hints, exchange_hints, theme_hint
from calabresella.training.referee import OpenReferee, Ruling, SafetyReferee


class Verdict(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Attempt:
    """A puzzle part-way through. Each answer gives a new attempt, and leaves this one as it was."""

    puzzle: Puzzle
    start: Position | None
    """The position in which `cards` begin, or None until an exchange has been chosen. In a safety
    puzzle the allies' hands may still change, and must not be shown until the end."""
    prover: Prover = field(compare=False, repr=False)
    cards: tuple[Card, ...] = ()
    """The cards that both sides have played. They run to the end once there is a verdict."""
    replies: tuple[Card, ...] = ()
    """What followed the last answer: the defence and our forced cards, or the refutation."""
    verdict: Verdict = Verdict.OPEN
    message: str = ""
    """What to say about the last answer."""
    reason: str = ""
    """Why the card or the choice just made fails, if it does."""
    problem: Problem | None = field(default=None, compare=False, repr=False)
    """What the soloist knows, in a safety puzzle."""

    @staticmethod
    def begin(puzzle: Puzzle, solver: Solver | None = None) -> Attempt:
        """Returns an attempt at `puzzle` with nothing played yet. `solver` will judge its answers.

        Raises `IllegalError` if the puzzle's answers do not fit its target, as after an edit.
        """
        require(puzzle, Puzzle, "book() and read_puzzles(path) give lists of them")
        start = None if isinstance(puzzle, ExchangePuzzle) else puzzle.position
        problem = problem_of(puzzle) if isinstance(puzzle, SafetyPuzzle) else None
        prover = Prover(puzzle.goal, solver or small_solver())
        attempt = Attempt(puzzle, start, prover, problem=problem)
        if not attempt._has_its_answers:
            fault = msg(
                "puzzle {id} cannot be played: its answers are not those for the target {target}, "
                "so it has been edited. Make it again from its position.",
                id=puzzle.id,
                target=puzzle.target,
            )
            raise IllegalError(fault).mended_by(Remedy.use("puzzle make"))
        return attempt

    @property
    def position(self) -> Position | None:
        return self.start.play(self.cards) if self.start else None

    @property
    def decision(self) -> Hashable:
        """A key that is equal for two attempts at a puzzle that will go on in the same way."""
        if unseen := self.unseen:
            now, known = self._now, (*unseen.known.values(), unseen.either)
            return now.hand(now.soloist), known, now.leader, now.trick, now.taken
        return self.position

    @property
    def unseen(self) -> Unseen | None:
        """What to show in place of the allies' hands. None if all the cards are in sight."""
        return self.problem.unseen(self.cards) if self.problem else None

    @property
    def inferences(self) -> list[Message]:
        """In a safety puzzle, sentences on how the soloist can place some unseen cards."""
        return inferences(self.problem, self.cards) if self.problem else []

    @property
    def options(self) -> tuple[Card | Choice, ...]:
        """The legal cards, or the exchanges on offer. There are none after a verdict."""
        if self.verdict is not Verdict.OPEN:
            return ()
        if isinstance(self.puzzle, ExchangePuzzle):
            return self.puzzle.choices
        return self._now.legal_cards

    @property
    def best(self) -> Card | Choice:
        """The option that the last hint names."""
        if isinstance(self.puzzle, ExchangePuzzle):
            return self.puzzle.answers[0]
        return self._referee.best_card(self._start, self.cards)

    @property
    def hints(self) -> Hints:
        """Three hints, each plainer than the last: the theme, the suit and the card."""
        if isinstance(self.puzzle, ExchangePuzzle):
            return exchange_hints(self.puzzle)
        # The themes explain the first decision, and would mislead at a later one.
        themes = () if self.cards else self.puzzle.themes
        right = self._referee.right_cards(self._start, self.cards)
        best = self._referee.best_card(self._start, self.cards)
        opening = theme_hint(themes[0]) if themes else None
        if isinstance(self.puzzle, SafetyPuzzle) and not self.cards:
            opening = msg(
                "Find the lie of the cards that would beat {card}, and guard against it.",
                card=self.puzzle.tempting,
            )
        return card_hints(self._now, right, best, opening)

    def answer(self, option: Card | Choice) -> Attempt:
        """Returns the attempt after the learner's card or exchange, and the replies to it.

        Any card that still meets the goal is right. An illegal option raises `IllegalError`.
        """
        if option not in self.options:
            raise IllegalError(self._why_not(option))
        if isinstance(option, Card):
            return self._after_card(option)
        assert isinstance(self.puzzle, ExchangePuzzle)
        return self._after_choice(self.puzzle, option)

    def played_out(self) -> Attempt:
        """Plays the rest for the learner, for a saved page that is too small for every line."""
        ruling = self._referee.finish(self._start, self.cards)
        done = self._continued(self.cards, ruling)
        rest = msg("The rest of this long line is played for you.")
        message = joined([self.message, rest, feedback.success(self.puzzle.goal, done._now)])
        replies = (*self.replies, *ruling.replies)
        return replace(done, replies=replies, verdict=Verdict.SOLVED, message=message)

    @property
    def _start(self) -> Position:
        return self.start or self.puzzle.position

    @property
    def _now(self) -> Position:
        return self._start.play(self.cards)

    @property
    def _referee(self) -> OpenReferee | SafetyReferee:
        return (
            SafetyReferee(self.problem, self.prover) if self.problem else OpenReferee(self.prover)
        )

    @property
    def _has_its_answers(self) -> bool:
        puzzle = self.puzzle
        if isinstance(puzzle, PlayPuzzle):
            return puzzle.answers == self._referee.right_cards(self._start, ())
        assert isinstance(puzzle, ExchangePuzzle)
        right = {choice for choice in puzzle.choices if puzzle.goal.is_met(choice.points)}
        return set(puzzle.answers) == right

    def _continued(self, cards: tuple[Card, ...], ruling: Ruling) -> Attempt:
        start, replies, reason = ruling.start, ruling.replies, ruling.reason
        return replace(self, start=start, cards=(*cards, *replies), replies=replies, reason=reason)

    def _after_card(self, card: Card) -> Attempt:
        goal, referee, cards = self.puzzle.goal, self._referee, (*self.cards, card)
        right = referee.right_cards(self._start, self.cards)
        if card not in right:
            after = self._continued(cards, referee.refute(self._start, cards))
            answer = msg("The card was {cards}.", cards=series(right, either=True))
            is_best_play = self.problem or self.prover.values(self._now)[card] == after._now.taken
            failure = feedback.failure if is_best_play else feedback.failure_for_example
            message = joined([failure(goal, card, after._now), answer])
            return replace(after, verdict=Verdict.FAILED, message=message)
        after = self._continued(cards, referee.defend(self._start, cards))
        message = msg("{card} is right.", card=card)
        if not after._now.is_over:
            return replace(after, message=message)
        # The lesson that follows is about the first card, so a later one goes without praise.
        success = feedback.success(goal, after._now)
        message = success if self.cards else joined([message, success])
        return replace(after, verdict=Verdict.SOLVED, message=message)

    def _after_choice(self, puzzle: ExchangePuzzle, choice: Choice) -> Attempt:
        start = puzzle.after(choice)
        if choice in puzzle.answers:
            line, verdict, reason = puzzle.main_line, Verdict.SOLVED, ""
            points = words.figure(puzzle.rules, choice.points)
            message = msg("Right: you make {points}.", points=points)
        else:
            why = explain_choice(puzzle, choice, self.prover.solver)
            assert why, "only an answer has no fault to explain"
            line, verdict, reason = why.refutation, Verdict.FAILED, why.text
            failure = feedback.failure_of_choice(puzzle, choice, start.play(line))
            number = puzzle.choices.index(puzzle.answers[0]) + 1
            message = joined([failure, msg("The answer was choice {number}.", number=number)])
        after = self._continued((), Ruling(start, line, reason))
        return replace(after, verdict=verdict, message=message)

    def _why_not(self, option: Card | Choice) -> Message:
        if self.verdict is not Verdict.OPEN:
            return msg("this puzzle is over.")
        if self.start is None or not isinstance(option, Card):
            return msg("that is not one of the choices.")
        return why_not_legal(self._now, option)


def fault_in(puzzle: Puzzle, solver: Solver) -> IllegalError | None:
    """Why a puzzle cannot be played, if its position or its target has been edited."""
    # The id is a hash of the position and target, so a matching id saves solving the puzzle.
    if isinstance(puzzle, PlayPuzzle) and puzzle.id == play_id(puzzle.position, puzzle.target):
        return None
    try:
        Attempt.begin(puzzle, solver)
    except IllegalError as error:
        return error
    return None


def why_not_legal(position: Position, card: Card) -> Message:
    seat, legal = position.seat_in_turn, position.legal_cards
    values = {"seat": seat, "legal": legal}
    if card in position.hand(seat):
        return msg("{seat} must follow {suit}: play one of {legal}.", suit=legal[0].suit, **values)
    return msg("{seat} does not hold {card}: play one of {legal}.", card=card, **values)
