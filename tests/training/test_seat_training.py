"""Puzzles from one seat at the prompt, and the deck of a player's own errors."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import pytest

from calabresella.bot.review import Judge
from calabresella.game import PACK, Hand
from calabresella.puzzles.files import read_puzzles, write_puzzles
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat.model import Decision
from calabresella.training.progress import Mark, Outcome, Progress
from calabresella.training.trainer import Training
from tests.puzzles.positions import DUCK, made

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
SAMPLES = Path(__file__).parents[1] / "releases" / "samples"
book = cache(read_puzzles)


def first(decision, rules="terziglio"):
    return next(one for one in book(f"{rules}-seat") if one.decision is decision)


def typed(move):
    return " ".join(move) if isinstance(move, Hand) else str(move)


@cache
def judged(*, is_error):
    puzzle = first(Decision.CARD)
    return Judge(small_solver()).move(
        puzzle.seen, puzzle.tempting if is_error else puzzle.answers[0]
    )


@pytest.fixture
def progress(tmp_path):
    return Progress(tmp_path / "progress")


@pytest.fixture
def train(run, progress, tmp_path):
    def train(puzzle, *lines):
        write_puzzles(tmp_path / "one.jsonl", [puzzle], force=True)
        words = "puzzle", "train", tmp_path / "one.jsonl", "--progress", progress.path
        return run(*words, input="".join(f"{line}\n" for line in lines)).stdout

    return train


@pytest.mark.parametrize("rules", ["foster", "terziglio"])
@pytest.mark.parametrize("decision", Decision)
def test_the_prompt_holds_no_unseen_card_before_the_answer(train, decision, rules):
    puzzle = first(decision, rules)
    seen, shown = puzzle.seen, train(puzzle, "hint", "hint", "quit")
    rows = re.findall(r"([♠♥♦♣]) ?((?:[32AKQJ7654]\b ?)+)", shown)
    named = {suit + rank for suit, ranks in rows for rank in ranks.split()}
    known = {*seen.dealt, *seen.play, *(seen.stock or ()), seen.call, seen.give}
    # The calls on offer are cards that he lacks, but nothing says where they are.
    known |= {*puzzle.moves} if decision is Decision.CALL else set()
    assert {card.symbol for card in seen.hand} <= named
    assert named <= {card.symbol for card in PACK if card in known}


@pytest.mark.parametrize("decision", Decision)
def test_the_answer_is_typed_as_at_the_table_after_any_slips(train, progress, decision):
    puzzle = first(decision)
    shown = train(puzzle, "nonsense", "99", typed(puzzle.answers[0]))
    assert [one.outcome for one in progress.first_tries()] == [Outcome.SOLVED]
    assert "estimated" in shown


def test_a_wrong_choice_by_number_is_a_miss_and_shows_a_layout(train, progress):
    puzzle = first(Decision.DISCARD)
    shown = train(puzzle, puzzle.moves.index(puzzle.tempting) + 1)
    assert [one.outcome for one in progress.first_tries()] == [Outcome.MISSED]
    assert "Suppose" in shown


def test_a_due_review_is_not_told_that_it_does_not_count(train, progress):
    puzzle = first(Decision.BID)
    progress.record(puzzle, Outcome.MISSED, NOON)
    shown = train(puzzle, typed(puzzle.answers[0]))
    assert ("wait longer" in shown, "first try" in shown) == (True, False)


def test_reviews_of_another_selection_are_not_counted(train, progress):
    progress.record(made(DUCK), Outcome.MISSED, NOON)
    assert "Due" not in train(first(Decision.BID), "quit")


def test_only_an_error_joins_the_deck_and_only_once(progress):
    error = judged(is_error=True)
    assert progress.add_errors([judged(is_error=False)]) == 0
    assert [progress.add_errors([error, error]), progress.add_errors([error])] == [1, 0]
    (puzzle,) = Progress(progress.path).deck()
    assert (puzzle.seen, puzzle.tempting, puzzle.is_own) == (error.seen, error.move, True)
    assert puzzle.answers[0] in error.wise


def test_an_own_puzzle_comes_first_and_returns_on_the_schedule(progress):
    progress.add_errors([judged(is_error=True)])
    (own,), other, now = progress.deck(), first(Decision.BID), [NOON]
    training = Training([other], progress, lambda: now[0], with_deck=True)
    assert training.next_puzzle() == own
    training.record(own, Outcome.MISSED)
    assert training.next_puzzle() == other
    now[0] += timedelta(hours=1)
    assert training.next_puzzle() == own
    assert Training([other], progress).next_puzzle() == other


def test_the_deck_is_trained_alone(run, progress):
    words = "puzzle", "train", "--deck", "--progress", progress.path
    assert "empty" in run(*words).stderr
    progress.add_errors([error := judged(is_error=True)])
    assert "your own games" in run(*words, input=f"{error.wise[0]}\n").stdout
    assert [one.outcome for one in progress.first_tries()] == [Outcome.SOLVED]


def rows_of(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.iterdump(), *database.execute("PRAGMA user_version")]


@pytest.mark.parametrize(("release", "version"), [("0.1.0", 1), ("0.2.0", 2)])
def test_a_release_s_file_opens_whole_and_its_migration_leaves_a_copy(tmp_path, release, version):
    sample, copy = (
        SAMPLES / release / "progress.sqlite",
        tmp_path / f"progress.sqlite.v{version}.bak",
    )
    copy.write_text("an earlier copy")
    progress = Progress(shutil.copy(sample, tmp_path))

    def kept():
        return progress.first_tries(), progress.reviews(), [*map(progress.marked, Mark)]

    before = kept()
    assert before[0]
    assert (progress.deck(), len([*tmp_path.iterdir()])) == ([], 2)
    progress.add_errors([judged(is_error=True)])
    assert (kept(), len(progress.deck())) == (before, 1)
    assert copy.read_text() == "an earlier copy"
    assert rows_of(tmp_path / f"progress.sqlite.v{version}-2.bak") == rows_of(sample)


def test_a_terziglio_player_s_miss_in_foster_s_book_still_comes_back(progress):
    missed = book("foster")[0]
    progress.record(missed, Outcome.MISSED, NOON)
    due = [
        Training([first(Decision.BID, rules)], progress, with_deck=True).next_puzzle()
        for rules in ("terziglio", "britannica")
    ]
    assert [one.id == missed.id for one in due] == [True, False]
