"""The best call, give and discard, with all cards known."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from calabresella.analysis.choice import Choice, choice_of
from calabresella.drawn import Drawn
from calabresella.engine import Choices, Solver, rank_choices
from calabresella.game import (
    BRITANNICA,
    Card,
    Contract,
    Deal,
    Exchange,
    InputError,
    Result,
    Rules,
    Seat,
)
from calabresella.text import Remedy, msg


@dataclass(frozen=True, slots=True, repr=False)
class Ranking(Drawn):
    """The best exchanges of a deal. `proved` is False if time ran out."""

    choices: tuple[Choice, ...]
    """The choices, with the best first."""
    calls: Mapping[Card | None, Choice]
    """The best choice for no call (None) and for each call that an ally can answer."""
    proved: bool
    deal: Deal
    soloist: Seat

    def __repr__(self) -> str:
        best = self.choices[0]
        return (
            f"<Ranking of {len(self.choices)}, proved={self.proved}, the best with "
            f"points={best.points}: call={best.exchange.call} give={best.exchange.give} "
            f"discard={best.exchange.discard}>"
        )


@dataclass(frozen=True, slots=True)
class ExchangeProgress:
    """How far the search for an exchange has come."""

    done: float
    """The share of the choices that has been searched, from 0 to 1."""
    best: Choice
    """The best choice so far, which is not yet proved best."""


def best_exchange(
    deal: Deal,
    soloist: Seat = Seat.FIRST,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    call: str | None = None,
    give: str | None = None,
    discard: str | Iterable[str] | None = None,
    by_payment: bool = False,
    seconds: float | None = None,
    progress: Callable[[ExchangeProgress], None] | None = None,
    solver: Solver | None = None,
) -> Choice:
    """Return a best exchange for `soloist` in `deal`, judged by payment and then by points.

    `call` (a card or "none"), `give` and `discard` each fix that part of the exchange.
    With `by_payment` any of the best paid exchanges will do, which is much quicker for a stake.
    After `seconds` it returns the best so far, unproved. `progress` may be called from any thread.
    """
    choices = Choices.of(deal, soloist, rules, contract, call, give, discard, by_payment)
    return _search(choices, False, None, seconds, progress, solver).choices[0]


def rank_exchanges(
    deal: Deal,
    soloist: Seat = Seat.FIRST,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    call: str | None = None,
    give: str | None = None,
    discard: str | Iterable[str] | None = None,
    top: int | None = None,
    every: bool = False,
    seconds: float | None = None,
    progress: Callable[[ExchangeProgress], None] | None = None,
    solver: Solver | None = None,
) -> Ranking:
    """Return a Ranking of the best exchange for each call, or of the `top` best, or of `every` one.

    Interchangeable choices count as one. The other arguments are those of `best_exchange`.
    """
    if top is not None and top < 1:
        raise InputError(
            msg("top cannot be {top}: it takes a number from 1 up.", top=top)
        ).mended_by(Remedy.change("top"))
    if top is not None and every:
        raise InputError(
            msg("the top few choices and all of them cannot both be listed.")
        ).mended_by(Remedy.drop("top"), Remedy.drop("all"))
    choices = Choices.of(deal, soloist, rules, contract, call, give, discard)
    return _search(choices, True, sys.maxsize if every else top, seconds, progress, solver)


def _search(
    choices: Choices,
    each_call: bool,
    top: int | None,
    seconds: float | None,
    progress: Callable[[ExchangeProgress], None] | None,
    solver: Solver | None,
) -> Ranking:
    allowed = choices.allowed

    def report(done: float, best: tuple[Exchange, Result]) -> None:
        if progress:
            progress(ExchangeProgress(done, choice_of(allowed, *best, proved=False)))

    ranked, by_call, proved = rank_choices(
        solver or Solver(), choices, each_call=each_call, top=top, seconds=seconds, report=report
    )
    return Ranking(
        choices=tuple(choice_of(allowed, *outcome, proved=proved) for outcome in ranked),
        calls={call: choice_of(allowed, *best, proved=proved) for call, best in by_call.items()},
        proved=proved,
        deal=choices.deal,
        soloist=allowed.soloist,
    )
