"""Telling a saved match from other files."""

import re

_NOT_LETTERS = re.compile(rb"[\0\s\x80-\xff]")


def looks_like_match(start: bytes) -> bool:
    """Whether a file begins as a saved match does, in any encoding, even with its keys sorted."""
    return _NOT_LETTERS.sub(b"", start[:256]).startswith((b'{"match":', b'{"deals":'))
