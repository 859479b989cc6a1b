"""Best play for a puzzle's side, the most testing defence, and the proof of a claim.

Every choice among equal cards is made by rules that look at the position alone. So a line is the
same in every release, whatever order the engine searches in.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from calabresella.analysis.policies import club_player
from calabresella.engine import EventSearch, Solver
from calabresella.game import Card, Hand, Position, Side, winning_card
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Goal, PlayPuzzle, Puzzle
from calabresella.puzzles.proving.line import Line

_MEMORY = 16
_QUICK_TO_VALUE = 8
"""With more tricks left, asking if each card meets the goal is quicker than valuing it."""


def small_solver() -> Solver:
    """A solver for puzzles, whose endings are too small to gain from threads or a large table."""
    return Solver(1, _MEMORY)


class Prover:
    """Answers questions about one goal, and remembers the positions that it has solved."""

    def __init__(self, goal: Goal, solver: Solver) -> None:
        self.goal = goal
        self.solver = solver
        self._values: dict[Position, Mapping[Card, int]] = {}
        self._defences: dict[Position, Card] = {}

    def values(self, position: Position) -> Mapping[Card, int]:
        """The soloist's final points after each legal card."""
        values = self._values.get(position)
        if values is None:
            values = self._values[position] = self.solver.card_values(position)
        return values

    def right_cards(self, position: Position) -> Hand:
        """The cards after which our side still meets its goal."""
        return self._cards_that_meet(self.goal, position)

    def wrong_groups(self, position: Position) -> list[Hand]:
        """The groups of interchangeable cards that fail."""
        right = self.right_cards(position)
        return [group for group in position.interchangeable() if group[0] not in right]

    def best_card(self, position: Position) -> Card:
        """The most natural of the best cards of whoever is to play."""
        return self._best_cards(position)[0]

    def defence(self, position: Position) -> Card:
        """Of the opponents' best cards, the one that leaves us the most ways to go wrong."""
        cards = self._best_cards(position)
        if len(cards) == 1:
            return cards[0]
        if position not in self._defences:
            ways = {card: self._ways_to_go_wrong(position.play(card)) for card in cards}
            self._defences[position] = max(cards, key=ways.__getitem__)
        return self._defences[position]

    def main_line(self, position: Position) -> tuple[Card, ...]:
        """Our best play against the most testing defence, to the last card."""

        def player(now: Position) -> Card:
            return self.best_card(now) if self.goal.is_our_turn(now) else self.defence(now)

        return tuple(play_out(position, player))

    def plain_line(self, position: Position) -> tuple[Card, ...]:
        """The most natural best play of both sides, to the last card."""
        return tuple(play_out(position, self.best_card))

    def _best_cards(self, position: Position) -> list[Card]:
        """The best cards, one of each interchangeable group: a club player's, then the cheapest."""
        groups = position.interchangeable()
        if len(groups) == 1:
            return [groups[0][-1]]
        side = position.side(position.seat_in_turn)
        best = self._cards_that_meet(Goal.tightest(side, self._value(position)), position)
        points, natural = position.rules.points, club_player(position)
        groups.sort(key=lambda group: (natural not in group, points[group[0]], -group[0].rank))
        return [group[-1] for group in groups if group[0] in best]

    def _value(self, position: Position) -> int:
        if position.tricks_left > _QUICK_TO_VALUE:
            return self.solver.value(position)
        return (max if position.to_play is position.soloist else min)(
            self.values(position).values()
        )

    def _cards_that_meet(self, goal: Goal, position: Position) -> Hand:
        if position.tricks_left <= _QUICK_TO_VALUE:
            return Hand(card for card, value in self.values(position).items() if goal.is_met(value))
        groups = position.interchangeable()
        met = (group for group in groups if is_met(goal, position.play(group[0]), self.solver))
        return Hand(card for group in met for card in group)

    def _ways_to_go_wrong(self, position: Position) -> int:
        """How many distinct cards fail at our next real choice, against the most testing play."""
        if self.goal.is_settled(position):
            return 0
        if self.goal.is_our_turn(position) and len(position.interchangeable()) > 1:
            return len(self.wrong_groups(position))
        cards = self._best_cards(position)
        return max(self._ways_to_go_wrong(position.play(card)) for card in cards)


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
    if after.is_over:
        return False
    search = _event_search(after, claim.side, claim.any_of, solver, effort)
    return search.holds(after, goal.needed(after))


def can_take(position: Position, side: Side, event: Event, solver: Solver) -> bool:
    """Whether `side` can get an event's card, or the last trick, at whatever cost."""
    return _event_search(position, side, [event], solver, None).forces_event(position)


def events_in(position: Position, cards: Sequence[Card], side: Side) -> set[Event]:
    """The events that `side` brings about in the tricks that these cards finish."""
    events = set[Event]()
    for number, trick in enumerate(position.tricks(cards), 1):
        if position.side(trick.winner) is side:
            events |= {*map(takes, trick.cards), wins(winning_card(trick.cards))}
            events |= {LAST_TRICK} if number == position.tricks_left else set()
    return events


def _event_search(
    position: Position, side: Side, events: Sequence[Event], solver: Solver, effort: int | None
) -> EventSearch:
    taken = [event.takes for event in events if event.takes]
    won, last = [event.wins for event in events if event.wins], LAST_TRICK in events
    return EventSearch(
        position, side, solver, takes=taken, wins=won, last_trick=last, effort=effort
    )


def play_out(position: Position, player: Callable[[Position], Card]) -> Iterator[Card]:
    """Yields the card that `player` chooses at each turn, to the end of the game."""
    while not position.is_over:
        yield (card := player(position))
        position = position.play(card)
