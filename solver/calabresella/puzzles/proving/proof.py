"""The right move compared with the tempting one: the line of play after each, and the gap.

The gap is the number of points that the tempting move costs. To test whether the gap depends on
something, such as an ace, the position is solved again without it: a counterfactual.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from calabresella.engine import Solver
from calabresella.game import Card, Deal, Exchange, Hand, Position, Rank, Rules, Seat, Side, Suit
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.natural_play import natural_line
from calabresella.puzzles.proving.prover import Prover


class Endplay(NamedTuple):
    """A trick that a player loses only because he has to lead to it."""

    entered: int
    """The number of the trick that gave his side the lead, or -1 if it led from the start."""
    fatal: int
    """The number of the trick that the victim leads to and loses."""
    lead: Card
    victim: Seat


def endplay(line: Line, side: Side, stake: int, solver: Solver) -> Endplay | None:
    """The first trick at which having to lead costs `side` at least half of `stake` points."""
    start, entered = line.start, -1
    for number, trick in enumerate(line.tricks[:-1]):
        if start.side(trick.leader) is not side:
            entered = number
        elif number and start.side(trick.winner) is not side:
            now = line.after_trick(number - 1)
            leader = line.tricks[entered].leader if entered >= 0 else trick.winner
            loss = solver.value(replace(now, leader=leader)) - solver.value(now)
            if 2 * (loss if side is Side.SOLOIST else -loss) >= stake:
                return Endplay(entered, number, trick.cards[0], trick.leader)
    return None


class Proof(ABC):
    """Why one move beats another. Most are never used, so the lines are worked out on demand."""

    seat: Seat
    """The seat that chooses between the two moves."""

    def __init__(self, prover: Prover, rules: Rules) -> None:
        self.prover = prover
        self.rules = rules
        self.goal = prover.goal
        self.us, self.them = self.goal.side, self.goal.side.other

    @abstractmethod
    def _after_each(self, rules: Rules) -> tuple[Position, Position]:
        """The positions after the right move and after the tempting one."""

    @property
    @abstractmethod
    def main(self) -> Line:
        """The simplest play that meets the goal after the right move."""

    @property
    @abstractmethod
    def refutation(self) -> Line:
        """The simplest play that defeats the tempting move."""

    @cached_property
    def gap(self) -> int:
        """The points that the tempting move costs."""
        return self._gap_under(self.rules)

    def halves(self, gap: int) -> bool:
        """Whether `gap`, found in a changed position, is at most half of the real gap."""
        return 2 * gap <= self.gap

    def gap_between(self, right: Position, wrong: Position) -> int:
        value = self.prover.solver.value
        return self.goal.score(value(right) - value(wrong))

    def depends_on_points(self, points: Mapping[Card, int]) -> bool:
        """Whether the gap halves if some cards are given these `points` instead of their own."""
        rules = replace(self.rules, points=self.rules.points.changed(points))
        return self.halves(self._gap_under(rules))

    @cached_property
    def wins_last_trick(self) -> bool:
        """Whether the main line wins the last trick and the refutation loses it."""
        return self.main.last_side is self.us is not self.refutation.last_side

    @cached_property
    def depends_on_last_trick(self) -> bool:
        rules = replace(self.rules, last_trick=0, discard_counts=False)
        return self.wins_last_trick and self.halves(self._gap_under(rules))

    @cached_property
    def aces_won(self) -> list[Card]:
        """The aces that we score in the main line and they score in the refutation."""
        main, refutation = self.main, self.refutation
        return [
            card
            for card in Hand(card for trick in main.tricks for card in trick.cards)
            if card.rank is Rank.ACE and self.rules.points[card] and card in refutation
            if main.scorer(card) is self.us and refutation.scorer(card) is self.them
        ]

    @cached_property
    def aces_at_stake(self) -> list[Card]:
        return [ace for ace in self.aces_won if self.depends_on_points({ace: 0})]

    @property
    def has_clear_gain(self) -> bool:
        """Whether the right move gains a trick, an ace or the last trick, not just a court card."""
        gains_trick = self.extra_tricks(self.us) > 0
        return gains_trick or bool(self.aces_at_stake) or self.depends_on_last_trick

    def extra_tricks(self, side: Side, suit: Suit | None = None) -> int:
        """How many more tricks `side` wins in the main line than in the refutation."""
        return len(self.main.winners_of(side, suit)) - len(self.refutation.winners_of(side, suit))

    def _gap_under(self, rules: Rules) -> int:
        return self.gap_between(*self._after_each(rules))


class PlayProof(Proof):
    """Why `right` is better than `wrong` in `position`."""

    def __init__(self, prover: Prover, position: Position, wrong: Card) -> None:
        super().__init__(prover, position.rules)
        self.position = position
        self.seat = position.seat_in_turn
        self.right = prover.best_card(position)
        self.wrong = wrong

    @cached_property
    def main(self) -> Line:
        return natural_line(self.prover, self.position, self.right)

    @cached_property
    def refutation(self) -> Line:
        return natural_line(self.prover, self.position, self.wrong, like=self.main.cards)

    def against(self, wrong: Card) -> "PlayProof":
        """A proof that compares the same main line with another wrong card."""
        proof = PlayProof(self.prover, self.position, wrong)
        proof.main = self.main
        return proof

    @cached_property
    def throw_in(self) -> Endplay | None:
        """The trick of the main line that an opponent loses because we gave him the lead."""
        found = endplay(self.main, self.them, self.gap, self.prover.solver)
        return found if found and (found.entered >= 0 or self.could_win) else None

    @cached_property
    def stuck(self) -> Endplay | None:
        """The trick of the refutation that we lose because we have to lead to it."""
        return endplay(self.refutation, self.us, self.gap, self.prover.solver)

    @property
    def could_win(self) -> bool:
        """Whether the wrong card wins the current trick."""
        return self.refutation.winners[0] is self.wrong

    @property
    def is_lead(self) -> bool:
        return not self.position.trick

    @property
    def is_discard(self) -> bool:
        return not self.is_lead and self.right.suit is not self.position.trick[0].suit

    def _after_each(self, rules: Rules) -> tuple[Position, Position]:
        position = replace(self.position, rules=rules)
        return position.play(self.right), position.play(self.wrong)


class ExchangeProof(Proof):
    """Why the exchange `right` is better than `wrong`."""

    def __init__(
        self,
        prover: Prover,
        rules: Rules,
        deal: Deal,
        soloist: Seat,
        right: Exchange,
        wrong: Exchange,
    ) -> None:
        super().__init__(prover, rules)
        self.deal, self.seat = deal, soloist
        self.right, self.wrong = right, wrong

    @cached_property
    def main(self) -> Line:
        start, _ = self._after_each(self.rules)
        return natural_line(self.prover, start)

    @cached_property
    def refutation(self) -> Line:
        _, start = self._after_each(self.rules)
        return natural_line(self.prover, start, like=self.main.cards[1:])

    @property
    def swap(self) -> tuple[Card, Card] | None:
        """If the exchanges differ by one card: the right one's discard, and the card it keeps."""
        out = self.right.discard.without(*self.wrong.discard)
        kept = self.wrong.discard.without(*self.right.discard)
        same_call = (self.right.call, self.right.give) == (self.wrong.call, self.wrong.give)
        return (out[0], kept[0]) if same_call and len(out) == 1 else None

    def _after_each(self, rules: Rules) -> tuple[Position, Position]:
        return (
            self.deal.start(self.seat, self.right, rules=rules),
            self.deal.start(self.seat, self.wrong, rules=rules),
        )
