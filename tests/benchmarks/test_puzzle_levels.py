"""The manual's table of short-sighted players is what the books give, and it falls."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks import puzzle_levels
from calabresella.puzzles.files import BOOKS


@pytest.mark.slow
def test_success_falls_from_level_to_level_as_the_manual_says(capsys):
    puzzle_levels.main(list(BOOKS))
    table = capsys.readouterr().out
    assert table in (Path(__file__).parents[2] / "docs" / "puzzles.md").read_text("utf-8")
    rates = [list(map(int, re.findall(r"(\d+)%", row))) for row in table.splitlines()[2:]]
    for easier, harder in pairwise(rates):
        assert all(one > other for one, other in zip(easier, harder, strict=True))
