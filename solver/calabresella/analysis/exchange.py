"""The best call, give and discard, with all cards known."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from calabresella.analysis.choice import Choice, choice_of
from calabresella.drawn import Drawn
from calabresella.engine import Choices, Solver, best_choice, rank_choices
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
    choices: tuple[Choice, ...]
    """Best first."""
    calls: Mapping[Card | None, Choice]
    """The best choice for no call (None) and for each call that an ally can answer."""
    proved: bool
    deal: Deal | None = field(default=None, compare=False)
    soloist: Seat | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        best = self.choices[0]
        return (
            f"<Ranking of {len(self.choices)}, proved={self.proved}, the best with "
            f"points={best.points}: call={best.exchange.call} give={best.exchange.give} "
            f"discard={best.exchange.discard}>"
        )


@dataclass(frozen=True, slots=True)
class ExchangeProgress:
    done: float
    """The share of the choices that is settled, from 0 to 1."""
    best: Choice
    """The best so far, not yet proved."""


def best_exchange(
    deal: Deal,
    soloist: Seat = Seat.FIRST,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    call: str | None = None,
    give: str | None = None,
    discard: str | Iterable[str] | None = None,
    seconds: float | None = None,
    progress: Callable[[ExchangeProgress], None] | None = None,
    solver: Solver | None = None,
) -> Choice:
    """One best choice, by payment and then by points.

    `call` (a card or "none"), `give` and `discard` fix that part.
    After `seconds` it returns the best so far, unproved. `progress` may be called from any thread.
    """
    choices = Choices.of(deal, soloist, rules, contract, call, give, discard)
    report = _report_to(progress, choices)
    outcome, proved = best_choice(solver or Solver(), choices, seconds, report)
    return choice_of(choices.allowed, *outcome, proved=proved)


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
    """The best choice for each call, or else the `top` best, or `every` one.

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
    places, report = sys.maxsize if every else top, _report_to(progress, choices)
    ranked, by_call, proved = rank_choices(solver or Solver(), choices, places, seconds, report)
    allowed = choices.allowed
    return Ranking(
        choices=tuple(choice_of(allowed, *outcome, proved=proved) for outcome in ranked),
        calls={call: choice_of(allowed, *best, proved=proved) for call, best in by_call.items()},
        proved=proved,
        deal=deal,
        soloist=allowed.soloist,
    )


def _report_to(
    progress: Callable[[ExchangeProgress], None] | None, choices: Choices
) -> Callable[[float, tuple[Exchange, Result]], None] | None:
    if progress is None:
        return None
    return lambda done, best: progress(
        ExchangeProgress(done, choice_of(choices.allowed, *best, proved=False))
    )
