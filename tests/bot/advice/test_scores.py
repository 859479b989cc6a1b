from dataclasses import replace

from calabresella.bot.advice.plan import Declaration, Plan
from calabresella.bot.advice.scores import guesses
from calabresella.engine import Solver
from calabresella.game import BRITANNICA, Deal, Seat, parse_hand


def test_the_guess_counts_a_buried_ace_only_if_the_discard_counts():
    deal = Deal.parse("32A7.3K5.2QJ.A4 KQJ.2AQ.3AK.32K 654.J76.765.QJ7")
    plans = [Plan(put_out=parse_hand(cards)) for cards in ("CA C4 H5 S7", "DJ C4 H5 S7")]
    counted, dead = (
        guesses(Declaration(Seat.FIRST, rules, None), plans, deal, Solver(1, 1))
        for rules in (BRITANNICA, replace(BRITANNICA, discard_counts=False))
    )
    ace, jack = (with_it - without for with_it, without in zip(counted, dead, strict=True))
    assert 3 > ace > 2 * jack > 0
