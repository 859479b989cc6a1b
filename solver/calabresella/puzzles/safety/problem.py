"""A position from the soloist's seat: the layouts that fit it, and what is safe in them all."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calabresella.engine import Layout, Layouts, NetworkView, Solver, values
from calabresella.game import Card, Contract, Hand, IllegalError, Position, Record, Seat, Side
from calabresella.puzzles.model import Origin, SafetyPuzzle
from calabresella.puzzles.proving.line import cards_of
from calabresella.text import msg

TRICKS = range(3, 6)
"""The lengths of a safety puzzle. With more tricks the search would keep a learner waiting."""

_NO_NODE_LIMIT = 2**62


@dataclass(frozen=True, slots=True)
class Unseen:
    """The allies' cards, as far as the soloist can place them."""

    known: Mapping[Seat, Hand]
    either: Hand


class Problem:
    """The soloist's task of reaching `target` from `position`, which is where `origin` leads.

    No answer depends on how the unseen cards lie in `position`. A method's `cards` are those played
    since `position`, and its answer is about the turn that follows them.
    """

    def __init__(self, position: Position, origin: Origin, target: int) -> None:
        self.position, self.origin, self.target = position, origin, target
        rules = position.rules
        # A book's puzzle may be shown under Terziglio's rules, where only a chiamo has a call.
        calling = [one for one in rules.contracts if rules.terms(one).may_call]
        self.contract: Contract | None = calling[0] if origin.exchange.call else None
        self._layouts_after: dict[tuple[Card, ...], list[Position]] = {}

    @cached_property
    def fitting(self) -> Layouts:
        soloist, exchange = self.position.soloist, self.origin.exchange
        record = Record(
            deal=self.origin.deal,
            soloist=soloist,
            rules=self.position.rules,
            contract=self.contract,
            call=exchange.call,
            give=exchange.give,
            discard=exchange.discard,
            play=self.origin.play,
        )
        return Layouts(record.seen_by(soloist))

    @cached_property
    def layouts(self) -> list[Position]:
        """The position once for each way that the allies' cards can lie."""
        return [self.layout(one) for one in self.fitting.all()]

    def layout(self, layout: Layout) -> Position:
        return replace(self.position, hands=self.fitting.position(layout).hands)

    def layouts_after(self, cards: Sequence[Card]) -> list[Position]:
        """The layouts in which these cards can be played."""
        if not cards:
            return self.layouts
        if (key := tuple(cards)) not in self._layouts_after:
            *before, card = cards
            now = self.after(before)
            seat, led = now.seat_in_turn, (*now.trick, card)[0].suit
            # A player who does not follow suit can hold no unplayed card of that suit.
            lacks = set() if card.suit is led else {*cards_of(now, now.side(seat)).of_suit(led)}
            self._layouts_after[key] = [
                layout
                for layout in self.layouts_after(before)
                if card in layout.hand(seat) and lacks.isdisjoint(layout.hand(seat))
            ]
        return self._layouts_after[key]

    def after(self, cards: Sequence[Card]) -> Position:
        """The position after these cards, in one of the layouts that allow them."""
        return self.layouts_after(cards)[0].play(cards)

    def unseen(self, cards: Sequence[Card] = ()) -> Unseen:
        layouts, soloist = self.layouts_after(cards), self.position.soloist
        held = cards_of(self.position, Side.ALLIES).without(*cards)
        known = {
            ally: Hand(card for card in held if all(card in one.hand(ally) for one in layouts))
            for ally in (soloist.after(1), soloist.after(2))
        }
        placed = (card for hand in known.values() for card in hand)
        return Unseen(known, held.without(*placed))

    def open_values(self, cards: Sequence[Card], solver: Solver) -> dict[Position, int]:
        """For each layout that allows `cards`, the soloist's points after them if he saw it."""
        layouts = self.layouts_after(cards)
        return dict(zip(layouts, values(solver, [one.play(cards) for one in layouts]), strict=True))

    def safe_cards(self, cards: Sequence[Card] = ()) -> Hand:
        """The soloist's cards after which one plan reaches the target in every layout."""
        legal = self.after(cards).legal_cards
        return self._view.safe_cards(self.fitting, legal, self.target, _NO_NODE_LIMIT, after=cards)

    def is_sure_of(
        self, cards: Sequence[Card], points: int, bonuses: Mapping[Card | None, int] | None = None
    ) -> bool:
        """Whether one plan makes `points`, with bonuses on cards or (None) the last trick."""
        return cards[-1] in self._view.safe_cards(
            self.fitting, cards[-1:], points, _NO_NODE_LIMIT, after=cards[:-1], bonuses=bonuses
        )

    def assured(self, cards: Sequence[Card]) -> int:
        """The most points that the soloist can be sure of ending with, found by bisection."""
        now = self.after(cards)
        more = range(now.taken + 1, now.taken + now.points_left + 1)
        return now.taken + bisect_left(more, True, key=lambda n: not self.is_sure_of(cards, n))

    def safest_card(self, cards: Sequence[Card]) -> Card:
        """The soloist's card that assures him of the most points, and of those the cheapest."""
        points = self.position.rules.points
        return max(
            self.after(cards).legal_cards,
            key=lambda card: (self.assured((*cards, card)), -points[card], card.rank),
        )

    def testing_card(self, cards: Sequence[Card], held: Position) -> Card:
        """Of an ally's best cards in any layout, the one that leaves the most ways to go wrong.

        Other things being equal, the allies keep to the layout that they have `held` so far.
        """
        assured = {card: self.assured((*cards, card)) for card in self._allies_cards(cards)}
        legal, points = held.play(cards).legal_cards, held.rules.points
        return max(
            (card for card, value in assured.items() if value == min(assured.values())),
            key=lambda card: (self._traps((*cards, card)), card in legal, -points[card], card.rank),
        )

    def _traps(self, cards: Sequence[Card]) -> int:
        """How many distinct cards fail at the soloist's next turn, against the hardest defence."""
        now = self.after(cards)
        if now.taken >= self.target or now.is_over:
            return 0
        if now.to_play is now.soloist:
            safe = self.safe_cards(cards)
            return sum(group[0] not in safe for group in now.interchangeable())
        return max(self._traps((*cards, card)) for card in self._allies_cards(cards))

    def _allies_cards(self, cards: Sequence[Card]) -> list[Card]:
        """The cards that the ally in turn may play in some layout."""
        held = cards_of(self.after(cards), Side.ALLIES)
        return [card for card in held if self.layouts_after((*cards, card))]

    @cached_property
    def _view(self) -> NetworkView:
        return NetworkView(self.fitting.observation)


def problem_of(puzzle: SafetyPuzzle) -> Problem:
    """A puzzle's problem. A puzzle is refused if it is too long, or its origin does not fit."""
    position, origin = puzzle.position, puzzle.origin
    if position.tricks_left not in TRICKS:
        raise IllegalError(msg("a safety puzzle has 3 to 5 tricks."))
    problem = origin and Problem(position, origin, puzzle.target)
    if not problem or not problem.origin.leads_to(position, problem.contract):
        raise IllegalError(msg("its origin does not lead to its position."))
    return problem
