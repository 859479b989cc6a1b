"""Advice on the next card from one seat: every legal card, solved in the layouts that fit."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from operator import index
from random import Random
from typing import overload

from calabresella.bot.inferences import inferences
from calabresella.bot.layouts import Layout, Layouts
from calabresella.bot.results import LEAST_SAMPLES, CardResults, Draws
from calabresella.bot.sampling import drawn, every_layout, is_walked
from calabresella.engine import OutOfTime, Solver, each_card_results
from calabresella.game import Card, IllegalError, Result, Side
from calabresella.game.errors import require
from calabresella.game.observation import Observation, Stage
from calabresella.text import Message, Remedy, msg

_USUAL_SAMPLES = (1000,) * 7 + (500, 400, 300, 200, 150, 100)
"""By the number of tricks left: each is about a second or two."""
_MOST_TIMED_SAMPLES = 20_000
_MOST_TIMED_LISTING = 2000
"""Listing and weighing every layout does not watch the clock."""
_STRIDE = 120
"""Neighbouring layouts of the walk may still be alike, and the standard errors allow for it."""
_LEAST_POINTS, _LEAST_OF_STAKE = 0.25, 0.06
"""A card that is behind by less, in points or in stakes, is as good as the best."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CardEstimate:
    """Points, payment and wins are the soloist's, if all play with open cards after this one."""

    card: Card
    points: float
    payment: float
    """From each ally."""
    stderr: float
    """Of the payment."""
    win_rate: float
    behind: float
    """How much worse its payment is, for the side that plays it, than the best card's."""
    behind_stderr: float
    """Much smaller than `stderr`, since all cards met the same layouts."""
    points_behind: float
    is_worse: bool
    """Whether it is clearly behind the best card."""


@dataclass(frozen=True, kw_only=True, repr=False)
class CardAdvice(Sequence[CardEstimate]):
    observation: Observation
    cards: tuple[CardEstimate, ...]
    """Best first."""
    samples: int
    layouts: int
    """How many fit the observation."""
    is_exact: bool
    """Whether every one of them was solved."""

    @property
    def best(self) -> CardEstimate:
        return self.cards[0]

    @property
    def inferences(self) -> tuple[Message, ...]:
        return inferences(self.observation)

    def of(self, card: Card) -> CardEstimate:
        return next(each for each in self.cards if each.card is card)

    def __repr__(self) -> str:
        cards = " ".join(each.card for each in self.cards)
        return (
            f"<CardAdvice for {self.observation.seat}, best first: {cards}, "
            f"from {self.samples} of {self.layouts} layouts>"
        )

    def __len__(self) -> int:
        return len(self.cards)

    @overload
    def __getitem__(self, index: int) -> CardEstimate: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[CardEstimate]: ...
    def __getitem__(self, index: int | slice) -> CardEstimate | Sequence[CardEstimate]:
        return self.cards[index]


def advise_card(
    observation: Observation,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    solver: Solver | None = None,
    weighted: bool = True,
) -> CardAdvice:
    """Every card that the seat may play, best first.

    The work ends after `samples` layouts or after `seconds`, whichever comes first. If no more
    layouts fit than would be sampled, all are solved. They are `weighted` by how well they explain
    the bids, the exchange and the play, or else are all equally likely.
    """
    require_turn(observation)
    check_limits(samples, seconds)
    deadline = time.monotonic() + (seconds or math.inf)
    layouts, usual = Layouts(observation), _USUAL_SAMPLES[len(observation.hand)]
    solver = solver or Solver()
    results = CardResults(observation.side, observation.legal_cards)
    if is_exact := layouts.count <= min(
        samples or usual, _MOST_TIMED_LISTING if seconds else math.inf
    ):
        with suppress(OutOfTime), solver.time_limit(seconds):
            results.add(solved(layouts, every_layout(layouts, weighted=weighted), solver))
    if not (is_exact := is_exact and bool(results.weight)):
        draws = Draws.WALKED if is_walked(layouts, weighted=weighted) else Draws.INDEPENDENT
        endless = drawn(layouts, Random(seed), weighted=weighted, stride=_STRIDE)
        most = samples or (_MOST_TIMED_SAMPLES if seconds else usual)
        _sample(results, layouts, islice(endless, most), deadline, solver)
    else:
        draws = Draws.ALL
    return CardAdvice(
        observation=observation,
        cards=_estimates(observation, results, draws),
        samples=layouts.count if is_exact else round(results.weight),
        layouts=layouts.count,
        is_exact=is_exact,
    )


