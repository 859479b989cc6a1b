"""One small question of a lesson. The rules and the solver judge it: it stores no answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from calabresella.analysis.choice import Choice, choice_of
from calabresella.engine import Solver
from calabresella.game import Card, Contract, Deal, Exchange, Position, Rules, Seat
from calabresella.game.position import winning_card
from calabresella.puzzles.model import Goal
from calabresella.puzzles.proving.prover import Prover, small_solver
from calabresella.puzzles.words import amount, figure
from calabresella.text import Message, joined, msg
from calabresella.training.attempt import why_not_legal


@dataclass(frozen=True, slots=True)
class Feedback:
    is_right: bool
    message: Message
    start: Position
    cards: tuple[Card, ...]
    """The cards that were played from `start`, if any."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """A step of the course. Its name gives its place, and stays when the book changes."""

    name: str
    text: Message
    """The text that introduces the step."""


@dataclass(frozen=True, kw_only=True)
class Exercise(Step, ABC):
    """A question that the learner tries until he has it right. It does not affect his level."""

    task: Message
    moral: Message
    """What to tell the learner once he has answered rightly."""

    @abstractmethod
    def options(self, solver: Solver | None) -> tuple[Card | Choice, ...]: ...

    @abstractmethod
    def answer(self, option: Card | Choice, solver: Solver | None) -> Feedback: ...

    def _verdict(self, result: Message, *, is_right: bool) -> Message:
        if is_right:
            return joined([msg("Right."), result, self.moral])
        return joined([result, msg("You can do better: try again.")])


class Aim(Enum):
    WIN = auto()
    """Win the trick on the table."""
    TRICK = auto()
    """Gain the most points in the trick on the table, or lose the fewest."""
    ENDING = auto()
    """Take the most points by the last card."""


@dataclass(frozen=True, kw_only=True)
class CardExercise(Exercise):
    position: Position
    aim: Aim

    def options(self, solver: Solver | None) -> tuple[Card, ...]:
        """The learner's whole hand, since finding the legal cards is part of the lesson."""
        return self.position.hand(self.position.seat_in_turn)

    def answer(self, option: Card | Choice, solver: Solver | None) -> Feedback:
        start = self.position
        assert isinstance(option, Card)
        if option not in start.legal_cards:
            fault = msg("{fault:cap}", fault=why_not_legal(start, option))
            return Feedback(False, fault, start, ())
        prover = Prover(
            Goal(start.side(start.seat_in_turn), start.target), solver or small_solver()
        )
        lines = {card: self._line(card, prover) for card in start.legal_cards}
        is_right = self._score(lines[option]) == max(map(self._score, lines.values()))
        message = self._verdict(self._result(lines[option]), is_right=is_right)
        return Feedback(is_right, message, start, lines[option])

    def _line(self, card: Card, prover: Prover) -> tuple[Card, ...]:
        """The card, and best play to the end of what the exercise is about."""
        line = (card, *prover.plain_line(self.position.play(card)))
        return line if self.aim is Aim.ENDING else line[: len(Seat) - len(self.position.trick)]

    def _score(self, line: Sequence[Card]) -> int:
        start = self.position
        ours = start.side(start.seat_in_turn)
        return sum(
            (1 if start.side(trick.winner) is ours else -1)
            * (1 if self.aim is Aim.WIN else trick.points)
            for trick in start.tricks(line)
        )

    def _result(self, line: Sequence[Card]) -> Message:
        start = self.position
        tricks = list(start.tricks(line))
        if self.aim is Aim.ENDING:
            ours = start.side(start.seat_in_turn)
            taken = sum(trick.points for trick in tricks if start.side(trick.winner) is ours)
            return msg(
                "You take {taken} of the {left} left.",
                taken=figure(start.rules, taken),
                left=amount(start.rules, start.points_left),
            )
        values = {"seat": tricks[0].winner, "card": winning_card(tricks[0].cards)}
        if self.aim is Aim.WIN:
            return msg("{card} wins the trick for {seat}.", **values)
        points = amount(start.rules, tricks[0].points)
        return msg(
            "{card} wins the trick for {seat}, with {points} in it.", points=points, **values
        )


@dataclass(frozen=True, kw_only=True)
class ExchangeExercise(Exercise):
    """An exercise in choosing an exchange. The learner is the soloist, in the first seat."""

    deal: Deal
    rules: Rules
    contract: Contract | None
    exchanges: tuple[Exchange, ...]

    def options(self, solver: Solver | None) -> tuple[Choice, ...]:
        solver = solver or small_solver()
        allowed = self.deal.exchange_rules(Seat.FIRST, self.rules.terms(self.contract))
        starts = {exchange: self._after(exchange) for exchange in self.exchanges}
        return tuple(
            choice_of(allowed, exchange, start.result(solver.value(start)))
            for exchange, start in starts.items()
        )

    def answer(self, option: Card | Choice, solver: Solver | None) -> Feedback:
        assert isinstance(option, Choice)
        is_right = option.points == max(choice.points for choice in self.options(solver))
        points = figure(self.rules, option.points)
        result = msg("With best play on both sides you then make {points}.", points=points)
        message = self._verdict(result, is_right=is_right)
        return Feedback(is_right, message, self._after(option.exchange), ())

    def _after(self, exchange: Exchange) -> Position:
        return self.deal.start(Seat.FIRST, exchange, rules=self.rules, contract=self.contract)
