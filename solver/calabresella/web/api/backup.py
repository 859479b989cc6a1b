"""The site's backup: a zip of the player's folder, laid out as the command line keeps its own."""

import os
import time
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from calabresella.game import InputError, UnreadableError
from calabresella.text import Message, msg
from calabresella.training.progress import Progress

PROGRESS, MATCHES = "progress.sqlite", "matches"
_MOST_BYTES = 64 * 2**20


def backup_of(folder: Path) -> bytes:
    """Return the zip of the progress and the matches in `folder`."""
    files = [folder / PROGRESS, *folder.glob(f"{MATCHES}/*.json")]
    files = [file for file in files if _content(file)]
    if not files:
        raise InputError(msg("there is no progress to save yet."))
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, file.relative_to(folder))
    return packed.getvalue()


def restore(backup: bytes, folder: Path, *, replace: bool) -> Message | None:
    """Put a backup, or a bare progress file, into `folder`. Its matches join those that are there.

    If that would replace other progress and `replace` is false, it changes nothing and returns the
    question to put to the player.
    """
    try:
        progress, matches = _unpacked(backup) if backup.startswith(b"PK") else (backup, [])
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        progress, matches = b"", []
    tried = _puzzles_tried(progress)
    if tried is None or not (progress or matches):
        fault = msg("this is not a backup that this release can read, so nothing was changed.")
        raise UnreadableError(fault)
    own = _content(folder / PROGRESS)
    if progress and own and progress != own and not replace:
        return msg(
            "Replace the progress in this browser (puzzles tried: {here}) with that of the file "
            "(puzzles tried: {there})? This includes your place in the course. "
            "Your matches are kept.",
            here=_puzzles_tried(own) or 0,
            there=tried,
        )
    if progress:
        (folder / PROGRESS).write_bytes(progress)
    _add_matches(matches, folder / MATCHES)
    return None


def _unpacked(backup: bytes) -> tuple[bytes, list[tuple[str, bytes, float]]]:
    """Return a zip's progress file, and each match's name, content and time, from any folder."""
    progress, matches = b"", []
    with ZipFile(BytesIO(backup)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
            raise BadZipFile
        for entry in archive.infolist():
            path = PurePosixPath(entry.filename)
            if path.name == PROGRESS:
                progress = archive.read(entry)
            elif path.match(f"{MATCHES}/[!.]*.json"):
                saved = time.mktime((*entry.date_time, 0, 0, -1))
                matches.append((path.stem, archive.read(entry), saved))
    return progress, matches


def _add_matches(matches: list[tuple[str, bytes, float]], folder: Path) -> None:
    """A match that has gone on since the backup stays, and the backup's copy gets another name."""
    folder.mkdir(exist_ok=True)
    held = {file.read_bytes() for file in folder.glob("*.json")}
    for name, content, saved in matches:
        if content in held:
            continue
        file, copies = folder / f"{name}.json", 1
        while file.exists():
            copies += 1
            file = folder / f"{name}-{copies}.json"
        file.write_bytes(content)
        # The match in hand is the one that was saved last.
        os.utime(file, (saved, saved))


def _puzzles_tried(progress: bytes) -> int | None:
    """Return how many puzzles a progress file has tried, or None if the bytes are no such file."""
    with TemporaryDirectory() as scratch:
        trial = Path(scratch, PROGRESS)
        trial.write_bytes(progress)
        try:
            return len(Progress(trial).first_tries())
        except InputError:
            return None


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""
