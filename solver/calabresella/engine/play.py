"""The merit of every legal card, and a best line."""

from collections.abc import Iterator, Mapping

from calabresella.engine.crew import Crew
from calabresella.engine.lane import Lane
from calabresella.engine.query import query_for, require_position
from calabresella.game import Card, Position

# Shorter endings are solved before a thread has started.
_TRICKS_WORTH_THREADS = 10


def card_merits(crew: Crew, position: Position, *, cappotto: bool) -> dict[Card, int]:
    require_position(position)
    groups = position.interchangeable()
    waiting = iter(groups)
    merits: dict[Card, int] = {}

    def value_cards(lane: Lane) -> None:
        merit = None
        for cards in waiting:
            query = query_for(position.play(cards[0]), cappotto=cappotto)
            merit = lane.merit(query, guess=merit)
            merits.update(dict.fromkeys(cards, merit))

    crew.run(value_cards, len(groups) if position.tricks_left >= _TRICKS_WORTH_THREADS else 1)
    return {card: merits[card] for card in position.legal_cards}


def line_to(
    lane: Lane, position: Position, merit: int, known: Mapping[Card, int] | None = None
) -> Iterator[Card]:
    """The line in which each player chooses the most natural card that keeps `merit`.

    `known` has the merits of the first cards, if they have been found already.
    """
    while not position.is_over:
        *doubtful, last = _natural_first(position)
        best = (
            card
            for card in doubtful
            if (known[card] == merit if known else _keeps(lane, position, card, merit))
        )
        card = next(best, last)
        yield card
        position, known = position.play(card), None


def _keeps(lane: Lane, position: Position, card: Card, merit: int) -> bool:
    query = query_for(position.play(card), cappotto=True)
    if position.to_play is position.soloist:
        return lane.bound(query, merit) >= merit
    return lane.bound(query, merit + 1) <= merit


def _natural_first(position: Position) -> list[Card]:
    """Lead a master if there is one. Otherwise part with the least."""
    points, legal = position.rules.points, position.legal_cards
    cheapest_first = sorted(
        (cards[-1] for cards in position.interchangeable()),
        key=lambda card: (points[card], -card.rank),
    )
    if position.trick:
        return cheapest_first
    others = [card for hand in position.hands for card in hand if card not in legal]
    return sorted(cheapest_first, key=lambda card: any(other.beats(card) for other in others))
