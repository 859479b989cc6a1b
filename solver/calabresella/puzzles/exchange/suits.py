"""What a player can see in one suit, with the hands face up and no search."""

from collections.abc import Iterator

from calabresella.game import Card, Hand, Position, Seat, Suit


def above(position: Position, card: Card) -> list[Card]:
    """The allies' cards that beat one of the soloist's, from the top."""
    return sorted(
        one for hand in _others(position, position.soloist) for one in hand if one.beats(card)
    )


def stoppers(position: Position, seat: Seat, suit: Suit) -> Iterator[tuple[Card, Card]]:
    """If a seat leads a suit from the top, each card that it loses and the card that takes it."""
    others = [list(hand.of_suit(suit)) for hand in _others(position, seat)]
    for card in position.hand(seat).of_suit(suit):
        taker = max((one for hand in others for one in hand if one.beats(card)), default=None)
        if taker:
            yield card, taker
        for hand in filter(None, others):
            hand.remove(taker if taker in hand else hand[-1])


def top_winners(position: Position, seat: Seat, suit: Suit) -> Hand:
    """The cards of a suit that a seat can cash without losing the lead."""
    lost, _ = next(stoppers(position, seat, suit), (None, None))
    return Hand(one for one in position.hand(seat).of_suit(suit) if not lost or one.beats(lost))


def longest_ally(position: Position, suit: Suit) -> tuple[Seat, int]:
    """The ally with the most cards of a suit, and their number."""
    allies = (seat for seat in Seat if seat is not position.soloist)
    lengths = [(seat, len(position.hand(seat).of_suit(suit))) for seat in allies]
    return max(lengths, key=lambda one: one[1])


def spare_guards(position: Position, card: Card) -> int:
    """How many more cards the soloist has under `card` than he needs to outlast those above it."""
    under = sum(card.beats(one) for one in position.hand(position.soloist))
    return under - len(above(position, card))


def _others(position: Position, seat: Seat) -> list[Hand]:
    return [position.hand(other) for other in Seat if other is not seat]
