from dataclasses import replace

import pytest

from calabresella.analysis.dealing import random_deals
from calabresella.analysis.exchange import best_exchange, can_win
from calabresella.engine import Solver
from calabresella.game import FOSTER, TERZIGLIO, Seat

SOLVER = Solver(1, 8)
# Long suits are quick to solve.
DEALS = list(random_deals(2, seed=1, first="spades=9", second="hearts=9", dealer="diamonds=9"))
DEALS += random_deals(seed=1, first="32AKQJ76.32.3.3", second="hearts=7")


@pytest.mark.parametrize("house", [{"discard_counts": False}, {"points_to_win": 25}])
def test_he_can_win_under_a_house_rule_if_the_best_exchange_is_paid(house):
    cases = [(deal, seat, replace(TERZIGLIO, **house)) for deal in DEALS for seat in Seat]
    wins = [can_win(*case, None, SOLVER) for case in cases]
    best = [best_exchange(*case[:2], rules=case[2], solver=SOLVER) for case in cases]
    assert wins == [choice.payment > 0 for choice in best]
    assert set(wins) == {True, False}


@pytest.mark.parametrize("call", ["none", None])
def test_he_can_win_if_the_best_exchange_wins(call):
    cases = [(deal, seat) for deal in DEALS[:1] for seat in Seat]
    wins = [can_win(*case, FOSTER, call, SOLVER) for case in cases]
    best = [best_exchange(*case, rules=FOSTER, call=call, solver=SOLVER) for case in cases]
    assert wins == [choice.points >= 18 for choice in best]
    assert set(wins) == {True, False}
