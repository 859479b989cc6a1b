"""The course: its lessons, its chapters, keeping the place, and `puzzle learn` at a terminal."""

from dataclasses import replace

import pytest

from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO
from calabresella.puzzles.files import BOOKS
from calabresella.puzzles.model import ExchangePuzzle, Theme
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.course import INTRODUCTIONS, Course, Example, Practice
from calabresella.training.exercise import CardExercise, Exercise
from calabresella.training.primer import primer
from calabresella.training.progress import Progress
from calabresella.training.trainer import Training
from tests.puzzles.positions import SOLVER, shipped
from tests.terminal import assert_refused, on_terminal, status_of

LEARN = ("puzzle", "learn", "--progress", "progress")
ANSWERS = {
    "order": ["SA", "H2", "D3"],
    "following": ["C4", "D7", "D7"],
    "points": ["SA", "D6"],
    "prize": ["H4", "S4"],
    "allies": ["DA", "C7"],
    "exchange": ["2", "3"],
}
"""What each exercise's moral speaks of."""


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(shipped("britannica"), Progress("progress"))


def options_of(exercise):
    """By what he types."""
    if isinstance(exercise, CardExercise):
        return {card.value: card for card in exercise.options(SOLVER)}
    return {str(number): one for number, one in enumerate(exercise.options(SOLVER), 1)}


@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER, TERZIGLIO], ids=lambda rules: rules.name)
def test_each_exercise_has_one_right_answer_which_is_that_of_its_moral(course, rules):
    def right(exercise):
        options = options_of(exercise)
        assert len(options) > 1
        return [typed for typed, one in options.items() if exercise.answer(one, SOLVER).is_right]

    lessons = replace(course, puzzles=[], rules=rules).chapters
    found = {one.name: [typed for step in one.steps for typed in right(step)] for one in lessons}
    assert found == ANSWERS


@pytest.mark.parametrize("name", BOOKS)
def test_each_theme_has_its_idea_an_example_and_puzzles_of_rising_level(course, name):
    chapters = replace(course, puzzles=shipped(name)).chapters[len(ANSWERS) :]
    assert {chapter.name for chapter in chapters} == set(Theme) == set(INTRODUCTIONS)
    for chapter in chapters:
        levels = [step.puzzle.level for step in chapter.steps[1:]]
        assert [type(step) for step in chapter.steps] == [Example, Practice, Practice, Practice]
        assert all(chapter.name in step.puzzle.themes for step in chapter.steps)
        assert levels == sorted(levels)
    ids = [step.puzzle.id for chapter in chapters for step in chapter.steps]
    assert len(ids) == len(set(ids))


def test_the_place_is_kept_when_the_book_changes(course):
    done = course.step("duck/1")
    course.finish(done)
    rest = [puzzle for puzzle in course.puzzles if puzzle is not course.after(done).puzzle]
    assert replace(course, puzzles=rest).place().name == course.place().name == "duck/2"


def test_after_the_last_step_come_those_that_he_left_out(course):
    course.finish(course.steps[-1])
    assert course.place().name == "order/1"


def test_a_worked_example_is_not_set_in_training(course):
    example = course.step("duck")
    training = Training([example.puzzle], course.progress)
    assert training.next_puzzle() == example.puzzle
    course.finish(example)
    assert training.next_puzzle() is None


def test_it_goes_on_where_he_stopped_and_mistakes_cost_nothing(run, course):
    first = run(*LEARN, input="S7\nnonsense\nrules\nhint\nSA\nquit\n").stdout
    for words in ("♠K wins the trick", "'nonsense'", "3 for each ace", "Try ♠A", "Right."):
        assert words in first
    second = run(*LEARN).stdout
    assert ("Three play" in second, "not the top card" in second) == (False, True)
    assert "1/3" in run(*LEARN, "--list").stdout
    assert course.progress.first_tries() == []


def test_a_chapter_is_chosen_by_name_or_number(run, course):
    assert "Chapter 4 of" in run(*LEARN, "prize").stdout
    assert "The two allies" in run(*LEARN, "5").stdout
    assert course.step("impasse") is course.step("finesse")
    assert_refused(run(*LEARN, "trumps"), "'trumps'", "order, following")


def solve_at(child, puzzle):
    attempt = Attempt.begin(puzzle, SOLVER)
    child.expect_exact(puzzle.id)
    while attempt.verdict is Verdict.OPEN:
        best, is_exchange = attempt.best, isinstance(puzzle, ExchangePuzzle)
        child.expect("Your (card|choice)")
        child.sendline(str(attempt.options.index(best) + 1) if is_exchange else best.value)
        attempt = attempt.answer(best)
    child.expect_exact("Solved.")


def press_enter(child, prompt):
    child.expect_exact(prompt)
    child.sendline("")


@pytest.mark.slow
def test_the_whole_course_at_a_terminal_with_a_break(course):
    answers = iter(typed for lesson in ANSWERS.values() for typed in lesson)
    child = on_terminal(*LEARN, env={"NO_COLOR": "1"})
    for chapter in course.chapters:
        if chapter.name == "duck":
            child.expect_exact("Think first")
            child.sendline("quit")
            assert status_of(child) == 0
            child = on_terminal(*LEARN, env={"NO_COLOR": "1"})
        for step in chapter.steps:
            if isinstance(step, Exercise):
                child.expect("Your (card|choice)")
                child.sendline(next(answers))
                child.expect_exact("Right.")
            elif isinstance(step, Example):
                child.expect_exact(step.puzzle.id)
                press_enter(child, "Think first")
                child.expect_exact("Answer:")
            else:
                solve_at(child, step.puzzle)
            if not isinstance(step, Exercise) or step is chapter.steps[-1]:
                press_enter(child, "Enter to go on")
    child.expect_exact("finished the course")
    assert (status_of(child), course.place()) == (0, None)
    assert [one.outcome for one in course.progress.first_tries()] == ["solved"] * 3 * len(Theme)


@pytest.mark.parametrize("name", BOOKS)
def test_the_chapters_begin_with_the_easiest_examples(course, name):
    chapters = replace(course, puzzles=shipped(name)).chapters[len(ANSWERS) :]
    levels = [chapter.steps[0].puzzle.level for chapter in chapters]
    assert levels == sorted(levels)


def test_the_rules_are_told_as_the_house_plays_them():
    told = " ".join(primer(replace(TERZIGLIO, points_to_win=21, discard_to_soloist=True)))
    assert "He needs 21 of the 35" in told
    assert "discard is the soloist's" in told
