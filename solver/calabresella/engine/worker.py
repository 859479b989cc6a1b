"""One thread's part of a solver: a compiled search with its own transposition table."""

import os
import sys
import zlib
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from calabresella.engine import _search
from calabresella.engine._search import BOUND, EXACT, NO_MERIT
from calabresella.engine.query import Bits, Query
from calabresella.game import PACK, Card

WEIGHTS_FOLDER = Path(__file__).with_name("fitted")
"""The weights order the search. They change the time that it takes, never its answer."""
CHECKSUM_BYTES = 4
"""A file starts with a checksum of the features that tools/search_weights fitted it for."""
_CACHE_LINE = 64


class Worker:
    def __init__(self, table_bytes: int, watch: Callable[[], None]) -> None:
        """`watch` is called many times a second during a search, and may raise to end it."""
        weights = fitted("points"), fitted("tricks"), fitted("estimate")
        self.searcher = searcher_type()(table_bytes, *weights, watch)
        self.watch = watch

    def bound(self, query: Query, target: int) -> int:
        """Return a lower bound on the merit that reaches `target`, or an upper bound below it."""
        return self._ask(query, BOUND, min(max(target, query.least), query.most + 1))

    def merit(self, query: Query, guess: int | None = None) -> int:
        """Return the exact merit. A good `guess` at it saves time."""
        return self._ask(query, EXACT, NO_MERIT if guess is None else guess)

    def refute(self, points: bytes, queries: Iterable[int], budget: int) -> tuple[int, int | None]:
        """Search packed queries in turn until one reaches its target: see `Searcher.refute`."""
        self.watch()
        return self.searcher.refute(points, array("q", queries), budget)

    def line(self, query: Query, merit: int, known: Bits = 0) -> tuple[Card, ...]:
        """Return a best line to the end. `known` holds the best first cards, if they are known."""
        self.watch()
        indexes = self.searcher.line(query.points, array("q", query.packed(merit)), known)
        return tuple(map(PACK.__getitem__, indexes))

    def solve(
        self, points: bytes, queries: memoryview, ask: int, merits: memoryview, *, by_card: bool
    ) -> None:
        """Fill `merits` with one number for each packed query, or with `by_card` one per card."""
        self.watch()
        self.searcher.solve(points, queries, ask, by_card, merits)

    def _ask(self, query: Query, ask: int, target: int) -> int:
        row, merit = memoryview(array("q", query.packed(target))), memoryview(array("h", [0]))
        self.solve(query.points, row, ask, merit, by_card=False)
        return merit[0]


def searcher_type() -> type[_search.Searcher]:
    """Pick the fastest build for this processor, or the portable one if CALABRESELLA_PORTABLE=1."""
    if os.environ.get("CALABRESELLA_PORTABLE") != "1" and _search.prefers_avx2():
        # A package built for several architectures at once has no AVX2 module.
        with suppress(ImportError):
            from calabresella.engine import _search_avx2

            return _search_avx2.Searcher
    return _search.Searcher


@cache
def fitted(name: str) -> memoryview:
    """Load a file of weights: a checksum, then little-endian 16-bit numbers compressed by zlib."""
    stored = (WEIGHTS_FOLDER / f"{name}.bin").read_bytes()
    weights = array("h", zlib.decompress(stored[CHECKSUM_BYTES:]))
    if sys.byteorder == "big":
        weights.byteswap()
    # The search reads a row of weights at a time, so align the rows with the processor's cache.
    room = array("h", bytes(_CACHE_LINE)) + weights
    start = -room.buffer_info()[0] % _CACHE_LINE // room.itemsize
    aligned = memoryview(room)[start : start + len(weights)]
    aligned[:] = weights
    return aligned
