"""The public names: each one imports, and the manual has it."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import calabresella

ROOT = Path(__file__).parent.parent
MANUAL = (ROOT / "docs" / "api.md").read_text("utf-8")
DEAL = calabresella.Deal.parse("AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ")


@pytest.mark.parametrize("name", calabresella.__all__)
def test_a_public_name_imports_and_is_in_the_manual(name):
    assert getattr(calabresella, name)
    assert name in re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL)))


def test_solving_loads_no_heavy_library():
    program = (
        "import sys; from calabresella import Deal, solve;"
        "solve(Deal.parse('3... 2... A...').start());"
        "print(*{'numpy', 'flask', 'rich', 'jinja2', 'dask'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", program]) == b""


@pytest.mark.parametrize(
    "mistake, advice",
    [
        (lambda: calabresella.solve(DEAL), "deal.start"),
        (lambda: calabresella.evaluate(str(DEAL)), "deal.start"),
        (lambda: calabresella.best_exchange(str(DEAL)), "Deal.parse"),
        (lambda: calabresella.rank_exchanges(DEAL, rules="foster"), "load_rules"),
        (lambda: calabresella.Deal.parse(DEAL.hands), "one string"),
        (lambda: calabresella.Record.parse(DEAL), "one string"),
        (lambda: calabresella.Record(deal=DEAL).seen_by(7), "a Seat"),
        (lambda: calabresella.review_hidden(calabresella.Record(deal=DEAL)), "review"),
        (lambda: calabresella.Bot().choose(DEAL), "seen_by"),
        (lambda: calabresella.Bot(strength=2), "a Strength"),
        (lambda: calabresella.BotMatch("foster"), "load_rules"),
        (lambda: calabresella.Auction("foster"), "load_rules"),
        (lambda: DEAL.start(rules="foster"), "load_rules"),
        (lambda: DEAL.start("first", calabresella.best_exchange(DEAL, seconds=0)), ".exchange"),
    ],
)
def test_a_likely_first_mistake_is_told_what_to_do(mistake, advice):
    with pytest.raises(TypeError, match=advice):
        mistake()


def test_a_seat_may_be_its_name():
    position = DEAL.start("second")
    assert position.hand("dealer") == DEAL.hand("dealer") == DEAL.hands[2]
    assert [position.side(seat) for seat in ("first", "second")] == ["allies", "soloist"]


def test_a_target_may_be_a_fraction():
    position, solver = DEAL.start("second"), calabresella.Solver(1)
    value = solver.value(position)
    assert [solver.reaches(position, value + step) for step in (-0.5, 0.5)] == [True, False]
    with pytest.raises(calabresella.InputError, match="last_trick"):
        replace(calabresella.FOSTER, last_trick=1.5)


def test_a_match_takes_its_settings_and_its_moves_as_text():
    match = calabresella.BotMatch(strength="club", first_seat="primo").after("play").after("none")
    put_out = match.observation.hand[:2]
    assert match.after(" ".join(put_out)).observation.put_out == put_out
    assert match.strength is calabresella.Strength.CLUB
    with pytest.raises(calabresella.InputError, match="at least one deal"):
        calabresella.BotMatch(length=0)


def test_rules_print_as_what_would_make_them():
    house = replace(calabresella.FOSTER, name="club", last_trick=4)
    assert repr(calabresella.FOSTER) == "FOSTER"
    assert repr(house) == "replace(FOSTER, name='club', last_trick=4)"


def test_a_match_and_what_is_judged_from_one_seat_have_short_reprs():
    game = calabresella.read_game(ROOT / "examples" / "thursday.txt")
    seen = replace(game, play=game.play[:27]).seen_by("second")
    solver = calabresella.Solver(1)
    played = calabresella.review(replace(game, play=game.play[:1]), seconds=0, solver=solver)
    things = [
        calabresella.BotMatch(),
        calabresella.advise_card(seen, solver=solver),
        calabresella.review_hidden(played, seats="dealer", solver=solver),
    ]
    assert [thing for thing in map(repr, things) if len(thing) > 120] == []
