"""A level says how hard the key card is to see, and a long position is cut to its core."""

from pathlib import Path

import pytest

from calabresella.puzzles.explaining.play import any_lesson
from calabresella.puzzles.files import BOOKS, read_puzzles
from calabresella.puzzles.making.compose import play_puzzle
from calabresella.puzzles.play.levels import odds_of
from calabresella.puzzles.play.making import worked_again
from calabresella.puzzles.proving.prover import Prover
from tests.puzzles.positions import SOLVER, shipped

MISGRADED = {one.id: one for one in read_puzzles(Path(__file__).with_name("misgraded.jsonl"))}
"""Long puzzles with a plain answer, which release 0.2.0 put at levels 4 and 5."""


@pytest.mark.parametrize("name", ["45f95068a0", "9c754a9dd0", "91955e2bf8", "4ef6fc675d"])
def test_an_ace_that_can_be_seen_to_score_is_easy_however_long_the_play(name):
    old = MISGRADED[name]
    position, prover = old.position, Prover(old.goal, SOLVER)
    lesson = any_lesson(prover, position, old.tempting)
    odds = odds_of(old.answers, position, old.origin)
    assert play_puzzle(prover, position, lesson, odds=odds).level <= 2 < old.level


def test_a_cluttered_position_loses_the_tricks_that_change_nothing():
    old = MISGRADED["50638180da"]
    prover, played = Prover(old.goal, SOLVER), old.origin.play
    idle = prover.play_from(old.position).idle_tricks(old.answers, 3)
    start = old.origin.deal.start(old.soloist, old.origin.exchange, rules=old.rules)
    core = start.play((*played[: -len(old.play)], *idle, *old.play))
    assert core.tricks_left < old.position.tricks_left
    assert prover.right_cards(core) == old.answers
    assert worked_again(old, SOLVER) is None


@pytest.mark.parametrize("name", BOOKS)
def test_length_does_not_decide_the_level(name):
    pairs = {(one.level, one.position.tricks_left) for one in shipped(name) if one.kind == "play"}
    assert any(level == 1 and tricks >= 7 for level, tricks in pairs)
    assert any(level >= 4 and tricks <= 5 for level, tricks in pairs)


@pytest.mark.parametrize("name", BOOKS)
def test_no_squeeze_is_at_level_1(name):
    assert min(one.level for one in shipped(name) if one.main_theme == "squeeze") == 2


def test_throwing_the_only_loser_is_easy():
    two_of_clubs = next(one for one in shipped("terziglio") if one.id == "31bafe9575")
    assert worked_again(two_of_clubs, SOLVER).level == 2
