"""One try at a puzzle: what is accepted, how the opponents answer, and the hints."""

import re

import pytest

from calabresella.game import Card, IllegalError
from calabresella.puzzles.files import book
from calabresella.training.attempt import Attempt, Verdict
from tests import oracle
from tests.puzzles.positions import DUCK, LONG_SUIT, SOLVER, frozen, made, sample

SMALL = sample(12, lambda puzzle: puzzle.position.tricks_left == 4 and puzzle.level > 1)


def begun(position):
    return Attempt.begin(made(position), SOLVER)


def every_decision(attempt):
    """Each open attempt that right cards lead to."""
    yield attempt
    for after in map(attempt.answer, attempt.options):
        if after.verdict is Verdict.OPEN:
            yield from every_decision(after)


@pytest.mark.parametrize("puzzle", SMALL, ids=lambda puzzle: puzzle.id)
def test_every_card_is_judged_as_the_oracle_judges_it_and_met_by_best_play(puzzle):
    for attempt in every_decision(Attempt.begin(puzzle, SOLVER)):
        for card, points in oracle.card_values(attempt.position).items():
            after = attempt.answer(card)
            assert (after.verdict is not Verdict.FAILED) is puzzle.goal.is_met(points)
            assert after.position.is_over is (after.verdict is not Verdict.OPEN)
            reached = oracle.value(after.position)
            if after.verdict is Verdict.FAILED:
                assert not puzzle.goal.is_met(reached)
                assert ("in this line" in after.message) is (reached != points)
            else:
                assert reached == points


@pytest.mark.parametrize("puzzle", SMALL, ids=lambda puzzle: puzzle.id)
def test_no_equally_good_defence_leaves_more_ways_to_go_wrong(puzzle):
    prover, position = Attempt.begin(puzzle, SOLVER).prover, puzzle.position
    for card in puzzle.line:
        if not puzzle.goal.is_our_turn(position):
            values = prover.values(position)
            best = [position.play(one) for one in values if values[one] == values[card]]
            ours = [one for one in best if puzzle.goal.is_our_turn(one)]
            traps = {
                one: sum(group[0] not in prover.right_cards(one) for group in one.interchangeable())
                for one in ours
            }
            assert values[card] == SOLVER.value(position)
            if position.play(card) in traps and len(position.play(card).interchangeable()) > 1:
                assert traps[position.play(card)] == max(traps.values())
        position = position.play(card)


def facts(sentence):
    """The cards, suits and numbers that it names, in order."""
    return re.findall(r"[♠♥♦♣]\w|spades|hearts|diamonds|clubs|\d+", sentence)


def test_a_wrong_card_is_refuted_to_the_last_trick():
    attempt = begun(DUCK).answer(Card.D3)
    assert (attempt.verdict, attempt.position.taken, attempt.options) == (Verdict.FAILED, 20, ())
    assert facts(attempt.message) == ["♦3", "20", "♦4"]


@pytest.mark.parametrize(("card", "words"), [("CQ", "must follow diamonds"), ("S3", "not hold")])
def test_an_illegal_card_is_refused_by_name(card, words):
    with pytest.raises(IllegalError, match=words):
        begun(DUCK).answer(Card(card))


def test_hints_give_the_theme_the_suit_and_the_card():
    theme, suit, card = begun(LONG_SUIT).hints
    assert theme.startswith("The theme is long-suit")
    assert (facts(suit), facts(card)) == (["diamonds"], ["♦Q"])


def test_later_hints_are_about_the_decision_in_hand():
    count, suit, card = begun(LONG_SUIT).answer(Card.DQ).hints
    assert count.startswith("1 of your 2 cards will do.")
    assert (facts(suit), facts(card)) == (["diamonds", "♦6"], ["♦K"])
    assert "not ♦6" in suit


@pytest.mark.parametrize("puzzle", SMALL, ids=lambda puzzle: puzzle.id)
def test_no_hint_rules_out_a_right_card_or_goes_back_on_another(puzzle):
    for attempt in every_decision(Attempt.begin(puzzle, SOLVER)):
        right = attempt.prover.right_cards(attempt.position)
        first, second, third = attempt.hints
        assert attempt.best in right
        assert attempt.best.symbol in third
        assert ("Any card" in first) is ("any card" in third) is (right == attempt.options)
        if second.startswith("The suit is"):
            assert "Any card" not in first
            assert {card.suit for card in right} == {attempt.best.suit}
            assert not any(card.symbol in second for card in right)


def test_a_wrong_exchange_is_told_the_score_that_the_table_shows():
    tries = (
        (Attempt.begin(puzzle, SOLVER).answer(choice), choice)
        for puzzle in book(kind="exchange")
        for choice in puzzle.choices
        if choice not in puzzle.answers
    )
    failed = next(one for one, choice in tries if one.position.taken != choice.points)
    assert f"in this line you make {failed.position.taken}." in failed.message


def test_each_exchange_is_played_out_to_its_score():
    attempt = Attempt.begin(frozen()["exchange"], SOLVER)
    results = [attempt.answer(choice) for choice in attempt.options]
    assert [one.position.taken >= 18 for one in results] == [False, True, False, False]
    assert all(one.position.is_over for one in results)
    assert [one.verdict for one in results] == ["failed", "solved", "failed", "failed"]
    assert [facts(hint) for hint in attempt.hints[1:]] == [["clubs"], ["2"]]
