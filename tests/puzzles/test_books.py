"""The shipped books: what they hold, and a sample of them proved again."""

import pickle
import re
from collections import Counter
from pathlib import Path
from statistics import median

import pytest

from calabresella.analysis.policies import beginner
from calabresella.puzzles.files import BOOKS, book, read_puzzles
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.making.generate import likeness, maker_of
from calabresella.puzzles.model import LEVELS, Kind, Theme
from calabresella.puzzles.words import standing, task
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
    themes = Counter(puzzle.main_theme for puzzle in puzzles)
    levels = Counter(puzzle.level for puzzle in puzzles)
    assert len(puzzles) >= 1000
    assert len(puzzles) - len(play_puzzles(name)) >= 60
    assert min(themes[theme] for theme in Theme) >= 15
    assert {puzzle.main_theme for puzzle in puzzles if puzzle.level <= 2} == set(Theme)
    assert min(levels[level] for level in LEVELS) >= 90
    assert min(Counter(puzzle.side for puzzle in puzzles).values()) >= len(puzzles) / 4
    assert {(one.rules.name, one.target) for one in puzzles} == {(name, 18)}
    for puzzle in puzzles:
        maker = maker_of(puzzle.kind)
        assert (puzzle.wording, puzzle.grading) == (maker.WORDING, maker.GRADING)


def test_terziglio_s_book_is_mostly_chiamo_with_its_calls():
    puzzles = play_puzzles("terziglio")
    chiamos = [puzzle for puzzle in puzzles if puzzle.position.contract == "chiamo"]
    assert len(puzzles) > len(chiamos) > 0.6 * len(puzzles)
    assert all(puzzle.origin.exchange.call for puzzle in chiamos)


def test_terziglio_s_puzzles_count_in_thirds_alone():
    for puzzle in shipped("terziglio"):
        said = f"{task(puzzle)} {standing(puzzle.goal, puzzle.position)} {puzzle.explanation}"
        assert "thirds" in task(puzzle)
        assert not re.search(r"\d points?\b|would not be", said), said


@each_book
def test_few_answers_are_the_worse_play_at_a_real_table(name):
    assert 0 < sum(puzzle.against_the_odds for puzzle in shipped(name)) < len(shipped(name)) / 10


@pytest.mark.slow
@each_book
def test_a_book_that_is_read_on_use_is_the_file(name):
    assert book(name) == read_puzzles(name)
    assert book(name, Kind.SEAT) == read_puzzles(f"{name}-seat")
    assert pickle.loads(pickle.dumps(book(name)[0])) == shipped(name)[0]
    assert not hasattr(book(name)[0], "rating")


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


@each_book
def test_explanations_are_short_and_about_their_own_cards(name):
    lengths = [len(puzzle.explanation.split()) for puzzle in shipped(name)]
    assert median(lengths) <= 35
    assert max(lengths) <= 60
    for puzzle in shipped(name):
        assert not re.search(r"[<>{}]|  |None|, \.|: \.", puzzle.explanation)
    for puzzle in play_puzzles(name):
        named = set(re.findall("[♠♥♦♣].", puzzle.explanation))
        assert named <= {card.symbol for hand in puzzle.deal.hands for card in hand}
        opening = puzzle.explanation.partition(". ")[0]
        assert any(card.symbol in opening for card in puzzle.answers), puzzle.explanation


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


def test_the_manual_gives_each_theme_a_row():
    page = (Path(__file__).parents[2] / "docs" / "themes.md").read_text("utf-8")
    assert Counter(re.findall(r"^\| `([a-z-]+)` \|", page, re.M)) == dict.fromkeys(Theme, 1)
