"""The progress file, the learner's level, and which puzzle comes next."""

import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from calabresella.game import InputError, Side
from calabresella.text import Remedy
from calabresella.training.progress import (
    SCHEMA_VERSION,
    FirstTry,
    Mark,
    Outcome,
    Progress,
    writing,
)
from calabresella.training.trainer import Tally, Training, learner_level, stats
from tests.puzzles.positions import DUCK, FROZEN, SQUEEZE, made, shipped

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
SOLVED, HINTED, MISSED = Outcome


@pytest.fixture
def progress(tmp_path):
    return Progress(tmp_path / "progress")


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_only_the_first_try_counts(progress):
    counted = [progress.record(made(DUCK), outcome, NOON) for outcome in (MISSED, SOLVED)]
    assert counted == [True, False]
    tries = Progress(progress.path).first_tries()
    assert tries == [FirstTry(made(DUCK).id, made(DUCK).level, made(DUCK).themes, MISSED)]


@pytest.mark.parametrize(("outcome", "returns"), [(SOLVED, False), (HINTED, True), (MISSED, True)])
def test_a_puzzle_comes_back_unless_it_was_solved_unaided(progress, outcome, returns):
    progress.record(made(DUCK), outcome, NOON)
    assert (made(DUCK).id in progress.reviews()) is returns


def test_the_wait_grows_with_each_success_and_shrinks_after_a_miss(progress):
    now, waits = NOON, []
    for outcome in (MISSED, SOLVED, SOLVED, SOLVED, MISSED):
        progress.record(made(DUCK), outcome, now)
        waits.append(progress.reviews()[made(DUCK).id] - now)
        now += waits[-1]
    assert waits[0] == waits[4] == timedelta(minutes=10)
    assert waits[0] < waits[1] < waits[2] < waits[3]


def test_a_retry_straight_after_the_solution_does_not_put_off_the_review(progress):
    progress.record(made(DUCK), MISSED, NOON)
    progress.record(made(DUCK), SOLVED, NOON + timedelta(minutes=1))
    assert progress.reviews() == {made(DUCK).id: NOON + timedelta(minutes=10)}


def test_the_first_release_s_file_is_still_read_and_written(tmp_path):
    execute(tmp_path / "old", (FROZEN / "progress.sql").read_text("utf-8"))
    progress, later = Progress(tmp_path / "old"), NOON + timedelta(hours=1)
    results = stats(progress, later)
    assert (results.total, results.themes["smear"], results.due) == (Tally(3, 1), Tally(1, 1), 2)
    assert results.levels == {1: Tally(1, 0), 2: Tally(1, 1), 4: Tally(1, 0)}
    progress.record(made(DUCK), SOLVED, later)
    assert stats(progress, later).due == 1


def version_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_an_old_file_is_read_as_it_is_and_brought_up_to_date_by_the_first_change(tmp_path):
    execute(tmp_path / "old", (FROZEN / "progress.sql").read_text("utf-8"))
    written, progress = (tmp_path / "old").read_bytes(), Progress(tmp_path / "old")
    before = progress.first_tries(), progress.reviews(), progress.recent_themes()
    assert before[2] == [one.themes for one in reversed(before[0])]
    assert (progress.marked(Mark.STEP), progress.path.read_bytes()) == ([], written)
    progress.mark(Mark.STEP, "order/1")
    assert (progress.first_tries(), progress.reviews(), progress.recent_themes()) == before
    assert (progress.marked(Mark.STEP), version_of(progress.path)) == (["order/1"], SCHEMA_VERSION)


def test_a_migration_that_fails_half_way_changes_nothing(tmp_path):
    in_the_way = "CREATE TABLE recent (thing);"
    execute(tmp_path / "old", (FROZEN / "progress.sql").read_text("utf-8") + in_the_way)
    written = (tmp_path / "old").read_bytes()
    with pytest.raises(InputError, match="left as it is"), writing(tmp_path / "old"):
        pass
    assert (tmp_path / "old").read_bytes() == written


@pytest.mark.parametrize("begin", ["BEGIN", "BEGIN IMMEDIATE"], ids=["reader", "writer"])
@pytest.mark.parametrize("is_old", [False, True], ids=["new", "old"])
def test_reading_waits_for_no_one(tmp_path, begin, is_old):
    if is_old:
        execute(tmp_path / "file", (FROZEN / "progress.sql").read_text("utf-8"))
    else:
        Progress(tmp_path / "file").record(made(DUCK), MISSED, NOON)
    with closing(sqlite3.connect(tmp_path / "file", isolation_level=None)) as other:
        other.execute(begin)
        rows = other.execute("SELECT * FROM first_tries").fetchall()
        assert stats(Progress(tmp_path / "file")).total.tried == len(rows) > 0


def test_leaving_after_a_hint_is_forgetting(progress):
    now = NOON
    for outcome in (MISSED, SOLVED, SOLVED):
        progress.record(made(DUCK), outcome, now)
        now = progress.reviews()[made(DUCK).id]
    training = Training([made(DUCK)], progress, lambda: now)
    training.leave(made(DUCK))
    assert progress.reviews()[made(DUCK).id] == now
    training.note_hint(made(DUCK))
    training.leave(made(DUCK))
    assert progress.reviews()[made(DUCK).id] == now + timedelta(minutes=10)


