"""Players who look only a few tricks ahead solve fewer puzzles at each higher level."""

import re
from itertools import pairwise

import pytest

from benchmarks import puzzle_levels
from calabresella.puzzles.files import BOOKS


@pytest.mark.slow
def test_success_falls_from_level_to_level(capsys):
    puzzle_levels.main(list(BOOKS))
    table = capsys.readouterr().out
    rates = [list(map(int, re.findall(r"(\d+)%", row))) for row in table.splitlines()[2:]]
    assert len(rates) == 5
    for easier, harder in pairwise(rates):
        # The shortest-sighted solves almost none at the top levels, so two rates may be equal.
        assert all(one >= other for one, other in zip(easier, harder, strict=True))
        assert sum(easier) > sum(harder)
