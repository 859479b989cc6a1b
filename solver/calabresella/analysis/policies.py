"""The cards that come naturally, to a beginner and to a club player. Neither looks ahead."""

from calabresella.game import Card, Hand, Position, Rank, Seat, winning_card


def beginner(position: Position) -> Card:
    """Cashes top cards, wins as cheaply as he can, and otherwise throws his cheapest card."""
    if not position.trick:
        return _lead(position)
    winners = [] if _partner_is_winning(position) else _sure_winners(position)
    return _cheapest(position, Hand(winners) or position.legal_cards)


def club_player(position: Position) -> Card:
    """Plays as the beginner does, but wins with his richest card and smears his partner's trick."""
    if not position.trick:
        return _lead(position)
    if _partner_is_winning(position) and _holds(position, winning_card(position.trick)):
        spare = [card for card in position.legal_cards if not is_master(position, card)]
        return _richest(position, Hand(spare) or position.legal_cards)
    if winners := _sure_winners(position):
        return _richest(position, Hand(winners))
    return _cheapest(position, position.legal_cards)


def is_master(position: Position, card: Card) -> bool:
    """Whether no other hand holds a higher card of its suit."""
    others = (hand for hand in position.hands if card not in hand)
    return not any(other.beats(card) for hand in others for other in hand)


def _lead(position: Position) -> Card:
    """The highest master, or else the cheapest card of the longest suit."""
    hand = position.legal_cards
    suits = [card.suit for card in hand]
    if masters := [card for card in hand if is_master(position, card)]:
        return min(masters, key=lambda card: (card.rank, -suits.count(card.suit)))
    points = position.rules.points
    return min(hand, key=lambda card: (-suits.count(card.suit), points[card], -card.rank))


def _sure_winners(position: Position) -> list[Card]:
    best = winning_card(position.trick)
    return [card for card in position.legal_cards if card.beats(best) and _holds(position, card)]


def _holds(position: Position, card: Card) -> bool:
    """Whether no opponent who has yet to play to this trick can beat `card`."""
    seat, last = _seat(position), position.leader.after(2)
    if position.side(last) is position.side(seat):
        return True
    return not any(other.beats(card) for other in position.hand(last))


def _partner_is_winning(position: Position) -> bool:
    winner = position.leader.after(position.trick.index(winning_card(position.trick)))
    return position.side(winner) is position.side(_seat(position))


def _cheapest(position: Position, cards: Hand) -> Card:
    """The card with the fewest points, a three or a two being too good to throw."""
    points = position.rules.points
    return min(cards, key=lambda card: (card.rank < Rank.ACE, points[card], -card.rank))


def _richest(position: Position, cards: Hand) -> Card:
    return max(cards, key=lambda card: (position.rules.points[card], card.rank))


def _seat(position: Position) -> Seat:
    return position.leader.after(len(position.trick))
