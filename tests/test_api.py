"""The public names: each one imports, and the manual has it."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import calabresella

MANUAL = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")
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
