"""The fitted weights. They change the time that a search takes, never its answer."""

import sys
import zlib
from array import array
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("fitted")
MARK_BYTES = 4
"""A mark says which layout of the features a file was fitted for. tools/search_weights makes it."""
_CACHE_LINE = 64


@cache
def fitted(name: str) -> memoryview:
    """After its mark, a file has little-endian 16-bit numbers, compressed with zlib."""
    weights = array("h", zlib.decompress((FOLDER / f"{name}.bin").read_bytes()[MARK_BYTES:]))
    if sys.byteorder == "big":
        weights.byteswap()
    # The search reads whole rows, and is quicker if none lies across two cache lines.
    room = array("h", bytes(_CACHE_LINE)) + weights
    start = -room.buffer_info()[0] % _CACHE_LINE // room.itemsize
    aligned = memoryview(room)[start : start + len(weights)]
    aligned[:] = weights
    return aligned
