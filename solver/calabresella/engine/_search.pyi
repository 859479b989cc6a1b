from array import array
from collections.abc import Callable
from typing import Self, final

WEIGHT_COUNT: int

@final
class Searcher:
    def __new__(cls, table_bytes: int, weights: array[int], watch: Callable[[], None]) -> Self: ...
    @property
    def nodes(self) -> int: ...
    def clear(self) -> None: ...
    def set_weights(self, weights: array[int]) -> None: ...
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

def prefers_bmi2() -> bool: ...
