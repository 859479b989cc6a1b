"""What a player can see in one suit, with the hands face up and no search."""

from itertools import takewhile

from calabresella.game import Card, Hand, Position, Seat, Suit


def above(position: Position, card: Card) -> list[Card]:
    """The allies' cards that beat one of the soloist's, from the top."""
    return sorted(
        one for hand in _others(position, position.soloist) for one in hand if one.beats(card)
    )


def stopper(position: Position, seat: Seat, card: Card) -> Card | None:
    """The best card that another can keep to beat `card`, if a seat leads its suit from the top."""
    rounds = sum(one.beats(card) for one in position.hand(seat))
    holdings = (hand.of_suit(card.suit) for hand in _others(position, seat))
    tops = (held[0] for held in holdings if len(held) > rounds)
    return min((top for top in tops if top.beats(card)), default=None)


def top_winners(position: Position, seat: Seat, suit: Suit) -> Hand:
    """The cards of a suit that a seat can cash without losing the lead."""
    held = position.hand(seat).of_suit(suit)
    return Hand(takewhile(lambda card: not stopper(position, seat, card), held))


def allies_length(position: Position, suit: Suit) -> int:
    """The most cards of a suit that either ally holds."""
    return max(len(hand.of_suit(suit)) for hand in _others(position, position.soloist))


def spare_guards(position: Position, card: Card) -> int:
    """How many more cards the soloist has under `card` than he needs to outlast those above it."""
    under = sum(card.beats(one) for one in position.hand(position.soloist))
    return under - len(above(position, card))


def _others(position: Position, seat: Seat) -> list[Hand]:
    return [position.hand(other) for other in Seat if other is not seat]
