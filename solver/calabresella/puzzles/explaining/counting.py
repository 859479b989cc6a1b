"""Counting points as a player does: how many are needed, and how many the winners bring."""

from calabresella.game import Card, Hand, Position, Seat, Suit
from calabresella.puzzles.facts import Fact
from calabresella.puzzles.model import Goal
from calabresella.puzzles.sentences import About


def count(position: Position, goal: Goal) -> Fact:
    """An explanation's first fact: the points needed, and any shortfall from cashing winners."""
    needed, left = goal.needed(position), position.points_left
    cards = () if position.trick else cashable(position)
    if cards and 0 < (brought := _cashed(position, cards)) < needed:
        return Fact(About.CASHING, cards=cards, points=(needed, left, brought))
    about = About.NEED_LAST_TRICK if needed > left - position.prize else About.NEED
    return Fact(about, points=(needed, left))


def cashable(position: Position) -> tuple[Card, ...]:
    """What the leader can cash: his top cards, and those of a suit in which they draw the rest."""
    cards: list[Card] = []
    for suit in Suit:
        own, *others = (
            position.hand(position.leader.after(n)).of_suit(suit) for n in range(len(Seat))
        )
        top = [card for card in own if all(card.beats(hand[0]) for hand in others if hand)]
        cards += own if len(top) >= max(map(len, others)) else top
    return tuple(cards)


def _cashed(position: Position, cards: tuple[Card, ...]) -> int:
    """The points from cashing `cards`, if opponents add their cheapest and a partner his best."""
    points = position.rules.points
    total = points.of(cards) + position.prize * (len(cards) == position.tricks_left)
    for seat in (position.leader.after(1), position.leader.after(2)):
        is_partner = position.side(seat) is position.side(position.leader)
        hand = sorted(position.hand(seat), key=points.__getitem__, reverse=is_partner)
        added: list[Card] = []
        for suit in Suit:
            added += [card for card in hand if card.suit is suit][: len(Hand(cards).of_suit(suit))]
        added += [card for card in hand if card not in added][: len(cards) - len(added)]
        total += points.of(added)
    return total
