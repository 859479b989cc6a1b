"""A point in the play, and the one place that knows which cards are legal and who scores."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NoReturn

from calabresella.drawn import Drawn
from calabresella.game.cards import Card, Hand, Hands, Suit
from calabresella.game.contracts import Contract, Result, Terms
from calabresella.game.errors import IllegalError
from calabresella.game.notation.cards import as_cards
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE, Rules
from calabresella.game.seats import SEATS, Seat, Side
from calabresella.text import msg


def winning_card(trick: Sequence[Card]) -> Card:
    """The card that is winning a trick, whole or begun."""
    best = trick[0]
    for card in trick[1:]:
        if card.beats(best):
            best = card
    return best


def players_of(cards: Sequence[Card], leader: Seat) -> Iterator[tuple[Seat, Card]]:
    """Each card of a play from `leader`'s lead, with the seat that played it."""
    for start in range(0, len(cards), len(Seat)):
        trick = cards[start : start + len(Seat)]
        yield from ((leader.after(turn), card) for turn, card in enumerate(trick))
        leader = trick_winner(trick, leader)


def voids(cards: Sequence[Card], leader: Seat) -> Iterator[tuple[Seat, Suit]]:
    """Yield the seat and the suit led, each time that a player fails to follow suit."""
    for turn, (seat, card) in enumerate(players_of(cards, leader)):
        if card.suit is not (led := cards[turn - turn % len(Seat)].suit):
            yield seat, led


def trick_winner(trick: Sequence[Card], leader: Seat) -> Seat:
    return leader.after(trick.index(winning_card(trick)))


