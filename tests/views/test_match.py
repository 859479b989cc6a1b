from itertools import pairwise

import pytest

from calabresella.game import BRITANNICA, TERZIGLIO, Side, Stage
from calabresella.views import match as told
from tests.bot.test_match import steps


@pytest.mark.parametrize("rules", [BRITANNICA, TERZIGLIO])
def test_the_player_is_you_and_never_his_seat(rules):
    as_soloist = ("You call", "You do not", "You give", "You put", "You take", "You discard")
    heard = set()
    for before, after in pairwise(steps(rules, seed=1, length=6)):
        if before.number != after.number:
            continue
        seen = after.observation
        recap = told.recap(seen) if seen.stage is not Stage.OVER or seen.play else []
        for event in [*told.happened(before.observation, seen), *recap]:
            assert seen.seat not in event.lower()
            assert seen.side is Side.SOLOIST or not event.startswith(as_soloist)
            heard.add(" ".join(event.split()[:2]))
    assert {"You pass.", "You say", "You win"} <= heard
