"""Two simple policies for playing a card, a beginner's and a club player's. Neither looks ahead.

Stored puzzles are proved against these two policies, so what they play must not change.
"""

from collections.abc import Sequence

from calabresella.game import PACK, Card, Position, Rank, Seat, winning_card

_WORTH_OF_A_TOP_CARD = 2


def beginner(position: Position) -> Card:
    """Cash a top card, or win the trick as cheaply as possible, or else throw the cheapest card."""
    if not position.trick:
        return _lead(position)
    winners = [] if _is_partners_trick(position) else _sure_winners(position)
    return _cheapest(position, winners or position.legal_cards)


def club_player(position: Position) -> Card:
    """Play like the beginner, but win with the richest card and add points to a partner's trick."""
    if not position.trick:
        return _lead(position)
    if _is_partners_trick(position):
        legal = position.legal_cards
        spare = [card for card in legal if card.rank >= Rank.ACE and not is_master(position, card)]
        return _richest(position, spare) if spare else _cheapest(position, legal)
    if winners := _sure_winners(position):
        return _richest(position, winners)
    return _cheapest(position, position.legal_cards)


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


def _lead(position: Position) -> Card:
    """Lead the highest master, or else the cheapest card of the longest suit."""
    hand = position.legal_cards
    suits = [card.suit for card in hand]
    if masters := [card for card in hand if is_master(position, card)]:
        return min(masters, key=lambda card: (card.rank, -suits.count(card.suit)))
    longest = max(map(suits.count, suits))
    return _cheapest(position, [card for card in hand if suits.count(card.suit) == longest])


def _sure_winners(position: Position) -> list[Card]:
    """List the cards sure to win this trick: any higher card in last seat, else only a master."""
    best, is_last = winning_card(position.trick), len(position.trick) == len(Seat) - 1
    high_enough = (card for card in position.legal_cards if card.beats(best))
    return [card for card in high_enough if is_last or is_master(position, card)]


def _is_partners_trick(position: Position) -> bool:
    best = winning_card(position.trick)
    winner = position.leader.after(position.trick.index(best))
    return position.side(winner) is position.side(position.seat_in_turn) and is_safe(position, best)


def _cheapest(position: Position, cards: Sequence[Card]) -> Card:
    """Pick the card of fewest points, counting a three or a two as dearer than a court card."""

    def cost(card: Card) -> tuple[int, int]:
        least = _WORTH_OF_A_TOP_CARD if card.rank < Rank.ACE else 0
        return max(position.rules.points[card], least), -card.rank

    return min(cards, key=cost)


def _richest(position: Position, cards: Sequence[Card]) -> Card:
    return max(cards, key=lambda card: (position.rules.points[card], card.rank))
