"""A learner's results, and what he has been shown."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from calabresella.bot.review import Judgement
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.seat.making import puzzle_from
from calabresella.puzzles.stored import from_json, to_json
from calabresella.puzzles.words import MEANINGS, terms_in
from calabresella.text import Message
from calabresella.training.database import reading, writing
from calabresella.training.schedule import Outcome, schedule_review, stored_time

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
