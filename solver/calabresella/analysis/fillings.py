"""Every way to fill in the small cards that a record leaves as x."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

from calabresella.game import Card, Deal, Hand, IllegalError, Position, Record, Seat, Suit
from calabresella.game.account import Blanks
from calabresella.game.small_cards import small_cards

# These limits keep the wait near a second. They count work, not time, so that answers repeat.
_MOST_STEPS = 40_000
"""The search for fillings gives up after playing this many cards."""
_STEPS_TO_DEAL = 8


def most_positions(position: Position) -> int:
    """Return how many positions as long as this one may be solved."""
    return {12: 250, 11: 700, 10: 1500}.get(position.tricks_left, 10_000)


def fillings(record: Record) -> list[tuple[Record, Position]] | None:
    """Return one legal way to name the x cards, with its position, for each distinct position.

    Returns None if there are too many to try.
    """
    blanks = record.blanks
    # A hand written as ? follows from who won each trick, which an x in the play leaves open.
    if blanks is None or (blanks.in_play and not blanks.has_all_hands):
        return None
    most = most_positions(record.position())
    found: dict[object, tuple[Record, Position]] = {}
    steps = 0
    for suits in product(*(_swaps(record, blanks, suit) for suit in Suit)):
        swap = {old: new for suit in suits for old, new in suit.items()}
        first, second, dealer = (Hand(map(swap.get, hand, hand)) for hand in record.deal.hands)
        dealt = replace(record, deal=Deal((first, second, dealer)), filled=Hand(), blanks=None)
        steps += _STEPS_TO_DEAL
        try:
            games: list[tuple[tuple[Card, ...], Position]] = [((), dealt.start())]
        except IllegalError:
            games = []
        for card in record.play:
            games = [
                ((*played, each), position.play([each]))
                for played, position in games
                for each in _meanings(card, position, record, blanks)
            ]
            steps += len(games)
        # Where small cards score, those in no hand decide what an unknown discard can hold.
        held = tuple(sorted(record.rules.points[card] for card in (*first, *second, *dealer)))
        for played, position in games:
            found.setdefault((held, _order(position)), (replace(dealt, play=played), position))
        if steps > _MOST_STEPS or len(found) > most:
            return None
    return list(found.values())


def _swaps(record: Record, blanks: Blanks, suit: Suit) -> list[dict[Card, Card]]:
    """List the permutations of a suit's unnamed small cards, one for each distinct game."""
    named_in_play = set(record.play).difference(blanks.in_play)
    # A card that is named in the exchange or the play stays with the player who had it. But it is
    # open who had the called card, and who played a card if an x may have won an earlier trick.
    placed = {record.give, *(record.discard or ()), *(() if blanks.in_play else named_in_play)}
    free = [c for c in blanks.in_hands.of_suit(suit) if c not in placed or c == record.call]
    holders = {card: record.deal.holder(card) for card in small_cards(suit, ())}
    named, points = {*named_in_play, *placed, record.call}, record.rules.points
    swaps: dict[object, dict[Card, Card]] = {}
    for cards in permutations(free):
        swap = dict(zip(free, cards, strict=True))
        moved = holders | {new: holders[old] for old, new in swap.items()}
        # The rank of a card in no hand matters only if the soloist may take it from the stock.
        order = tuple(
            (holder, points[card], card if card in named else None)
            for card, holder in moved.items()
            if holder or record.discard
        )
        swaps.setdefault(order, swap)
    return list(swaps.values())


def _meanings(card: Card, position: Position, record: Record, blanks: Blanks) -> Iterator[Card]:
    """Yield the legal cards that a recorded card may stand for, which are several for an x."""
    if card in blanks.in_play:
        free = small_cards(card.suit, set(record.play).difference(blanks.in_play))
        legal = set(free).intersection(position.legal_cards)
        yield from (group[-1] for group in position.interchangeable(legal))
    elif card in position.legal_cards:
        yield card


def _order(position: Position) -> object:
    """Return a key of all that decides a result: the score, and the order of the cards left."""
    places: dict[Card, object] = {card: turn for turn, card in enumerate(position.trick)}
    places |= {card: seat for seat in Seat for card in position.hand(seat)}
    cards = tuple((card.suit, places[card], position.rules.points[card]) for card in Hand(places))
    return cards, position.leader, position.taken, position.discard_points, position.soloist_tricks
