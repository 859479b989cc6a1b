"""A checksum of the features, which changes if any feature moves to another row of weights."""

import zlib
from collections.abc import Iterator
from random import Random

from calabresella.engine._search import WEIGHT_COLUMNS, WEIGHT_ROWS, Searcher
from calabresella.engine.query import SUITS
from calabresella.engine.threads import Worker
from tools.search_weights.questions import Question

_POINTS = bytes([2, 0, 3, 1, 1, 1, 0, 0, 0, 0] * 4)
_GAMES = 60


def feature_checksum(searcher: Searcher | None = None) -> bytes:
    """Return a checksum of the rows of weights that some 2,000 fixed positions use."""
    searcher = searcher or Worker(1 << 16, lambda: None).searcher
    rows = [searcher.features(*question) for question in _questions()]
    return zlib.crc32(repr((WEIGHT_ROWS, WEIGHT_COLUMNS, rows)).encode()).to_bytes(4, "little")


def _questions() -> Iterator[Question]:
    # Of a Random's methods, only `random` is promised to stay the same in every Python.
    draw = Random(0).random
    for game in range(_GAMES):
        cards = sorted((16 * (n // 10) + n % 10 for n in range(40)), key=lambda _: draw())
        own, after, before = (_bits(cards[at : at + 12]) for at in (0, 12, 24))
        extra = [_bits(cards[36:]) & suit if game % 2 and own & suit else 0 for suit in SUITS]
        s, h, d, c = (suit.bit_count() for suit in extra)
        hands = (own + sum(extra), after, before)
        question = Question(_POINTS, hands, game % 3, b"", 3, 1, (s, h, d, c))
        while question.tricks > 1:
            yield question._replace(target=1 + int(draw() * question.left))
            hand = question.hands[question.seat]
            legal = (question.played and hand & SUITS[question.played[0] >> 4]) or hand
            question = question.after(min((n for n in cards if legal >> n & 1), key=cards.index))


def _bits(cards: list[int]) -> int:
    return sum(1 << card for card in cards)
