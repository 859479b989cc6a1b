"""A position from one seat: the layouts that fit it, and what is safe in them all."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calabresella.analysis.policies import careful_player
from calabresella.engine import Layouts, NetworkView, Solver, values
from calabresella.game import Card, Contract, Hand, IllegalError, Position, Seat, Side
from calabresella.puzzles.facts import Event
from calabresella.puzzles.model import Goal, Origin, SafetyPuzzle
from calabresella.puzzles.proving.prover import Prover
from calabresella.text import Message, msg

TRICKS = range(3, 8)
MOST_LAYOUTS = 500
"""With more tricks or more layouts than these, the search would keep a learner waiting."""

_NO_NODE_LIMIT = 2**62
_BONUS = 1000
"""More points than a whole game has, so that only the event that pays it can supply it."""

Cards = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Unseen:
    """The other two players' cards, as far as the learner can place them."""

    known: dict[Seat, Hand]
    either: Hand
    caption: Message
    """What to call the cards of `either`."""


class Problem:
    """The task of the seat in turn at `position`, where `origin` leads, if `target` wins the game.

    No answer depends on how the unseen cards lie in `position`, and an ally cannot count on his
    partner. A method's `cards` are those played since `position`, and its answer is about the turn
    that follows them.
    """

    def __init__(self, position: Position, origin: Origin, target: int) -> None:
        self.position, self.origin, self.seat = position, origin, position.seat_in_turn
        self.goal = Goal(position.side(self.seat), target)
        self.others = self.seat.after(1), self.seat.after(2)
        # Release 0.2.0 stored no contract with a Terziglio puzzle, but only a chiamo has a call.
        is_chiamo = position.contract and origin.exchange.call
        self.contract = Contract.CHIAMO if is_chiamo else position.contract
        is_soloist = self.goal.side is Side.SOLOIST
        self.enough = target if is_soloist else position.total - target + 1
        """The points with which the learner's side wins the game."""
        self._layouts_after: dict[Cards, list[Position]] = {}

    @cached_property
    def fitting(self) -> Layouts:
        return Layouts(self.origin.record(self.position, self.contract).seen_by(self.seat))

    @property
    def knows_discard(self) -> bool:
        return self.fitting.observation.discard is not None

    @cached_property
    def layouts(self) -> list[Position]:
        """The position once for each way that the unseen cards can lie."""
        lies = map(self.fitting.position, self.fitting.all())
        return [
            replace(self.position, hands=one.hands, discard_points=one.discard_points)
            for one in lies
        ]

    def layouts_after(self, cards: Sequence[Card]) -> list[Position]:
        """The layouts in which these cards can be played."""
        if not cards:
            return self.layouts
        if (key := tuple(cards)) not in self._layouts_after:
            *before, card = cards
            now = self.after(before)
            seat, led, gone = now.seat_in_turn, (*now.trick, card)[0].suit, set(before)
            self._layouts_after[key] = [
                layout
                for layout in self.layouts_after(before)
                if card in layout.hand(seat)
                if card.suit is led or gone.issuperset(layout.hand(seat).of_suit(led))
            ]
        return self._layouts_after[key]

    def after(self, cards: Sequence[Card]) -> Position:
        """The position after these cards, in one of the layouts that allow them."""
        return self.layouts_after(cards)[0].play(cards)

    def may_hold(self, seats: Sequence[Seat], cards: Sequence[Card] = ()) -> Hand:
        """The cards that any of these seats holds in some layout."""
        hands = (one.hand(seat) for one in self.layouts_after(cards) for seat in seats)
        return Hand(set().union(*hands).difference(cards))

    def unseen(self, cards: Sequence[Card] = ()) -> Unseen:
        layouts, out = self.layouts_after(cards), self.may_hold(self.others, cards)
        known = {
            seat: Hand(card for card in out if all(card in one.hand(seat) for one in layouts))
            for seat in self.others
        }
        either = out.without(*(card for hand in known.values() for card in hand))
        return Unseen(known, either, msg("Either ally") if self.knows_discard else msg("Unseen"))

    def as_seen(self, cards: Sequence[Card] = ()) -> Position:
        """The position at the learner's turn, with all that the others may hold in one hand."""
        now = self.after(cards)
        held = {self.seat: now.hand(self.seat), self.others[0]: self.may_hold(self.others, cards)}
        first, second, dealer = (held.get(seat, Hand()) for seat in Seat)
        return replace(now, hands=(first, second, dealer))

    def groups(self, cards: Sequence[Card] = ()) -> list[Hand]:
        """The learner's legal cards, in groups that make no difference in any layout."""
        return self.as_seen(cards).interchangeable()

    def failing(self, cards: Sequence[Card], solver: Solver) -> list[Position]:
        """The layouts in which the game is lost after `cards`, even with all the hands in sight."""
        layouts = self.layouts_after(cards)
        made = values(solver, [one.play(cards) for one in layouts])
        return [one for one, end in zip(layouts, made, strict=True) if not self.goal.is_met(end)]

    def safe_cards(self, cards: Sequence[Card] = ()) -> Hand:
        """The learner's cards after which one plan wins the game in every layout."""
        now = self.after(cards) if cards else self.position
        return self._securing(cards, now.legal_cards, self.enough)

    def assured(self, cards: Sequence[Card]) -> int:
        """The most points that the learner's side can be sure of ending with, by bisection."""
        now = self.after(cards)
        won = self.enough - self.goal.needed(now)
        more = range(won + 1, won + now.points_left + 1)
        return won + bisect_left(
            more, True, key=lambda points: not self._securing(cards[:-1], cards[-1:], points)
        )

    def safest_card(self, cards: Sequence[Card], aim: Event | None = None) -> Card:
        """The learner's card that is sure of the most points, and of `aim` too if it can be."""
        lowest = [group[-1] for group in self.groups(cards)]
        fit = (
            (aim and self._securing(cards, lowest, self.enough, aim))
            or self._securing(cards, lowest, self.enough)
            or lowest
        )
        if len(fit) == 1:
            return fit[0]
        points = self.position.rules.points
        return max(fit, key=lambda card: (self.assured((*cards, card)), -points[card], card.rank))

    def played_on(
        self, held: Position, cards: Cards, *, until_choice: bool = False
    ) -> tuple[Position, Cards]:
        """Play to the end, or to the learner's next real choice. Returns the layout and all cards.

        The others hold whichever layout suits them, but change `held` no more than they must.
        """
        while not (now := held.play(cards)).is_over:
            if now.to_play is not self.seat:
                cards = (*cards, self._testing_card(cards, now))
                held = max(self.layouts_after(cards), key=lambda one: _likeness(one, held))
            elif until_choice and not self.goal.is_settled(now) and self.groups(cards)[1:]:
                break
            else:
                cards = (*cards, self.safest_card(cards))
        return held, cards

    def refuted(self, held: Position, cards: Cards, solver: Solver) -> tuple[Position, Cards]:
        """Punish the last of `cards` in a layout where it fails, or else make each guess wrong."""
        if not (failing := self.failing(cards, solver)):
            return self.played_on(held, cards)
        worst = max(failing, key=lambda one: _likeness(one, held))
        return worst, Prover(self.goal, solver).natural_line(worst, *cards).cards

    def _testing_card(self, cards: Cards, now: Position) -> Card:
        """Of another player's best cards in any layout, the one that sets the most traps.

        A partner plays as the careful player does, unless the learner left him a way to go wrong.
        """
        is_safe = bool(self._securing(cards[:-1], cards[-1:], self.enough))
        if is_safe and self.goal.is_our_turn(now):
            return careful_player(now)
        assured = {card: self.assured((*cards, card)) for card in self._others_cards(cards)}
        legal, points = now.legal_cards, now.rules.points
        return max(
            (card for card, value in assured.items() if value == min(assured.values())),
            key=lambda card: (self._traps((*cards, card)), card in legal, -points[card], card.rank),
        )

    def _traps(self, cards: Cards) -> int:
        """How many distinct cards fail at the learner's turn, if that is next."""
        now = self.after(cards)
        if self.goal.is_settled(now) or now.to_play is not self.seat:
            return 0
        safe = self.safe_cards(cards)
        return sum(group[0] not in safe for group in self.groups(cards))

    def _others_cards(self, cards: Cards) -> list[Card]:
        """The cards that the player in turn may play in some layout."""
        held = self.may_hold([self.after(cards).seat_in_turn], cards)
        return [card for card in held if self.layouts_after((*cards, card))]

    def _securing(
        self, after: Sequence[Card], cards: Sequence[Card], points: int, aim: Event | None = None
    ) -> Hand:
        """Those of `cards` after which one plan brings `points`, and `aim` too, in every layout."""
        bonuses = {aim.card: _BONUS} if aim else {}
        points += sum(bonuses.values())
        return self._view.safe_cards(
            self.fitting, cards, points, _NO_NODE_LIMIT, after=after, bonuses=bonuses
        )

    @cached_property
    def _view(self) -> NetworkView:
        return NetworkView(self.fitting.observation)


def _likeness(layout: Position, other: Position) -> int:
    """How many cards two layouts have in the same hands."""
    return sum(len({*a} & {*b}) for a, b in zip(layout.hands, other.hands, strict=True))


def problem_of(puzzle: SafetyPuzzle) -> Problem:
    """A puzzle's problem. A puzzle is refused if it is too large, or its origin does not fit."""
    position, origin = puzzle.position, puzzle.origin
    if position.tricks_left not in TRICKS:
        raise IllegalError(msg("a safety puzzle has 3 to 7 tricks."))
    problem = origin and Problem(position, origin, puzzle.target)
    if not problem or not problem.origin.leads_to(position, problem.contract):
        raise IllegalError(msg("its origin does not lead to its position."))
    if problem.fitting.count > MOST_LAYOUTS:
        raise IllegalError(msg("its unseen cards can lie in too many ways for a safety puzzle."))
    return problem
