"""A position from the soloist's seat: what he has seen, and the layouts that fit it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_

from calabresella.bot.layouts import Layout, Layouts, bits, cards_of
from calabresella.engine import Solver, values
from calabresella.game import Card, Contract, Hand, IllegalError, Position, Seat
from calabresella.game.observation import Observation
from calabresella.game.position import players_of
from calabresella.puzzles.model import Origin, SafetyPuzzle
from calabresella.puzzles.safety.search import LAST, NEXT, SOLOIST, Knowledge, SafetySearch
from calabresella.text import msg

TRICKS = range(3, 6)
"""With more, the search takes too long for a learner to wait for it."""


@dataclass(frozen=True, slots=True)
class Unseen:
    """The allies' cards, as far as the soloist can place them."""

    known: Mapping[Seat, Hand]
    either: Hand
    layouts: int


@dataclass(frozen=True)
class Problem:
    """`position` is where `origin` leads. Nothing here depends on how its unseen cards lie.

    Each question is about the turn that follows `cards`.
    """

    position: Position
    origin: Origin
    target: int

    @cached_property
    def search(self) -> SafetySearch:
        return SafetySearch(self.position.rules.points.by_card, self.position.prize)

    @property
    def contract(self) -> Contract | None:
        """A contract that allows the origin's call: in Terziglio's terms only a chiamo has one."""
        rules = self.position.rules
        calling = [one for one in rules.contracts if rules.terms(one).may_call]
        return calling[0] if self.origin.exchange.call else None

    @cached_property
    def observation(self) -> Observation:
        soloist, origin = self.position.soloist, self.origin
        return Observation.of(
            origin.deal,
            soloist,
            soloist=soloist,
            exchange=origin.exchange,
            rules=self.position.rules,
            contract=self.contract,
            play=origin.play,
        )

    def open_values(self, cards: Sequence[Card], solver: Solver) -> dict[Position, int]:
        """For each layout that allows `cards`, the soloist's points after them if he saw it."""
        layouts = self.layouts_after(cards)
        return dict(zip(layouts, values(solver, [one.play(cards) for one in layouts]), strict=True))

    @cached_property
    def fitting(self) -> Layouts:
        return Layouts(self.observation)

    @cached_property
    def layouts(self) -> list[Position]:
        """The position, with the allies' cards in each way that fits."""
        return [self.layout(one) for one in self.fitting.all()]

    def layout(self, layout: Layout) -> Position:
        return replace(self.position, hands=self.fitting.hands(layout))

    def layouts_after(self, cards: Sequence[Card]) -> list[Position]:
        """Those of `layouts` in which these cards can be played."""
        known, soloist = self.knowledge(cards), self.position.soloist
        played = players_of((*self.position.trick, *cards), self.position.leader)
        players = {card: seat for seat, card in played if card in cards}
        for ally in (NEXT, LAST):
            players |= dict.fromkeys(cards_of(known.held[ally]), soloist.after(ally))
        return [
            layout
            for layout in self.layouts
            if all(card in layout.hand(seat) for card, seat in players.items())
        ]

    def knowledge(self, cards: Sequence[Card] = ()) -> Knowledge:
        return reduce(Knowledge.after, cards, self._first_knowledge)

    def needed(self, cards: Sequence[Card] = ()) -> int:
        known, needed = self._first_knowledge, self.target - self.position.taken
        for card in cards:
            before, known = known, known.after(card)
            needed -= self.search.gain(before, card, known)
        return needed

    def safe_cards(self, cards: Sequence[Card] = ()) -> Hand:
        known, needed = self.knowledge(cards), self.needed(cards)
        legal = known.possible_cards()
        return Hand(card for card in legal if self.search.makes_after(known, card, needed))

    def assured(self, cards: Sequence[Card]) -> int:
        """The soloist's final points, at the least."""
        *before, card = cards
        taken = self.target - self.needed(before)
        return taken + self.search.value_after(self.knowledge(before), card)

    def unseen(self, cards: Sequence[Card] = ()) -> Unseen:
        known, soloist = self.knowledge(cards), self.position.soloist
        placed = {soloist.after(ally): cards_of(known.held[ally]) for ally in (NEXT, LAST)}
        return Unseen(placed, cards_of(known.either), known.layouts)

    @cached_property
    def _first_knowledge(self) -> Knowledge:
        position = self.position
        seats = [position.soloist.after(turn).place for turn in (SOLOIST, NEXT, LAST)]
        layouts = list(self.fitting.all())
        own, following, last = (reduce(and_, (one[seat] for one in layouts)) for seat in seats)
        either = sum(map(bits, position.hands)) - own - following - last
        share = (layouts[0][seats[NEXT]] & either).bit_count()
        leader = seats.index(position.leader.place)
        return Knowledge((own, following, last), either, share, leader, position.trick)


def problem_of(puzzle: SafetyPuzzle) -> Problem:
    """A puzzle's problem. A puzzle is refused if it is too long, or its origin does not fit."""
    position, origin = puzzle.position, puzzle.origin
    if position.tricks_left not in TRICKS:
        raise IllegalError(msg("a safety puzzle has 3 to 5 tricks."))
    problem = origin and Problem(position, origin, puzzle.target)
    if not problem or not problem.origin.leads_to(position, problem.contract):
        raise IllegalError(msg("its origin does not lead to its position."))
    return problem
