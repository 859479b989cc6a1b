"""An explanation of a card gives the real reason, briefly and truly, in either language."""

import re
from dataclasses import replace
from random import Random
from statistics import median

import pytest

from calabresella.analysis.policies import beginner
from calabresella.game import BRITANNICA, FOSTER, PACK, TERZIGLIO, Card, Hand, Pack, Position, Seat
from calabresella.puzzles import words
from calabresella.puzzles.explaining import following
from calabresella.puzzles.explaining.case import Case
from calabresella.puzzles.explaining.play import any_lesson, explain_turn, lesson_in, refute, slip
from calabresella.puzzles.explaining.telling import explanation_of, more_about
from calabresella.puzzles.explanation import Mark, MarkKind
from calabresella.puzzles.files import BOOKS, read_puzzles
from calabresella.puzzles.making.own import make_puzzle
from calabresella.puzzles.model import Goal, Kind, Theme
from calabresella.puzzles.proving.prover import Prover
from calabresella.puzzles.stored import from_json, to_dict, to_json
from calabresella.text import Message
from calabresella.text.language import catalogue, speaking
from calabresella.training.attempt import Attempt
from calabresella.views.voices import CardVoice, PageVoice
from tests.puzzles.exhaustive import is_true, plain
from tests.puzzles.positions import (
    DUCK,
    FROZEN,
    LONG_SUIT,
    SOLVER,
    SQUEEZE,
    altered,
    ending,
    made,
    shipped,
)
from tools.trick_rules import TRICK_RULES

ENTRY = ending(".K..KQ A76... K.2Q..", "second", "dealer", "", 10, 1)
LAST_TRICK = ending("A.A..K .K.Q6. K.2Q..", "first", "first", "", 9, 3)
FINESSE = ending("2Q.J4.. 3A..2.2 764..6.", "second", "first", "SQ", 7, 1)
THREE_WAYS = ending("..KJ.KJ 2K.A..2 A7...37", "second", "second", "", 10, 2)

# Each position with its theme, and the words that carry its reason. The first is the answer.
KNOWN = [
    ("entry", ENTRY, ["♥Q", "♥K", "♣K and ♣Q", "♥2 would swallow"]),
    ("keep-guard", ending(".3A..2 Q...QJ .2.AK.", "second", "second", "SQ DK", 13, 2),
     ["♥3", "♣2 to stop", "♥A", "18", "17"]),
    ("keep-guard", ending("Q.6.7.A K.3..2K .Q..Q76", "second", "first", "D7", 6, 1, FOSTER),
     ["♣K", "♠K to stop", "♣A falls under ♣2", "♥3 to stop"]),
    ("unblock", ending("..76.2K65 .QJ76.32. AQ..AK.3J", "second", "first", "C5 H6", 8, 1, FOSTER),
     ["♣3", "block", "♠A and ♠Q", "with ♣J"]),
    ("squeeze", ending(".Q.64. .K..K6 ..2.2Q", "second", "dealer", "", 14, 2),
     ["♦2", "♥K", "last trick", "♣6", "drops"]),
    ("squeeze", THREE_WAYS, ["♥A", "♠7", "♣3", "♣7, put him in"]),
    ("last-trick", LAST_TRICK, ["♥A", "♠A", "3 points", "6"]),
    ("finesse", FINESSE, ["♠A", "♠2", "♠3"]),
    ("duck", DUCK, ["♦4", "♦3", "♦A"]),
    ("long-suit", LONG_SUIT, ["♦Q", "♦A", "♣2"]),
    ("exit", ending(".A.KQ. .J.2.A A..76.", "second", "first", "", 11, 3), ["♦Q", "keep ♥A"]),
    ("ace-guard", ending("7.J7.J. .2..2K6 2K...AQ", "second", "first", "H7 H2", 10, 1),
     ["♠2", "♣Q to guard"]),
    ("ace-capture", ending(".3..3A 36.2.. A.A..2", "first", "second", "S6 SA", 5, 3),
     ["♣A", "♥3 to catch"]),
    ("exit", ending(".3.2K. .K.35. ..J64.", "second", "second", "", 8, 10),
     ["♥K", "keep ♦3", "♦5 to duck"]),
    ("keep-guard", ending("3.Q.2. AK...5 .6.K.7", "first", "dealer", "C7", 7, 5),
     ["♠3", "♥Q to stop", "never lead spades"]),
    ("keep-guard", ending("6.2..2 37...K Q..2.A", "first", "dealer", "D2 S6", 9, 8),
     ["♣K", "♠7", "loser", "♣2"]),
    ("throw-in", ending("3K..3.3 .4.A76. A7.5.2.", "first", "dealer", "", 1, 6),
     ["♦2", "♠A", "♥5 to throw"]),
    ("bank", ending("Q.J.K. .2..AK .Q..27", "second", "dealer", "C7 HJ", 10, 0), ["♣A", "♣2"]),
    ("smear", ending(".Q6.2. .25..A .3K..K", "dealer", "first", "D2", 6, 2), ["♣A", "partner"]),
    ("throw-in", ending("AJ.A..A .Q.AK7. 2KQ.K..", "first", "dealer", "", 7, 1),
     ["♥K", "spades", "♠A", "♠K"]),
    ("second-hand-high", ending(".K7.A.A 6...2KJ .2Q.2Q.", "dealer", "dealer", "HQ", 13, 0),
     ["♥K", "♥Q", "♦2"]),
]  # fmt: skip


