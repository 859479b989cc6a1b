"""What users stored with a release opens whole."""

import json
import shutil
import tomllib
from pathlib import Path

import platformdirs
import pytest

from calabresella import (
    book,
    check_puzzle,
    load_rules,
    read_game,
    read_puzzles,
    safety_book,
    write_puzzles,
)

EASY = "32AKQJ7.32AK.2. .QJ7.3AKQJ7.765 65.65.6.32AKQJ4"
THURSDAY = "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"
PLAYERS = {"first": "Anna", "second": "Niccolò", "dealer": "Carlo"}
PUZZLE_FILES = [
    "0.1.0/puzzles.jsonl",
    "0.1.0/house-puzzles.jsonl",
    "0.1.0/puzzles/puzzles.jsonl",
    "0.1.0/puzzles/themes.jsonl",
    "0.2.0/puzzles.jsonl",
    "0.2.0/house-puzzles.jsonl",
    "0.2.0/safety-puzzles.jsonl",
]


def text_of(file):
    return Path(file).read_text("utf-8")


def assert_within(old, new):
    """All that `old` holds is in `new`, whose objects may have more keys."""
    if isinstance(old, dict):
        for key, item in old.items():
            assert_within(item, new[key])
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            assert_within(before, after)
    else:
        assert new == old


ANSWERS = {
    "0.1.0/game.txt": [{"deal": EASY, "points": 29, "payment": 23}],
    # Its club.toml is absent: the game carries its own rules.
    "0.1.0/house-game.txt": [{"points": 27, "payment": 15}],
    "0.1.0/exchanged.csv": [{"deal": EASY, "points": 35, "payment": 35}],
    "0.1.0/solved.csv": [{"extra": {"Name": "Niccolò"}, "points": 21}, {"file_line": 3}],
    "0.2.0/evening.txt": [
        {"players": PLAYERS, "soloist": "second", "points": 17, "payment": -1},
        {"players": PLAYERS, "passed_out": True, "payment": 0},
        {"players": PLAYERS, "soloist": "second", "contract": "solo", "points": 18, "payment": -5},
    ],
    "0.2.0/one-seat.txt": [{"deal": THURSDAY, "soloist": "second", "points": 17}],
    "0.2.0/solved.csv": [
        {"extra": {"Table": "1"}, "players": PLAYERS, "points": 21, "best": ["CK"]},
        {"extra": {"Table": "2"}, "passed_out": True},
    ],
}


@pytest.mark.parametrize("file", ANSWERS)
def test_a_file_of_games_gives_the_same_answers(json_of, file):
    assert_within(ANSWERS[file], json_of("solve", "--file", file, "--jobs", 1))


@pytest.mark.parametrize("file", ["0.1.0/game.txt", "0.1.0/house-game.txt", "0.2.0/evening.txt"])
def test_a_record_is_written_again_with_all_that_it_held(file):
    for number, record in enumerate(text_of(file).split("\n\n"), 1):
        again = str(read_game(file, game=number)).splitlines()
        assert [line for line in record.splitlines() if line not in again] == []


@pytest.mark.parametrize("file", ["0.1.0/game.txt", "0.1.0/house-game.txt"])
def test_a_saved_game_is_resumed(run, file):
    resumed = run("play", "--file", file, "--save", "again.txt", "--jobs", 1, input="quit\n")
    assert resumed.exit_code == 0
    assert read_game("again.txt") == read_game(file)


def test_an_allys_unfinished_record_gets_advice(json_of):
    options = ["--seat", "first", "--samples", "12", "--jobs", "1"]
    (advice,) = json_of("advise", "--file", "0.2.0/ally.txt", *options)
    assert_within({"soloist": "second", "trick": ["SK", "S5"], "layouts": 463_320}, advice)


@pytest.mark.parametrize("file", ["0.2.0/club.toml", "0.2.0/no-discard.toml"])
def test_a_rule_file_keeps_every_rule(run, file):
    run("play", "3... 2... A...", "--rules", file, "--save", "game.txt", input="quit\n")
    record = dict(line.split(": ", 1) for line in text_of("game.txt").splitlines())
    rules = tomllib.loads(text_of(file))
    del rules["format"]
    assert_within(rules, json.loads(record["house-rules"]))


def test_settings_choose_the_rules_the_pack_and_the_language(run, json_of):
    shutil.copytree("0.2.0", platformdirs.user_config_path("calabresella", appauthor=False))
    (solved,) = json_of("solve", "3B / 2B / AB")
    assert_within({"deal": "...3 ...2 ...A", "rules": "club.toml", "points": 9}, solved)
    assert "Mazziere" in run("solve", "3B / 2B / AB").stdout


