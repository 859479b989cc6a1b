"""Text files as people save them: in any usual encoding, with any line ending."""

import codecs
import errno
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, cast

from calabresella.game import UnreadableError
from calabresella.game.record_parser.raw_record import LONGEST_LINE as LONGEST_LINE
from calabresella.game.record_parser.raw_record import TOO_LONG as TOO_LONG
from calabresella.game.record_parser.raw_record import at_line as at_line
from calabresella.text import msg

STANDARD_INPUT = "-"

_BLOCK = 64 * 1024
_MARKS = {
    codecs.BOM_UTF8: "utf_8",
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf_32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf_16"),
}
"""The byte-order marks. UTF-32 comes before UTF-16, whose mark is the start of its own."""
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}
"""Windows-1252's letter for each byte that is not UTF-8, as "surrogateescape" decodes it."""
_LONGEST_SETTING = 2000
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_ODD_SPACES = re.compile("[\xa0\u2007\u2009\u202f\u200b\ufeff]")


class NotTextError(UnreadableError):
    pass


def name_of(path: str | Path) -> str:
    return msg("standard input") if path == STANDARD_INPUT else str(path)


@contextmanager
def open_text(path: str | Path) -> Iterator[io.TextIOWrapper]:
    """A file, or standard input for "-", decoded as it is read."""
    with open_bytes(path) as file:
        yield decoded(file, name_of(path))


@contextmanager
def open_bytes(path: str | Path) -> Iterator[io.BufferedReader]:
    if path == STANDARD_INPUT:
        if sys.stdin is None:
            raise UnreadableError(msg("standard input is closed: name a file instead."))
        yield io.BufferedReader(_Piped())
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115 (only errors of opening are to be caught)
    except OSError as error:
        fault = msg("cannot read {path}: {reason}.", path=str(path), reason=reason(error))
        raise UnreadableError(fault) from None
    except ValueError:
        raise UnreadableError(msg("{path} is not a file's name.", path=repr(str(path)))) from None
    with file:
        yield file


class _Piped(io.RawIOBase):
    """Standard input, giving what has arrived without waiting for more, and never closed."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Python's own buffer is bypassed, since a waiting thread would hold its lock at exit.
        stream: Any = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return int(stream.readinto(buffer))


def cut_lines(text: io.TextIOBase) -> Iterator[tuple[int, str]]:
    """Numbered lines without their endings, each cut off just past the longest allowed."""
    pieces = iter(lambda: text.readline(LONGEST_LINE + 1), "")
    for number, line in enumerate(pieces, 1):
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            yield number, line
            next((piece for piece in pieces if piece.endswith("\n")), None)
        else:
            # Files that were joined have byte-order marks inside, and old ones end with Ctrl-Z.
            yield number, line.removesuffix("\n").strip("\ufeff\x1a")


def read_toml(path: Path) -> dict[str, Any]:
    """Read a small TOML file, such as one of rules or settings."""
    import tomllib

    with open_text(path) as file:
        text = file.read(LONGEST_LINE + 1)
    if len(text) > LONGEST_LINE:
        raise UnreadableError(msg("it is longer than 64 KiB, which is too long for settings."))
    # tomllib's time and memory grow with the square of the length of a dotted key.
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_SETTING and not line.lstrip().startswith("#"):
            raise UnreadableError(at_line(number, msg("this is too long for a setting.")))
    try:
        return tomllib.loads(_ODD_SPACES.sub(" ", text).replace("“", '"').replace("”", '"'))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(
            msg(
                'this is not TOML: {fault}. Write lines such as key = "text" or key = 3.',
                fault=str(error),
            )
        ) from None


_REASONS: dict[int | None, str] = {
    errno.ENOENT: msg("no such file or directory"),
    errno.EACCES: msg("permission denied"),
    errno.EISDIR: msg("is a directory"),
    errno.ENOTDIR: msg("not a directory"),
    errno.ENOSPC: msg("no space left on device"),
    errno.EROFS: msg("read-only file system"),
    errno.ENAMETOOLONG: msg("file name too long"),
}


def reason(error: OSError) -> str:
    return _REASONS.get(error.errno) or (error.strerror or str(error)).lower()


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def decoded(file: io.BufferedReader, name: str) -> io.TextIOWrapper:
    """The text of an open file, whose `name` is for the error if it holds no text."""
    return io.TextIOWrapper(cast(BinaryIO, _Blocks(_as_utf8(file, name))), "utf-8")


def _as_utf8(file: io.BufferedReader, name: str) -> Iterator[bytes]:
    """Yield a file's blocks as UTF-8. The first block that is not ASCII decides the encoding."""
    not_text = NotTextError(msg("{name} is not plain text: save it as text or as CSV.", name=name))
    if file.peek(1).startswith(_NOT_TEXT):
        raise not_text
    while (block := file.read1(_BLOCK)).isascii() and b"\0" not in block:
        if not block:
            return
        yield block
    # Half a character at the end of the sample would rule out the right encoding.
    while block[-1] > 0x7F and len(block) < 2 * _BLOCK and (more := file.read(4)):
        block += more
    encoding = _encoding(block)
    if encoding is None or len(_CONTROL.findall(block[:1024].decode(encoding, "ignore")[:256])) > 4:
        raise not_text
    blocks = chain([block], iter(lambda: file.read1(_BLOCK), b""))
    errors = "surrogateescape" if encoding == "utf_8" else "replace"
    for text in codecs.iterdecode(blocks, encoding, errors):
        try:
            yield text.encode()
        except UnicodeEncodeError:  # An older program has added lines to a file in UTF-8.
            yield text.translate(_STRAY_BYTES).encode()


def _encoding(sample: bytes) -> str | None:
    """A byte-order mark decides the encoding, valid UTF-8 is UTF-8, and the rest is guessed."""
    if marked := [name for mark, name in _MARKS.items() if sample.startswith(mark)]:
        return marked[0]
    if b"\0" not in sample:
        with suppress(UnicodeDecodeError):
            codecs.getincrementaldecoder("utf_8")().decode(sample)
            return "utf_8"

    from charset_normalizer import from_bytes

    # UTF-16 with no byte-order mark has a zero byte in every plain letter.
    known = ["utf_8", "cp1252", *["utf_16_le", "utf_16_be"] * (b"\0" in sample)]
    found = from_bytes(sample, cp_isolation=known, threshold=1, preemptive_behaviour=False).best()
    return None if found is None else found.encoding


class _Blocks(io.BufferedIOBase):
    """Blocks of bytes as a stream, for a TextIOWrapper to cut into lines."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1) -> bytes:
        return next(self._blocks, b"")

    def read(self, size: int | None = -1) -> bytes:
        return b"".join(self._blocks)
