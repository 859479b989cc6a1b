"""The example in a safety puzzle's explanation is true of the layout that is shown with it."""

import json
import re
from pathlib import Path

import pytest

from calabresella import Attempt, Card, Seat, Verdict, read_puzzles, safety_book
from calabresella.puzzles.files import BOOKS
from calabresella.web.pages.puzzles import reply, sheet

CARDS = {card.symbol: card for card in Card}
OLDER = Path(__file__).with_name("wording_3.jsonl")
"""Two puzzles as release 0.2.0 stored them, each with an example that is not its `deal`."""


def example(text):
    """The seat that "If first has ♣2 and the dealer has ♣J, you then…" gives to each card."""
    holdings = "".join(re.findall(r"If (.*?), you then", " ".join(text.split())))
    _, *parts = re.split("(first|second|dealer) has", holdings)
    return {
        CARDS[card]: Seat(seat)
        for seat, cards in zip(parts[::2], parts[1::2], strict=True)
        for card in re.findall("[♠♥♦♣].", cards)
    }


def fits(text, layout):
    return all(card in layout.hand(seat) for card, seat in example(text).items())


@pytest.mark.parametrize("name", BOOKS)
def test_in_every_shipped_puzzle_as_stored_as_shown_and_after_the_tempting_card(name):
    for puzzle in safety_book(name):
        attempt = Attempt.begin(puzzle)
        assert sheet(attempt).explanation == puzzle.explanation
        assert example(puzzle.explanation)
        assert fits(puzzle.explanation, puzzle.position), puzzle.id
        failed = attempt.answer(puzzle.tempting)
        assert example(failed.reason)
        assert fits(failed.reason, failed.start), puzzle.id


def test_at_the_verdict_when_the_allies_have_changed_their_layout(run, tmp_path):
    changed = []
    for puzzle in safety_book("foster")[::3]:
        after, typed = Attempt.begin(puzzle), ""
        while after.verdict is Verdict.OPEN:
            typed += f"{after.best}\n"
            before, after = after, after.answer(after.best)
        assert fits(reply(before, after).explanation or puzzle.explanation, after.start)
        if not fits(puzzle.explanation, after.start):
            changed.append((puzzle.id, typed, after.start))
    name, typed, layout = changed[0]
    shown = run("puzzle", "train", "foster-safety", "--ids", name, input=typed).stdout
    assert "can lie in" in " ".join(shown.split())
    assert fits(shown, layout)


def test_in_a_file_from_an_earlier_release_which_still_passes_the_check(run):
    puzzles = read_puzzles(OLDER)
    assert {one.id for one in puzzles} <= {one.id for one in safety_book("foster")}
    for puzzle in puzzles:
        assert not fits(puzzle.explanation, puzzle.position)
        solve = ("puzzle", "solve", OLDER, puzzle.id)
        as_json = json.loads(run(*solve, "--json").stdout)["explanation"]
        for text in (run(*solve).stdout, as_json, sheet(Attempt.begin(puzzle)).explanation):
            assert example(text)
            assert fits(text, puzzle.position)
    assert run("puzzle", "check", OLDER, "--jobs", 1).exit_code == 0
