"""The best call, give and discard, with all cards known."""

import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from calabresella.engine import OutOfTime, Solver
from calabresella.engine.choices import Choices
from calabresella.engine.discards import Group
from calabresella.engine.race import Podium, Race, open_race
from calabresella.engine.solver import crew_of
from calabresella.game import (
    BRITANNICA,
    Card,
    Contract,
    Deal,
    Exchange,
    Hand,
    InputError,
    Result,
    Rules,
    Seat,
)

_PodiumFor = Callable[[Group], Podium]


@dataclass(frozen=True, slots=True)
class Choice:
    """An exchange and what best play makes of it."""

    exchange: Exchange
    put_out: Hand
    take: Hand
    result: Result
    proved: bool = True
    """False if time ran out, so that a better choice may exist. Its own result is exact."""

    @property
    def points(self) -> int:
        return self.result.points

    @property
    def payment(self) -> int:
        return self.result.payment or 0


@dataclass(frozen=True, slots=True)
class Ranking:
    choices: tuple[Choice, ...]
    """Best first."""
    calls: Mapping[Card | None, Choice]
    """The best choice for no call (None) and for each call that an ally can answer."""
    proved: bool


@dataclass(frozen=True, slots=True)
class Progress:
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
    progress: Callable[[Progress], None] | None = None,
    solver: Solver | None = None,
) -> Choice:
    """One best choice. `call` (a card or "none"), `give` and `discard` fix that part.

    After `seconds` it returns the best so far, unproved. `progress` may be called from any thread.
    """
    choices = Choices.of(deal, soloist, rules, contract, call, give, discard)
    podium = Podium(1)
    proved = _race(choices, [lambda _: podium], seconds, progress, solver or Solver())
    return _choice(choices, *podium.standings[0], proved=proved)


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
    progress: Callable[[Progress], None] | None = None,
    solver: Solver | None = None,
) -> Ranking:
    """The best choice for each call, or else the `top` best, or `every` one.

    Interchangeable choices count as one. The other arguments are those of `best_exchange`.
    """
    if top is not None and (top < 1 or every):
        raise InputError("--top takes a number from 1 up, and does not go with --all.")
    choices = Choices.of(deal, soloist, rules, contract, call, give, discard)
    by_call = {trade.call: Podium(1) for trade in choices.trades}
    overall = Podium(sys.maxsize if every else top or len(by_call))
    races: list[_PodiumFor] = [lambda group: by_call[group.trade.call]]
    if top or every:
        races.append(lambda _: overall)
    proved = _race(choices, races, seconds, progress, solver or Solver())
    for podium in by_call.values():
        overall.add(*podium.standings[0])
    return Ranking(
        choices=tuple(_choice(choices, *entry, proved=proved) for entry in overall.standings),
        calls={
            call: _choice(choices, *podium.standings[0], proved=proved)
            for call, podium in by_call.items()
        },
        proved=proved,
    )


def _race(
    choices: Choices,
    races: Sequence[_PodiumFor],
    seconds: float | None,
    progress: Callable[[Progress], None] | None,
    solver: Solver,
) -> bool:
    """Fill the podiums of each race in turn, and say whether there was time to finish."""
    started, crew, groups = time.monotonic(), crew_of(solver), choices.groups()
    podiums = open_race(crew.lanes[0], groups, races[0])
    done = 0.0
    describe = lru_cache(1)(lambda merit, group: _choice(choices, merit, group, proved=False))

    def report(share: float) -> None:
        nonlocal done
        done += share / len(races)
        if progress:
            leader = max((podium.standings[0] for podium in podiums), key=itemgetter(0))
            progress(Progress(min(done, 1.0), describe(*leader)))

    report(0)
    try:
        with solver.time_limit(None if seconds is None else seconds - (time.monotonic() - started)):
            for podium_for in races:
                Race(groups, podium_for, report).run(crew)
    except OutOfTime:
        return False
    return True


def _choice(choices: Choices, merit: int, group: Group, *, proved: bool) -> Choice:
    exchange, allowed = choices.exchange(group), choices.allowed
    result = choices.result(exchange, merit)
    return Choice(exchange, allowed.put_out(exchange), allowed.take(exchange), result, proved)
