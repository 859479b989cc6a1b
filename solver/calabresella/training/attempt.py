"""One try at one puzzle, with no input or output: every trainer plays through this."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from calabresella.analysis.choice import Choice
from calabresella.engine import Solver
from calabresella.game import Card, Hand, IllegalError, Position
from calabresella.game.errors import require
from calabresella.puzzles.exchange.explain import explain_choice
from calabresella.puzzles.explaining.play import any_lesson, explain_turn, refute
from calabresella.puzzles.explanation import Explanation
from calabresella.puzzles.making.compose import play_id
from calabresella.puzzles.model import ExchangePuzzle, Kind, PlayPuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.proving.prover import Prover, small_solver
from calabresella.puzzles.safety.explain import reason
from calabresella.puzzles.safety.problem import Problem, Unseen, problem_of
from calabresella.puzzles.words import figure
from calabresella.text import Message, Remedy, joined, msg, series
from calabresella.training import feedback
from calabresella.training.feedback import Hints, card_hints, exchange_hints, idea_hint


class Verdict(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


@dataclass(frozen=True)
class Attempt:
    """A puzzle part-way through. Each answer gives a new attempt, and leaves this one as it was.

    This class plays a puzzle whose cards are all in sight. The other kinds have subclasses.
    """

    puzzle: Puzzle
    start: Position
    """The position in which `cards` begin. It may give away the right exchange, or one layout of a
    safety puzzle, so show `position` or `unseen` until there is a verdict."""
    prover: Prover = field(compare=False, repr=False)
    cards: tuple[Card, ...] = ()
    """The cards that both sides have played. They run to the end once there is a verdict."""
    verdict: Verdict = Verdict.OPEN
    message: str = ""
    """What to say about the last answer."""
    reason: str = ""
    """Why the card or the choice just made fails, if it does."""

    @staticmethod
    def begin(puzzle: Puzzle, solver: Solver | None = None) -> Attempt:
        """Returns an attempt at `puzzle` with nothing played yet. `solver` will judge its answers.

        Raises `IllegalError` if the puzzle's answers do not fit its target, as after an edit.
        """
        require(puzzle, Puzzle, "book() and read_puzzles(path) give lists of them")
        begun = puzzle, puzzle.position, Prover(puzzle.goal, solver or small_solver())
        if isinstance(puzzle, SafetyPuzzle):
            attempt: Attempt = SafetyAttempt(*begun, problem=problem_of(puzzle))
        else:
            attempt = (ExchangeAttempt if isinstance(puzzle, ExchangePuzzle) else Attempt)(*begun)
        if not attempt._has_its_answers():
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
        """The position that the learner faces, or None until an exchange has been chosen."""
        return self._now

    @property
    def decision(self) -> Hashable:
        """A key that is equal for two attempts at a puzzle that will go on in the same way."""
        return self.position

    @property
    def unseen(self) -> Unseen | None:
        """What to show in place of the other two hands. None if all the cards are in sight."""
        return None

    @property
    def options(self) -> tuple[Card | Choice, ...]:
        """The legal cards, or the exchanges on offer. There are none after a verdict."""
        return self._now.legal_cards

    @property
    def best(self) -> Card | Choice:
        """The option that the last hint names."""
        return self._best_card()

    @property
    def hints(self) -> Hints:
        """Three hints, each plainer than the last: the theme, the suit and the card."""
        # The puzzle's idea explains the first decision, and would mislead at a later one.
        opening = None if self.cards else idea_hint(self.puzzle)
        return card_hints(self._now, self._right_cards(), self._best_card(), opening)

    def answer(self, option: Card | Choice) -> Attempt:
        """Returns the attempt after the learner's card or exchange, and the replies to it.

        Any card that still meets the goal is right. An illegal option raises `IllegalError`.
        """
        if option not in self.options or not isinstance(option, Card):
            raise self._refusal(option)
        if option not in (right := self._right_cards()):
            failed, cards = self._refuted(option), series(right, either=True)
            message = joined([failed.message, msg("The card was {cards}.", cards=cards)])
            return replace(failed, verdict=Verdict.FAILED, message=message)
        after, message = self._then(option)._defended(), msg("{card} is right.", card=option)
        why = self._why_right() if self.cards else None
        if why:
            message = joined([message, why])
        if not after._now.is_over:
            return replace(after, message=message)
        # The lesson that follows is about the first card, so a later one needs a reason of its own.
        return after._solved() if self.cards and not why else after._solved(message)

    def played_out(self) -> Attempt:
        """Plays the rest for the learner, for a saved page that is too small for every line."""
        rest = msg("The rest of this long line is played for you.")
        return self._finished()._solved(self.message, rest)

    @cached_property
    def _now(self) -> Position:
        return self.start.play(self.cards)

    def _then(self, *cards: Card) -> Self:
        return replace(self, cards=(*self.cards, *cards))

    def _solved(self, *said: str) -> Attempt:
        message = joined([*said, feedback.success(self.puzzle.goal, self._now)])
        return replace(self, verdict=Verdict.SOLVED, message=message)

    def _refusal(self, option: Card | Choice) -> IllegalError:
        if self.verdict is not Verdict.OPEN:
            return IllegalError(msg("this puzzle is over."))
        if self.position and isinstance(option, Card):
            return IllegalError(why_not_legal(self.position, option))
        return IllegalError(msg("that is not one of the choices."))

    def _has_its_answers(self) -> bool:
        return isinstance(self.puzzle, PlayPuzzle) and self.puzzle.answers == self._right_cards()

    def _right_cards(self) -> Hand:
        return self.prover.right_cards(self._now)

    def _best_card(self) -> Card:
        return self.prover.best_card(self._now)

    def _why_right(self) -> str | None:
        """Why this turn has only one right card, if that card is not the natural one."""
        why = explain_turn(self._now, self.puzzle.goal, self.prover.solver)
        return why.text if why else None

    def _defended(self) -> Attempt:
        """Plays on until the learner's next real choice, or to the end if the goal is met."""
        goal, now = self.puzzle.goal, self._now
        if goal.is_settled(now):
            return self._finished()
        if not goal.is_our_turn(now):
            return self._then(self.prover.defence(now))._defended()
        return self if len(now.interchangeable()) > 1 else self._then(self._best_card())._defended()

    def _finished(self) -> Attempt:
        return self._then(*self.prover.plain_line(self._now))

    def _refuted(self, card: Card) -> Attempt:
        """Plays a wrong card and its refutation, and says why the card fails."""
        # The puzzle's own explanation follows a wrong first card, so it need not name the answer.
        if self.cards:
            why: Explanation | None = any_lesson(self.prover, self._now, card).explanation
        else:
            why = refute(self._now, card, self.puzzle.goal, self.prover.solver)
        assert why, "a turn that right cards led to has a right card"
        after = self._then(*why.refutation)
        is_best_play = self.prover.values(self._now)[card] == after._now.taken
        failure = feedback.failure if is_best_play else feedback.failure_for_example
        return replace(after, message=failure(self.puzzle.goal, card, after._now), reason=why.text)


