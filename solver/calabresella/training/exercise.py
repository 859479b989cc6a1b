"""One small question of a lesson: a card to play, or a choice from a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from calabresella.engine import Solver
from calabresella.game import Card, Hand, Position, Seat
from calabresella.game.position import winning_card
from calabresella.puzzles.model import Goal
from calabresella.puzzles.proving.prover import Prover, small_solver
from calabresella.text import Message, joined, msg, series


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
class Exercise(Step):
    """A question that the learner tries until he has it right. It does not affect his level."""

    task: Message
    moral: Message
    """What to tell the learner once he has answered rightly."""

    def _verdict(self, *results: Message, is_right: bool) -> Message:
        if is_right:
            return joined([msg("Right."), *results, self.moral])
        return joined([*results, msg("You can do better: try again.")])


@dataclass(frozen=True, kw_only=True)
class ChoiceExercise(Exercise):
    """An exercise in bidding or exchanging, with a hand that leaves no doubt."""

    hand: Hand
    stock: Hand | None = None
    """The stock, if he has seen it."""
    options: tuple[Message, ...]
    right: int
    """The index of the right option."""

    def answer(self, option: str, _: Solver | None = None) -> Feedback:
        is_right = option == self.options[self.right]
        return Feedback(is_right, self._verdict(is_right=is_right))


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

    @property
    def options(self) -> tuple[Card, ...]:
        """The learner's whole hand, since finding the legal cards is part of the lesson."""
        return self.position.hand(self.position.seat_in_turn)

    def answer(self, option: str, solver: Solver | None = None) -> Feedback:
        start, option = self.position, Card(option)
        if option not in start.legal_cards:
            return Feedback(False, msg("You hold the suit that was led, so you must follow suit."))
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
            left = start.rules.amount(start.points_left)
            return msg("You take {taken} of the {left} left.", taken=taken, left=left)
        values = {"seat": tricks[0].winner, "card": winning_card(tricks[0].cards)}
        if self.taught < Taught.POINTS:
            return msg("{card} wins the trick for {seat}.", **values)
        points = start.rules.amount(tricks[0].points)
        return msg(
            "{card} wins the trick for {seat}, with {points} in it.", points=points, **values
        )
