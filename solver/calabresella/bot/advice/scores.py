"""What comes of a plan in one deal: solved exactly, or guessed with no search."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations
from typing import NamedTuple, TypeVar

from calabresella import engine
from calabresella.analysis.solve import evaluate
from calabresella.bot.advice.plan import Declaration, Plan
from calabresella.bot.advice.real_table import Outlook, at_a_real_table
from calabresella.bot.layouts import bits, cards_of
from calabresella.bot.worth import Worth
from calabresella.engine import Choices, Solver, any_choice_pays
from calabresella.game import NO_CALL, Deal, Exchange, Hand, Position, Rules
from calabresella.game.rules import STOCK_SIZE

Figure = TypeVar("Figure")
_SPARE_CARDS = 7
"""A discard is chosen among so many of the cards that he would miss least."""
_LAST_TRICK = 0.8
"""The discard goes with the last trick, which he wins this often for each share of the points."""


class Score(NamedTuple):
    payment: int
    """From each ally, if he takes or discards, and all play, with open cards."""
    value: int
    """His points with open cards, if he takes or discards by his own cards alone."""
    real: Outlook
    """What that value comes to at a real table."""


def scores(game: Declaration, plans: Sequence[Plan], deal: Deal, solver: Solver) -> list[Score]:
    return _for_each(plans, deal, lambda step: _score(game, step, deal, solver))


def payments(game: Declaration, plans: Sequence[Plan], deal: Deal, solver: Solver) -> list[int]:
    return [score.payment for score in scores(game, plans, deal, solver)]


def values(game: Declaration, plans: Sequence[Plan], deal: Deal, solver: Solver) -> list[int]:
    """Each plan's points after the take that is guessed best: one solve, enough to rank by."""

    def value(step: Plan) -> int:
        starts = (_start(game, step, cards, deal) for cards in _discards(game, step, deal))
        return solver.value(max(starts, key=partial(_guess, solver)))

    return _for_each(plans, deal, value)


def guesses(game: Declaration, plans: Sequence[Plan], deal: Deal, solver: Solver) -> list[float]:
    """The engine's fitted guess at each plan's points, a hundred times as quick as a solve."""
    rules, worths = game.rules, game.rules.points
    own, after, before = (engine.bits(deal.hand(game.seat.after(turns))) for turns in range(3))
    own |= engine.bits(deal.stock)

    @cache
    def left_in_stock(number: int) -> list[tuple[int, int]]:
        return [(engine.bits(out), worths.of(out)) for out in combinations(deal.stock, number)]

    def guess(step: Plan) -> float:
        call, give = (engine.bits([card] if card else ()) for card in (step.call, step.give))
        one, other = (hand ^ call ^ give if hand & call else hand for hand in (after, before))
        is_open = game.terms.is_blind and step.take is None
        settled = step.put_out if is_open else _discards(game, step, deal)[0]
        kept, buried = own ^ call ^ give ^ engine.bits(settled), worths.of(settled)
        return max(
            _estimate(solver, rules, (kept ^ out, one, other), buried + points)
            for out, points in left_in_stock(STOCK_SIZE - len(settled))
        )

    return _for_each(plans, deal, guess)


def _for_each(plans: Sequence[Plan], deal: Deal, work: Callable[[Plan], Figure]) -> list[Figure]:
    """Plans that come to the same in this deal are worked out once."""
    steps = [plan.in_deal(deal) for plan in plans]
    figures = {step: work(step) for step in dict.fromkeys(steps)}
    return [figures[step] for step in steps]


def _score(game: Declaration, step: Plan, deal: Deal, solver: Solver) -> Score:
    first, *others = (_start(game, step, cards, deal) for cards in _discards(game, step, deal))
    result = evaluate(first, solver=solver)
    best = result.payment or 0
    # Proving that another take is no better is much cheaper than finding its value.
    for position in others:
        needed = _points_to_beat(position, best)
        if needed is not None and solver.reaches(position, needed):
            best = evaluate(position, solver=solver).payment or 0
    if game.terms.exchanges and not game.terms.is_blind and step.take is None:
        best = _with_any_discard(game, step, deal, best, solver)
    return Score(best, result.points, at_a_real_table(first, result.points))


def _with_any_discard(game: Declaration, step: Plan, deal: Deal, best: int, solver: Solver) -> int:
    """The stake that the best discard is paid, given that one is paid `best`."""
    call, total = step.call or NO_CALL, game.rules.total
    choices = Choices.of(deal, game.seat, game.rules, game.contract, call, step.give, None)
    stakes = {game.terms.payment(points, total) for points in range(total + 1)}
    for stake in sorted({*stakes, game.terms.payment(total, total, cappotto=True)}):
        if stake > best:
            if not any_choice_pays(solver, choices, stake):
                break
            best = stake
    return best


def _discards(game: Declaration, step: Plan, deal: Deal) -> list[Hand]:
    """Those to be solved. The first is the one that he would choose from his own cards."""
    stock = deal.stock
    if step.take is not None or not game.terms.exchanges:
        return [step.discard(stock, step.take or Hand())]
    leader = game.rules.opening_leader(game.seat, game.contract)
    worth = _worth(game.rules, leads=leader is game.seat)
    pool = bits(deal.exchange_rules(game.seat, game.terms).pool(step.call, step.give))

    def loss(discard: int) -> float:
        return -worth(pool ^ discard, discard)

    if game.terms.is_blind:
        left = combinations(stock, STOCK_SIZE - len(step.put_out))
        return list(map(cards_of, sorted((bits(step.put_out + each) for each in left), key=loss)))
    spare = sorted((bits([card]) for card in cards_of(pool)), key=loss)[:_SPARE_CARDS]
    return [cards_of(min(map(sum, combinations(spare, STOCK_SIZE)), key=loss))]


@lru_cache(8)
def _worth(rules: Rules, *, leads: bool) -> Worth:
    return Worth(rules, leads)


def _start(game: Declaration, step: Plan, discard: Hand, deal: Deal) -> Position:
    exchange = Exchange(discard, step.call, step.give)
    return deal.start(game.seat, exchange, rules=game.rules, contract=game.contract)


def _guess(solver: Solver, start: Position) -> float:
    own, one, other = (engine.bits(start.hand(start.soloist.after(turns))) for turns in range(3))
    return _estimate(solver, start.rules, (own, one, other), start.discard_points)


def _estimate(solver: Solver, rules: Rules, hands: tuple[int, int, int], buried: int) -> float:
    """The engine's estimate sees only the hands, so it would never put out an ace."""
    points = engine.estimate(solver, bytes(rules.points.by_card), hands)
    return points * (1 + _LAST_TRICK * buried * rules.discard_counts / max(rules.total, 1))


def _points_to_beat(position: Position, best: int) -> int | None:
    # Where the discard counts for nobody, what is taken changes the total, and so the payment.
    paid = (position.result(points).payment or 0 for points in range(position.total + 1))
    return next((points for points, each in enumerate(paid) if each > best), None)
