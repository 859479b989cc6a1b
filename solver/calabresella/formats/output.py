"""Output files, which appear whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from calabresella.formats.text import reason
from calabresella.game import InputError
from calabresella.text import Remedy, msg


def check_writable(path: str | Path, *, force: bool = False) -> None:
    """Refuse a path that cannot be written, before any work is spent on its text."""
    with _draft_of(path, force) as (draft, _):
        draft.touch(exist_ok=False)


def write_whole(path: str | Path, text: str, *, force: bool = False) -> None:
    with _draft_of(path, force) as (draft, target):
        with draft.open("x", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)


@dataclass(slots=True)
class SaveFile:
    """A file that is written again after each move, but never over what another has written."""

    path: str
    held: bytes | None = None
    """The file's bytes when this run last read or wrote it, or None if it has done neither."""

    def is_at(self, path: str) -> bool:
        """Whether that path, however it is spelt, names this file."""
        return "\0" not in path and os.path.realpath(path) == os.path.realpath(self.path)

    def write(self, text: str, *, force: bool = False) -> None:
        """Replace the file's text. `force` replaces whatever is there, for this one write."""
        with _draft_of(self.path, force=True) as (_, target):
            if target.exists() and not force:
                if self.held is None:
                    raise InputError(
                        msg("{path} exists already: name another file.", path=self.path)
                    )
                if target.read_bytes() != self.held:
                    raise InputError(
                        msg("{path} was changed elsewhere, so it is left as it is.", path=self.path)
                    )
        write_whole(self.path, text, force=True)
        self.held = text.encode(errors="replace")


def unwritable(path: str | Path, error: OSError) -> InputError:
    """The error to raise when the system refuses to write that path."""
    return InputError(msg("cannot write {path}: {reason}.", path=str(path), reason=reason(error)))


@contextmanager
def _draft_of(path: str | Path, force: bool) -> Iterator[tuple[Path, Path]]:
    _check_name(str(path))
    target = Path(os.path.realpath(path))
    # The draft is written beside the target, since a rename is atomic only within one disk.
    draft = target.parent / f".calabresella-{os.urandom(6).hex()}.part"
    try:
        # Path.exists would hide a name that is too long, from Python 3.14 on.
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(Path(path).stat().st_mode):
                raise InputError(
                    msg(
                        "cannot write {path}: it is a folder or a device, so name a file.",
                        path=str(path),
                    )
                )
        if target.exists() and not force:
            raise InputError(
                msg("{path} exists already, and would be replaced.", path=str(path))
            ).mended_by(Remedy.add("force"))
        yield draft, target
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_name(path: str) -> None:
    if not path or "\0" in path:
        raise InputError(msg("{path} is not a file's name.", path=repr(path)))
    if path == "-":
        raise InputError(msg("this cannot be written to standard output (-): name a file."))
    if path.removesuffix(".").endswith(("/", os.sep)):
        raise InputError(
            msg("cannot write {path}: it is a folder, so name a file in it.", path=path)
        )
