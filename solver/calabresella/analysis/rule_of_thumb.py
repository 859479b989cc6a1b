"""What an ordinary player does before the play, with no search and no sight of hidden cards."""

from calabresella.game import Card, Hand, Rank, Suit, Terms
from calabresella.game.rules import STOCK_SIZE

_HONOURS = {Rank.THREE: 6, Rank.TWO: 4, Rank.ACE: 2, Rank.KING: 1}
_MASTER = 100
_WORTH_KEEPING = 8


def strength(hand: Hand) -> int:
    """Rate a hand roughly by its top cards and long suits. An average hand rates about 16."""
    return sum(_suit_strength(hand.of_suit(suit)) for suit in Suit)


def choose_call(hand: Hand, terms: Terms) -> Card | None:
    """Call the highest card that the rules allow, preferring the hand's strongest suit."""
    return max(
        terms.callable_cards(hand),
        key=lambda card: (-card.rank, _suit_strength(hand.of_suit(card.suit).plus(card))),
        default=None,
    )


def choose_give(hand: Hand, call: Card) -> Card:
    """Give away the card of `hand` that is least useful once the called card has joined it."""
    return min(hand, key=lambda card: usefulness(card, hand.plus(call)))


def choose_put_out(hand: Hand) -> Hand:
    """Pick one to four cards to put out before the stock is seen."""
    spare = least_useful(hand, STOCK_SIZE)
    return Hand([card for card in spare if usefulness(card, hand) < _WORTH_KEEPING] or spare[:1])


def choose_take(kept: Hand, stock: Hand, count: int) -> Hand:
    """Pick the `count` cards of the stock that go best with the cards kept."""
    pool = kept.plus(*stock)
    return Hand(sorted(stock, key=lambda card: -usefulness(card, pool))[:count])


def least_useful(hand: Hand, count: int) -> list[Card]:
    """Return the `count` least useful cards of `hand`, the least useful first."""
    return sorted(hand, key=lambda card: usefulness(card, hand))[:count]


def usefulness(card: Card, hand: Hand) -> float:
    """Rate a card: masters highest, then honours and their guards, then cards of strong suits."""
    suit = hand.of_suit(card.suit)
    place = suit.index(card)
    if place == card.rank:
        return _MASTER - card.rank
    # A two needs one card beside it to outlast the three, and an ace needs two.
    guarded = suit[0].rank <= Rank.ACE and place <= suit[0].rank < len(suit)
    honour = _HONOURS.get(card.rank, 0)
    return 2 * honour + 4 * guarded + len(suit) + _suit_strength(suit) / 4 - card.rank / 10


def _suit_strength(cards: Hand) -> int:
    return sum(_HONOURS.get(card.rank, 0) for card in cards) + max(len(cards) - 3, 0)
