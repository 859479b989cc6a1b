"""A line of play, read as a card player reads it: who won what, and with which card."""

from functools import cached_property
from itertools import accumulate

from calabresella.game import Card, Position, Seat, Side, Suit, Trick, winning_card
from calabresella.game.seats import SEATS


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
