from collections.abc import Callable
from typing import Self

from typing_extensions import Buffer, disjoint_base

WEIGHT_ROWS: int
WEIGHT_COLUMNS: int
TURN_FEATURES: int
QUERY_WORDS: int
ALLIES_CAPPOTTO: int
NO_MERIT: int
A_POINT: int
EXACT: int
BOUND: int
LEAST_TABLE: int
MOST_TABLE: int

@disjoint_base
class Searcher:
    def __new__(
        cls,
        table_bytes: int,
        point_weights: Buffer,
        trick_weights: Buffer,
        estimates: Buffer,
        watch: Callable[[], None],
    ) -> Self: ...
    @property
    def nodes(self) -> int: ...
    def clear(self) -> None: ...
    def solve(
        self,
        points: bytes,
        queries: Buffer,
        ask: int,
        by_card: bool,
        merits: Buffer,
    ) -> None: ...
    def refute(self, points: bytes, queries: Buffer, budget: int) -> tuple[int, int | None]: ...
    def line(self, points: bytes, query: Buffer, known: int) -> bytes: ...
    def estimate(self, points: bytes, hands: tuple[int, int, int]) -> int: ...
    def bound(
        self,
        points: bytes,
        hands: tuple[int, int, int],
        leader: int,
        played: bytes,
        prize: int,
        target: int,
        spare: tuple[int, int, int, int] = ...,
        budget: int = 0,
    ) -> int | None: ...
    def features(
        self,
        points: bytes,
        hands: tuple[int, int, int],
        leader: int,
        played: bytes,
        prize: int,
        target: int,
        spare: tuple[int, int, int, int] = ...,
    ) -> tuple[int, list[int], dict[int, list[int]]]: ...

def prefers_avx2() -> bool: ...
