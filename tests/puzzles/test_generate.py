"""The generator: its seeds, its filters, and what it refuses to look for."""

import json
from dataclasses import replace

import pytest

from calabresella.analysis.batches.workers import Workers
from calabresella.analysis.policies import beginner
from calabresella.engine import RandomGame
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Contract, Hand, Side
from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.making.generate import generate_puzzles, likeness
from calabresella.puzzles.model import Goal
from calabresella.puzzles.stored import from_json, to_json
from tests.puzzles.positions import DUCK, LONG_SUIT, SOLVER, ending, made
from tests.terminal import assert_refused

SHORT = range(3, 6)


def generated(count=3, seed=1, jobs=1, **wanted):
    return list(generate_puzzles(count, seed=seed, workers=Workers(jobs, 16), **wanted))


def test_the_seed_decides_the_puzzles_and_the_threads_do_not():
    puzzles = generated(5, tricks=SHORT)
    assert len(puzzles) == 5
    assert generated(5, jobs=3, tricks=SHORT) == puzzles
    assert generated(2, tricks=SHORT) == puzzles[:2]
    assert not set(generated(5, seed=2, tricks=SHORT)) & set(puzzles)


@pytest.mark.parametrize(
    ("wanted", "holds"),
    [
        ({"side": "allies"}, lambda puzzle: puzzle.side == "allies"),
        ({"side": "soloist"}, lambda puzzle: puzzle.side == "soloist"),
        ({"themes": ["smear", "duck"]}, lambda puzzle: puzzle.main_theme in ("smear", "duck")),
        ({"levels": [1]}, lambda puzzle: puzzle.level == 1),
        ({"tricks": range(6, 7)}, lambda puzzle: puzzle.position.tricks_left == 6),
    ],
    ids=["allies", "soloist", "theme", "level", "tricks"],
)
def test_a_filter_is_obeyed(wanted, holds):
    assert [bool(holds(puzzle)) for puzzle in generated(**wanted)] == [True] * 3


@pytest.mark.parametrize(
    "rules",
    [
        FOSTER,
        TERZIGLIO,
        replace(BRITANNICA, name="club", last_trick=0, discard_counts=False, soloist_leads=True),
    ],
    ids=lambda rules: rules.name,
)
def test_puzzles_under_any_rules_are_proved_from_their_file(rules):
    puzzles = [from_json(to_json(puzzle)) for puzzle in generated(rules=rules, tricks=SHORT)]
    assert [puzzle.rules for puzzle in puzzles] == [rules] * 3
    assert [check_puzzle(puzzle, solver=SOLVER) for puzzle in puzzles] == [[]] * 3


@pytest.mark.slow
@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO], ids=lambda rules: rules.name)
def test_an_exchange_puzzle_offers_one_choice_that_wins(rules):
    (puzzle,) = generated(1, rules=rules, kind="exchange")
    winners = [one for one in puzzle.choices if SOLVER.value(puzzle.after(one)) >= 18]
    assert len(puzzle.choices) in (3, 4)
    assert winners == list(puzzle.answers) == winners[:1]
    assert check_puzzle(from_json(to_json(puzzle)), solver=SOLVER) == []


@pytest.mark.parametrize("contract", Contract)
def test_a_contract_is_played_as_asked_and_kept_in_the_file(contract):
    for made_now in generated(rules=TERZIGLIO, contract=contract, tricks=SHORT):
        puzzle = from_json(to_json(made_now))
        assert puzzle.position.contract is contract
        assert bool(puzzle.origin.exchange.call) is (contract is Contract.CHIAMO)
        assert check_puzzle(puzzle, solver=SOLVER) == []


@pytest.mark.parametrize(
    "rules",
    [FOSTER, replace(FOSTER, discard_to_soloist=True), replace(FOSTER, discard_counts=False)],
    ids=["usual", "banked", "uncounted"],
)
def test_the_engine_finds_only_positions_in_which_one_idea_wins_and_a_beginner_fails(rules):
    games = [RandomGame(rules, None, seed) for seed in range(60)]
    found = [game.start.play(play) for game in games for play in game.puzzles(SHORT, Side, SOLVER)]
    assert len(found) >= 5
    for position in found:
        goal = Goal(position.side(position.to_play), position.target)
        right = Hand(
            card for card, made in SOLVER.card_values(position).items() if goal.is_met(made)
        )
        assert right in position.interchangeable()
        assert beginner(position) not in right


def test_puzzles_that_one_has_are_not_found_again():
    first, *others = generated(tricks=SHORT)
    assert generated(2, tricks=SHORT, unlike=[first]) == others


def test_only_suits_seats_and_small_cards_may_differ_between_like_puzzles():
    other_suits = ending("2A.A.. 76..J. 34.Q..", play="S2 S7", taken=8, discard=1)
    other_seats = ending("..34.Q ..2A.A J..76.", "second", "second", "D2 D7", 8, 1)
    other_smalls = ending("..2A.A J..75. ..36.Q", play="D2 D5", taken=8, discard=1)
    alike = {likeness(made(one)) for one in (DUCK, other_suits, other_seats, other_smalls)}
    assert len(alike) == 1
    assert likeness(made(LONG_SUIT)) not in alike


def test_the_command_writes_what_it_prints(run, tmp_path):
    options = ("--count", 2, "--seed", 1, "--tricks", "3-5", "--json")
    done = run("puzzle", "generate", *options, "--out", tmp_path / "new")
    written = (tmp_path / "new").read_text("utf-8")
    assert list(map(json.loads, done.stdout.splitlines())) == [
        *map(json.loads, written.splitlines())
    ]
    assert read_puzzles(tmp_path / "new") == generated(2, tricks=SHORT)


def test_when_time_runs_out_the_command_keeps_what_it_found(run, tmp_path, monkeypatch):
    found = generated(2, tricks=SHORT)

    def two_only(*_, **__):
        yield from found

    monkeypatch.setattr("calabresella.cli.commands.puzzle.making.generate_puzzles", two_only)
    done = run("puzzle", "generate", "--count", 9, "--seconds", 1, "--out", tmp_path / "new")
    assert done.exit_code == 0
    assert "Stopped after 1 second with 2 of 9 puzzles" in done.stderr
    assert read_puzzles(tmp_path / "new") == found


def test_a_search_that_finds_nothing_stops_and_writes_no_file(run, tmp_path):
    hopeless = ("--theme", "bank", "--level", 5, "--seed", 1, "--seconds", 0.05)
    done = run("puzzle", "generate", *hopeless, "--out", tmp_path / "new")
    assert (done.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "with 0 of 10 puzzles" in done.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--theme coup", "'coup' is not a theme"),
        ("--theme duck,bury", "bury is a theme of the exchange"),
        ("--theme smear --side soloist", "smear is a theme for the allies"),
        ("--theme right-call --rules terziglio --contract solo", "only a chiamo"),
        ("--level 6", "from 1 to 5"),
        ("--contract chiamo", "belongs to terziglio"),
        ("--rules terziglio --contract misère", "not a contract"),
        ("--tricks 2", "3 to 12 tricks"),
        ("--tricks many", "a number or a range"),
        ("--kind exchange --side allies", "only the soloist exchanges"),
        ("--kind exchange --tricks 5", "Drop --tricks"),
        ("--force", "add --out"),
    ],
)
def test_a_search_that_cannot_succeed_is_refused(run, options, words):
    assert_refused(run("puzzle", "generate", *options.split()), words)
