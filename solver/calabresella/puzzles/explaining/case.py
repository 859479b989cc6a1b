"""The right card compared with one rival: the play after each, and tests of what separates them.

The gap is the number of points that the rival costs. To test whether a fact is the real reason for
the gap, the position is solved again without that fact, and the gap must fall by at least half.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calabresella.analysis.policies import is_master
from calabresella.engine import TooHard
from calabresella.game import Card, Hand, Position, Rank, Rules, Seat, Side
from calabresella.puzzles.explanation import Branch, Mark
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.prover import Line, Prover, events_in, holds
from calabresella.puzzles.words import seat_name
from calabresella.text import Message, msg, msg_in

_EFFORT = 1000
"""How many searches the proof of one claim may take. A claim that needs more is not made."""


@dataclass(frozen=True, slots=True)
class Reason:
    """Sentences about a card. They may be told only once all of their claims are proved."""

    theme: Theme | None
    sentences: Sequence[Message]
    claims: Sequence[Claim] = ()
    marks: Sequence[Mark] = ()
    branches: Sequence[Branch] = ()
    stranded: Card | None = None
    """A card of ours of which the text says that it wins no trick after the wrong card."""


class Case:
    """Why `right` is better than `wrong` in `position`. "We" are the side that is to play."""

    def __init__(self, prover: Prover, position: Position, right: Card, wrong: Card) -> None:
        self.prover, self.position, self.right, self.wrong = prover, position, right, wrong
        self.seat, self.points = position.seat_in_turn, position.rules.points
        self.us, self.them = prover.goal.side, prover.goal.side.other
        self.target = prover.goal.target
        self.opponents = [seat for seat in Seat if position.side(seat) is self.them]
        self.hand, self.values = position.hand(self.seat), prover.values(position)
        self.gap = prover.goal.score(self.values[right] - self.values[wrong])
        self.is_lead = not position.trick
        self.is_discard = not self.is_lead and right.suit is not position.trick[0].suit
        self._known: dict[Claim, bool] = {}
        self._holders = {card: seat for seat in Seat for card in position.hand(seat)}
        self._holders |= {card: position.leader.after(n) for n, card in enumerate(position.trick)}

    @cached_property
    def plan(self) -> Line:
        """The simplest play that meets the goal after the right card."""
        return self.prover.natural_line(self.position, self.right)

    @cached_property
    def refutation(self) -> Line:
        """The simplest play that defeats the wrong card."""
        return self.prover.natural_line(self.position, self.wrong, like=self.plan.cards)

    def against(self, rival: Card) -> "Case":
        """Return the comparison of the same plan with another wrong card."""
        case = Case(self.prover, self.position, self.right, rival)
        case.plan = self.plan
        return case

    def holder(self, card: Card) -> Seat:
        return self._holders[card]

    def is_ours(self, card: Card) -> bool:
        return self.position.side(self.holder(card)) is self.us

    def is_partners(self, card: Card) -> bool:
        return self.is_ours(card) and self.holder(card) is not self.seat

    def is_master(self, card: Card) -> bool:
        return is_master(self.position, card)

    def theirs_above(self, card: Card) -> Hand:
        """The cards in the opponents' hands that beat `card`."""
        held = (one for hand in self.position.hands for one in hand)
        return Hand(one for one in held if one.beats(card) and not self.is_ours(one))

    def name(self, seat: Seat) -> Message:
        """What the text calls an opponent."""
        return seat_name(seat) if self.us is Side.SOLOIST else msg("the soloist")

    def held(self, card: Card) -> Message:
        """A card with its owner, as in "partner's ♥K"."""
        if self.holder(card) is self.seat:
            return msg_in("in prose", "your {card}", card=card)
        if self.is_ours(card):
            return msg("partner's {card}", card=card)
        return msg("{who}'s {card}", who=self.name(self.holder(card)), card=card)

    def scores(self) -> Message:
        """The soloist's score with best play after the wrong card, and after the right one."""
        worse, best = self.position.rules.amount(self.values[self.wrong]), self.values[self.right]
        if self.us is Side.SOLOIST:
            return msg("You then make {worse} instead of {best}.", worse=worse, best=best)
        return msg("The soloist then makes {worse} instead of {best}.", worse=worse, best=best)

    def only_in_plan(self, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards that win a trick in the plan, and none in the refutation."""
        return [c for c in cards if c in self.plan.winners and c not in self.refutation.winners]

    def only_in_refutation(self, cards: Iterable[Card]) -> list[Card]:
        return [c for c in cards if c in self.refutation.winners and c not in self.plan.winners]

    def changes_sides(self, card: Card) -> bool:
        """Whether we score a card in the plan and they score it in the refutation."""
        return self.plan.scorer(card) is self.us and self.refutation.scorer(card) is self.them

    @cached_property
    def aces_gained(self) -> list[Card]:
        aces = (card for card in self._holders if card.rank is Rank.ACE and self.points[card])
        return [ace for ace in aces if self.changes_sides(ace)]

    @property
    def gains_last_trick(self) -> bool:
        return self.plan.last_side is self.us and self.refutation.last_side is self.them

    def promise(self, *events: Event) -> Claim:
        """The claim that, after the right card, we can bring about one of these events."""
        return Claim((self.right,), self.us, self.target, events)

    def threat(self, *events: Event) -> Claim:
        """The claim that, after the wrong card, they can bring about one of these events."""
        return Claim((self.wrong,), self.them, self.target, events)

    def is_proved(self, reason: Reason) -> bool:
        try:
            if not all(map(self._holds, reason.claims)):
                return False
            if not reason.stranded:
                return True
            any_score = 0 if self.us is Side.SOLOIST else self.position.rules.total + 1
            can_win = Claim((self.wrong,), self.us, any_score, (wins(reason.stranded),))
            return not self._holds(can_win)
        except TooHard:
            return False

    def _holds(self, claim: Claim) -> bool:
        if claim not in self._known:
            self._known[claim] = holds(self.position, claim, self.prover.solver, _EFFORT)
        return self._known[claim]

    def first_proved(self, reasons: Iterable[Reason | None]) -> Reason | None:
        return next((reason for reason in reasons if reason and self.is_proved(reason)), None)

    def losses(self) -> Iterator[Reason]:
        """What the wrong card may be shown to lose, a sentence each, the most telling first."""
        wrong, found = self.wrong, list[tuple[int, Message, Event]]()
        for card in dict.fromkeys([*self.aces_gained, *filter(self.changes_sides, [self.right])]):
            values = {"wrong": wrong, "held": self.held(card)}
            lost = msg("After {wrong}, {held} is lost.", **values)
            said = lost if self.is_ours(card) else msg("After {wrong}, {held} escapes.", **values)
            found.append((self.points[card], said, takes(card)))
        if self.gains_last_trick and self.position.prize:
            said = msg("After {wrong}, you lose the last trick.", wrong=wrong)
            found.append((self.position.prize, said, LAST_TRICK))
        for card in self.only_in_refutation(self.refutation.winners_of(self.them)):
            values = {"wrong": wrong, "held": self.held(card)}
            if card is self.refutation.winners[0]:
                said = msg("{wrong:cap} lets {held} win the trick.", **values)
            else:
                said = msg("After {wrong}, {held} wins a trick.", **values)
            # A loss in the wrong card's own suit is the one that a player can see coming.
            found.append((self.gap * (card.suit is wrong.suit), said, wins(card)))
        for _, said, event in sorted(found, key=lambda loss: -loss[0]):
            yield Reason(None, [said], [self.threat(event)])

    def threats(self) -> Iterator[Reason]:
        """The losses one by one, and then the claim that at least one of them follows."""
        losses = list(self.losses())
        yield from losses
        if losses[1:]:
            yield Reason(None, [], [self.threat(*(loss.claims[0].any_of[0] for loss in losses))])

    def gains(self) -> Iterator[Reason]:
        """What the right card may be shown to bring, as claims without words, with gains first."""
        winners = self.plan.winners_of(self.us)
        events = [*map(takes, self.aces_gained), *[LAST_TRICK] * self.gains_last_trick]
        events += map(wins, self.only_in_plan(winners))
        choices = [*([event] for event in events), *[events] * (len(events) > 1)]
        for any_of in [*choices, *([wins(card)] for card in winners)]:
            yield Reason(None, [], [self.promise(*any_of)])

    def is_ahead(self, claim: Claim) -> bool:
        """Whether a claim is about the play to come, and not about a trick that it has finished."""
        return events_in(self.position, claim.after, claim.side).isdisjoint(claim.any_of)

    def is_mended(self, position: Position) -> bool:
        """Whether a changed position after the wrong card wins back half of the gap."""
        value = self.prover.solver.value(position)
        return 2 * self.prover.goal.score(value - self.values[self.wrong]) >= self.gap

    def is_spoiled(self, position: Position) -> bool:
        """Whether a changed position after the right card loses half of the gap."""
        value = self.prover.solver.value(position)
        return 2 * self.prover.goal.score(self.values[self.right] - value) >= self.gap

    def hangs_on_points(self, card: Card, instead: Card) -> bool:
        """Whether the gap halves if `card` is worth no more than `instead`."""
        points = self.points.changed({card: self.points[instead]})
        return 2 * self._gap_under(replace(self.position.rules, points=points)) <= self.gap

    @cached_property
    def gap_without_last_trick(self) -> int:
        return self._gap_under(replace(self.position.rules, last_trick=0, discard_counts=False))

    def _gap_under(self, rules: Rules) -> int:
        changed = replace(self.position, rules=rules)
        right, wrong = (self.prover.solver.value(changed.play(c)) for c in (self.right, self.wrong))
        return self.prover.goal.score(right - wrong)


def cashed_after(line: Line, number: int) -> list[Card]:
    """The winners that the taker of trick `number` goes straight on to cash."""
    cashed = []
    for trick, winner in zip(line.tricks[number + 1 :], line.winners[number + 1 :], strict=True):
        if trick.winner is not trick.leader:
            break
        cashed.append(winner)
    return cashed


def has_one_suit(position: Position) -> bool:
    return len({card.suit for card in position.legal_cards}) == 1


def swapped(position: Position, one: Card, other: Card) -> Position:
    """Return the position with two cards changed round between the hands that hold them."""
    swap = {one: other, other: one}
    first, second, dealer = (Hand(swap.get(c, c) for c in hand) for hand in position.hands)
    return replace(position, hands=(first, second, dealer))
