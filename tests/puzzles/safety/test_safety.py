"""Safety puzzles: the proof, the books, and a learner who cannot see the other hands."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from calabresella.game import Hand, Side
from calabresella.puzzles.explaining.telling import explanation_of
from calabresella.puzzles.files import BOOKS, read_puzzles, safety_book
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.safety.problem import problem_of
from calabresella.puzzles.safety.words import standing
from calabresella.puzzles.stored import from_json, to_json
from calabresella.training.attempt import Attempt, Verdict
from tests.puzzles.positions import SOLVER, altered
from tests.puzzles.safety import exhaustive
from tests.puzzles.safety.layouts import laid_out
from tests.terminal import assert_refused

shelf = cache(safety_book)


def of_length(tricks, side=Side.SOLOIST):
    puzzles = (one for name in BOOKS for one in shelf(name) if one.side is side)
    return [one for one in puzzles if one.position.tricks_left == tricks]


def stored(puzzle):
    return json.loads(to_json(puzzle))


def layouts_of(puzzle):
    """A soloist's layouts are found again from the play. An ally's are those of the engine."""
    ours = {tuple(map(frozenset, one.hands)) for one in problem_of(puzzle).layouts}
    if puzzle.side is Side.SOLOIST:
        assert set(exhaustive.layouts(stored(puzzle))) == ours
    return ours


def assert_proved(puzzle):
    line, layouts = stored(puzzle), layouts_of(puzzle)
    assert exhaustive.winning_cards(line, layouts) == set(line["answers"])
    if puzzle.side is Side.SOLOIST:
        makes = {puzzle.tempting in exhaustive.winning_cards(line, [one]) for one in layouts}
        assert makes == {True, False}


@pytest.mark.parametrize("name", BOOKS)
def test_each_rule_set_has_a_book_of_different_puzzles_for_both_sides(name):
    puzzles = shelf(name)
    assert len({one.id for one in puzzles}) == len({one.origin.deal for one in puzzles}) >= 60
    assert {(one.kind, one.rules.name) for one in puzzles} == {("safety", name)}
    assert sum(one.side is Side.ALLIES for one in puzzles) >= 15
    assert {one.position.tricks_left for one in puzzles} == {3, 4, 5, 6, 7}
    assert max(len(one.explanation.split()) for one in puzzles) <= 40


def test_an_exhaustive_search_proves_the_short_ones_over_every_layout():
    for puzzle in [*of_length(3)[::2], *of_length(4)[::10], *of_length(3, Side.ALLIES)[::10]]:
        assert_proved(puzzle)


@pytest.mark.slow
def test_an_exhaustive_search_proves_the_longer_ones():
    few_layouts = [one for one in of_length(5) if len(problem_of(one).layouts) <= 20]
    assert few_layouts
    allies = [*of_length(3, Side.ALLIES), *of_length(4, Side.ALLIES)[::8]]
    for puzzle in [*of_length(3), *of_length(4), *few_layouts, *allies]:
        assert_proved(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOOKS)
def test_check_proves_the_whole_book(name):
    for puzzle in shelf(name):
        assert check_puzzle(puzzle, solver=SOLVER) == []


@cache
def peeking():
    """A puzzle with a card that makes some score in every layout, but by different plans."""
    for puzzle in [*of_length(3), *of_length(4), *of_length(5)]:
        problem = problem_of(puzzle)
        for card in puzzle.position.legal_cards:
            least = min(SOLVER.value(layout.play(card)) for layout in problem.layouts)
            if least >= puzzle.target > problem.assured((card,)):
                return puzzle, card
    raise AssertionError("no shipped puzzle has a card that leaves a guess")


def test_a_card_that_works_only_by_peeking_is_rejected():
    puzzle, card = peeking()
    line = stored(puzzle)
    layouts = list(exhaustive.layouts(line))
    assert all(card in exhaustive.winning_cards(line, [one]) for one in layouts)
    assert card not in exhaustive.winning_cards(line, layouts)
    (fault,) = check_puzzle(replace(puzzle, answers=Hand([card])), solver=SOLVER)
    assert "the answers" in fault
    attempt = Attempt.begin(puzzle, SOLVER).answer(card)
    assert (attempt.verdict, "leaves you a guess" in attempt.reason) == (Verdict.FAILED, True)
    assert attempt.position.taken < puzzle.target


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"target": 35}, "the answers"),
        ({"id": "other"}, "the id"),
        ({"level": 4}, "`level`"),
        ({"explanation": "Trust me."}, "the explanation"),
        ({"taken": 0}, "its origin"),
    ],
)
def test_check_finds_an_edit(changes, words):
    (fault,) = check_puzzle(from_json(altered(of_length(3)[0], **changes)), solver=SOLVER)
    assert words in fault


def every_end(attempt):
    for after in map(attempt.answer, attempt.options):
        yield from every_end(after) if after.verdict is Verdict.OPEN else [after]


@pytest.mark.parametrize(
    "puzzle",
    [*of_length(3)[:3], *of_length(4)[:2], *of_length(3, Side.ALLIES)[:3]],
    ids=lambda one: one.id,
)
def test_every_unsafe_card_is_punished_in_a_layout_that_fits(puzzle):
    layouts, ends = layouts_of(puzzle), list(every_end(Attempt.begin(puzzle)))
    for end in ends:
        assert tuple(map(frozenset, end.start.hands)) in layouts
        assert end.position.is_over
        assert puzzle.goal.is_met(end.position.taken) is (end.verdict is Verdict.SOLVED)
        assert bool(end.reason) is (end.verdict is Verdict.FAILED)
    assert {end.verdict for end in ends} == {Verdict.SOLVED, Verdict.FAILED}


def test_nothing_that_he_is_shown_depends_on_how_the_cards_lie(run, tmp_path):
    puzzle, shown = of_length(3)[0], Counter()
    for layout in problem_of(puzzle).layouts[:6]:
        (tmp_path / "one").write_text(to_json(laid_out(puzzle, layout)))
        progress = ("--progress", tmp_path / f"progress{shown.total()}")
        done = run("puzzle", "train", tmp_path / "one", *progress, input="hint\nhint\nhint\n")
        shown[done.stdout.rpartition("Hint 3")[0]] += 1
    (text,) = shown
    assert (shown[text] > 1, "Either ally" in text) == (True, True)


def test_an_ally_is_not_told_what_the_discard_is_worth(run):
    puzzle = next(one for one in of_length(3, Side.ALLIES) if one.position.prize > 4)
    problem, ids = problem_of(puzzle), ("--ids", puzzle.id)
    assert len({layout.prize for layout in problem.layouts}) > 1
    assert re.findall(r"\d+", standing(problem).rpartition(". ")[2]) == ["3"]
    done = run("puzzle", "train", f"{puzzle.rules.name}-safety", *ids, input="hint\n")
    shown = " ".join(done.stdout.split())
    assert ("an ally" in shown, "Unseen" in shown, "in the discard" in shown) == (True, True, False)


def test_a_hint_tells_apart_cards_that_differ_only_in_some_layouts():
    (puzzle,) = (one for one in shelf("terziglio") if one.id == "2ff28a1f01")
    hint = Attempt.begin(puzzle, SOLVER).hints[1]
    assert ("♦3" in hint, "♦K" in hint) == (True, False)


def test_the_points_that_an_explanation_promises_are_the_most_that_are_safe():
    for puzzle in of_length(3)[::2]:
        promised = int(re.findall(r"\d+", explanation_of(puzzle).more[0])[-1])
        line, layouts = stored(puzzle), layouts_of(puzzle)
        assert exhaustive.winning_cards(line | {"target": promised}, layouts) == {*puzzle.answers}
        assert exhaustive.winning_cards(line | {"target": promised + 1}, layouts) == set()


def test_the_commands_take_the_kind(run, tmp_path):
    safety, first = ("--kind", "safety"), shelf("terziglio")[0]
    chosen = ("--rules", "terziglio", "--ids", first.id)
    trained = run("puzzle", "train", *safety, *chosen, input=f"{first.tempting}\n")
    for words in (first.id, "terziglio rules", "unseen cards", "Suppose that", "Missed"):
        assert words in trained.stdout
    assert "Answer:" in run("puzzle", "solve", "foster", "1", *safety).stdout
    (tmp_path / "two").write_text(run("puzzle", "list", *safety, "--count", 2, "--json").stdout)
    assert "Proved 2" in run("puzzle", "check", tmp_path / "two", *safety, "--jobs", 1).stdout
    page = ("--out", tmp_path / "page.html", "--jobs", 1)
    assert "Wrote 2" in run("puzzle", "export", *safety, "--count", 2, *page).stdout
    for command in ("check", "solve", "train"):
        assert_refused(run("puzzle", command, tmp_path / "two", "--kind", "play"), "kind play")


@pytest.mark.parametrize("side", Side)
def test_generate_finds_one_that_is_proved(run, tmp_path, side):
    options = ("--kind", "safety", "--count", 1, "--seed", 1, "--tricks", 3, "--jobs", 1)
    run("puzzle", "generate", *options, "--side", side, "--out", tmp_path / "new")
    (puzzle,) = read_puzzles(tmp_path / "new")
    assert puzzle.side is side
    assert_proved(puzzle)


@pytest.mark.parametrize("option", [("--theme", "duck"), ("--tricks", "8")])
def test_a_search_that_cannot_succeed_is_refused(run, option):
    assert_refused(run("puzzle", "generate", "--kind", "safety", *option), "safety", option[0])


def test_a_theme_is_refused_with_the_reason(run):
    refused = run("puzzle", "list", "--kind", "safety", "--theme", "duck")
    assert "safety puzzles have no themes" in refused.stderr
