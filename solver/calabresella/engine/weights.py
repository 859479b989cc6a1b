"""The weights that order the search. They change the time that it takes, never its answer."""

import sys
import zlib
from array import array
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("fitted")
CHECKSUM_BYTES = 4
"""A file starts with a checksum of the features that tools/search_weights fitted it for."""
_CACHE_LINE = 64


@cache
def fitted(name: str) -> memoryview:
    """Load a file of weights: a checksum, then little-endian 16-bit numbers compressed by zlib."""
    weights = array("h", zlib.decompress((FOLDER / f"{name}.bin").read_bytes()[CHECKSUM_BYTES:]))
    if sys.byteorder == "big":
        weights.byteswap()
    # The search reads a row of weights at a time, so align the rows with the processor's cache.
    room = array("h", bytes(_CACHE_LINE)) + weights
    start = -room.buffer_info()[0] % _CACHE_LINE // room.itemsize
    aligned = memoryview(room)[start : start + len(weights)]
    aligned[:] = weights
    return aligned
