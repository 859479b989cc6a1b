"""Puzzles from one seat: the books, their files, their reasons and their check."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from calabresella.engine import Layouts
from calabresella.game import (
    FOSTER,
    Bid,
    Card,
    Deal,
    GameState,
    Hand,
    InputError,
    Observation,
    Seat,
)
from calabresella.game.notation.cards import parse_hand
from calabresella.game.rules import RULE_SETS
from calabresella.puzzles.files import read_puzzles
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat import making
from calabresella.puzzles.seat.explain import explanation, failure, reason_for, reply
from calabresella.puzzles.seat.model import Decision, Odds
from calabresella.puzzles.stored import from_json, to_dict, to_json


@cache
def shipped(rules="foster"):
    return read_puzzles(f"{rules}-seat")


def first(decision):
    return next(one for one in shipped() if one.decision is decision)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_book_has_forty_of_each_decision_with_short_reasons(rules):
    puzzles = shipped(rules)
    counts = Counter(one.decision for one in puzzles)
    assert min(counts[decision] for decision in Decision) >= 40
    assert len({one.id for one in puzzles}) == len(puzzles)
    for one in puzzles:
        assert one.rules.name == rules
        assert not check_puzzle(one)
        assert reason_for(one.seen, one.answers[0], one.tempting) in one.explanation
        assert "estimated" in one.explanation
        assert len(one.explanation.split()) <= 45


@pytest.mark.parametrize("decision", Decision)
def test_a_puzzle_reads_back_as_it_was_written(decision):
    assert from_json(to_json(first(decision))) == first(decision)


@pytest.mark.parametrize(
    "change",
    [
        {"answers": ["S9"]},
        {"odds": []},
        {"seen": {"seat": "first", "dealt": ["S3"]}},
        {"seen": {"seat": "first", "dealt": "S3"}},
    ],
)
def test_a_damaged_line_is_refused(change):
    with pytest.raises(InputError):
        from_json(json.dumps(to_dict(first(Decision.BID)) | change))


def test_the_check_finds_a_changed_answer_a_small_lead_and_other_words():
    puzzle = first(Decision.BID)
    swapped = replace(puzzle, answers=(puzzle.tempting,), tempting=puzzle.answers[0])
    near = replace(puzzle, odds=puzzle.odds | {puzzle.tempting: Odds(0.5, 1.0, 0.26)})
    assert any("best" in fault for fault in check_puzzle(swapped))
    assert any("standard errors" in fault for fault in check_puzzle(near))
    assert "explanation" in check_puzzle(replace(puzzle, explanation="Pass."))[0]


@pytest.mark.parametrize("decision", Decision)
def test_the_layout_after_a_wrong_move_fits_what_he_has_seen(decision):
    puzzle = first(decision)
    told = reply(puzzle, puzzle.tempting, small_solver())
    hands, places = told.failure.hands, Layouts(puzzle.seen).places
    assert not told.is_right
    assert hands[puzzle.seen.seat] == puzzle.seen.hand
    assert all(place in places[card] for place, hand in hands.items() for card in hand)
    figures = told.failure.text.values
    assert figures["worse"] < figures["right"]
    assert figures["often"] > figures["seldom"]


def test_an_answer_is_no_failure_of_itself_and_an_illegal_move_is_refused():
    puzzle = first(Decision.BID)
    assert reply(puzzle, puzzle.answers[0], small_solver()).is_right
    assert failure(puzzle, puzzle.answers[0], small_solver()) is None
    with pytest.raises(InputError):
        reply(puzzle, Bid.SOLO, small_solver())


def test_a_move_that_the_puzzle_has_not_compared_is_judged_when_it_is_made():
    puzzle = first(Decision.DISCARD)
    best_cards = Hand(sorted(puzzle.seen.hand, key=lambda card: card.rank)[:4])
    assert best_cards not in puzzle.odds
    assert not reply(puzzle, best_cards, small_solver()).is_right


@pytest.mark.parametrize(
    ("dealt", "best", "wrong", "named"),
    [
        ("2.3Q64.2K.3KQJ6", "S3", "D3", ["♠2", "♦2"]),
        ("AKQJ.3J7.A65.26", "C3", "S3", ["♣2", "♠3"]),
    ],
)
def test_a_call_s_reason_names_the_cards_that_decide_it(dealt, best, wrong, named):
    bids = (Bid.PLAY,)
    seen = Observation(seat=Seat.FIRST, dealt=parse_hand(dealt), rules=FOSTER, bids=bids)
    seen = replace(seen, stage=first(Decision.CALL).seen.stage)
    assert all(card in reason_for(seen, Card(best), Card(wrong)) for card in named)
    assert reason_for(seen, Card(wrong), Card(best)) is None


@pytest.mark.parametrize(
    ("rules", "name", "named"),
    [
        ("britannica", "436c3aa710", ["call", "♠3", "♦3"]),
        ("britannica", "fb71a22cad", ["saw", "♦3"]),
        ("britannica", "eaaab06538", ["♣A", "last trick"]),
        ("terziglio", "7695f8995a", ["three threes", "♦2"]),
        ("terziglio", "f5828dd5ba", ["Even ♦2", "3 points"]),
        ("terziglio", "906aa1b68a", ["Even ♦2", "6 points"]),
        ("terziglio", "9565cd6511", ["solo", "♦3"]),
        ("britannica", "9b9de19875", ["♥6", "guard ♥A"]),
        ("britannica", "cc68f45b0d", ["not small cards", "2 points"]),
    ],
)
def test_a_reason_names_what_he_could_count_or_infer(rules, name, named):
    (puzzle,) = (one for one in shipped(rules) if one.id == name)
    reason = reason_for(puzzle.seen, puzzle.answers[0], puzzle.tempting)
    assert all(word in reason for word in named)


def test_the_marks_are_on_his_own_cards():
    marked = [(p, c) for p in shipped()[:30] for m in explanation(p).marks for c in m.cards]
    assert marked
    assert all(card in puzzle.seen.hand for puzzle, card in marked)


@pytest.mark.slow
def test_the_layouts_that_confirm_an_answer_had_no_part_in_choosing_it(monkeypatch):
    looks, evaluate = [], making.evaluate_moves

    def spy(*args, **options):
        looks.append(evaluate(*args, **options))
        return looks[-1]

    monkeypatch.setattr(making, "evaluate_moves", spy)
    games = (GameState(Deal.random(seed), FOSTER) for seed in range(200))
    found = (
        making.find(g, Decision.DISCARD, lambda *_: True, Random(1), small_solver()) for g in games
    )
    puzzle = next(filter(None, found))
    chosen, confirmed = looks[-2:]
    assert chosen.best.move == puzzle.answers[0]
    assert set(chosen.layouts).isdisjoint(confirmed.layouts)
    behind = confirmed.of(puzzle.tempting).gain_behind
    assert behind.value > 3.99 * behind.stderr
