"""The soloist and the exchange of a deal as it would be played, for benchmarks and training."""

from calabresella.analysis.rule_of_thumb import (
    choose_call,
    choose_give,
    choose_put_out,
    choose_take,
    least_useful,
    strength,
)
from calabresella.game import BRITANNICA, Deal, Exchange, Seat, Terms
from calabresella.game.rules import STOCK_SIZE

_BRITANNICA_TERMS = BRITANNICA.terms()


def likely_soloist(deal: Deal) -> Seat:
    """The seat with the strongest hand."""
    return max(Seat, key=lambda seat: strength(deal.hand(seat)))


def rule_of_thumb(deal: Deal, soloist: Seat, terms: Terms = _BRITANNICA_TERMS) -> Exchange:
    """Return a plausible call, give and discard for `soloist`."""
    if not terms.exchanges:
        return Exchange(deal.stock)
    dealt = deal.hand(soloist)
    call = choose_call(dealt, terms)
    hand = deal.exchange_rules(soloist, terms).gives
    give = None
    if call and deal.holder(call):
        give = choose_give(hand, call)
        hand = hand.plus(call).without(give)
    if not terms.is_blind:
        return Exchange(least_useful(hand, STOCK_SIZE), call, give)
    put_out = choose_put_out(hand)
    take = choose_take(hand.without(*put_out), deal.stock, len(put_out))
    return Exchange(put_out.plus(*deal.stock.without(*take)), call, give)
