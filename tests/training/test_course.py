"""The course: its lessons, its chapters, keeping the place, and `puzzle learn` at a terminal."""

import re
from dataclasses import replace

import pytest

from calabresella.bot.bots import Bot
from calabresella.game import BRITANNICA, FOSTER, TERZIGLIO, Observation, Seat, Stage
from calabresella.puzzles.files import BOOKS, book
from calabresella.puzzles.model import ExchangePuzzle, Theme
from calabresella.puzzles.seat.model import Decision, SeatPuzzle
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.course import INTRODUCTIONS, Course, Example, Practice, topic_of
from calabresella.training.exercise import CardExercise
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
    "allies": ["DA", "C7", "SA"],
    "exchange": ["2", "3"],
    "auction": ["1", "2"],
}
"""What each exercise's moral speaks of."""


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(shipped("britannica"), Progress("progress"))


def options_of(exercise):
    """By what he types."""
    if isinstance(exercise, CardExercise):
        return {card.value: card for card in exercise.options}
    return {str(number): one for number, one in enumerate(exercise.options, 1)}


@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER, TERZIGLIO], ids=lambda rules: rules.name)
def test_each_exercise_has_one_right_answer_which_is_that_of_its_moral(course, rules):
    def right(exercise):
        options = options_of(exercise)
        assert len(options) > 1
        return [typed for typed, one in options.items() if exercise.answer(one, SOLVER).is_right]

    lessons = replace(course, puzzles=[], rules=rules).chapters
    found = {one.name: [typed for step in one.steps for typed in right(step)] for one in lessons}
    assert found == ANSWERS | ({"auction": ["1", "2", "4"]} if rules is TERZIGLIO else {})


@pytest.mark.slow
@pytest.mark.parametrize("rules", [BRITANNICA, FOSTER, TERZIGLIO], ids=lambda rules: rules.name)
def test_the_expert_makes_the_choices_that_the_lessons_teach(course, rules):
    def chosen(step, **seen):
        seen = Observation(seat=Seat.FIRST, dealt=step.hand, rules=rules, **seen)
        return Bot("expert").choose(seen)

    lessons = replace(course, puzzles=[], rules=rules)
    for step in lessons.chapters[-1].steps:
        assert step.options[step.right].lower() == chosen(step)
    calling = lessons.step("exchange/2")
    call = chosen(calling, stage=Stage.CALL, contract=rules.contracts[0])
    assert calling.options[calling.right].values == {"cards": call}


FIRST_USES = {
    "lead": "order/1",
    "suit": "following/1",
    "throw": "following/2",
    "master": "following/3",
    "point|thirds": "points/1",
    "guard": "points/2",
    "discard": "prize/2",
    "soloist": "allies/1",
    "\\ball(y|ies)": "allies/1",
    "partner": "allies/1",
    "stock": "exchange/1",
    "\\bcalls? ": "exchange/2",
    "\\bbid": "auction/1",
    "chiamo": "auction/2",
    "stake": "auction/3",
    "trump": None,
}
"""The step that teaches each word."""


def test_no_word_is_shown_before_the_step_that_teaches_it(run, course):
    steps = replace(course, puzzles=[], rules=TERZIGLIO).steps
    answers = [*(typed for lesson in ANSWERS.values() for typed in lesson), "4", "quit"]
    shown = run(*LEARN, "--rules", "terziglio", input="\n".join(answers)).stdout
    parts = re.split(r"(?<=Right\.)", shown[shown.index("Three play") :])
    # A part ends with "Right.", so the moral of a step comes at the start of the next part.
    for word, name in FIRST_USES.items():
        first = next((at for at, part in enumerate(parts[:-1]) if re.search(word, part)), None)
        taught = name and [step.name for step in steps].index(name)
        assert first in (taught, taught and taught + 1), word


@pytest.mark.parametrize("name", BOOKS)
def test_each_theme_has_its_idea_an_example_and_puzzles_of_rising_level(course, name):
    puzzles = [*shipped(name), *book(name, "seat")]
    chapters = replace(course, puzzles=puzzles).chapters[len(ANSWERS) :]
    assert {chapter.name for chapter in chapters} == {*Theme, *Decision} == set(INTRODUCTIONS)
    for chapter in chapters:
        levels = [step.puzzle.level for step in chapter.steps]
        assert [type(step) for step in chapter.steps] == [Example, Practice, Practice, Practice]
        assert all(chapter.name == topic_of(step.puzzle) for step in chapter.steps)
        assert levels == sorted(levels)
        assert levels[0] == min(one.level for one in puzzles if topic_of(one) == chapter.name)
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
    assert ("Three play" in second, "not the highest" in second) == (False, True)
    assert "1/3" in run(*LEARN, "--list").stdout
    assert course.progress.first_tries() == []


@pytest.mark.slow
def test_a_chapter_is_chosen_by_name_or_number(run, course):
    assert "Chapter 4 of" in run(*LEARN, "prize").stdout
    assert "One against two" in run(*LEARN, "5").stdout
    assert course.step("impasse") is course.step("finesse")
    assert_refused(run(*LEARN, "trumps"), "'trumps'", "order, following")


def solve_at(child, puzzle):
    child.expect_exact(puzzle.id)
    attempt = None if isinstance(puzzle, SeatPuzzle) else Attempt.begin(puzzle, SOLVER)
    if not attempt:
        child.expect(">")
        child.sendline(puzzle.answers[0].value)
    while attempt and attempt.verdict is Verdict.OPEN:
        best, is_exchange = attempt.best, isinstance(puzzle, ExchangePuzzle)
        child.expect("Your (card|choice)")
        child.sendline(str(attempt.options.index(best) + 1) if is_exchange else best.value)
        attempt = attempt.answer(best)
    child.expect_exact("Solved.")


def press_enter(child, prompt):
    child.expect_exact(prompt)
    child.sendline("")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["duck", "bury", "bid", "card"])
def test_a_chapter_at_a_terminal_shows_its_example_and_counts_its_puzzles(course, name):
    course = replace(course, puzzles=[*course.puzzles, *book("britannica", "seat")])
    example, *practice = course.chapter_of(course.step(name)).steps
    child = on_terminal(*LEARN, name, env={"NO_COLOR": "1"})
    child.expect_exact(example.puzzle.id)
    press_enter(child, "Think first")
    for step in practice:
        press_enter(child, "Enter to go on")
        solve_at(child, step.puzzle)
    child.expect_exact("Enter to go on")
    child.sendline("quit")
    assert status_of(child) == 0
    assert course.finished() == {step.name for step in (example, *practice)}
    assert [one.outcome for one in course.progress.first_tries()] == ["solved"] * len(practice)


def test_the_rules_are_told_as_the_house_plays_them():
    told = " ".join(primer(replace(TERZIGLIO, points_to_win=21, discard_to_soloist=True)))
    assert "needs 21 of the 35" in told
    assert "scores for the player who chose it" in told
