from collections.abc import Mapping
from typing import Any, Self, final

from _typeshed import ReadableBuffer

from calabresella.engine._search import Searcher

_Position = tuple[bytes, list[int], int, int, bytes, int, int]

__test__: dict[str, str]

class TooHard(Exception): ...

@final
class Prover:
    def __new__(
        cls, searcher: Searcher, position: _Position, is_soloist: bool, target: int
    ) -> Self: ...
    def right_cards(self) -> int: ...
    def best_line(self, is_tested: bool, most: int) -> bytes: ...
    def natural_line(self, like: bytes) -> bytes: ...
    def core(self, answer: int, least_tricks: int) -> bytes: ...

@final
class Choice:
    def soundness(self) -> tuple[Any, ...]: ...
    def simplicity(self) -> tuple[Any, ...]: ...

@final
class EventSearch:
    def __new__(
        cls,
        searcher: Searcher,
        position: _Position,
        is_soloist: bool,
        takes: int,
        wins: int,
        last_trick: bool,
        effort: int,
    ) -> Self: ...
    def holds(self, needed: int) -> bool: ...

@final
class RandomGame:
    def __new__(
        cls, weights: ReadableBuffer, rules: Mapping[str, Any], contract: int, seed: int
    ) -> Self: ...
    @property
    def dealt(self) -> tuple[int, int, int]: ...
    @property
    def exchange(self) -> tuple[int, int, int, int, int]: ...
    def puzzles(
        self, searcher: Searcher, points: bytes, least: int, most: int, his: bool, theirs: bool
    ) -> list[bytes]: ...

def usual_card(position: _Position, is_careful: bool) -> int: ...
def oddness_of(position: _Position, card: int) -> int: ...
