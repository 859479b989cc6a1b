"""The folder of saved matches, which the terminal and the pages share.

Only files are handled here. The caller supplies the function that turns their text into a match.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from calabresella.formats.output import SaveFile, unwritable
from calabresella.formats.text import open_bytes, open_text, reason
from calabresella.game import InputError
from calabresella.text import Message, msg

Parsed = TypeVar("Parsed")
_LARGEST_MATCH = 1 << 24


def usual_folder() -> Path:
    """The folder of matches in the user's data folder."""
    from platformdirs import user_data_path

    return user_data_path("calabresella", appauthor=False) / "matches"


def new_file(folder: Path, suffix: str = ".json") -> SaveFile:
    """An unused file in the folder, named after the present time. The folder is made if need be."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(OSError):  # Some disks have no permissions.
            folder.chmod(0o700)  # An existing folder may be open to other accounts.
        used = {path.stem for path in folder.iterdir()}
    except OSError as error:
        raise unwritable(folder, error) from None
    now = time.strftime("%Y-%m-%d-%H%M%S")
    names = (f"{now}-{number}" if number > 1 else now for number in count(1))
    return SaveFile(str(folder / next(name for name in names if name not in used)) + suffix)


def match_paths(folder: Path) -> list[Path]:
    """The folder's matches, starting with the one that was played last."""
    paths = folder.glob("*.json")
    return sorted(paths, key=lambda path: (path.lstat().st_mtime, path.stem), reverse=True)


def looks_like_match(start: bytes) -> bool:
    """Whether a file begins as a saved match does, in any encoding, even with its keys sorted."""
    return re.sub(rb"[\0\s\x80-\xff]", b"", start[:256]).startswith((b'{"match":', b'{"deals":'))


def is_match(path: str) -> bool:
    """Whether the file begins as a saved match does, and not as a record."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():  # A pipe could not be read again.
            with Path(path).open("rb") as file:
                return looks_like_match(file.read(256))
    return False


def open_match(path: str | Path, parse: Callable[[str], Parsed]) -> tuple[SaveFile, Parsed]:
    """The file, ready for the next move to be saved, and its match. An error names the file."""
    with open_bytes(path) as raw, open_text(path) as text:
        try:
            file = SaveFile(str(path), raw.read(_LARGEST_MATCH))
            return file, parse(text.read(_LARGEST_MATCH))
        except InputError as error:
            raise error.within(str(path)) from None
        except OSError as error:
            fault = msg("cannot read {path}: {reason}.", path=str(path), reason=reason(error))
            raise InputError(fault) from None


def readable_matches(
    folder: Path, parse: Callable[[str], Parsed], warn: Callable[[Message], object]
) -> Iterator[tuple[SaveFile, Parsed]]:
    """The folder's matches, the latest first. Any other file is skipped and named to `warn`."""
    for path in match_paths(folder):
        try:
            yield open_match(path, parse)
        except InputError as error:
            warn(msg("Skipped, and left as it is: {fault}", fault=error.message))
