from collections.abc import Mapping, Sequence
from typing import Any, Self, final

from _typeshed import ReadableBuffer, WriteableBuffer

_Layout = Mapping[str, Sequence[int]]

__test__: dict[str, str]
BEST_INSTRUCTIONS: int
EXAMPLE_BYTES: int

@final
class Player:
    def __new__(cls, weights: ReadableBuffer, instructions: int) -> Self: ...

@final
class SeenGame:
    def __new__(
        cls,
        player: Player,
        rules: Mapping[str, Any],
        *,
        seat: int,
        hand: int,
        stage: int,
        bids: Sequence[int],
        soloist: int,
        contract: int,
        skips_exchange: bool,
        call: int,
        supplier: int,
        give: int,
        stock: int,
        put_out: int,
        take: int,
        play: bytes,
    ) -> Self: ...
    def scores(self, picked: bytes = ...) -> dict[int, float]: ...
    def lowest_alike(self, card: int) -> int: ...
    def draw(
        self, possible: _Layout, givable: int, seed: int, first: int, layouts: WriteableBuffer
    ) -> None: ...
    def likelihood(self, possible: _Layout, givable: int, layout: _Layout) -> float: ...
    def play_out(
        self,
        script: Mapping[str, Sequence[int]],
        givable: int,
        layouts: ReadableBuffer,
        outcomes: WriteableBuffer,
    ) -> None: ...
    def secures(
        self,
        possible: _Layout,
        rules: Mapping[str, Any],
        played: bytes,
        cards: bytes,
        points: int,
        nodes: int,
    ) -> list[int]: ...

def self_play(
    player: Player,
    rules: Mapping[str, Any],
    hands: Sequence[int],
    opening: bytes,
    *,
    seed: int,
    style: Mapping[str, float],
    lesson: int,
    hides_auction: bool,
    skips_exchange: bool,
    seeks_solissimo: bool,
    examples: WriteableBuffer,
) -> int: ...
