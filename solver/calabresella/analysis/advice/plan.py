"""What the soloist decides without seeing the other hands, and what comes of it in one deal."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from calabresella.analysis.dealing import Place
from calabresella.analysis.exchange import best_exchange
from calabresella.analysis.solve import evaluate
from calabresella.engine import OutOfTime, Solver
from calabresella.game import Card, Contract, Deal, Exchange, Hand, Position, Result, Rules, Seat

NO_CARDS = Hand()


@dataclass(frozen=True, slots=True)
class Plan:
    """One call and one give, whatever the deal. Only the call's answer may change the put-out."""

    call: Card | None = None
    give: Card | None = None
    put_out: Hand = NO_CARDS
    """Empty in Terziglio until he has seen the stock."""
    exceptions: tuple[tuple[Place, Hand], ...] = ()
    """Other put-outs, by where the called card turns out to be."""
    take: Hand | None = None
    """None until he has seen the stock."""

    @staticmethod
    def by_answer(call: Card | None, give: Card | None, put_outs: Mapping[Place, Hand]) -> Plan:
        """A plan whose usual put-out is the first of `put_outs`."""
        usual = next(iter(put_outs.values()))
        others = tuple((place, cards) for place, cards in put_outs.items() if cards != usual)
        return Plan(call, give, usual, others)

    def put_out_if(self, answer: Place | None) -> Hand:
        """The put-out when the called card was in this place."""
        return next((cards for place, cards in self.exceptions if place is answer), self.put_out)

    def answered(self, answer: Place | None) -> Plan:
        """What is left of the plan once he knows where the called card was."""
        if answer in (None, Place.STOCK):
            return Plan(put_out=self.put_out_if(answer), take=self.take)
        return Plan(self.call, self.give, self.put_out_if(answer), take=self.take)


@dataclass(frozen=True, slots=True)
class Game:
    """Who plays alone, and at what."""

    seat: Seat
    rules: Rules
    contract: Contract | None

    def results(self, plans: tuple[Plan, ...], deal: Deal, solver: Solver) -> list[Result]:
        """What each plan makes of this deal."""
        steps = [plan.answered(_answer(plan.call, deal)) for plan in plans]
        results = {step: self._result(step, deal, solver) for step in dict.fromkeys(steps)}
        return [results[step] for step in steps]

    def _result(self, plan: Plan, deal: Deal, solver: Solver) -> Result:
        if self.contract and plan.take is None:
            return self._with_best_discard(plan, deal, solver)
        first, *others = (self._start(plan, take, deal) for take in _takes(plan, deal.stock))
        best = evaluate(first, solver=solver)
        for position in others:
            needed = _points_to_beat(position, best)
            if needed is not None and solver.reaches(position, needed):
                best = evaluate(position, solver=solver)
        return best

    def _with_best_discard(self, plan: Plan, deal: Deal, solver: Solver) -> Result:
        choice = best_exchange(
            deal,
            self.seat,
            rules=self.rules,
            contract=self.contract,
            call=plan.call or "none",
            give=plan.give,
            solver=solver,
        )
        if not choice.proved:
            raise OutOfTime
        return choice.result

    def _start(self, plan: Plan, take: Hand, deal: Deal) -> Position:
        exchange = Exchange(plan.put_out.plus(*deal.stock.without(*take)), plan.call, plan.give)
        return deal.start(self.seat, exchange, rules=self.rules, contract=self.contract)


def _answer(call: Card | None, deal: Deal) -> Place | None:
    return Place(deal.holder(call) or Place.STOCK) if call else None


def _takes(plan: Plan, stock: Hand) -> list[Hand]:
    if plan.take is not None:
        return [plan.take]
    # The highest cards are tried first, since proving that another take is no better is cheap.
    highest_first = sorted(stock, key=lambda card: card.rank)
    return [Hand(take) for take in combinations(highest_first, len(plan.put_out))]


def _points_to_beat(position: Position, best: Result) -> int | None:
    # Where the discard counts for nobody, what is taken changes the total, and so the payment.
    paid = (position.result(points).payment or 0 for points in range(position.total + 1))
    return next((points for points, each in enumerate(paid) if each > (best.payment or 0)), None)
