"""The shipped books: what they hold, and a sample of them proved again."""

import re
from collections import Counter
from pathlib import Path

import pytest

from calabresella.analysis.policies import beginner, club_player
from calabresella.game import Side
from calabresella.puzzles.facts import WORDING
from calabresella.puzzles.files import BOOKS
from calabresella.puzzles.making.check import check_puzzle
from calabresella.puzzles.making.generate import likeness
from calabresella.puzzles.model import LEVELS, Kind, Theme
from calabresella.training.attempt import Attempt, Verdict
from tests import oracle
from tests.puzzles.positions import SOLVER, sample, shipped

each_book = pytest.mark.parametrize("name", BOOKS)


def each(puzzles):
    return pytest.mark.parametrize("puzzle", puzzles, ids=lambda puzzle: puzzle.id)


def play_puzzles(name):
    return [puzzle for puzzle in shipped(name) if puzzle.kind is Kind.PLAY]


@each_book
def test_a_book_covers_every_theme_level_and_side(name):
    puzzles = shipped(name)
    themes = Counter(theme for puzzle in puzzles for theme in puzzle.themes)
    levels = Counter(puzzle.level for puzzle in puzzles)
    assert len(puzzles) >= 300
    assert min(themes[theme] for theme in Theme) >= 8
    assert min(levels[level] for level in LEVELS) >= 30
    assert sum(puzzle.side is Side.ALLIES for puzzle in puzzles) >= len(puzzles) / 4
    assert {(one.rules.name, one.target, one.wording) for one in puzzles} == {(name, 18, WORDING)}


@each_book
def test_no_puzzle_and_no_deal_comes_twice(name):
    puzzles = shipped(name)
    deals = {one.origin.deal if one.kind is Kind.PLAY else one.deal for one in puzzles}
    assert len(deals) == len(set(map(likeness, puzzles))) == len(puzzles)


@each_book
def test_one_idea_wins_and_it_is_not_the_natural_one(name):
    for puzzle in play_puzzles(name):
        position = puzzle.position
        assert position.taken + position.points_left <= position.total == 35
        assert puzzle.answers in position.interchangeable()
        assert beginner(position) not in puzzle.answers
        if puzzle.level >= 3:
            assert club_player(position) not in puzzle.answers
            assert len(position.interchangeable()) >= 3


@each_book
def test_the_easiest_are_short_and_the_hardest_long(name):
    tricks = {(puzzle.level, puzzle.position.tricks_left) for puzzle in shipped(name)}
    assert {number for level, number in tricks if level == 1} == {3, 4}
    assert min(number for level, number in tricks if level == 5) >= 8


@each_book
def test_each_has_themes_and_an_explanation_about_its_own_cards(name):
    for puzzle in shipped(name):
        named = set(re.findall("[♠♥♦♣].", puzzle.explanation))
        assert 1 <= len(puzzle.themes) <= 3
        assert 4 <= puzzle.explanation.count(".") <= 16
        assert not re.search(r"[<>]|  |None|, \.|: \.", puzzle.explanation)
        if puzzle.kind is Kind.PLAY:
            assert named <= {card.symbol for hand in puzzle.deal.hands for card in hand}
            assert puzzle.tempting.symbol in named
            assert named & {card.symbol for card in puzzle.answers}


@each(sample(40, lambda puzzle: puzzle.kind is Kind.PLAY))
def test_a_play_puzzle_is_proved_again_and_its_line_solves_it(puzzle):
    assert check_puzzle(puzzle, solver=SOLVER) == []
    attempt = Attempt.begin(puzzle, SOLVER)
    while attempt.verdict is Verdict.OPEN:
        attempt = attempt.answer(attempt.prover.best_card(attempt.position))
    assert attempt.verdict is Verdict.SOLVED


@each(sample(3, lambda puzzle: puzzle.kind is Kind.EXCHANGE))
def test_an_exchange_puzzle_is_proved_again(puzzle):
    assert check_puzzle(puzzle, solver=SOLVER) == []


@each(
    sample(20, lambda puzzle: puzzle.position.tricks_left == 3)
    + sample(10, lambda puzzle: puzzle.position.tricks_left == 4)
)
def test_the_exhaustive_oracle_agrees_on_a_small_puzzle(puzzle):
    values = oracle.card_values(puzzle.position)
    assert {card for card in values if puzzle.goal.is_met(values[card])} == set(puzzle.answers)
    assert puzzle.position.play(puzzle.line).taken == values[puzzle.line[0]]
    right, wrong = (puzzle.position.play(line).taken for line in (puzzle.plan, puzzle.refutation))
    assert puzzle.goal.is_met(right)
    assert not puzzle.goal.is_met(wrong)
    assert f" {right} instead of {wrong}." in puzzle.explanation


def test_the_manual_gives_each_theme_s_idea_and_its_proof():
    page = (Path(__file__).parents[2] / "docs" / "themes.md").read_text("utf-8")
    assert Counter(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)) == dict.fromkeys(Theme, 2)