def test_a_puzzle_that_has_left_the_book_still_counts_but_is_not_waited_for(progress):
    progress.record(made(DUCK), MISSED, NOON)
    training = Training([made(SQUEEZE)], progress)
    results = stats(progress, among=training.puzzles)
    assert (results.total, results.due, stats(progress).due) == (Tally(1, 0), 0, 1)
    assert training.next_puzzle() == made(SQUEEZE)


def test_writers_at_once_lose_nothing_and_count_a_puzzle_once(tmp_path):
    puzzles = [replace(made(DUCK), id=str(number)) for number in range(15)]

    def record_all(_):
        progress = Progress(tmp_path / "shared")
        return sum(progress.record(puzzle, MISSED, NOON) for puzzle in puzzles)

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(record_all, range(4))) == 15
    assert len(Progress(tmp_path / "shared").reviews()) == 15


def test_a_process_that_dies_in_mid_write_leaves_what_was_there(progress):
    progress.record(made(DUCK), SOLVED, NOON)
    dies = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("UPDATE first_tries SET themes = zeroblob(200000)")
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", dies, progress.path]).returncode == 9
    assert [one.themes for one in Progress(progress.path).first_tries()] == [made(DUCK).themes]


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def overwritten(path):
    path.write_bytes(path.read_bytes()[:4096] + b"\xff" * (path.stat().st_size - 4096))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (cut_short, "is damaged"),
        (overwritten, "is damaged"),
        (lambda path: path.write_text("Dear diary, today I took all twelve tricks."), "is damaged"),
        (lambda path: path.write_text("x"), "not a calabresella progress file"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a calabresella progress"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "a newer calabresella"),
        (lambda path: execute(path, "UPDATE first_tries SET outcome = 'won'"), "is damaged"),
        (lambda path: execute(path, "UPDATE reviews SET due = 'soon'"), "is damaged"),
        (lambda path: execute(path, "DROP TABLE reviews"), "cannot be used"),
    ],
    ids=["short", "pages", "text", "a byte", "foreign", "newer", "outcome", "date", "no table"],
)
def test_a_damaged_or_newer_file_is_named_and_left_as_it_is(progress, spoil, words):
    progress.record(made(DUCK), MISSED, NOON)
    spoil(progress.path)
    before = progress.path.read_bytes()
    with pytest.raises(InputError, match=f"{words}.*left as it is") as refusal:
        stats(Progress(progress.path))
    assert Remedy.change("progress") in refusal.value.message.remedies
    assert progress.path.read_bytes() == before


@pytest.mark.parametrize(
    ("tries", "level"),
    [
        ([], 1),
        ([(1, SOLVED)] * 3, 2),
        ([(1, HINTED)] * 9, 1),
        ([(1, SOLVED)] * 30, 2),
        ([(1, SOLVED)] * 3 + [(2, MISSED)], 1),
        ([(1, SOLVED)] * 3 + [(5, MISSED)] * 9, 2),
        ([(5, SOLVED)] * 30, 5),
    ],
    ids=["new", "rises", "hints", "too easy", "falls", "too hard", "top"],
)
def test_the_level_follows_the_results(tries, level):
    assert learner_level(FirstTry("", level, (), outcome) for level, outcome in tries) == level


def test_a_learner_who_solves_everything_climbs_the_book_and_meets_no_repeat(progress):
    training, met = Training(shipped("britannica"), progress), []
    for _ in range(15):
        met.append(training.next_puzzle())
        assert training.record(met[-1], SOLVED)
    assert [puzzle.level for puzzle in met] == sorted([1, 2, 3, 4, 5] * 3)
    assert {(one.side, one.against_the_odds) for one in met[:5]} == {(Side.SOLOIST, False)}


@pytest.mark.parametrize("outcome", [SOLVED, MISSED, None], ids=["solves", "misses", "skips"])
def test_no_theme_leads_three_times_in_ten(progress, outcome):
    met, skipped = [], []
    training = Training(shipped("foster"), progress, lambda: NOON + timedelta(minutes=4 * len(met)))
    for _ in range(25):
        met.append(training.next_puzzle(skipped))
        if outcome:
            training.record(met[-1], outcome)
        else:
            skipped.append(met[-1].id)
    tens = [Counter(puzzle.themes[0] for puzzle in met[at : at + 10]) for at in range(16)]
    assert max(max(ten.values()) for ten in tens) <= 2


def test_a_few_of_one_s_own_positions_keep_their_order(progress):
    hard = replace(made(SQUEEZE), level=5)
    assert Training([hard, made(DUCK)], progress).next_puzzle() == hard


def test_a_missed_puzzle_comes_first_once_it_is_due(progress):
    duck, squeeze = puzzles = [made(DUCK), made(SQUEEZE)]
    now, later = (
        Training(puzzles, progress, lambda minutes=minutes: NOON + timedelta(minutes=minutes))
        for minutes in (0, 10)
    )
    now.record(duck, MISSED)
    assert (now.next_puzzle(), now.next_puzzle(skip=[squeeze.id])) == (squeeze, None)
    assert (later.next_puzzle(), later.next_puzzle(skip=[duck.id])) == (duck, squeeze)
