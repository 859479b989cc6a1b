"""The fitted weights. They change the time that a search takes, never its answer."""

import sys
import zlib
from array import array
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("fitted")


@cache
def fitted(name: str) -> "array[int]":
    """A file of little-endian 16-bit numbers, compressed with zlib."""
    weights = array("h", zlib.decompress((FOLDER / f"{name}.bin").read_bytes()))
    if sys.byteorder == "big":
        weights.byteswap()
    return weights