@dataclass(frozen=True, kw_only=True)
class SafetyAttempt(Attempt):
    """An attempt at a safety puzzle. The others hold whichever possible layout suits them."""

    problem: Problem = field(compare=False, repr=False)

    @property
    def decision(self) -> Hashable:
        now, unseen = self._now, self.unseen
        known = (*unseen.known.values(), unseen.either)
        return now.hand(self.problem.seat), known, now.leader, now.trick, now.taken

    @cached_property
    def unseen(self) -> Unseen:
        return self.problem.unseen(self.cards)

    @property
    def hints(self) -> Hints:
        later = msg("Find the lie of the cards that could still beat you.")
        opening = later if self.cards else idea_hint(self.puzzle)
        now = self.problem.as_seen(self.cards)
        return card_hints(now, self._right_cards(), self._best_card(), opening)

    def _right_cards(self) -> Hand:
        return self.problem.safe_cards(self.cards)

    def _best_card(self) -> Card:
        return self.problem.safest_card(self.cards)

    def _why_right(self) -> None:
        """A reason with open cards would give the layout away."""

    def _defended(self) -> Attempt:
        start, cards = self.problem.played_on(self.start, self.cards, until_choice=True)
        return replace(self, start=start, cards=cards)

    def _finished(self) -> Attempt:
        start, cards = self.problem.played_on(self.start, self.cards)
        return replace(self, start=start, cards=cards)

    def _refuted(self, card: Card) -> Attempt:
        played, solver = (*self.cards, card), self.prover.solver
        start, cards = self.problem.refuted(self.start, played, solver)
        message = feedback.failure_for_example(self.puzzle.goal, card, start.play(cards))
        why = reason(self.problem, played, start, solver)
        return replace(self, start=start, cards=cards, message=message, reason=why)


class ExchangeAttempt(Attempt):
    """An attempt at an exchange puzzle, which one answer decides."""

    puzzle: ExchangePuzzle

    @property
    def position(self) -> Position | None:
        return self._now if self.cards else None

    @property
    def options(self) -> tuple[Choice, ...]:
        return () if self.cards else self.puzzle.choices

    @property
    def best(self) -> Choice:
        return self.puzzle.answers[0]

    @property
    def hints(self) -> Hints:
        return exchange_hints(self.puzzle)

    def answer(self, option: Card | Choice) -> Attempt:
        if option not in self.options or not isinstance(option, Choice):
            raise self._refusal(option)
        puzzle, start = self.puzzle, self.puzzle.after(option)
        if not (why := explain_choice(puzzle, option, self.prover.solver)):
            message = msg("Right: you make {points}.", points=figure(puzzle.rules, option.points))
            after = replace(self, start=start, cards=puzzle.main_line)
            return replace(after, verdict=Verdict.SOLVED, message=message)
        after = replace(self, start=start, cards=why.refutation, reason=why.text)
        right = msg("The answer was choice {number}.", number=puzzle.choices.index(self.best) + 1)
        message = joined([feedback.failure_of_choice(puzzle, option, after._now), right])
        return replace(after, verdict=Verdict.FAILED, message=message)

    def _has_its_answers(self) -> bool:
        right = {one for one in self.puzzle.choices if self.puzzle.goal.is_met(one.points)}
        return set(self.puzzle.answers) == right


def fault_in(puzzle: Puzzle, solver: Solver) -> IllegalError | None:
    """Why a puzzle cannot be played, if its position or its target has been edited."""
    if puzzle.kind is Kind.SEAT:
        return None  # Reading it has checked all that playing it needs.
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
