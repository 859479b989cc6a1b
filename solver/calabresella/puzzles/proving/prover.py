"""Best play for a puzzle's side, the most testing defence, and the proof of a claim."""

from collections.abc import Mapping, Sequence

from calabresella.engine import OpenPlay, Solver
from calabresella.game import Card, Hand, Position, Side, winning_card
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Goal, PlayPuzzle, Puzzle
from calabresella.puzzles.proving.line import Line

_MEMORY = 16


def small_solver() -> Solver:
    """A solver for puzzles, whose endings are too small to gain from threads or a large table."""
    return Solver(1, _MEMORY)


class Prover:
    """Answers questions about one goal, and remembers the positions that it has solved."""

    def __init__(self, goal: Goal, solver: Solver) -> None:
        self.goal = goal
        self.solver = solver
        self._values: dict[Position, Mapping[Card, int]] = {}

    def play_from(self, position: Position) -> OpenPlay:
        return OpenPlay(position, self.goal.side, self.goal.target, self.solver)

    def values(self, position: Position) -> Mapping[Card, int]:
        """The soloist's final points after each legal card."""
        values = self._values.get(position)
        if values is None:
            values = self._values[position] = self.solver.card_values(position)
        return values

    def right_cards(self, position: Position) -> Hand:
        """The cards after which our side still meets its goal."""
        return self.play_from(position).right_cards()

    def natural_line(self, start: Position, *cards: Card, like: Sequence[Card] = ()) -> Line:
        """`cards`, and then the simplest sound play, in the order of `like` where it can be."""
        return Line(start, (*cards, *self.play_from(start.play(cards)).natural_line(like)))

    def best_card(self, position: Position) -> Card:
        """The most natural of the best cards of whoever is to play."""
        return self.play_from(position).best_line(is_tested=False, most=1)[0]

    def defence(self, position: Position) -> Card:
        """Of the opponents' best cards, the one that leaves us the most ways to go wrong."""
        return self.play_from(position).best_line(is_tested=True, most=1)[0]

    def main_line(self, position: Position) -> tuple[Card, ...]:
        """Our best play against the most testing defence, to the last card."""
        return self.play_from(position).best_line(is_tested=True)

    def plain_line(self, position: Position) -> tuple[Card, ...]:
        """The most natural best play of both sides, to the last card."""
        return self.play_from(position).best_line(is_tested=False)


def is_met(goal: Goal, position: Position, solver: Solver) -> bool:
    """Whether the goal is met with best play."""
    return solver.reaches(position, goal.target) is (goal.side is Side.SOLOIST)


def refutation(puzzle: Puzzle, solver: Solver) -> Line:
    """The play after a puzzle's tempting card, which begins the line, or its tempting exchange."""
    if puzzle.refutation:
        return Line(puzzle.refuted, puzzle.refutation)
    first = (puzzle.tempting,) if isinstance(puzzle, PlayPuzzle) else ()
    rest = Prover(puzzle.goal, solver).plain_line(puzzle.refuted.play(first))
    return Line(puzzle.refuted, (*first, *rest))


def holds(position: Position, claim: Claim, solver: Solver, effort: int | None = None) -> bool:
    """Whether a claim is true. Raises `TooHard` if it takes more searches than `effort`."""
    after, goal = position.play(claim.after), Goal(claim.side, claim.target)
    if events_in(position, claim.after, claim.side).intersection(claim.any_of):
        return is_met(goal, after, solver)
    taken = [event.takes for event in claim.any_of if event.takes]
    won, last = [event.wins for event in claim.any_of if event.wins], LAST_TRICK in claim.any_of
    search = OpenPlay(after, goal.side, goal.target, solver).events(taken, won, last, effort)
    return search.holds(goal.needed(after))


def events_in(position: Position, cards: Sequence[Card], side: Side) -> set[Event]:
    """The events that `side` brings about in the tricks that these cards finish."""
    events = set[Event]()
    for number, trick in enumerate(position.tricks(cards), 1):
        if position.side(trick.winner) is side:
            events |= {*map(takes, trick.cards), wins(winning_card(trick.cards))}
            events |= {LAST_TRICK} if number == position.tricks_left else set()
    return events
