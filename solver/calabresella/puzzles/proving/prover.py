"""Best play for a puzzle's side, the most testing defence, and the proof of a claim."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from calabresella.engine import OpenPlay, Solver
from calabresella.game import Card, Hand, Position, Seat, Side, Suit, Trick, winning_card
from calabresella.game.seats import SEATS
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Goal, PlayPuzzle, Puzzle


class Line:
    """`cards` played from `start` to the end. Its first trick includes the cards on the table."""

    def __init__(self, start: Position, cards: tuple[Card, ...]) -> None:
        self.start = start
        self.cards = cards
        self.tricks, self.winners = _tricks_of(start, cards)
        """Each trick, and the card that wins it."""

    def __contains__(self, card: Card) -> bool:
        return card in self._numbers

    @property
    def last_side(self) -> Side:
        return self.start.side(self.tricks[-1].winner)

    def number(self, card: Card) -> int:
        """The number of the trick that `card` is played to, counting from 0."""
        return self._numbers[card]

    def trick(self, card: Card) -> Trick:
        return self.tricks[self.number(card)]

    def seat(self, card: Card) -> Seat:
        trick = self.trick(card)
        return trick.leader.after(trick.cards.index(card))

    def side(self, card: Card) -> Side:
        return self.start.side(self.seat(card))

    def taker(self, card: Card) -> Card:
        """The card that wins the trick in which `card` falls: itself, if it wins."""
        return self.winners[self.number(card)]

    def scorer(self, card: Card) -> Side:
        """The side that scores the points of `card`."""
        return self.side(self.taker(card))

    def is_led(self, card: Card) -> bool:
        return self.trick(card).cards[0] is card

    def is_thrown(self, card: Card) -> bool:
        """Whether `card` is played to a trick of another suit."""
        return self.trick(card).cards[0].suit is not card.suit

    def winners_of(self, side: Side, suit: Suit | None = None) -> list[Card]:
        cards = [card for card in self.winners if self.side(card) is side]
        return [card for card in cards if suit is None or card.suit is suit]

    def before(self, card: Card) -> Position:
        """The position in which `card`, still in a hand at the start, is played."""
        return self._positions[self.cards.index(card)]

    def after_trick(self, number: int) -> Position:
        return self._positions[len(Seat) * (number + 1) - len(self.start.trick)]

    @cached_property
    def _positions(self) -> list[Position]:
        return list(accumulate(self.cards, Position.play, initial=self.start))

    @cached_property
    def _numbers(self) -> dict[Card, int]:
        return {card: n for n, trick in enumerate(self.tricks) for card in trick.cards}


def _tricks_of(
    start: Position, cards: tuple[Card, ...]
) -> tuple[tuple[Trick, ...], tuple[Card, ...]]:
    """Like `Position.tricks`, but many times as fast, since the cards are known to be legal."""
    tricks, winners, played = [], [], (*start.trick, *cards)
    leader, taken, worth = start.leader, start.taken, start.rules.points.by_card
    last = len(SEATS) * (start.tricks_left - 1)
    for at in range(0, len(played) - 2, len(SEATS)):
        trick = first, second, third = played[at : at + len(SEATS)]
        best = winning_card(trick)
        winner = leader.after(trick.index(best))
        points = worth[first.order] + worth[second.order] + worth[third.order]
        points += start.prize if at == last else 0
        taken += points if winner is start.soloist else 0
        tricks.append(Trick(leader, trick, winner, points, taken))
        winners.append(best)
        leader = winner
    return tuple(tricks), tuple(winners)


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
