"""Solving deals that are in a numpy array, without making a Python object for each."""

from collections.abc import Sequence
from typing import Any

from calabresella.engine._search import NO_MERIT
from calabresella.engine.query import query_for, result_for
from calabresella.engine.solver import Solver, solve_packed
from calabresella.game import PACK, Position, Result

# These are the numbers of `Query.packed`, in order.
_FIELDS = (
    *("own", "after", "before", "leader", "led", "second", "third", "spare"),
    *("prize", "taken", "all_points", "least", "most", "target", "cards"),
)


def array_results(
    solver: Solver,
    templates: Sequence[Position],
    group: Any,
    holders: Any,
    leaders: Any,
    points_missing: Any,
    *,
    by_card: bool,
) -> tuple[list[Result], Any, Any]:
    """Solve many positions, each a copy of one of `templates` with other hands.

    The arrays have a row for each position: the index of its template, the seat that holds each
    card, the seat on lead (None keeps the template's), and how many fewer points are in its hands.
    Returns the distinct results, each row's index among them, and with `by_card` the points after
    each card of the pack, which are NaN for an illegal card.
    """
    import numpy as np  # The pages use the engine, and have no numpy.

    packed = [query_for(position, cappotto=True).packed(NO_MERIT) for position in templates]
    queries: Any = np.array(packed, [(name, np.int64) for name in _FIELDS]).take(group)
    soloists = np.array([position.soloist.place for position in templates], np.int8)[group]
    padded = np.full((len(holders), 4, 16), -1, np.int8)
    padded[:, :, :10] = holders.reshape(-1, 4, 10)
    for turns, name in enumerate(_FIELDS[:3]):
        is_held = padded == ((soloists + turns) % 3)[:, None, None]
        queries[name] = np.packbits(is_held, bitorder="little").view("<i8")
    if leaders is not None:
        queries["leader"] = (leaders - soloists) % 3
    queries["all_points"] -= points_missing
    queries["most"] -= points_missing

    points = bytes(templates[0].rules.points.by_card)
    words = queries.view(np.int64).data.cast("B").cast("q")
    merits = np.asarray(solve_packed(solver, points, words, by_card=by_card), np.int64)
    card_points = None
    if by_card:
        merits = merits.reshape(-1, len(PACK))
        is_legal = merits != NO_MERIT
        clipped = merits.clip(queries["taken"][:, None], queries["all_points"][:, None])
        card_points = np.where(is_legal, clipped, np.nan)
        worst = merits.min(axis=1, where=is_legal, initial=np.iinfo(np.int16).max)
        merits = np.where(queries["leader"] == 0, merits.max(axis=1), worst)

    # Rows with the same template and the same merit share one Result.
    _, firsts, indexes = np.unique(group * (merits.max() + 2) + merits, True, True)
    distinct = [result_for(templates[group[row]], int(merits[row])) for row in firsts]
    return distinct, indexes, card_points
