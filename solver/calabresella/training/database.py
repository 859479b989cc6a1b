"""The progress file's tables, and opening it safely.

Every use is one transaction on a connection of its own. So a kill loses at most the try in hand,
and any number of trainers and threads can share a file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from calabresella.formats.text import reason
from calabresella.game import InputError
from calabresella.text import Message, Remedy, joined, msg

_MIGRATIONS = (
    (
        """CREATE TABLE first_tries (
            number INTEGER PRIMARY KEY, puzzle TEXT NOT NULL UNIQUE, level INTEGER NOT NULL,
            themes TEXT NOT NULL, outcome TEXT NOT NULL, time TEXT NOT NULL)""",
        """CREATE TABLE reviews (
            puzzle TEXT PRIMARY KEY, state INTEGER NOT NULL, step INTEGER, stability REAL NOT NULL,
            difficulty REAL NOT NULL, due TEXT NOT NULL, last_review TEXT NOT NULL)""",
    ),
    (
        """CREATE TABLE marks (
            number INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT NOT NULL,
            UNIQUE (kind, name))""",
        "CREATE TABLE recent (number INTEGER PRIMARY KEY, themes TEXT NOT NULL)",
        "INSERT INTO recent SELECT number, themes FROM first_tries",
    ),
    ("CREATE TABLE deck (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, puzzle TEXT)",),
)
"""The SQL that makes each version of the file from the one before. Only ever add to it."""

SCHEMA_VERSION = len(_MIGRATIONS)
_APPLICATION_ID = int.from_bytes(b"CALA")
_SECONDS_TO_WAIT = 10


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the progress file for one transaction, creating or migrating it first if need be."""
    with _transaction(path, "BEGIN IMMEDIATE") as database:
        version = _version(database, path)
        if 0 < version < SCHEMA_VERSION:
            _keep_copy(path, version)
        _migrate(database, version)
        yield database


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the progress file to read. An old file is migrated in memory, and left unchanged."""
    with _transaction(path, "BEGIN") as database:
        version = _version(database, path)
        if version == SCHEMA_VERSION:
            yield database
            return
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            if version:
                database.backup(copy)
            _migrate(copy, version)
            yield copy


@contextmanager
def _transaction(path: Path, begin: str) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)  # SQLite would let every account read a new file.
        database = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None)
        with closing(database):
            database.execute(begin)
            yield database
            database.execute("COMMIT")
    except InputError:
        raise
    except (OSError, sqlite3.Error, ValueError, TypeError) as error:
        raise _refusal(_cause(path, error)) from None


def _version(database: sqlite3.Connection, path: Path) -> int:
    """A progress file's version, or 0 if it is empty. A newer or foreign file is refused."""
    (owner,) = database.execute("PRAGMA application_id").fetchone()
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if owner == _APPLICATION_ID and version > SCHEMA_VERSION:
        raise _refusal(
            msg(
                "the progress file {file} was written by a newer calabresella "
                "(version {version} of the file, and this release reads {known}).",
                file=path,
                version=version,
                known=SCHEMA_VERSION,
            )
        )
    if owner == _APPLICATION_ID and version > 0:
        return version
    # SQLite would take a file of one byte for an empty one, and write over it.
    if path.stat().st_size:
        raise _refusal(msg("{file} is not a calabresella progress file.", file=path))
    return 0


def _keep_copy(path: Path, version: int) -> None:
    """Copies a file before it is migrated, since the release that wrote it cannot read the new."""
    names = (f"{path.name}.v{version}{f'-{n}' if n > 1 else ''}.bak" for n in count(1))
    kept = next(file for file in map(path.with_name, names) if not file.exists())
    kept.touch(0o600)
    with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(kept)) as copy:
        old.backup(copy)


def _migrate(database: sqlite3.Connection, version: int) -> None:
    if version == SCHEMA_VERSION:
        return
    for statements in _MIGRATIONS[version:]:
        for statement in statements:
            database.execute(statement)
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _refusal(cause: Message) -> InputError:
    left = joined([cause, msg("It has been left as it is: name another file.")])
    return InputError(left).mended_by(Remedy.change("progress"))


def _cause(path: Path, error: Exception) -> Message:
    if isinstance(error, OSError):
        why = reason(error)
        return msg("the progress file {file} cannot be opened ({why}).", file=path, why=why)
    if isinstance(error, sqlite3.OperationalError):
        return msg("the progress file {file} cannot be used ({why}).", file=path, why=str(error))
    return msg("the progress file {file} is damaged ({why}).", file=path, why=str(error))