def goal_of(position):
    return Goal(position.side(position.to_play), position.target)


def lesson(position, wanted=()):
    return lesson_in(Prover(goal_of(position), SOLVER), position, beginner(position), wanted)


def first_sentence(text):
    return text.split(". ")[0]


@pytest.mark.parametrize(("theme", "position", "facts"), KNOWN)
def test_the_real_reason_is_given_with_the_answer_first(theme, position, facts):
    themes, told = lesson(position)
    assert themes == (theme,)
    assert told.plan[0].symbol == facts[0] == re.search("[♠♥♦♣].", first_sentence(told.text))[0]
    assert [fact for fact in facts if fact not in told.text] == [], told.text
    assert len(told.text.split()) <= 40
    assert 1 <= len(told.marks) <= 3
    assert all(is_true(claim.as_json(), **plain(position)) for claim in told.claims)


def test_every_theme_of_the_play_can_be_the_main_one():
    assert {theme for theme, *_ in KNOWN} == {one for one in Theme if one.kind is Kind.PLAY}


def test_a_position_is_dropped_if_its_reason_has_no_name_or_is_not_wanted():
    # Whoever opens spades loses by it, and only the partner has an exit.
    frozen_spades = ending("3A...2KQ KJ7.A7.. 25.K.5.7", "first", "second", "", 5, 3)
    assert lesson(frozen_spades) is None
    assert made(frozen_spades).themes == ()
    assert made(frozen_spades).explanation.startswith("Lead ♥7")
    assert lesson(ENTRY, (Theme.DUCK,)) is None


def test_a_position_is_dropped_if_nothing_says_which_trick_to_give_up():
    position = ending("3Q7.KQ..K .34.32.37 2..A6.254", "second", "first", "", 5, 5)
    assert lesson(position) is None
    assert made(position).themes == ("last-trick",)


def test_a_long_ending_for_one_point_is_dropped_but_can_be_explained():
    hands = "A.5.AKQ7.2K4 K74..6.QJ765 32QJ..325.3A"
    position = ending(hands, "dealer", "first", "H5 CJ", 0, 1)
    assert lesson(position) is None
    told = explanation_of(made(position))
    assert all(fact in told.text for fact in ("Throw ♠J", "keep ♦5", "♣2", "♣A"))
    assert Mark(MarkKind.EXIT, (Card.D5,)) in told.marks


