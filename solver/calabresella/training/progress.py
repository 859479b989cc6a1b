"""A learner's results, the file that keeps them, and when a puzzle comes back.

Every use is one transaction on a connection of its own. So a kill loses at most the try in hand,
and any number of trainers and threads can share a file.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from itertools import count
from pathlib import Path

from calabresella.bot.review import Judgement
from calabresella.formats.text import reason
from calabresella.game import InputError
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.seat.making import puzzle_from
from calabresella.puzzles.stored import from_json, to_json
from calabresella.puzzles.words import MEANINGS, terms_in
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


class Outcome(StrEnum):
    SOLVED = "solved"
    HINTED = "hinted"
    """The puzzle was solved with a hint, or was left after one."""
    MISSED = "missed"

    @staticmethod
    def of(*, solved: bool, hinted: bool) -> Outcome:
        if not solved:
            return Outcome.MISSED
        return Outcome.HINTED if hinted else Outcome.SOLVED


def stored_time(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)


def schedule_review(
    database: sqlite3.Connection, puzzle: str, outcome: Outcome, now: datetime, *, first: bool
) -> None:
    """Ask FSRS when a puzzle that was not solved unaided should come back."""
    row = database.execute("SELECT * FROM reviews WHERE puzzle = ?", (puzzle,)).fetchone()
    needs_review = stored_time(row[5]) <= now if row else first and outcome is not Outcome.SOLVED
    if not needs_review:
        return
    from fsrs import Card, Rating, Scheduler, State

    card = Card(card_id=0, due=now)
    if row:
        _, state, step, stability, difficulty, due, last = row
        card = Card(
            0, State(state), step, stability, difficulty, stored_time(due), stored_time(last)
        )
    ratings = {Outcome.SOLVED: Rating.Good, Outcome.HINTED: Rating.Hard}
    scheduler = Scheduler(learning_steps=[timedelta(minutes=10)], enable_fuzzing=False)
    card, _ = scheduler.review_card(card, ratings.get(outcome, Rating.Again), now)
    memory = (card.state.value, card.step, card.stability, card.difficulty)
    database.execute(
        "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?)",
        (puzzle, *memory, card.due.isoformat(), now.isoformat()),
    )


RECENT = 9
"""How many of the learner's latest tries are remembered, so that the next can differ."""
_read_once = lru_cache(4096)(from_json)


class Mark(StrEnum):
    """The kinds of thing, besides results, that the progress file remembers by name."""

    HINT = "hint"
    """A puzzle in which the learner has had a hint, in a try that has not ended."""
    EXAMPLE = "example"
    """A puzzle that the course has shown with its solution."""
    STEP = "step"
    """A step of the course that the learner has finished."""
    TERM = "term"
    """A term that has been explained to the learner."""
    GAME = "game"
    """A game whose errors the coach has put into the deck."""


@dataclass(frozen=True, slots=True)
class FirstTry:
    puzzle: str
    level: int
    themes: tuple[str, ...]
    outcome: Outcome


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("calabresella", appauthor=False) / "progress.sqlite"


class Progress:
    """The progress file at `path`, or in the user's data folder. It is made if it is missing."""

    def __init__(self, path: Path | str | None = None) -> None:
        self.path = Path(path) if path else default_path()
        with reading(self.path) as database:
            if (fault := database.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(fault[:80])
        if not path:
            # The folder may have been made open to other accounts. Some disks have no permissions.
            with suppress(OSError):
                self.path.parent.chmod(0o700)

    def first_tries(self) -> list[FirstTry]:
        """The learner's first try at each puzzle, the oldest first."""
        with reading(self.path) as database:
            rows = database.execute(
                "SELECT puzzle, level, themes, outcome FROM first_tries ORDER BY number"
            )
            return [
                FirstTry(puzzle, int(level), tuple(str(themes).split()), Outcome(outcome))
                for puzzle, level, themes, outcome in rows
            ]

    def reviews(self) -> dict[str, datetime]:
        """When each missed puzzle comes back, the soonest first."""
        with reading(self.path) as database:
            rows = database.execute("SELECT puzzle, due FROM reviews ORDER BY due, puzzle")
            return {puzzle: stored_time(due) for puzzle, due in rows}

    def recent_themes(self) -> list[tuple[str, ...]]:
        """The themes of the learner's latest tries, repeats included, the latest first."""
        with reading(self.path) as database:
            query = "SELECT themes FROM recent ORDER BY number DESC LIMIT ?"
            return [tuple(str(row[0]).split()) for row in database.execute(query, (RECENT,))]

    def marked(self, kind: Mark) -> list[str]:
        """The names with this mark, the latest last."""
        with reading(self.path) as database:
            query = "SELECT name FROM marks WHERE kind = ? ORDER BY number"
            return [str(name) for (name,) in database.execute(query, (kind.value,))]

    def mark(self, kind: Mark, *names: str) -> None:
        with writing(self.path) as database:
            rows = [(kind.value, name) for name in names]
            database.executemany("INSERT OR REPLACE INTO marks VALUES (NULL, ?, ?)", rows)

    def deck(self) -> list[Puzzle]:
        """The puzzles that were made from the learner's own errors, the latest first."""
        with reading(self.path) as database:
            rows = database.execute("SELECT puzzle FROM deck ORDER BY number DESC")
            return [_read_once(line) for (line,) in rows]

    def add_errors(self, judgements: Iterable[Judgement]) -> int:
        """Adds each clearly worse move to the deck, once, and returns how many were new."""
        errors = [(j.evaluation, j.move) for j in judgements if j.is_worse and j.evaluation]
        puzzles = [puzzle_from(found, move, is_own=True) for found, move in errors]
        if not puzzles:
            return 0
        with writing(self.path) as database:
            insert = "INSERT OR IGNORE INTO deck VALUES (NULL, ?, ?)"
            return database.executemany(insert, [(p.id, to_json(p)) for p in puzzles]).rowcount

    def record(
        self, puzzle: Puzzle, outcome: Outcome, now: datetime, skipped: bool = False
    ) -> bool:
        """Stores a try, and returns whether it was the first. A later one only moves a due review.

        A puzzle solved after a hint counts as hinted, even if the program was killed in between.
        One that was `skipped` comes back as soon as a missed one.
        """
        now, themes = now.astimezone(UTC), " ".join(puzzle.themes)
        with writing(self.path) as database:
            hint = "DELETE FROM marks WHERE kind = ? AND name = ?", (Mark.HINT.value, puzzle.id)
            if database.execute(*hint).rowcount and outcome is Outcome.SOLVED:
                outcome = Outcome.HINTED
            first = database.execute(
                "INSERT OR IGNORE INTO first_tries VALUES (NULL, ?, ?, ?, ?, ?)",
                (puzzle.id, puzzle.level, themes, outcome.value, now.isoformat()),
            ).rowcount
            latest = database.execute("INSERT INTO recent VALUES (NULL, ?)", (themes,)).lastrowid
            database.execute("DELETE FROM recent WHERE number <= ? - ?", (latest, RECENT))
            rated = Outcome.MISSED if skipped else outcome
            schedule_review(database, puzzle.id, rated, now, first=bool(first))
        return bool(first)


def new_terms(texts: Iterable[str], progress: Progress) -> list[Message]:
    """The meanings of the terms in `texts` that are new to the learner. Marks them as met."""
    used = dict.fromkeys(term for text in texts for term in terms_in(text))
    met = progress.marked(Mark.TERM) if used else []
    if new := [term for term in used if term not in met]:
        progress.mark(Mark.TERM, *new)
    return [MEANINGS[term] for term in new]
