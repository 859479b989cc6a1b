"""Comparing two lines of play: which points and which tricks change sides between them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, product, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from calabresella.game import PACK, Card, Rank, Seat, Side, Suit
from calabresella.puzzles.facts import LAST_TRICK, Event, Fact, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.line import Line, cards_of
from calabresella.puzzles.proving.proof import PlayProof
from calabresella.puzzles.sentences import About, Sentence

_MANY = 3


class Comparison:
    """What `side` wins in the play `line` and does not win in the play `other`."""

    def __init__(self, side: Side, line: Line, other: Line) -> None:
        self.side, self.line, self.other = side, line, other
        self.points = line.start.rules.points

    @cached_property
    def has_last_trick(self) -> bool:
        return self.line.last_side is self.side is not self.other.last_side

    @cached_property
    def cards(self) -> list[Card]:
        """The scoring cards gained, without those that only offset a lost card of equal value."""
        gained, lost = self._changed(self.side), self._changed(self.side.other)
        for card, other in sorted(product(gained, lost), key=self._remoteness):
            is_pair = card in gained and other in lost and self.points[card] == self.points[other]
            # An ace of the first trick is the point of the choice, so no other suit offsets it.
            is_chosen = any(
                one.rank is Rank.ACE and not self._first_seen(one) for one in (card, other)
            )
            if is_pair and (card.suit is other.suit or not is_chosen):
                gained.remove(card)
                lost.remove(other)
        return sorted(gained, key=lambda card: -self.points[card])

    @cached_property
    def winners(self) -> list[Card]:
        """The cards that win a trick only in `line`, in the suits that bring more tricks there."""
        return [
            card
            for card in self.line.winners_of(self.side)
            if card not in self.other.winners and self.extra_tricks(card.suit) > 0
        ]

    def extra_tricks(self, suit: Suit) -> int:
        here, there = (len(line.winners_of(self.side, suit)) for line in (self.line, self.other))
        return here - there

    def gains(self, card: Card) -> bool:
        return card in self.cards

    def weight(self, event: Event) -> int:
        """Roughly how many of the points gained depend on an event."""
        if event.card is None:
            return self.line.start.prize * self.has_last_trick
        if event == takes(event.card):
            return self.points[event.card] * (event.card in self.cards)
        trick = self.line.trick(event.card)
        is_last = event.card is self.line.winners[-1]
        points = self.points.of(card for card in trick.cards if card in self.cards)
        return points + self.weight(LAST_TRICK) * is_last

    def explains_half(self, points: int) -> bool:
        """Whether `points` is at least half of the difference between the two lines' scores."""
        return 2 * points >= self.difference

    def stake(self, event: Event) -> int:
        """The points gained in an event's trick and in the side's winning run that follows it."""
        line = self.line
        if event.card is None:
            return self.weight(event)
        run = list(takewhile(self.is_ours, line.winners[line.number(event.card) :]))
        points = self.points.of(card for card in self.cards if line.taker(card) in run)
        return points + self.weight(LAST_TRICK) * (line.winners[-1] in run)

    @property
    def halfway(self) -> int:
        """The number of the trick by which the side has half of the card points that it gains."""
        cards = sorted(self.cards, key=self.line.number)
        totals = zip(cards, accumulate(map(self.points.__getitem__, cards)), strict=True)
        enough = (card for card, total in totals if 2 * total >= self.points.of(cards))
        return next(map(self.line.number, enough), 0)

    def is_ours(self, card: Card) -> bool:
        return self.line.side(card) is self.side

    @property
    def difference(self) -> int:
        return abs(self.line.points - self.other.points)

    @cached_property
    def events(self) -> list[Event]:
        """The events that happen in `line` and not in `other`, those worth most points first."""
        events = [LAST_TRICK] * self.has_last_trick
        events += [takes(card) for card in self.cards if card.rank is Rank.ACE]
        events += [wins(card) for card in self.winners if card is not self.line.winners[-1]]
        events += [takes(card) for card in self.cards if card.rank is not Rank.ACE]
        events.sort(key=self.weight, reverse=True)
        return events + [wins(card) for card in self.winners if wins(card) not in events]

    def gain(self) -> Fact:
        """The cards and prize that change sides, which add up to the difference in score."""
        reverse = Comparison(self.side.other, self.line, self.other)
        items = (*self._items(1), *reverse._items(-1))
        return Fact(About.GAIN, points=(self.line.points, self.other.points), parts=items)

    def _items(self, sign: int) -> Iterable[Fact]:
        for card in self.cards:
            yield Fact(About.CARD_POINTS, card, points=(sign * self.points[card],))
        if self.has_last_trick and self.line.start.prize:
            yield Fact(About.LAST_TRICK_POINTS, points=(sign * self.line.start.prize,))

    def _remoteness(self, pair: tuple[Card, Card]) -> tuple[bool, int, list[Card]]:
        """A sort key for pairing gained and lost cards: one suit first, then the latest tricks."""
        return pair[0].suit is not pair[1].suit, -sum(map(self._first_seen, pair)), sorted(pair)

    def _first_seen(self, card: Card) -> int:
        return min(self.line.number(card), self.other.number(card))

    def _changed(self, side: Side) -> list[Card]:
        return [
            card
            for card in PACK
            if self.points[card] and card in self.line and card in self.other
            if self.line.scorer(card) is side is not self.other.scorer(card)
        ]