@dataclass(frozen=True, slots=True)
class Trick:
    """A finished trick."""

    leader: Seat
    cards: tuple[Card, ...]
    winner: Seat
    points: int
    """The trick's points, with the bonus for the last trick if it is the last."""
    taken: int
    """The soloist's points after it."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Position(Drawn):
    """All that decides the rest of a game. `Deal.start` makes one and `play` makes the next."""

    rules: Rules
    soloist: Seat
    hands: Hands
    leader: Seat
    trick: tuple[Card, ...] = ()
    """The cards on the table, the leader's first."""
    taken: int = 0
    """The soloist's points so far, with the discard's if the rules give it to him."""
    discard_points: int = 0
    contract: Contract | None = None
    score_known: bool = True
    """Whether the soloist's points so far are known. An ending may leave them unsaid."""
    soloist_tricks: int = 0
    allies_tricks: int = 0

    def hand(self, seat: Seat) -> Hand:
        return self.hands[SEATS.index(seat)]

    def side(self, seat: Seat) -> Side:
        return Side.SOLOIST if seat == self.soloist else Side.ALLIES

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def is_over(self) -> bool:
        return not any(self.hands)

    @property
    def to_play(self) -> Seat | None:
        return None if self.is_over else self.seat_in_turn

    @property
    def seat_in_turn(self) -> Seat:
        """The seat that plays next. Unlike `to_play` it is never None, even after the last card."""
        return self.leader.after(len(self.trick))

    @property
    def tricks_left(self) -> int:
        """The number of tricks still to be won, counting the one that is on the table."""
        return max(map(len, self.hands))

    @property
    def legal_cards(self) -> Hand:
        hand = self.hand(self.seat_in_turn)
        return (hand.of_suit(self.trick[0].suit) or hand) if self.trick else hand

    @property
    def prize(self) -> int:
        """What the last trick brings besides its own cards."""
        return self.rules.prize(self.discard_points)

    @property
    def points_left(self) -> int:
        """The points still to be won, the prize included."""
        if self.is_over:
            return 0
        return sum(map(self.rules.points.of, (*self.hands, self.trick))) + self.prize

    @property
    def total(self) -> int:
        """The points that the two sides share in the whole game."""
        if self.rules.discard_counts:
            return self.rules.total
        # An ending may leave the discard unsaid, but four cards were discarded all the same.
        cheapest = sum(sorted(self.rules.points.by_card)[:STOCK_SIZE])
        return self.rules.total - max(self.discard_points, cheapest)

    @property
    def target(self) -> int:
        """The points that win the game for the soloist."""
        return self.terms.target(self.total)

    def with_discard(self, points: int) -> Position:
        """Return this position as it would be if the discard were worth `points`."""
        more = self.rules.banked(points) - self.rules.banked(self.discard_points)
        return replace(self, discard_points=points, taken=self.taken + more)

    def may_sweep(self, side: Side) -> bool:
        """Whether winning every trick is paid for here, and `side` has lost none."""
        won = self.soloist_tricks if side == Side.SOLOIST else self.allies_tricks
        return won + self.tricks_left == HAND_SIZE and self.terms.pays_for_all_tricks

    def result(self, points: int, *, cappotto: bool = False) -> Result:
        """The result if the soloist ends with `points`. `cappotto`: one side won every trick."""
        if not self.score_known:
            return Result(points, None)
        terms, total = self.terms, self.total
        paid = terms.payment(points, total, cappotto=cappotto)
        return Result(points, paid, terms.is_cappotto(points, total, swept=cappotto))

    def play(self, cards: str | Iterable[str]) -> Position:
        """Return the position after one card or several, such as "S3 SA". Each must be legal."""
        position = self
        for card in as_cards(cards):
            position = position._after(card)
        return position

    def tricks(self, cards: str | Iterable[str]) -> Iterator[Trick]:
        """Play these cards from this position, and yield each `Trick` that they finish."""
        before = self
        for card in as_cards(cards):
            after = before._after(card)
            if not after.trick:
                trick = (*before.trick, card)
                points = before.points_left - after.points_left
                yield Trick(before.leader, trick, after.leader, points, after.taken)
            before = after

    def interchangeable(self, cards: Iterable[Card] | None = None) -> list[Hand]:
        """The legal cards (or `cards`, of one hand) in groups that make no difference.

        Such cards have equal points and touch among the cards still in play.
        """
        own = set(self.legal_cards if cards is None else cards)
        points = self.rules.points
        in_play = Hand(card for cards in (*self.hands, self.trick) for card in cards)
        runs = groupby(in_play, lambda card: (card in own, card.suit, points[card]))
        return [Hand(run) for (is_own, _, _), run in runs if is_own]

    def __str__(self) -> str:
        """The hands side by side, a suit to a line, and how the game stands."""
        columns = [
            [seat.title() + " (soloist)" * (seat is self.soloist), *_holdings(self.hand(seat))]
            for seat in Seat
        ]
        widths = [max(map(len, column)) + 4 for column in columns]
        rows = ("".join(map(str.ljust, row, widths)).rstrip() for row in zip(*columns, strict=True))
        return "\n".join([*rows, "", self._standing()])

    def __repr__(self) -> str:
        hands = " ".join(map(str, self.hands))
        return f"<Position {hands}, soloist {self.soloist}: {self._standing()}>"

    def _standing(self) -> str:
        turn = f"{self.to_play} to play" if self.to_play else "over"
        table = f" after {' '.join(card.symbol for card in self.trick)}" if self.trick else ""
        game = " ".join(filter(None, [self.rules.name, self.contract]))
        return f"{turn}{table}, {self.taken} taken, {self.points_left} left ({game})"

    def _after(self, card: Card) -> Position:
        place, hands = self.seat_in_turn.place, list(self.hands)
        hand = hands[place]
        hands[place] = tuple.__new__(Hand, [one for one in hand if one is not card])
        is_thrown = self.trick and card.suit is not self.trick[0].suit
        if len(hands[place]) == len(hand) or (is_thrown and hand.of_suit(self.trick[0].suit)):
            self._refuse(card)
        leader, trick, points, finished = self.leader, (*self.trick, card), 0, False
        if len(trick) == len(SEATS):
            points = self.rules.points.of(trick) + (0 if any(hands) else self.prize)
            leader, trick, finished = trick_winner(trick, leader), (), True
        won = finished and leader is self.soloist
        # Every field is passed, since dataclasses.replace is slow and bots spend their time here.
        return Position(
            rules=self.rules,
            soloist=self.soloist,
            hands=(hands[0], hands[1], hands[2]),
            leader=leader,
            trick=trick,
            taken=self.taken + won * points,
            discard_points=self.discard_points,
            contract=self.contract,
            score_known=self.score_known,
            soloist_tricks=self.soloist_tricks + won,
            allies_tricks=self.allies_tricks + (finished and not won),
        )

    def _refuse(self, card: Card) -> NoReturn:
        seat = self.to_play
        if seat is None:
            raise IllegalError(msg("{card} cannot be played: the last trick is over.", card=card))
        trick, legal = self.soloist_tricks + self.allies_tricks + 1, self.legal_cards
        if card not in self.hand(seat):
            raise IllegalError(
                msg(
                    "trick {trick}: {seat} is to play and does not hold {card} (may play {legal}).",
                    trick=trick,
                    seat=seat,
                    card=card,
                    legal=legal,
                )
            )
        raise IllegalError(
            msg(
                "trick {trick}: {seat} played {card} but must follow {suit} (holds {legal}).",
                trick=trick,
                seat=seat,
                card=card,
                suit=self.trick[0].suit,
                legal=legal,
            )
        )


def _holdings(hand: Hand) -> list[str]:
    suits = zip(Suit, str(hand).split("."), strict=True)
    return [f"{suit.symbol} {' '.join(ranks) or '-'}" for suit, ranks in suits]
