"""Two simple policies for playing a card, a beginner's and a careful player's. Neither looks ahead.

Stored puzzles are proved against these two policies, so what they play must not change.
"""

from calabresella.engine import usual_card
from calabresella.game import PACK, Card, Position, Seat


def beginner(position: Position) -> Card:
    """Cash a top card, or win the trick as cheaply as possible, or else throw the cheapest card."""
    return usual_card(position, is_careful=False)


def careful_player(position: Position) -> Card:
    """Play like the beginner, but win with the richest card and add points to a partner's trick."""
    return usual_card(position, is_careful=True)


def is_master(position: Position, card: Card) -> bool:
    """Whether `card` is a master: no other hand holds a higher card of its suit."""
    higher = PACK[card.order - card.rank : card.order]
    return all(card in hand or set(hand).isdisjoint(higher) for hand in position.hands)


def is_safe(position: Position, card: Card) -> bool:
    """Whether no opponent who has yet to play to this trick can beat `card`."""
    ours = position.side(position.seat_in_turn)
    later = (position.leader.after(turn) for turn in range(len(position.trick) + 1, len(Seat)))
    hands = (position.hand(seat) for seat in later if position.side(seat) is not ours)
    return not any(other.beats(card) for hand in hands for other in hand)
