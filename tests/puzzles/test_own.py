"""A teacher's and a player's own puzzles, and the words that explain them."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from calabresella.analysis.review import review
from calabresella.bot.efforts import Effort
from calabresella.bot.evaluator import evaluate_moves
from calabresella.bot.review import review_hidden
from calabresella.engine import Solver
from calabresella.game import Card, Deal, IllegalError, Record, Side
from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.making.own import drills, explain_mistake, make_puzzle
from calabresella.puzzles.model import Goal
from calabresella.puzzles.stored import from_json, to_json
from calabresella.puzzles.words import standing
from tests.bot.games import case
from tests.puzzles.positions import DUCK, FROZEN, LONG_SUIT, SOLVER, ending, frozen, made
from tests.strategies import records
from tests.terminal import assert_refused

TYPED = ("..KQ6.2 2Q...AK ..AJ.Q7", "--discard-points", 1)


def test_a_side_that_can_spare_nothing_needs_all_the_points():
    assert "you need all 14 points left" in standing(Goal(Side.ALLIES, 9), DUCK)


@pytest.mark.parametrize(
    ("position", "target", "words"),
    [
        (LONG_SUIT, 24, "nothing wins.*With the target 23"),
        (LONG_SUIT, 15, "every card wins.* 15"),
        (DUCK, 17, "nothing wins.* 17.*target 18"),
        (ending("3.3.4. 4.4.3. 5.5.2.", taken=12), 14, "every card"),
        (ending("3.3.4. 4.4.3. 5.5.2.", play="S3"), 18, "second has no choice but ♠4"),
        (DUCK.play(made(DUCK).line), 18, "the last trick is over"),
        (ending(".J.2Q. ...327 ..KJ.J", taken=14, discard=5), 17, "more than one card wins"),
    ],
)
def test_a_position_that_is_no_puzzle_is_refused_with_the_reason(position, target, words):
    with pytest.raises(IllegalError, match=words):
        make_puzzle(position, target=target, solver=SOLVER)


def reviewed(taken, *play):
    deal = Deal.parse(TYPED[0])
    return review(Record(deal=deal, taken=taken, discard_points=1, play=tuple(map(Card, play))))


def test_a_drill_aims_at_the_game_if_that_was_lost_and_else_at_the_best_score():
    assert [(one.target, one.tempting) for one in drills(reviewed(14, "C2"))] == [(18, "C2")]
    assert [(one.target, one.tempting) for one in drills(reviewed(4, "D6"))] == [(13, "D6")]


def test_a_card_that_cost_nothing_gets_no_drill_and_no_words():
    game = reviewed(14, "DK")
    assert (drills(game), explain_mistake(game.plays[0])) == ([], None)


@settings(max_examples=40)
@given(records(tricks=range(2, 6), finished=True))
def test_any_mistake_under_any_rules_makes_a_drill_that_is_proved(record):
    game = review(record, solver=SOLVER)
    mistakes = [play for play in game.plays if play.cost]
    for play, drill in zip(mistakes, drills(game, solver=SOLVER), strict=True):
        assert play.card not in drill.answers
        said = explain_mistake(play, solver=SOLVER)
        assert said.count(".") == 1 if play.payment_cost == 0 else said == drill.explanation
        assert check_puzzle(from_json(to_json(drill)), solver=SOLVER) == []


def test_make_builds_a_lesson_puzzle_by_puzzle(run, tmp_path):
    out = ("--out", tmp_path / "lesson", "--append")
    assert (
        run("puzzle", "make", *TYPED, "--taken", 14, "--note", "Count first.", *out).exit_code == 0
    )
    assert run("puzzle", "make", *TYPED, "--taken", 4, "--target", 13, *out).exit_code == 0
    assert_refused(run("puzzle", "make", *TYPED, "--taken", 14, *out), "already")
    lesson = read_puzzles(tmp_path / "lesson")
    assert [(one.target, one.note) for one in lesson] == [(18, "Count first."), (13, None)]


def test_make_says_why_it_refuses(run):
    assert_refused(run("puzzle", "make", *TYPED, "--taken", 4), "nothing wins", "--target 13")
    assert_refused(run("puzzle", "make", "A7... K6... 54...", "--target", 1), "the target is 1.")
    assert_refused(run("puzzle", "make", *TYPED, "--append"), "add --out")


def test_terziglio_s_points_are_said_to_be_thirds(run):
    for rules, is_said in (("terziglio", True), ("foster", False)):
        shown = run("puzzle", "make", *TYPED, "--taken", 14, "--rules", rules).stdout
        assert ("thirds" in shown) is is_said


def test_a_note_stays_text_in_the_terminal(run):
    done = run("puzzle", "make", *TYPED, "--taken", 14, "--note", "[red]Mind\x1b[2J this[/]")
    assert "[red]Mind" in done.stdout
    assert "\x1b" not in done.stdout


def test_solve_shows_the_answer_and_the_refutation(run):
    shown = run("puzzle", "solve", FROZEN / "puzzles.jsonl", frozen()["own"].id, "--more").stdout
    assert "Answer: ♦4" in shown
    assert re.search(r"After ♦3.* 20\b", shown)
    assert shown == run("puzzle", "solve", FROZEN / "puzzles.jsonl", 2, "--more").stdout
    assert_refused(run("puzzle", "solve", FROZEN / "puzzles.jsonl", "abc"), "no puzzle 'abc'")


def test_solve_gives_refutations_that_miss_the_target(run):
    rows = run("puzzle", "solve", FROZEN / "puzzles.jsonl", "--json").stdout.splitlines()
    for puzzle, row in zip(frozen().values(), rows, strict=True):
        start = puzzle.position if puzzle.kind == "play" else puzzle.after(puzzle.tempting)
        end = start.play(json.loads(row)["refutation"])
        assert end.is_over
        assert not puzzle.goal.is_met(end.taken)


def test_list_gives_no_answer_away_and_its_json_is_a_puzzle_file(run):
    listing = ("puzzle", "list", FROZEN / "puzzles.jsonl", "--theme", "duck")
    assert frozen()["own"].id in run(*listing).stdout
    assert "♦" not in run(*listing).stdout
    assert from_json(run(*listing, "--json").stdout) == frozen()["own"]


def wise_card_as_judged(wise, worse):
    """Marco's ♣J in trick 7, where only ♦4 is best with open cards, under a given opinion."""
    game = review(case("wise-card"), seconds=0.001)
    hidden, turn = review_hidden(game, seats=["dealer"], samples=12), 20
    judged = hidden.plays[turn]
    found = evaluate_moves(judged.seen, Effort(samples=12), also=judged.play.cards, solver=Solver())
    estimates = [replace(each, is_worse=each.move in worse) for each in found.estimates]
    estimates.sort(key=lambda each: each.move is not wise)
    judged = replace(judged, wise=(wise,), evaluation=replace(found, estimates=tuple(estimates)))
    return judged.play, replace(hidden, plays=(judged,))


