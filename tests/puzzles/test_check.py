"""`check` proves what was not touched, and fails on whatever was."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.making import compose
from calabresella.puzzles.making.compose import check_file, check_puzzle
from calabresella.puzzles.model import Theme
from calabresella.puzzles.play import levels, making
from calabresella.puzzles.stored import from_json, to_dict, to_json
from tests.puzzles.positions import (
    DUCK,
    FROZEN,
    LONG_SUIT,
    SOLVER,
    SQUEEZE,
    altered,
    frozen,
    made,
    shipped,
)


@cache
def current():
    """The same sorts of puzzle as `frozen`, as this release makes them."""
    generated = next(one for one in shipped("britannica") if one.kind == "play")
    exchange = next(one for one in shipped("britannica") if one.main_theme == "bury")
    return {
        "own": made(DUCK),
        "drill": made(LONG_SUIT),
        "generated": generated,
        "exchange": exchange,
    }


def faults(name, puzzles=current, **changes):
    return "; ".join(check_puzzle(from_json(altered(puzzles()[name], **changes)), solver=SOLVER))


def test_the_first_release_s_puzzles_are_still_proved():
    assert [checked.faults for checked in check_file(FROZEN / "puzzles.jsonl")] == [[]] * 5


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("own", {"answers": ["D3"]}, "are ♦4, not ♦3"),
        ("own", {"answers": ["D3", "D4"]}, "are ♦4, not ♦3 ♦4"),
        ("drill", {"answers": ["DK"]}, "are ♦K ♦Q, not ♦K"),
        ("own", {"tempting": "D4"}, "♦4 does not fail"),
        ("own", {"target": 17}, "are no card"),
        ("own", {"target": 19}, "the id is not"),
        ("own", {"taken": 7}, "the id is not"),
        ("own", {"discard_points": 0}, "the id is not"),
        ("own", {"rules": "foster"}, "are no card"),
        ("own", {"id": "mine"}, "the id is not"),
        ("own", {"line": ["D3", "D4", "DA", "D6", "CA", "SJ", "CQ"]}, "`line` should be ♦4"),
        ("own", {"themes": ["smear"]}, "should be duck, not smear"),
        ("own", {"themes": ["duck", "smear"]}, "`themes`"),
        ("own", {"plan": ["D3", "D4", "DA", "D6", "CA", "SJ", "CQ"]}, "`plan` should be ♦4"),
        ("own", {"level": 5}, "`level` should be"),
        ("generated", {"level": 5}, "`level` should be 1, not 5"),
        ("exchange", {"target": 17}, "`target` should be 18, not 17"),
        ("exchange", {"themes": ["shape"]}, "bury, not shape"),
    ],
)
def test_an_altered_puzzle_fails(name, changes, words):
    assert words in faults(name, **changes)


def test_an_altered_origin_fails():
    origin = to_dict(frozen()["generated"])["origin"]
    for changes in ({"play": origin["play"][:-1]}, {"give": "D3"}):
        assert "its origin does not lead" in faults("generated", frozen, origin=origin | changes)


def test_altered_choices_fail():
    wrong, right, tempting, other = to_dict(frozen()["exchange"])["choices"]
    assert "not the one choice" in faults("exchange", frozen, answers=[right, wrong])
    assert "three or four" in faults("exchange", frozen, choices=[right, tempting])
    assert "three or four" in faults("exchange", frozen, choices=[right, tempting, other, other])
    misvalued = [wrong | {"points": 16}, right, tempting, other]
    assert "makes 15, not 16" in faults("exchange", frozen, choices=misvalued)


def test_the_explanation_is_compared_only_in_this_release_s_words():
    puzzle = replace(made(DUCK), explanation="Trust me.")
    assert "the explanation is not" in check_puzzle(puzzle)[0]
    assert check_puzzle(replace(puzzle, wording=0)) == []


def test_stored_puzzles_of_every_theme_are_still_proved():
    """If this fails, raise GRADING or WORDING. The file stands for users' own: never change it."""
    puzzles = read_puzzles(FROZEN / "themes.jsonl")
    assert len({puzzle.themes[0] for puzzle in puzzles} & set(Theme)) == len(puzzles) == 18
    assert [check_puzzle(puzzle, solver=SOLVER) for puzzle in puzzles] == [[]] * 18


def test_a_release_that_grades_otherwise_proves_stored_puzzles(monkeypatch):
    names = [name for name in current() if name != "exchange"]
    monkeypatch.setattr(compose, "play_level", lambda *_: 5)
    assert all(map(faults, names))
    monkeypatch.setattr(making, "GRADING", compose.GRADING + 1)
    assert not any(map(faults, names))


def test_a_check_does_not_ask_the_network_so_new_weights_fail_nothing(monkeypatch):
    monkeypatch.setattr(levels, "NetworkView", None)
    assert faults("generated") == ""


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("own", {"answers": ["D3"]}, "are ♦4, not ♦3"),
        ("own", {"tempting": "D4"}, "♦4 does not fail"),
        ("own", {"target": 19}, "the id is not"),
        ("own", {"line": ["D3", "D4", "DA", "D6", "CA", "SJ", "CQ"]}, "♦3 in the main line is not"),
        ("exchange", {"id": "mine"}, "the id is not"),
    ],
)
def test_the_facts_are_proved_under_any_grading(name, changes, words):
    assert words in faults(name, grading=99, **changes)


def test_the_command_says_what_it_did_not_compare(run):
    line = altered(made(DUCK), grading=compose.GRADING + 1, level=4)
    done = run("puzzle", "check", "-", input=line)
    assert done.exit_code == 0
    assert re.search(r"Not compared.*themes.* 1 puzzle", done.stdout)
    row = json.loads(run("puzzle", "check", "-", "--json", input=line).stdout)
    assert row["proved"]
    assert not row["grading_compared"]
    assert not row["explanation_compared"]


def test_a_note_is_never_checked():
    assert faults("generated", note="Play the five.") == ""


@pytest.fixture
def mixed(tmp_path):
    lines = [to_json(made(DUCK)), '{"format": 1}', altered(made(SQUEEZE), level=5)]
    (tmp_path / "mixed").write_text("\n".join([*lines, to_json(made(DUCK))]), "utf-8")
    return tmp_path / "mixed"


def test_the_command_passes_a_sound_file(run):
    done = run("puzzle", "check", "-", input=to_json(made(DUCK)))
    assert (done.exit_code, done.stdout) == (0, "Proved 1 puzzle.\n")


def test_the_command_names_each_bad_line_and_goes_on(run, mixed):
    done = run("puzzle", "check", mixed)
    assert done.exit_code == 1
    assert f"Line 3, puzzle {made(SQUEEZE).id}: `level`" in done.stdout
    assert "it repeats the puzzle of line 1" in done.stdout
    assert done.stdout.endswith("3 of 4 puzzles failed.\n")


def test_the_command_gives_one_object_a_line(run, mixed):
    rows = list(map(json.loads, run("puzzle", "check", mixed, "--json").stdout.splitlines()))
    assert [(row["file_line"], row["proved"], "error" in row) for row in rows] == [
        (1, True, False),
        (2, False, True),
        (3, False, True),
        (4, False, True),
    ]
