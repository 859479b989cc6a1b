"""How a record's result depends on what the record leaves open: its x cards, and its discard."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement, permutations, product
from typing import NamedTuple

from calabresella.engine import Solver, results
from calabresella.game import PACK, Card, Deal, Hand, IllegalError, Position, Result, Seat, Suit
from calabresella.game.details import Blanks
from calabresella.game.record import Assumed, Record
from calabresella.game.rules import STOCK_SIZE
from calabresella.game.small_cards import small_cards

# These limits keep the wait near a second. They count work, not time, so that answers repeat.
_MOST_STEPS = 40_000
"""The search for fillings gives up after playing this many cards."""
_STEPS_TO_DEAL = 8


class Filling(NamedTuple):
    """A record with a card named for every x, and its result."""

    record: Record
    result: Result


Ends = tuple[Filling, Filling]
"""The soloist's worst and best ways to name the x cards."""


@dataclass(frozen=True, slots=True)
class Assumptions:
    assumed: tuple[Assumed, ...]
    """What the record assumes, without the small cards if no possible discard makes them matter."""
    range_ends: Ends | None = None
    """The ends for the discard of `record.position()`. None if there is no x, or too many."""
    by_discard: Mapping[int, Result] = field(default_factory=dict)
    """The result for each number of points that an ending's unknown discard can hold."""
    ends_by_discard: Mapping[int, Ends] = field(default_factory=dict)
    """The ends for each possible discard, known or not. Empty if there is no x, or too many."""

    @property
    def points_range(self) -> tuple[int, int] | None:
        ends = self.range_ends
        return ends and (ends[0].result.points, ends[1].result.points)

    @property
    def cases(self) -> list[tuple[int, Result]]:
        """Each possible discard's points with its result, or with the result at each end."""
        ends = self.ends_by_discard
        both = [(points, end.result) for points in ends for end in ends[points]]
        return both or list(self.by_discard.items())

    @property
    def is_possible(self) -> bool:
        """Whether some discard fits the hands and the points taken. It needs `discards=True`."""
        return Assumed.DISCARD_POINTS not in self.assumed or bool(self.cases)

    @property
    def whole_range(self) -> tuple[int, int] | None:
        """The least and most points over the x and the discard together, if all were tried."""
        points = [result.points for _, result in self.cases]
        is_partial = Assumed.SMALL_CARDS in self.assumed and not self.ends_by_discard
        return (min(points), max(points)) if points and not is_partial else None


def assumptions(
    record: Record, *, discards: bool = True, solver: Solver | None = None
) -> Assumptions:
    """Return what the result of `record.position()` assumes, and what else it could be.

    It solves every filling of the x cards with every number of points that an unknown discard can
    hold. With `discards=False`, a record that has no x costs no search.
    """
    assumed, is_unknown = record.assumed, Assumed.DISCARD_POINTS in record.assumed
    if not (record.filled or (discards and is_unknown)):
        return Assumptions(assumed)
    solver = solver or Solver()
    own = _with_each_discard([record], solver) if is_unknown else {}
    by_discard = {points: each.result for points, [each] in own.items()}
    if not (record.filled and (games := _fillings(record))):
        return Assumptions(assumed, None, by_discard)
    records, positions = zip(*games, strict=True)
    plain = [*map(Filling, records, results(solver, positions))]
    tried = {} if is_unknown else {positions[0].discard_points: plain}
    if is_unknown and len(games) * len(own) <= _most_positions(positions[0]):
        tried = _with_each_discard(records, solver)
    if tried and all(len({each.result for each in same}) == 1 for same in tried.values()):
        assumed = tuple(each for each in assumed if each is not Assumed.SMALL_CARDS)
    ends = {points: _ends(tried[points]) for points in sorted(tried)}
    return Assumptions(assumed, _ends(plain), by_discard, ends)


def _with_each_discard(records: Sequence[Record], solver: Solver) -> dict[int, list[Filling]]:
    """Solve each record with every discard that it can have, and group by the discard's points."""
    games = [
        (points, record, start.with_discard(points).play(record.play))
        for record, start in zip(records, map(Record.start, records), strict=True)
        for points in _possible_discards(record)
    ]
    solved = results(solver, [position for _, _, position in games])
    found: dict[int, list[Filling]] = {}
    for (points, record, _), result in zip(games, solved, strict=True):
        found.setdefault(points, []).append(Filling(record, result))
    return found


def _ends(tried: Sequence[Filling]) -> Ends:
    return min(tried, key=_worth), max(tried, key=_worth)


def _worth(filling: Filling) -> tuple[int, int]:
    return filling.result.points, filling.result.payment or 0


def _possible_discards(record: Record) -> list[int]:
    """List the points that an unknown discard can hold, given the cards gone and points taken."""
    gone = [record.rules.points[card] for card in set(PACK).difference(*record.deal.hands)]
    totals = {
        sum(four)
        for four in combinations_with_replacement(set(gone), STOCK_SIZE)
        if all(four.count(points) <= gone.count(points) for points in four)
    }
    return sorted(total for total in totals if total + (record.taken or 0) <= sum(gone))


def _most_positions(position: Position) -> int:
    """Return how many positions as long as this one may be solved."""
    return {12: 250, 11: 700, 10: 1500}.get(position.tricks_left, 10_000)


def _fillings(record: Record) -> list[tuple[Record, Position]] | None:
    """Return one legal way to name the x cards, with its position, for each distinct position.

    Returns None if there are too many to try.
    """
    blanks = record.blanks
    # Give up if the play has an x and a hand is written as ?. That hand is worked out from who won
    # each trick, and an x can change the winner.
    if blanks is None or (blanks.in_play and not blanks.has_all_hands):
        return None
    most = _most_positions(record.position())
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
