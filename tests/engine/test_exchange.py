"""The pruned exchange against trying every choice one by one."""

from dataclasses import replace
from itertools import combinations, islice
from random import Random

import pytest

from benchmarks.peers import listed
from calabresella.analysis.exchange import best_exchange, rank_exchanges
from calabresella.analysis.solve import evaluate
from calabresella.engine import Solver
from calabresella.engine.query import NO_SPARE, SUITS, Query, bits, cards_in
from calabresella.engine.threads import Worker
from calabresella.game import (
    BRITANNICA,
    FOSTER,
    PACK,
    TERZIGLIO,
    Card,
    Contract,
    Deal,
    Exchange,
    InputError,
    Points,
    Seat,
)

# Long suits make each of the many solves quick.
LONG_SUITS = Deal.parse("3AKJ764.2K5..A6 2Q.3AQJ76.4.3K7 5..32AKQJ7.2QJ5")
ODD_POINTS = replace(BRITANNICA, points=Points(tuple(Random(1).choices(range(5), k=40))))
HOUSE_RULES = {
    "britannica": BRITANNICA,
    "foster": FOSTER,
    "terziglio": TERZIGLIO,
    "odd points": ODD_POINTS,
    "dead discard": replace(FOSTER, discard_counts=False, soloist_leads=True),
    "own discard": replace(TERZIGLIO, discard_to_soloist=True, points_to_win=21),
    "dead discard for a stake": replace(TERZIGLIO, discard_counts=False),
}


def one_by_one(deal, soloist, rules, solver, call=None, give=None):
    allowed = deal.exchange_rules(soloist, rules.terms())
    exchanges = [
        Exchange(discard, call, give)
        for discard in combinations(allowed.pool(call, give), 4)
        if discard != allowed.forbidden_discard
    ]
    return {e: evaluate(deal.start(soloist, e, rules=rules), solver=solver) for e in exchanges}


def merits(results):
    return [(result.payment, *result.merit) for result in results]


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_every_discard_one_by_one_gives_the_same_ranking(rules):
    solver = Solver(2, 32)
    results = one_by_one(LONG_SUITS, Seat.SECOND, rules, solver)
    question = {"rules": rules, "call": "none"}
    every = rank_exchanges(LONG_SUITS, Seat.SECOND, **question, every=True, solver=solver).choices
    ranked = merits(choice.result for choice in every)
    assert all(results[choice.exchange] == choice.result for choice in every)
    assert ranked == sorted(ranked, reverse=True)
    assert set(ranked) == set(merits(results.values()))
    best = best_exchange(LONG_SUITS, Seat.SECOND, **question, solver=Solver(1))
    assert results[best.exchange] == best.result == every[0].result
    top = rank_exchanges(LONG_SUITS, Seat.SECOND, **question, top=7, solver=Solver(2))
    assert top.choices == every[:7]


@pytest.mark.slow
def test_every_call_give_and_discard_one_by_one_gives_the_same_best():
    solver, allowed = Solver(1), LONG_SUITS.exchange_rules(Seat.FIRST, BRITANNICA.terms())

    def best(call, give):
        results = one_by_one(LONG_SUITS, Seat.FIRST, BRITANNICA, solver, call, give)
        return max(result.points for result in results.values())

    expected = {call: max(best(call, give) for give in allowed.gives) for call in allowed.calls}
    ranking = rank_exchanges(LONG_SUITS)
    assert {call: choice.points for call, choice in ranking.calls.items()} == {
        None: best(None, None),
        **expected,
    }
    assert best_exchange(LONG_SUITS).points == ranking.choices[0].points


def test_a_call_and_a_give_one_by_one_give_the_same_best(solver):
    results = one_by_one(LONG_SUITS, Seat.FIRST, BRITANNICA, solver, Card.H3, Card.C6)
    best = best_exchange(LONG_SUITS, call="H3", give="C6", solver=solver)
    assert best.points == max(result.points for result in results.values())
    assert results[best.exchange] == best.result


def test_choosing_the_discard_during_the_play_is_never_worse(build):
    rng, worker = Random(7), Worker(1 << 22, lambda: None)
    for _ in range(300):
        points = bytes(rng.choices([0, 0, 1, 1, 2, 3], k=40))
        cards = rng.sample(PACK, 19)
        own, others = cards[:9], (bits(cards[9:14]), bits(cards[14:]))
        spare = tuple((bits(own[:4]) & suit).bit_count() for suit in SUITS)
        if any(n and n == (bits(own) & suit).bit_count() for n, suit in zip(spare, SUITS)):  # noqa: B905
            continue
        lazy = Query(points, (bits(own), *others), rng.randrange(3), b"", 3, 0, 200, 0, 200, spare)
        fixed = [
            lazy._replace(
                hands=(bits(own) ^ out, *others),
                prize=3 + sum(points[card.order] for card in cards_in(out)),
                spare=NO_SPARE,
            )
            for out in map(bits, combinations(own, 4))
            if tuple((out & suit).bit_count() for suit in SUITS) == spare
        ]
        assert worker.merit(lazy) >= max(map(worker.merit, fixed))


def test_listed_deals_have_their_best_exchange_on_any_number_of_threads():
    for deal, soloist, value in islice(listed("exchanges"), 1, 3):
        alone = best_exchange(deal, soloist, solver=Solver(1))
        assert (alone.points, alone.proved) == (value, True)
        assert best_exchange(deal, soloist, solver=Solver(3)) == alone
        assert evaluate(deal.start(soloist, alone.exchange)) == alone.result


def test_a_search_cut_short_is_unproved_but_its_choice_is_exact():
    deal, question = Deal.random(Random(1)), {"rules": TERZIGLIO, "contract": Contract.CHIAMO}
    choice = best_exchange(deal, **question, seconds=0)
    assert not choice.proved
    assert evaluate(deal.start(Seat.FIRST, choice.exchange, **question)) == choice.result


def test_progress_only_improves_and_ends_whole():
    heard = []
    best = best_exchange(Deal.random(Random(3)), progress=heard.append, solver=Solver(2))
    for course in ([step.done for step in heard], [step.best.points for step in heard]):
        assert course == sorted(course)
    assert heard[-1].done == pytest.approx(1)
    assert heard[-1].best == replace(best, proved=False)


def test_the_stock_itself_is_never_the_discard():
    # Leaving the four smallest cards would be as good as anything.
    deal = Deal.parse("32AKQJ.32A.32.3 7.KQJ7.AKQJ7.2A 65.65.65.KQJ765")
    every = rank_exchanges(deal, call="none", every=True).choices
    assert deal.stock not in [choice.exchange.discard for choice in every]
    with pytest.raises(InputError, match="stock itself"):
        best_exchange(deal, call="none", discard=deal.stock)


def test_many_jobs_with_little_memory_search_no_more_than_one():
    def nodes(solver):
        best_exchange(LONG_SUITS, Seat.SECOND, call="none", solver=solver)
        return solver.nodes

    assert nodes(Solver(64, 1)) == nodes(Solver(1, 1)) > 0