def require_turn(seen: Observation) -> None:
    require(seen, Observation, "record.seen_by(seat) gives one")
    if seen.stage is Stage.OVER:
        raise IllegalError(msg("the game is over, so there is no card to choose."))
    if seen.stage is not Stage.PLAY:
        raise IllegalError(msg("the play has not begun, so there is no card to choose."))
    if seen.to_act is not seen.seat:
        raise IllegalError(
            msg("{other} is to play, not {seat}.", other=seen.to_act, seat=seen.seat)
        ).mended_by(Remedy.change("seat"), Remedy.change("play"))


def solved(
    layouts: Layouts,
    weights: Mapping[Layout, float],
    solver: Solver,
    cards: Sequence[Card] | None = None,
) -> list[tuple[float, dict[Card, Result]]]:
    """The weight of each layout, with the result of each card in it."""
    results = each_card_results(solver, [*map(layouts.position, weights)], cards)
    return list(zip(weights.values(), results, strict=True))


def check_limits(samples: int | None, seconds: float | None) -> None:
    if samples is not None and index(samples) < 2:
        raise IllegalError(
            msg("a standard error needs 2 samples or more, not {samples}.", samples=samples)
        ).mended_by(Remedy.change("samples"))
    if seconds is not None and not 0 < seconds < math.inf:
        raise IllegalError(
            msg("the time must be a number of seconds above 0, not {seconds}.", seconds=seconds)
        ).mended_by(Remedy.drop("seconds"))


def _sample(
    results: CardResults, layouts: Layouts, draws: Iterator[Layout], deadline: float, solver: Solver
) -> None:
    """Two layouts are solved however short the time."""
    results.add(solved(layouts, Counter(islice(draws, 2)), solver))
    while (left := deadline - time.monotonic()) > 0:
        if not (chunk := Counter(islice(draws, min(round(results.weight), 16)))):
            return
        try:
            with solver.time_limit(left):
                results.add(solved(layouts, chunk, solver))
        except OutOfTime:
            if time.monotonic() < deadline:
                raise  # It was the caller's own limit.


def _estimates(seen: Observation, results: CardResults, draws: Draws) -> tuple[CardEstimate, ...]:
    points = results.measured(lambda result: result.points, draws)
    paid = results.measured(lambda result: result.payment or 0, draws)
    wins = results.measured(lambda result: (result.payment or 0) > 0)
    sign = -1 if seen.side is Side.SOLOIST else 1

    def order(card: Card) -> tuple[float, ...]:
        means = (round(sign * each.mean(card), 9) for each in (paid, points))
        return *means, seen.rules.points[card], -card.rank

    best, *others = sorted(seen.legal_cards, key=order)
    least = (
        _LEAST_OF_STAKE * seen.rules.stake(seen.contract) if seen.contract else 2 * _LEAST_POINTS
    )

    def estimate(card: Card) -> CardEstimate:
        gap, in_points = paid.gap(best, card), points.gap(best, card)
        # Once a stake is won or lost whatever he plays, the points still tell cards apart.
        is_worse = gap.exceeds(least) or (
            gap.value < least and in_points.exceeds(4 * _LEAST_POINTS)
        )
        return CardEstimate(
            card=card,
            points=points.mean(card),
            payment=paid.mean(card),
            stderr=paid.stderr(card),
            win_rate=wins.mean(card),
            behind=max(round(gap.value, 9), 0.0),
            behind_stderr=gap.stderr,
            points_behind=in_points.value,
            is_worse=is_worse and (draws is Draws.ALL or results.weight >= LEAST_SAMPLES),
        )

    return tuple(map(estimate, (best, *others)))