@pytest.mark.parametrize("file", PUZZLE_FILES)
def test_puzzles_are_written_again_with_all_that_they_held(file):
    write_puzzles("again.jsonl", read_puzzles(file))
    old, new = (list(map(json.loads, text_of(name).splitlines())) for name in (file, "again.jsonl"))
    for puzzle in old:
        del puzzle["format"]
    assert_within(old, new)


@pytest.mark.parametrize("file", PUZZLE_FILES)
def test_puzzles_are_proved_and_trained_on(run, json_of, file):
    checked = json_of("puzzle", "check", file, "--jobs", 1)
    assert [line["proved"] for line in checked] == [True] * len(text_of(file).splitlines())
    assert run("puzzle", "train", file, input="show\n" * len(checked)).exit_code == 0
    assert json_of("puzzle", "stats")[0]["tried"] == len(checked)


@pytest.mark.parametrize("name", ["britannica", "foster", "britannica-safety", "foster-safety"])
def test_the_shipped_puzzles_that_stay_keep_their_ids(name):
    """Progress files and addresses name a puzzle by its id, which a check works out again."""
    rules, _, safety = name.partition("-")
    puzzles = (safety_book if safety else book)(load_rules(rules))
    shipped = tomllib.loads(text_of("0.2.0/shipped-ids.toml"))[name].split()
    stayed = [puzzle for puzzle in puzzles if puzzle.id in shipped]
    # The others were dropped, since no short explanation gives their reason.
    assert len(stayed) >= len(shipped) / 3
    assert [fault for puzzle in stayed[:3] for fault in check_puzzle(puzzle)] == []


MISSED, SOLVED = {"tried": 1, "solved": 0}, {"tried": 1, "solved": 1}
PROGRESS = {
    "0.1.0": {
        "themes": {"finesse": MISSED, "last-trick": MISSED, "bury": SOLVED},
        "levels": {"3": MISSED, "4": MISSED, "5": SOLVED},
        "next_review": "2026-12-25T13:01:25.229767+00:00",
    },
    "0.2.0": {
        "themes": {"finesse": MISSED, "exit": MISSED, "ace-guard": SOLVED},
        "levels": {"2": MISSED, "3": {"tried": 2, "solved": 1}},
        "next_review": "2026-12-01T00:10:00+00:00",
    },
}


@pytest.mark.parametrize("release", PROGRESS)
def test_progress_keeps_its_history_and_takes_more(run, json_of, release):
    file = ["--progress", f"{release}/progress.sqlite"]
    before = {"tried": 3, "solved": 1, **PROGRESS[release]}
    assert_within([before], json_of("puzzle", "stats", *file))
    run("puzzle", "train", f"{release}/puzzles.jsonl", "--ids", "d22323db69", *file, input="show\n")
    after = {"tried": 4, "solved": 1, "themes": {"finesse": MISSED}}
    assert_within([after], json_of("puzzle", "stats", *file))


def test_progress_keeps_the_steps_of_the_course(run):
    listed = run("puzzle", "learn", "--list", "--progress", "0.2.0/progress.sqlite").stdout
    (chapter,) = [line for line in listed.splitlines() if "order" in line.split()]
    assert "2/3" in chapter


# Each match has one finished deal, and stops in the second where the player is to make this move.
MATCHES = {
    "britannica-auction": "play",
    "britannica-exchange": ["S5", "S4", "D3", "CQ"],
    "britannica-play": "H5",
    "terziglio-auction": "pass",
    "terziglio-exchange": ["D7", "D6", "CQ", "C6"],
    "terziglio-play": "H4",
}


@pytest.mark.parametrize("name", MATCHES)
def test_a_saved_match_goes_on_from_where_it_stopped(run, name):
    file, move = f"0.2.0/match-{name}.json", MATCHES[name]
    old = json.loads(text_of(file))
    typed = move if isinstance(move, str) else " ".join(move)
    resumed = run("play", "--file", file, "--jobs", 1, input=f"{typed}\nquit\n")
    assert resumed.exit_code == 0, resumed.output
    new = json.loads(text_of(file))
    moves = old["deals"][1].pop("moves")
    del old["match"]
    assert_within(old, new)
    assert new["deals"][1]["moves"][: len(moves) + 1] == [*moves, move]
