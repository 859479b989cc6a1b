"""One small question of a lesson: a card, an exchange or a bid."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from calabresella.analysis.choice import Choice, choice_of
from calabresella.engine import Solver
from calabresella.game import Bid, Card, Contract, Deal, Exchange, Hand, Position, Rules, Seat
from calabresella.game.position import winning_card
from calabresella.puzzles.model import Goal
from calabresella.puzzles.proving.prover import Prover, small_solver
from calabresella.puzzles.words import amount
from calabresella.text import Message, joined, msg, series

Option = Card | Choice | Bid


@dataclass(frozen=True, slots=True)
class Feedback:
    is_right: bool
    message: Message
    cards: tuple[Card, ...] = ()
    """The cards that are then played in the exercise's position, if any."""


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

    @property
    def question(self) -> Message:
        """The task, after the words that say which player the learner is."""
        return self.task

    @abstractmethod
    def options(self, solver: Solver | None) -> tuple[Option, ...]: ...

    @abstractmethod
    def answer(self, option: Option, solver: Solver | None) -> Feedback: ...

    def _verdict(self, *results: Message, is_right: bool) -> Message:
        if is_right:
            return joined([msg("Right."), *results, self.moral])
        return joined([*results, msg("You can do better: try again.")])


def label(option: Option) -> Message:
    """A bid, or the part of an exchange that a lesson asks for, as it stands in a list."""
    if not isinstance(option, Choice):
        return msg("{thing:cap}", thing=option)
    call, discard = option.exchange.call, option.exchange.discard
    return msg("Call {cards}", cards=call) if call else msg("Discard {cards}", cards=discard)


class Taught(IntEnum):
    """How much the learner knows by now. The table shows nothing that he has not been taught."""

    TRICKS = auto()
    POINTS = auto()
    LAST_TRICK = auto()
    SIDES = auto()


class Aim(Enum):
    WIN = auto()
    """Win the trick on the table."""
    TRICK = auto()
    """Gain the most points in the trick on the table, or lose the fewest."""
    ENDING = auto()
    """Take the most points by the last card."""


@dataclass(frozen=True, kw_only=True)
class CardExercise(Exercise):
    """An exercise in playing a card. The rules and the solver judge it: it stores no answer."""

    position: Position
    aim: Aim
    taught: Taught = Taught.SIDES
    plays_both: bool = False
    """Whether the learner also plays for the partner of the seat in turn, as in a puzzle."""

    @property
    def seats(self) -> list[Seat]:
        """The seats that the learner plays."""
        start = self.position
        allies = [seat for seat in Seat if seat is not start.soloist]
        return allies if self.plays_both else [start.seat_in_turn]

    @property
    def question(self) -> Message:
        return msg("You are {seat}. {task}", seat=series(self.seats), task=self.task)

    def options(self, solver: Solver | None) -> tuple[Card, ...]:
        """The learner's whole hand, since finding the legal cards is part of the lesson."""
        return self.position.hand(self.position.seat_in_turn)

    def answer(self, option: Option, solver: Solver | None) -> Feedback:
        start = self.position
        assert isinstance(option, Card)
        if option not in start.legal_cards:
            return Feedback(
                False, msg("You must play a card that you hold, and follow suit if you can.")
            )
        prover = Prover(
            Goal(start.side(start.seat_in_turn), start.target), solver or small_solver()
        )
        lines = {card: self._line(card, prover) for card in start.legal_cards}
        is_right = self._score(lines[option]) == max(map(self._score, lines.values()))
        message = self._verdict(self._result(lines[option]), is_right=is_right)
        return Feedback(is_right, message, lines[option])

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
            left = amount(start.rules, start.points_left)
            return msg("You take {taken} of the {left} left.", taken=taken, left=left)
        values = {"seat": tricks[0].winner, "card": winning_card(tricks[0].cards)}
        if self.taught < Taught.POINTS:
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

    @property
    def hand(self) -> Hand:
        return self.deal.hand(Seat.FIRST)

    @property
    def stock(self) -> Hand | None:
        """The stock, unless the question is the call, which is made before the stock is seen."""
        return None if self.exchanges[0].call else self.deal.stock

    def options(self, solver: Solver | None) -> tuple[Choice, ...]:
        solver = solver or small_solver()
        allowed = self.deal.exchange_rules(Seat.FIRST, self.rules.terms(self.contract))
        starts = {exchange: self._after(exchange) for exchange in self.exchanges}
        return tuple(
            choice_of(allowed, exchange, start.result(solver.value(start)))
            for exchange, start in starts.items()
        )

    def answer(self, option: Option, solver: Solver | None) -> Feedback:
        assert isinstance(option, Choice)
        is_right = option.points == max(choice.points for choice in self.options(solver))
        points = amount(self.rules, option.points)
        result = msg("With best play on both sides you then make {points}.", points=points)
        return Feedback(is_right, self._verdict(result, is_right=is_right))

    def _after(self, exchange: Exchange) -> Position:
        return self.deal.start(Seat.FIRST, exchange, rules=self.rules, contract=self.contract)


@dataclass(frozen=True, kw_only=True)
class BidExercise(Exercise):
    """An exercise in bidding. The learner speaks first, with a hand that leaves no doubt."""

    hand: Hand
    bids: tuple[Bid, ...]
    right: Bid

    def options(self, solver: Solver | None) -> tuple[Bid, ...]:
        return self.bids

    def answer(self, option: Option, solver: Solver | None) -> Feedback:
        assert isinstance(option, Bid)
        if option is self.right:
            return Feedback(True, self._verdict(is_right=True))
        is_timid = self.bids.index(option) < self.bids.index(self.right)
        why = (
            msg("This hand is worth more.") if is_timid else msg("That is too bold for this hand.")
        )
        return Feedback(False, self._verdict(why, is_right=False))
