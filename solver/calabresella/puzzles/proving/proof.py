"""The right move beside the tempting one: the line of each, and what the gap depends on."""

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
    entered: int
    """The trick with which the victim's side got the lead, or -1 if it had it from the start."""
    fatal: int
    """The trick that he leads to and loses."""
    lead: Card
    victim: Seat


def endplay(line: Line, side: Side, stake: int, solver: Solver) -> Endplay | None:
    """The first lead by `side` that costs it half the stake, against the other side's leading."""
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
    """Lines are worked out when they are first asked for, since most positions are dropped."""

    seat: Seat
    """Who has the choice."""

    def __init__(self, prover: Prover, rules: Rules) -> None:
        self.prover = prover
        self.rules = rules
        self.goal = prover.goal
        self.us, self.them = self.goal.side, self.goal.side.other
        self._gaps: dict[Rules, int] = {}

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

    @property
    def gap(self) -> int:
        """The points that the tempting move costs."""
        return self._gap_under(self.rules)

    def halves(self, gap: int) -> bool:
        """The test of every counterfactual: the gap must fall by at least half."""
        return 2 * gap <= self.gap

    def gap_between(self, right: Position, wrong: Position) -> int:
        value = self.prover.solver.value
        return self.goal.score(value(right) - value(wrong))

    def depends_on_points(self, points: Mapping[Card, int]) -> bool:
        """Whether the gap halves if these cards are worth this instead."""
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
        """A trick, an ace or the last trick, and not just a court card in another trick."""
        gains_trick = self.extra_tricks(self.us) > 0
        return gains_trick or bool(self.aces_at_stake) or self.depends_on_last_trick

    def extra_tricks(self, side: Side, suit: Suit | None = None) -> int:
        """How many more tricks `side` wins in the main line than in the refutation."""
        return len(self.main.winners_of(side, suit)) - len(self.refutation.winners_of(side, suit))

    def _gap_under(self, rules: Rules) -> int:
        if rules not in self._gaps:
            self._gaps[rules] = self.gap_between(*self._after_each(rules))
        return self._gaps[rules]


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
        """The same main line beside another wrong card."""
        proof = PlayProof(self.prover, self.position, wrong)
        proof.main = self.main
        return proof

    @cached_property
    def throw_in(self) -> Endplay | None:
        """Where an opponent who was given the lead loses by it, in the main line."""
        found = endplay(self.main, self.them, self.gap, self.prover.solver)
        return found if found and (found.entered >= 0 or self.could_win) else None

    @cached_property
    def stuck(self) -> Endplay | None:
        """Where we lose by having the lead, in the refutation."""
        return endplay(self.refutation, self.us, self.gap, self.prover.solver)

    @property
    def could_win(self) -> bool:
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
        """The card that only the right exchange discards and the one it keeps, if that is all."""
        out = self.right.discard.without(*self.wrong.discard)
        kept = self.wrong.discard.without(*self.right.discard)
        same_call = (self.right.call, self.right.give) == (self.wrong.call, self.wrong.give)
        return (out[0], kept[0]) if same_call and len(out) == 1 else None

    def _after_each(self, rules: Rules) -> tuple[Position, Position]:
        return (
            self.deal.start(self.seat, self.right, rules=rules),
            self.deal.start(self.seat, self.wrong, rules=rules),
        )