def briefly(gain: Fact) -> Fact:
    """Shortens a list of gained cards by replacing many one-point cards with their total."""
    small = [item for item in gain.parts if item.card and abs(item.points[0]) == 1]
    large = [item for item in gain.parts if item not in small]
    if len(small) < (_MANY if any(item.points[0] > 0 for item in large) else 2 * _MANY):
        return gain
    net = sum(item.points[0] for item in small)
    rest = [Fact(About.OTHER_POINTS, points=(net,))] if net else []
    return replace(gain, parts=(*large, *rest))


class Reason(NamedTuple):
    """A reason for or against a card, with each side's events that would confirm it."""

    fact: Fact
    ours: tuple[Event, ...] = ()
    theirs: tuple[Event, ...] = ()


class Case:
    """A choice between the right card and a wrong one, with the line of play after each.

    `won` is what our side gains in the main line, and `lost` is what theirs gains in the
    refutation.
    """

    def __init__(self, proof: PlayProof, themes: dict[Theme, Card]) -> None:
        self.proof, self.themes = proof, themes
        self.position, self.seat = proof.position, proof.seat
        self.right, self.wrong = proof.right, proof.wrong
        self.main, self.refutation = proof.main, proof.refutation
        self.us, self.them = proof.us, proof.them
        self.won = Comparison(self.us, self.main, self.refutation)
        self.lost = Comparison(self.them, self.refutation, self.main)
        self.points = proof.rules.points
        self.hand = self.position.hand(self.seat)
        self.our_cards = cards_of(self.position, self.us)
        self.their_cards = cards_of(self.position, self.them)

    @cached_property
    def partner(self) -> Seat | None:
        others = (seat for seat in Seat if seat not in (self.seat, self.position.soloist))
        return next(others) if self.us is Side.ALLIES else None

    @property
    def squeezed(self) -> Card | None:
        """The card thrown in a squeeze, if the squeeze is the point of the learner's card."""
        is_told = self.proof.is_lead or list(self.themes) == [Theme.SQUEEZE]
        return self.themes.get(Theme.SQUEEZE) if is_told else None

    def reason(
        self,
        about: Sentence,
        card: Card,
        other: Card | None = None,
        *cards: Card,
        ours: Iterable[Event] = (),
        theirs: Iterable[Event] = (),
    ) -> Reason:
        fact = Fact(about, card, None, other, self.main.seat(other) if other else None, cards)
        return Reason(fact, tuple(ours), tuple(theirs))

    def stake(self, reason: Reason) -> int:
        """The points that depend on a reason. A reason with no events counts for the whole gap."""
        stakes = [*map(self.won.stake, reason.ours), *map(self.lost.stake, reason.theirs)]
        return max(stakes, default=self.won.difference)

    def is_ours(self, card: Card) -> bool:
        return self.main.side(card) is self.us

    def equal_card(self, card: Card) -> Card:
        """Of our cards that are interchangeable with `card`, the one that the main line plays last.

        If the main line throws one of them away, that one is returned, since it could be spared.
        """
        group = next(one for one in self.position.interchangeable(self.hand) if card in one)
        return max(group, key=lambda one: (self.main.is_thrown(one), self.main.number(one)))

    def run_after(self, card: Card) -> list[Card]:
        """Our cards that win the main line's tricks after that of `card`, until we lose one."""
        return list(takewhile(self.is_ours, self.main.winners[self.main.number(card) + 1 :]))
