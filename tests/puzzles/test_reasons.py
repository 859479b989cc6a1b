"""Explanations: what they say of known positions, and what holds of any."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from calabresella.game import BRITANNICA, FOSTER, PACK, TERZIGLIO, Card, Hand, Pack, Position, Seat
from calabresella.puzzles import words
from calabresella.puzzles.explaining.explanation import explain_card, explain_choice
from calabresella.puzzles.explaining.writer import stored_explanation
from calabresella.puzzles.facts import Fact
from calabresella.puzzles.files import BOOKS, restated
from calabresella.puzzles.making.own import make_puzzle
from calabresella.puzzles.model import Goal
from calabresella.puzzles.proving.proof import ExchangeProof
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.sentences import FOR_ALLIES, PROMISES, YOUR_CLAUSES, About, Sentence
from calabresella.puzzles.stored import from_json
from calabresella.puzzles.themes.exchange import unsoundness
from calabresella.text import Message
from calabresella.views.voices import CardVoice
from tests.puzzles.exhaustive import is_true, plain
from tests.puzzles.positions import (
    DUCK,
    FROZEN,
    LONG_SUIT,
    SOLVER,
    SQUEEZE,
    altered,
    ending,
    frozen,
    made,
    sample,
    shipped,
)
from tools.trick_rules import TRICK_RULES

KNOWN = {
    "duck": (DUCK, ["♦3", "only card", "♦A", "Duck with ♦4"]),
    "long suit": (LONG_SUIT, ["drive out", "dealer's ♦A", "23 instead of 15"]),
    "squeeze": (SQUEEZE, ["squeeze", "throws ♦J instead of ♣J", "25 instead of 17"]),
    "the other half of catching an ace": (
        ending(".2AK.A. .5.2KQ. ..37.AQ", "second", "second", "", 14, 0, FOSTER),
        ["either capture ♦A", "with ♦K", "♦3 instead"],
    ),
    "an exit kept for a throw-in": (
        ending("2KQJ.3.27. A7.A.KQJ.2 .Q5.A.AK76", "first", "second", "C2 C6", 2, 0, FOSTER),
        ["♦7 is your exit", "throw-in", "spades away from ♠A", "you exit with ♦7"],
    ),
    "an escape from a throw-in": (
        ending("2J.7.2.26 6.Q6.A.AK 3AKQ7.K..", "first", "first", "", 9, 0, FOSTER),
        ["chance to get rid of ♥K", "throw-in", "the dealer throws ♥K rather than"],
    ),
    "two discards as the gain": (
        ending(".2QJ7.2.2K 754.AK.4.A K..AK.J765", "second", "second", "S4 SK", 14, 2, BRITANNICA),
        ["the chance to smear ♥Q and ♥J", "gain ♥Q (1) and ♥J (1):"],
    ),
    "a sacrifice against the other defence": (
        ending("3A.2QJ.2K5. 276...32KQ6 K5..AQ76.74", "first", "dealer", "D6", 3, 5, FOSTER),
        ["Finesse ♦K", "second throws ♣2 instead", "you sacrifice ♠A"],
    ),
    "an ace dropped by simple cashing": (
        ending(".3AK.AK.32K A7.Q6.J.AJ6 KQ.2754..75", "first", "first", "CK", 2, 2, BRITANNICA),
        ["cashes ♣3 and ♣2", "♣A falls"],
    ),
    "a alternative that is needed later": (
        ending(".A.K.A A.2..2 KQ...J", "first", "first", "DK", 11, 0),
        ["Let ♠A go", "Why not ♣2? ♣2 is your only card", "After ♣2 the soloist can"],
    ),
    "a alternative that can wait": (
        ending("..2Q.KJ .2.6.2Q 7.A.A7.", "second", "second", "CQ", 14, 3),
        ["Smear ♥A now", "Why not ♦A? ♦A can wait, as ♥A cannot"],
    ),
    "a alternative of the same suit": (
        ending("A.K..2A .7.Q.K7 Q7.A..4", "dealer", "dealer", "", 13, 0),
        ["Play ♠7 first", "Why not ♠Q?", "After ♠Q", "capture ♠Q"],
    ),
    "a card that is thrown and not caught": (
        ending("2A.2..A5 KQ..KQ7. .J.A6.2Q", "first", "dealer", "C2 C5", 8, 1),
        ["have to throw", "throw ♠Q"],
    ),
}


@pytest.mark.parametrize(("position", "clauses"), KNOWN.values(), ids=KNOWN)
def test_the_real_reason_is_given(position, clauses):
    explanation = made(position).explanation
    assert [clause for clause in clauses if clause not in explanation] == [], explanation


def test_a_throw_in_is_tagged_even_if_it_begins_with_a_discard():
    assert made(KNOWN["an exit kept for a throw-in"][0]).themes[0] == "throw-in"


def test_another_defence_is_told_only_if_it_needs_another_reply():
    squeeze = ending("Q.QJ.3.32KQ6 J5.4.2AQ.J75 32K.32A7..A4", "dealer", "first", "", 3, 2)
    assert "If in that line" not in made(squeeze).explanation


def test_a_review_does_not_promise_an_ace_that_its_own_line_lets_win(run):
    thursday = Path(__file__).parents[2] / "examples" / "thursday.txt"
    printed = run("review", "--file", thursday, "--rules", "terziglio", "--contract", "chiamo")
    told = " ".join(printed.stdout.split())
    assert "Play ♣K, to draw first's ♣A" in told
    assert not re.search("(catch|capture) ♠A", told)


def test_a_two_is_thrown_to_keep_the_ace_below_it():
    told = [puzzle.explanation for name in BOOKS for puzzle in shipped(name)]
    assert any(re.search(r"Throw (.)[32] and keep \1A", text) for text in told)


def test_an_exchange_that_discards_from_its_own_long_suit_is_unsound():
    puzzle = from_json((FROZEN / "unsound.jsonl").read_text("utf-8"))
    exchanges = puzzle.answers[0].exchange, puzzle.tempting.exchange
    prover = Prover(puzzle.goal, SOLVER)
    assert unsoundness(ExchangeProof(prover, puzzle.rules, puzzle.deal, puzzle.soloist, *exchanges))
    assert puzzle.id not in {one.id for one in shipped("britannica")}


def test_only_a_promise_speaks_with_certainty():
    usual = [(about, about.template) for about in Sentence.by_tag.values()]
    for about, template in (*usual, *FOR_ALLIES.items(), *YOUR_CLAUSES.items()):
        is_certain = re.search(r"\b(will|must|wins?|sure|whatever)\b", template.singular, re.I)
        assert bool(is_certain) is (about in PROMISES), about.tag
        assert "{deeds}" not in template.singular or about in PROMISES
    with pytest.raises(ValueError, match="needs a claim"):
        Fact(About.PROMISE)


@pytest.mark.parametrize("name", BOOKS)
def test_a_shipped_explanation_is_told_again_from_its_facts(name):
    for puzzle in shipped(name):
        told = stored_explanation(puzzle)
        assert isinstance(told, Message)
        assert not re.search("[♠♥♦♣]|spades|heart|diamond|club", CardVoice(Pack.ITALIAN).say(told))


def test_an_explanation_without_its_facts_is_shown_as_it_was_written():
    broken = [{"about": "guard"}, {"about": "promise", "claim": 9}]
    for puzzle in (
        frozen()["own"],
        *(from_json(altered(made(DUCK), reasons=[one])) for one in broken),
    ):
        assert stored_explanation(puzzle) is puzzle.explanation


def test_terziglio_is_counted_in_whole_points_and_thirds():
    puzzle = make_puzzle(replace(LONG_SUIT, rules=TERZIGLIO), solver=SOLVER)
    assert "1 point and 1 third" in puzzle.explanation
    assert all(count in words.task(puzzle) for count in ("6 points", "11 points and 2 thirds"))


def test_a_book_is_told_in_thirds_for_a_learner_of_terziglio():
    for puzzle in restated(sample(5, lambda one: one.rules == FOSTER and one.level < 3), TERZIGLIO):
        told = stored_explanation(puzzle)
        assert isinstance(told, Message)
        assert "18" not in told


def test_a_book_is_not_restated_under_rules_with_another_target():
    puzzles = sample(3, lambda one: one.rules == FOSTER)
    assert restated(puzzles, replace(TERZIGLIO, points_to_win=21)) == puzzles


def test_a_card_is_no_entry_if_the_plan_throws_its_equal():
    spare = ending(".A7.A.2 K.2QJ.. 2A6.5..", "second", "first", "C2", 11, 1)
    assert "is your entry" not in made(spare).explanation


def test_the_terms_of_an_explanation_are_listed():
    assert {"duck", "master"} <= set(words.terms_in(made(DUCK).explanation))
    assert "squeeze" not in words.terms_in(made(DUCK).explanation)


def test_each_wrong_card_gets_its_own_reason():
    goal = made(LONG_SUIT).goal
    for card in (Card.C2, Card.D6):
        explanation = explain_card(LONG_SUIT, card, goal, SOLVER)
        assert f"After {card.symbol} the allies" in explanation.text
        assert explanation.refutation[0] is card
        assert ("Why not" in explanation.text) is (card is Card.C2)
    assert explain_card(LONG_SUIT, Card.DQ, goal, SOLVER) is None


def test_an_exchange_s_gain_adds_up():
    for puzzle in (one for name in BOOKS for one in shipped(name) if one.kind == "exchange"):
        (gain,) = (fact for fact in puzzle.reasons if fact.about is About.GAIN)
        lines = (puzzle.position, puzzle.plan), (puzzle.refuted, puzzle.refutation)
        right, wrong = (start.play(cards) for start, cards in lines)
        assert gain.points == (right.taken, wrong.taken)
        both = {*puzzle.answers[0].exchange.discard} & {*puzzle.tempting.exchange.discard}
        prize = puzzle.rules.last_trick + puzzle.rules.points.of(both)
        for item in gain.parts:
            if item.about is About.LAST_TRICK_POINTS:
                assert abs(item.points[0]) == prize


def test_each_wrong_exchange_gets_its_own_reason():
    for puzzle in sample(2, lambda puzzle: puzzle.kind == "exchange"):
        for choice in set(puzzle.choices) - set(puzzle.answers):
            explanation = explain_choice(puzzle, choice, SOLVER)
            assert f"makes only {choice.points} " in explanation.text.split(".")[0]
            assert not puzzle.goal.is_met(puzzle.after(choice).play(explanation.refutation).taken)


def mistakes(rng):
    """Each card of a random ending that is worse than another, with the goal that it misses."""
    cards = rng.sample(PACK, 3 * rng.randint(2, 6))
    position = Position(
        rules=rng.choice((BRITANNICA, FOSTER, TERZIGLIO, TRICK_RULES)),
        soloist=rng.choice(list(Seat)),
        hands=tuple(Hand(cards[place::3]) for place in range(3)),
        leader=rng.choice(list(Seat)),
        discard_points=rng.randint(0, 4),
    )
    for _ in range(rng.randrange(3)):
        position = position.play(rng.choice(position.legal_cards))
    goal = Goal.tightest(position.side(position.to_play), SOLVER.value(position))
    values = SOLVER.card_values(position)
    return [(position, card, goal) for card in values if not goal.is_met(values[card])]


@pytest.mark.parametrize("endings", [80, pytest.param(1500, marks=pytest.mark.slow)])
def test_any_mistake_is_explained_truly_and_the_gain_adds_up(endings):
    rng = Random(endings)
    for position, card, goal in (one for _ in range(endings) for one in mistakes(rng)):
        explanation = explain_card(position, card, goal, SOLVER)
        right, wrong = (
            position.play(line).taken for line in (explanation.plan, explanation.refutation)
        )
        assert goal.is_met(right)
        assert not goal.is_met(wrong)
        (gain,) = (fact for fact in explanation.facts if fact.about is About.GAIN)
        assert sum(item.points[0] for item in gain.parts) == abs(right - wrong)
        assert all(is_true(claim.as_json(), **plain(position)) for claim in explanation.claims)
        assert_the_cards_lie_so(position, explanation.facts)


@pytest.mark.parametrize("name", BOOKS)
def test_what_a_shipped_explanation_says_of_the_cards_is_so(name):
    for puzzle in (one for one in shipped(name) if one.kind == "play"):
        assert_the_cards_lie_so(puzzle.position, puzzle.reasons)


def assert_the_cards_lie_so(position, facts):
    """The sentences that need no claim, since anyone can see them on the table."""
    seats = {card: seat for seat in Seat for card in position.hand(seat)}
    you, played = position.to_play, [position.leader.after(n) for n in range(len(position.trick))]
    ours = {card for card in seats if position.side(seats[card]) is position.side(you)}
    to_come = [card for card in set(seats) - ours if seats[card] not in played]
    for fact in facts:
        card, other = fact.card, fact.other
        held = position.hand(fact.holder).of_suit(card.suit) if fact.holder and card else ()
        match fact.about:
            case About.ONLY_STOPPER | About.SITS_OVER_ACE:
                assert [one for one in ours if one.beats(other)] == [card]
            case About.EXPOSED | About.CROWDED_OUT:
                assert all(one.beats(card) and one not in ours for one in fact.cards)
            case About.GUARD | About.DRAWS_GUARD:
                assert all(one.beats(other) and one not in ours for one in fact.cards)
            case About.DRAW | About.DROP | About.CRASHES:
                assert list(held) == [other]
            case About.SQUEEZES_PARTNER:
                assert not held
            case About.FINESSE:
                assert fact.holder in played
                assert set(fact.cards) <= set(held)
            case About.SPARE_DEAD:
                assert {seats[one] for one in seats if one.suit is card.suit} == {you}
        if fact.about in (About.BANK, About.FINESSE, About.TAKE_CHEAPLY, About.TAKE_TO_CASH):
            assert not any(one.beats(card) for one in (*to_come, *position.trick))
