"""Solving deals that are in numpy arrays, without making a Python object for each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calabresella.engine import (
    NO_MERIT,
    PACKED_FIELDS,
    Solver,
    bits,
    pack,
    result_for,
    solve_buffer,
)
from calabresella.game import PACK, Deal, Hand, IllegalError, Position, Result
from calabresella.game.seats import SEATS
from calabresella.text import msg

Numbers = NDArray[np.int64]
Column = NDArray[Any]
NOBODY = -1

_QUERY = np.dtype([(name, np.int64) for name in PACKED_FIELDS])


def checked_holders(holders: Column) -> Column:
    """Refuse an array unless each row gives the seat (0, 1, 2 or NOBODY) of each card."""
    if holders.ndim != 2 or holders.shape[1] != len(PACK) or holders.dtype.kind not in "iu":
        raise IllegalError(
            msg(
                "an array of deals has a row of 40 whole numbers for each, "
                "but this one has the shape {shape} and the type {kind}.",
                shape=str(holders.shape),
                kind=str(holders.dtype),
            )
        )
    if holders.size and not NOBODY <= int(holders.min()) <= int(holders.max()) < len(SEATS):
        row, card = np.argwhere((holders.astype(np.float32) < NOBODY) | (holders >= len(SEATS)))[0]
        raise IllegalError(
            msg(
                "{card} is held by {holder}: write 0, 1 or 2 for a seat, or -1 for none.",
                card=PACK[card],
                holder=int(holders[row, card]),
            )
        ).within(msg("deal at index {index}", index=int(row)))
    return holders


def holders_of(deals: list[Deal]) -> Column:
    rows = bytearray(b"\xff" * len(PACK) * len(deals))
    for start, deal in zip(range(0, len(rows), len(PACK)), deals, strict=True):
        for seat, hand in enumerate(deal.hands):
            for card in hand:
                rows[start + card.order] = seat
    return np.frombuffer(rows, np.int8).reshape(-1, len(PACK))


def deal_in(row: Column) -> Deal:
    holders = list(zip(PACK, row.tolist(), strict=True))
    first, second, dealer = (Hand(c for c, seat in holders if seat == n) for n in range(3))
    return Deal((first, second, dealer))


def solve_rows(
    solver: Solver,
    holders: Column,
    settings: Mapping[str, Numbers],
    start: Callable[[int], Position],
    *,
    cards: bool,
) -> list[Column]:
    """The columns of `Results` for these deals.

    `settings` has a column for "soloist" (0, 1 or 2) and for any other argument of `Deal.start`.
    `start` gives the Position of a row, or raises what is wrong with it, but is slow. So rows that
    differ only in their cards and their leader form a group, and `start` is called for one row of
    each group. That row has the most points in play, so if its score is possible, so are the
    others'. Its query to the engine is copied to the rest, with their own cards put in.
    """
    soloist, hands = settings["soloist"], _hands(holders)
    lengths = _count(hands)
    for row in np.flatnonzero((lengths != lengths[0]).any(axis=0))[:1]:
        start(row)  # The hands differ in length, and this raises the error that says so.
    points = start(0).rules.points.by_card
    held = _points_in(hands.sum(axis=0), points)
    is_whole = 3 * lengths[0] == len(PACK) - 4
    shared = [column for name, column in settings.items() if name != "leader"]
    # A whole deal's discard counts in its score, so such deals are also grouped by points in play.
    chosen, group = _groups([lengths[0], held * is_whole, *shared], held)
    positions = [start(row) for row in chosen]
    queries = np.array(list(map(pack, positions)), _QUERY).take(group)
    for turns, name in enumerate(("own", "after", "before")):
        queries[name] = np.roll(hands, -turns, axis=0)[soloist, np.arange(len(group))]
    if "leader" in settings:
        queries["leader"] = (settings["leader"] - soloist) % 3
    fewer = held[chosen][group] - held
    queries["all_points"] -= fewer
    queries["most"] -= fewer
    words = queries.view(np.int64).data.cast("B").cast("q")
    merits = np.asarray(solve_buffer(solver, bytes(points), words, by_card=cards), np.int64)
    if not cards:
        return _results(positions, group, merits)
    merits = merits.reshape(-1, len(PACK))
    is_legal = merits != NO_MERIT
    worst = merits.min(axis=1, where=is_legal, initial=np.iinfo(np.int16).max)
    best = np.where(queries["leader"] == 0, merits.max(axis=1), worst)
    by_card = merits.clip(queries["taken"][:, None], queries["all_points"][:, None])
    return [*_results(positions, group, best), np.where(is_legal, by_card, np.nan)]


def _hands(holders: Column) -> Numbers:
    """For each seat, its hand in each deal as the engine's bits: sixteen to a suit."""
    places = np.full((len(holders), 4, 16), NOBODY, np.int8)
    places[:, :, :10] = holders.reshape(-1, 4, 10)
    packed = (np.packbits(places == seat, bitorder="little") for seat in range(len(SEATS)))
    return np.stack([hand.view("<i8") for hand in packed]).astype(np.int64, copy=False)


def _count(cards: Numbers) -> Numbers:
    return np.bitwise_count(cards).astype(np.int64)


def _points_in(cards: Numbers, points: Sequence[int]) -> Numbers:
    worths = (n * _count(cards & bits(c for c in PACK if points[c.order] == n)) for n in {*points})
    return sum(worths, np.zeros_like(cards))


def _groups(keys: list[Numbers], held: Numbers) -> tuple[Numbers, Numbers]:
    """Group the rows whose keys are equal.

    Return the row of each group in which `held` is greatest, and the group of each row.
    """
    order = np.lexsort(list(map(_narrowed, [held.max() - held, *keys])))
    begins = np.r_[True, np.any([np.diff(key[order]) != 0 for key in keys], axis=0)]
    group = np.empty_like(order)
    group[order] = begins.cumsum() - 1
    return order[begins], group


def _narrowed(column: Numbers) -> Column:
    """The column in 16 bits if it fits, because numpy sorts those several times as quickly."""
    narrow = column.astype(np.int16)
    return narrow if np.array_equal(narrow, column) else column


def _results(positions: list[Position], group: Numbers, merits: Numbers) -> list[Column]:
    """Points, payments and cappotto, worked out once for each group and value from the engine."""
    _, firsts, kind = np.unique(_narrowed(group * (merits.max() + 2) + merits), True, True)
    results = [result_for(positions[group[row]], int(merits[row])) for row in firsts]
    return [column[kind] for column in result_columns(results)]


def result_columns(results: Sequence[Result]) -> list[Column]:
    """The points, the payments (NaN if unknown) and whether each is a cappotto."""
    return [
        np.array([result.points for result in results], np.int64),
        np.array([result.payment for result in results], np.float64),
        np.array([result.cappotto for result in results], np.bool_),
    ]
