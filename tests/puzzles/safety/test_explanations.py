"""A safety puzzle's explanation names the real reason, and is true of every layout it speaks of."""

import json
import re
from pathlib import Path

import pytest

from calabresella import Attempt, Card, Seat, Side, read_puzzles, safety_book
from calabresella.puzzles.facts import takes
from calabresella.puzzles.files import BOOKS
from calabresella.puzzles.safety.making import worked_again
from calabresella.puzzles.safety.problem import problem_of
from calabresella.training.feedback import lesson
from tests.puzzles.exhaustive import is_true, plain
from tests.puzzles.positions import SOLVER

CARDS = {card.symbol: card for card in Card}
OLDER = Path(__file__).with_name("wording_3.jsonl")
"""Two puzzles as release 0.2.0 stored them, each with an example that is not its `deal`."""
MASTERS = Path(__file__).with_name("wording_4.jsonl")
"""Two puzzles whose texts said "keeps your master", though each is about the ace of clubs."""


def fits(text, puzzle, layout):
    """Whether a layout has what "if first has ♣2 guarded and at least 3 hearts," says, if any."""
    if not (found := re.search(r"if (?:the |your )?(\w+) has (.*?)[,.]", text)):
        return True
    named, holdings = found.groups()
    (partner, *_) = set(Seat) - {puzzle.soloist, puzzle.position.seat_in_turn}
    seat = {"soloist": puzzle.soloist, "partner": partner}.get(named) or Seat(named)
    hand = layout.hand(seat)
    suits = [str(card.suit) for card in hand]
    cards = [(CARDS[one], guard) for one, guard in re.findall("([♠♥♦♣].)( guarded)?", holdings)]
    lengths = re.findall(r"(?<![♠♥♦♣])(\d) (\w+)", holdings)
    return all(
        card in hand and len(hand.of_suit(card.suit)) > bool(guard) for card, guard in cards
    ) and all(suits.count(suit) >= int(count) for count, suit in lengths)


def assert_true(puzzle):
    won, lost = (claim.as_json() for claim in puzzle.claims)
    assert is_true(won, **plain(puzzle.position))
    layouts, text = problem_of(puzzle).layouts, puzzle.explanation
    losing = [one for one in layouts if is_true(lost, **plain(one))]
    assert puzzle.position in losing
    assert puzzle.answers[-1].symbol in text.partition(". ")[0]
    if ", if " in text:
        assert fits(text, puzzle, puzzle.position)
        assert {one for one in layouts if fits(text, puzzle, one)} <= set(losing)
    else:
        assert f" {len(losing)} of the {len(layouts)} " in text


def test_the_tests_own_search_proves_the_stake_and_when_it_is_lost():
    for puzzle in [one for one in safety_book("terziglio") if one.position.tricks_left < 5][::5]:
        assert_true(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOOKS)
def test_it_does_so_for_every_shipped_puzzle(name):
    for puzzle in safety_book(name):
        assert_true(puzzle)


def test_the_reason_is_the_ace_and_not_the_master():
    setting_up, saving = (worked_again(one, SOLVER) for one in read_puzzles(MASTERS))
    assert (setting_up.id, saving.id) == ("17afd3f22b", "8833fba17b")
    assert "set up ♣A" in setting_up.explanation
    assert re.match("Win with ♣A.*♣2", saving.explanation)
    for puzzle in (setting_up, saving):
        assert puzzle.claims[-1].any_of == (takes(Card.CA),)
        assert puzzle in safety_book(puzzle.rules)


def test_the_danger_that_is_named_is_true_of_the_layout_shown():
    short = [one for one in safety_book("foster") if one.position.tricks_left == 3]
    puzzle = next(one for one in short if one.side is Side.SOLOIST and ", if " in one.explanation)
    layouts = problem_of(puzzle).layouts
    assert not all(fits(puzzle.explanation, puzzle, one) for one in layouts)
    assert all(fits(lesson(puzzle, one), puzzle, one) for one in layouts)
    failed = Attempt.begin(puzzle).answer(puzzle.tempting)
    assert fits(failed.reason, puzzle, failed.start)


def test_a_file_from_an_earlier_release_is_explained_afresh_and_passes_the_check(run):
    for puzzle in read_puzzles(OLDER):
        shown = json.loads(run("puzzle", "solve", OLDER, puzzle.id, "--json").stdout)
        assert shown["explanation"] != puzzle.explanation
        assert fits(shown["explanation"], puzzle, puzzle.position)
    assert run("puzzle", "check", OLDER, "--jobs", 1).exit_code == 0


def test_an_ace_that_only_partner_may_beat_is_said_to_be_safe_from_the_soloist():
    puzzle = next(one for one in safety_book("foster") if one.id == "4fabf1c364")
    assert "soloist" in worked_again(puzzle, SOLVER).explanation.partition(". ")[0]