def test_an_entry_is_an_arrow_to_the_partner_with_his_winners_marked():
    assert lesson(ENTRY).explanation.marks == (
        Mark(MarkKind.ENTRY, (Card.HQ,), Card.HK),
        Mark(MarkKind.WINNERS, (Card.CK, Card.CQ)),
    )


def test_each_discard_of_a_squeeze_is_a_branch_that_makes_the_game():
    branches = lesson(THREE_WAYS).explanation.branches
    assert [branch.cards[1] for branch in branches] == [Card.S7, Card.C3, Card.C7]
    assert all(THREE_WAYS.play(branch.cards).taken >= 18 for branch in branches)


def test_the_last_trick_is_a_theme_only_if_something_is_given_up_for_it():
    for _, position, _ in KNOWN:
        themes, told = lesson(position)
        if themes == ("last-trick",) or "to win the last trick" in told.text:
            free = replace(position, rules=replace(BRITANNICA, last_trick=0, discard_counts=False))
            values = SOLVER.card_values(free)
            gain = goal_of(position).score(values[told.plan[0]] - values[told.refutation[0]])
            assert (gain < 0) is (themes == ("last-trick",))


def test_an_idea_is_told_only_if_the_gap_hangs_on_it(monkeypatch):
    # The ace is lost if it is kept, but winning with it matters more for the three that it saves.
    position = ending("2K..2. .AQ.3. 3A.2..", "first", "first", "SK HQ", 15, 5)
    assert make_puzzle(position, solver=SOLVER).themes != ("bank",)
    monkeypatch.setattr("calabresella.puzzles.explaining.play._IDEAS", (following.bank,))
    assert make_puzzle(position, solver=SOLVER).themes == ()
    monkeypatch.setattr(Case, "hangs_on_points", lambda *cards: True)
    assert make_puzzle(position, solver=SOLVER).themes == ("bank",)


def test_a_wrong_card_is_refuted_without_the_answer():
    for card in (Card.C2, Card.D6):
        told = refute(LONG_SUIT, card, goal_of(LONG_SUIT), SOLVER)
        assert card.symbol in told.text
        assert "♦Q" not in told.text
        assert told.refutation[0] is card
        assert LONG_SUIT.play(told.refutation).taken < 18
    assert refute(LONG_SUIT, Card.DQ, goal_of(LONG_SUIT), SOLVER) is None


def test_a_later_only_move_is_explained_at_its_own_turn():
    assert "♦2" not in first_sentence(made(SQUEEZE).explanation)
    after = Attempt.begin(made(SQUEEZE), SOLVER).answer(Card.HJ)
    assert "Give up a trick with ♦Q" in after.answer(Card.DQ).message
    # If he bares his king, the natural card is the right one.
    bared = SQUEEZE.play("HJ C7 DJ")
    assert explain_turn(bared, goal_of(SQUEEZE), SOLVER) is None


def test_a_slip_is_one_line_with_no_claim():
    told = slip(TERZIGLIO, Card.S4, Card.SA, 2)
    assert (told.text.count("."), told.claims) == (1, ())
    assert "2 thirds" in told.text


def test_more_has_the_claims_the_ledger_and_every_card():
    threat, promise, *_, ledger, scores = more_about(made(DUCK))
    assert ("♦3" in threat, "18" in threat, "♦4" in promise, "17" in promise) == (True,) * 4
    assert "♦A" in ledger
    assert "20 after ♦3" in scores


def test_terziglio_is_counted_in_thirds_alone():
    puzzle = make_puzzle(replace(LAST_TRICK, rules=TERZIGLIO), target=19, solver=SOLVER)
    task = first_sentence(words.task(puzzle).split("soloist. ")[1])
    for text in (task, words.standing(puzzle.goal, puzzle.position), *more_about(puzzle)):
        assert "point" not in text
    assert "19 of the 35 thirds" in task