def drill_of(play, hidden):
    made = drills(hidden.review, hidden=hidden)
    return next((each for each in made if each.position.hands == play.position.hands), None), made


@pytest.mark.parametrize("worse", ["CJ D4", "CJ"])
def test_an_error_is_explained_by_the_wise_card_and_never_drilled_with_another(worse):
    play, hidden = wise_card_as_judged(Card.CK, worse.split())
    assert "♦4" in explain_mistake(play)
    text = explain_mistake(play, hidden=hidden)
    assert "♣K was wise" in text
    assert "♦4" not in text
    assert drill_of(play, hidden)[0] is None


def test_bad_luck_does_not_teach_a_card_that_was_worse_from_his_seat():
    play, hidden = wise_card_as_judged(Card.CJ, ["D4"])
    assert "♦4" not in explain_mistake(play, hidden=hidden)
    assert drill_of(play, hidden)[0] is None


def test_an_error_whose_wise_card_is_best_is_explained_in_full_and_drilled_first():
    play, hidden = wise_card_as_judged(Card.D4, ["CJ"])
    assert explain_mistake(play, hidden=hidden) == explain_mistake(play)
    drill, made = drill_of(play, hidden)
    assert drill is made[0]
    assert list(drill.answers) == [Card.D4]


def test_a_review_says_whose_place_a_lesson_speaks_from(run):
    game = ".J.2Q. ...327 ..KJ.J", "--taken", "14", "--discard-points", "5", "--play", "D2"
    assert "first's place" in run("review", *game).stdout
