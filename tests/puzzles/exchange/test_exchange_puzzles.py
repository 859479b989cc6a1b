"""Exchange puzzles: a player can see why the answer is right and each other choice is wrong."""

from pathlib import Path

import pytest

from calabresella import Card, Deal, Seat, Suit, generate_puzzles, read_puzzles
from calabresella.analysis.batches.workers import Workers
from calabresella.game import PACK, TERZIGLIO, Contract
from calabresella.puzzles.exchange import suits
from calabresella.puzzles.exchange.explain import explain_choice
from calabresella.puzzles.exchange.making import worked_again
from calabresella.puzzles.facts import LAST_TRICK
from calabresella.puzzles.making.compose import check_puzzle
from calabresella.puzzles.words import task
from tests.puzzles.positions import SOLVER, shipped

SAFE_BANK, THREE_EXPOSED_ACES = read_puzzles(Path(__file__).with_name("wording_3.jsonl"))


def generated(theme, contract):
    wanted = {"rules": TERZIGLIO, "contract": contract, "themes": [theme], "seed": 1}
    (puzzle,) = generate_puzzles(1, workers=Workers(jobs=1), **wanted)
    return puzzle


def test_a_suit_runs_only_if_no_ally_has_a_guarded_higher_card():
    start = Deal.parse("32K4.32K4.. A.AQJ.3254. QJ7.7..3254").start(Seat.FIRST)
    assert suits.top_winners(start, Seat.FIRST, Suit.SPADES) == ("S3", "S2", "SK", "S4")
    assert suits.top_winners(start, Seat.FIRST, Suit.HEARTS) == ("H3", "H2")
    assert suits.stopper(start, Seat.FIRST, Card.HK) is Card.HA
    assert suits.spare_guards(start, Card.HK) == 0


def test_a_buried_ace_is_told_apart_from_one_that_is_a_winner():
    puzzle = worked_again(SAFE_BANK, SOLVER)
    bury, danger, winner = puzzle.explanation.split(". ")
    assert (puzzle.id, puzzle.themes) == ("f09329d539", ("bury",))
    assert bury.startswith("Bury ♦A") and "last trick" in bury
    assert "♦2" in danger
    assert all(card in winner for card in ("♠3", "♠2", "♠A"))
    assert [claim.any_of for claim in puzzle.claims] == [(LAST_TRICK,)]


def test_an_ace_has_too_few_guards_only_if_every_choice_that_keeps_it_leaves_it_short():
    exposed = [one for one in shipped("britannica") if "too few guards" in one.explanation]
    assert exposed
    for puzzle in exposed:
        ace = next(card for card in PACK if puzzle.explanation.startswith(f"Bury {card.symbol}"))
        for start in (puzzle.after(one) for one in puzzle.choices if one not in puzzle.answers):
            assert len(start.hand(start.soloist).of_suit(ace.suit)) <= len(suits.above(start, ace))


def test_a_wrong_choice_is_told_its_own_fault():
    spade, right, _, heart = (explain_choice(SAFE_BANK, one, SOLVER) for one in SAFE_BANK.choices)
    assert right is None
    assert ("♠A" in spade.text, "12" in spade.text, "♦2" in spade.text) == (True, True, False)
    assert ("♦2" in heart.text, "16" in heart.text) == (True, True)
    assert SAFE_BANK.refuted.play(heart.refutation).taken < 18


def test_choices_that_only_a_solver_can_tell_apart_make_no_puzzle():
    assert worked_again(THREE_EXPOSED_ACES, SOLVER) is None


def test_such_a_puzzle_in_an_older_file_can_still_be_played_and_checked():
    puzzle = THREE_EXPOSED_ACES
    assert check_puzzle(puzzle, solver=SOLVER) == []
    why = explain_choice(puzzle, puzzle.tempting, SOLVER)
    assert "15" in why.text
    assert "♠A" not in why.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "contract"),
    [("bury", Contract.SOLO), ("shape", Contract.CHIAMO), ("right-call", Contract.CHIAMO)],
)
def test_each_theme_is_found_under_terziglio_and_speaks_of_every_choice(theme, contract):
    puzzle = generated(theme, contract)
    assert (puzzle.themes, puzzle.contract) == ((theme,), contract)
    assert check_puzzle(puzzle, solver=SOLVER) == []
    assert "stock" not in task(puzzle)
    right, wrong = puzzle.answers[0].exchange, puzzle.tempting.exchange
    (answer,) = right.discard.without(*wrong.discard) or [right.call]
    assert answer.symbol in puzzle.explanation.partition(". ")[0]
    for choice in set(puzzle.choices) - set(puzzle.answers):
        assert explain_choice(puzzle, choice, SOLVER).text.partition(". ")[0] in puzzle.explanation


def test_a_loser_is_blamed_on_the_ally_who_can_beat_it_and_not_on_the_longest():
    start = Deal.parse("32K.32A7.. Q654.KQ.3. AJ7.J.254.").start(Seat.FIRST)
    assert suits.stopper(start, Seat.FIRST, Card.SK) is Card.SA
    assert suits.stopper(start, Seat.FIRST, Card.H7) is None