@pytest.mark.parametrize("voice", [CardVoice, PageVoice])
def test_italian_names_a_card_with_its_article_after_the_file_is_read_again(voice):
    told = explanation_of(from_json(to_json(made(FINESSE)))).text
    said = voice(Pack.ITALIAN, catalogue=catalogue("it")).say(told)
    assert "con l'asso di spade" in said
    assert "ha il due," in said
    assert not re.search("[♠♥♦♣]|AS|2S", said)


def test_italian_keeps_the_suits_of_two_cards_of_one_rank():
    position = ending("3...3K K..A7. ..Q.A7", "first", "first", "", 13, 3, TERZIGLIO)
    told = lesson(position).explanation.text
    said = CardVoice(catalogue=catalogue("it")).say(told)
    assert said.count("tre di fiori") == told.count("♣3") == 2


def test_marks_and_branches_are_stored():
    stored = explanation_of(from_json(to_json(made(THREE_WAYS))))
    assert stored == lesson(THREE_WAYS).explanation
    assert isinstance(stored.branches[0].label, Message)


@pytest.mark.parametrize(
    "changes",
    [
        {"explanation": "My own words."},
        {"told": {"text": 7}},
        {"told": {"text": {"say": "{card}"}}},
        {"told": {"text": {"say": "{n:999999999999}", "n": 1}}},
        {"told": to_dict(made(DUCK))["told"] | {"branches": [["No", ["S3"]]]}},
    ],
)
def test_an_edited_explanation_is_shown_as_it_was_written(changes):
    puzzle = from_json(altered(made(DUCK), **changes))
    told = explanation_of(puzzle)
    assert (told.text, told.marks, told.branches) == (puzzle.explanation, (), ())


def test_an_older_release_s_explanation_is_shown_as_it_was_written():
    files = FROZEN / "puzzles.jsonl", FROZEN.parents[1] / "0.2.0" / "puzzles.jsonl"
    for puzzle in (puzzle for file in files for puzzle in read_puzzles(file)):
        assert explanation_of(puzzle).text is puzzle.explanation


def test_an_older_release_s_play_puzzle_is_explained_afresh_in_italian_unless_it_was_edited():
    old = read_puzzles(FROZEN.parents[1] / "0.2.0" / "puzzles.jsonl")
    puzzle = next(one for one in old if one.kind is Kind.PLAY)
    with speaking("it"):
        assert isinstance(explanation_of(puzzle).text, Message)
        assert explanation_of(replace(puzzle, explanation="Parole mie.")).text == "Parole mie."


def test_the_terms_of_an_explanation_are_listed():
    assert words.terms_in(made(FINESSE).explanation) == ["finesse", "master"]


@pytest.mark.parametrize("name", BOOKS)
def test_shipped_explanations_are_short_and_begin_with_the_answer(name):
    lengths = [len(puzzle.explanation.split()) for puzzle in shipped(name)]
    assert median(lengths) <= 35
    assert max(lengths) <= 60
    for puzzle in (one for one in shipped(name) if one.kind is Kind.PLAY):
        assert puzzle.plan[0].symbol in first_sentence(puzzle.explanation)
        assert puzzle.told.marks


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


@pytest.mark.parametrize("endings", [150, pytest.param(3000, marks=pytest.mark.slow)])
def test_any_mistake_is_explained_briefly_and_truly(endings):
    rng = Random(endings)
    for position, card, goal in (one for _ in range(endings) for one in mistakes(rng)):
        told = any_lesson(Prover(goal, SOLVER), position, card).explanation
        assert goal.is_met(position.play(told.plan).taken)
        assert not goal.is_met(position.play(told.refutation).taken)
        assert told.plan[0].symbol in first_sentence(told.text)
        assert len(told.text.split()) <= 60
        assert told.claims or not re.search(r"\b(will|must|wins)\b", told.text), told.text
        assert all(is_true(claim.as_json(), **plain(position)) for claim in told.claims)
