"""When a puzzle that was not solved unaided comes back, by spaced repetition."""

from __future__ import annotations

import sqlite3
from datetime import UTC, datetime, timedelta
from enum import StrEnum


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
