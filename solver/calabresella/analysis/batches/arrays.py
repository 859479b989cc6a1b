"""Deals as numpy arrays: checking them, converting them, and grouping their rows for the engine."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calabresella.engine import Solver, array_results
from calabresella.game import PACK, Deal, Hand, IllegalError, Position, Result
from calabresella.game.seats import SEATS
from calabresella.text import msg

Numbers = NDArray[np.int64]
Column = NDArray[Any]
NOBODY = -1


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
    """Solve the deals in `holders`, and return the columns of `Results`.

    `settings` has a column for "soloist" (0, 1 or 2) and for any other argument of `Deal.start`.
    `start` gives the Position of a row, or raises what is wrong with it, but is slow. So rows that
    differ only in their cards and their leader form a group, and `start` is called for one row of
    each group. That row has the most points in play, so if its score is possible, so are the
    others'. The engine copies it for the rest, with their own cards put in.
    """
    lengths = np.stack([(holders == seat).sum(axis=1) for seat in range(len(SEATS))])
    for row in np.flatnonzero((lengths != lengths[0]).any(axis=0))[:1]:
        start(row)  # The hands differ in length, and this raises the error that says so.
    held = (holders != NOBODY) @ np.array(start(0).rules.points.by_card)
    is_whole = 3 * lengths[0] == len(PACK) - 4
    shared = [column for name, column in settings.items() if name != "leader"]
    # A whole deal's discard counts in its score, so such deals are also grouped by points in play.
    chosen, group = _groups([lengths[0], held * is_whole, *shared], held)
    templates, missing = [start(row) for row in chosen], held[chosen][group] - held
    results, indexes, card_points = array_results(
        solver, templates, group, holders, settings.get("leader"), missing, by_card=cards
    )
    columns = [column[indexes] for column in result_columns(results)]
    return [*columns, card_points] if cards else columns


def _groups(keys: list[Numbers], held: Numbers) -> tuple[Numbers, Numbers]:
    """Group the rows whose keys are equal.

    Return the row of each group in which `held` is greatest, and the group of each row.
    """
    order = np.lexsort([-held, *keys])
    begins = np.r_[True, np.any([np.diff(key[order]) != 0 for key in keys], axis=0)]
    group = np.empty_like(order)
    group[order] = begins.cumsum() - 1
    return order[begins], group


def result_columns(results: Sequence[Result]) -> list[Column]:
    """Return three columns: the points, the payments (NaN if unknown) and the cappotto flags."""
    return [
        np.array([result.points for result in results], np.int64),
        np.array([result.payment for result in results], np.float64),
        np.array([result.cappotto for result in results], np.bool_),
    ]
