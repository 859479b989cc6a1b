from dataclasses import replace

import pytest

from calabresella.analysis.par import table
from calabresella.game import BRITANNICA, TERZIGLIO, Contract, Deal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "contract"),
    [
        (BRITANNICA, None),
        (TERZIGLIO, Contract.SOLO),
        (replace(TERZIGLIO, discard_counts=False), Contract.SOLO),
    ],
)
@pytest.mark.parametrize("deal", ["32AKQ.32A.32.32 J76.KQJ.J76.J76 54.765.AKQ.AKQ5", 1, 2])
def test_a_search_for_the_payment_alone_finds_the_best_payment(deal, rules, contract):
    deal = Deal.parse(deal) if isinstance(deal, str) else Deal.random(deal)
    quick, full = (table(deal, rules=rules, contract=contract, by_payment=q) for q in (True, False))
    assert [game.payments for game in quick.games] == [game.payments for game in full.games]
    assert quick.proved
