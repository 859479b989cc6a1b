from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calabresella.analysis.open_match import Match
from calabresella.engine import Solver
from calabresella.game import IllegalError, Record, Side, parse_cards
from tests import oracle
from tests.strategies import records

RECORD = Record.parse("..KQ6.2 2Q...AK ..AJ.Q7", play=parse_cards("DK SQ DA C7 C2"))


@settings(max_examples=30)
@given(records(tricks=range(1, 4)), st.sampled_from(Side))
def test_the_replies_keep_the_value(record, side):
    match, solver = Match(record, side), Solver(1, 1)
    while not match.position.is_over:
        match = match.play(match.reply(solver))
    assert match.position.taken == oracle.value(record.position())


@pytest.mark.parametrize(("side", "left"), [(Side.SOLOIST, 4), (Side.ALLIES, 3)])
def test_undo_goes_back_to_before_ones_own_last_card(side, left):
    assert Match(RECORD, side).undo().record.play == RECORD.play[:left]


def test_the_opponents_cards_alone_cannot_be_undone():
    with pytest.raises(IllegalError, match="nothing to undo"):
        Match(replace(RECORD, play=RECORD.play[:1]), Side.ALLIES).undo()


def test_a_game_can_start_again_at_any_trick_that_it_reached():
    match = Match(RECORD, Side.SOLOIST)
    assert match.from_trick(2).record.play == RECORD.play[:3]
    with pytest.raises(IllegalError, match="choose 1 to 2"):
        match.from_trick(3)
