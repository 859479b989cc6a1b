"""What the samples say of each plan and each bid, and how sure they are."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot, nan
from statistics import fmean
from typing import Literal

from calabresella.bot.advice.means import Series, common_slope
from calabresella.bot.advice.plan import Plan
from calabresella.bot.advice.question import Question
from calabresella.bot.advice.scores import Score
from calabresella.bot.advice.trial import Trial
from calabresella.bot.results import Mean
from calabresella.game import Bid

ENOUGH_SAMPLES = 20
"""With fewer, the standard error is itself too rough to settle anything."""
_ALLIES = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimate:
    plan: Plan
    payment: float
    """The mean payment from each ally, with open cards."""
    stderr: float
    win_rate: float
    behind: float
    """How much less it pays than the best plan."""
    behind_stderr: float
    """Much smaller than `stderr`, since both plans met the same deals."""
    is_worse: bool
    """Whether it can be told apart from the best plan."""
    is_own: bool
    real_payment: float = nan
    """The same at a real table, where nobody sees the other hands."""
    real_stderr: float = nan
    """Of the sampling alone: the fitted correction has an error of its own."""
    real_win_rate: float = nan


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    question: Question
    choices: tuple[Estimate, ...]
    """Best first."""
    samples: int
    """The fresh deals behind every figure."""
    is_exact: bool
    """Whether those were all the deals that are possible."""
    compared: int
    """How many plans were on the shortlist."""
    others: tuple[Advice, ...] = ()
    """On each other contract that he may bid, if he named none."""
    passing: Mean | None = None
    """What he gains by passing, at a real table. None if it is too late to pass."""

    @property
    def best(self) -> Estimate:
        return self.choices[0]

    @property
    def decision(self) -> Literal["play", "pass"]:
        """With open cards, and with passing counted as zero. `bid` is for a real table."""
        return "play" if self.best.payment > 0 else "pass"

    @property
    def is_clear(self) -> bool:
        """Whether that decision can be told apart from the other."""
        return _differs(self.best.payment, self.best.stderr, self.samples, self.is_exact)

    @property
    def gain(self) -> Mean:
        """What he gains from both allies by playing this game at a real table."""
        return Mean(_ALLIES * self.best.real_payment, _ALLIES * self.best.real_stderr)

    @property
    def games(self) -> tuple[Advice, ...]:
        """This advice and the others, the one that gains most first."""
        return tuple(sorted((self, *self.others), key=lambda game: -game.gain.value))

    @property
    def bid(self) -> Bid:
        """What gains most at a real table."""
        best = self.games[0]
        is_better = self.passing is not None and self.passing.value >= best.gain.value
        return Bid.PASS if is_better else best.question.game.bid

    @property
    def is_bid_clear(self) -> bool:
        """Whether that bid can be told apart from the next best."""
        gains = [game.gain for game in self.games] + ([self.passing] if self.passing else [])
        best, *rest = sorted(gains, reverse=True)
        samples = min(game.samples for game in self.games)
        return all(
            _differs(best.value - value, hypot(best.stderr, stderr), samples, self.is_exact)
            for value, stderr in rest
        )


def estimates(trial: Trial[Score], own: Plan | None) -> tuple[Estimate, ...]:
    """The plans of a trial, best first."""
    paid, slope = _series(trial, lambda score: score.payment)
    real, real_slope = _series(trial, lambda score: score.real.payment)

    def mean(series: Series, slope: float) -> Mean:
        return Mean(fmean(series.figures), 0.0) if trial.is_exact else series.mean(slope)

    plans = sorted(paid, key=lambda plan: -mean(paid[plan], slope).value)

    def estimate(plan: Plan) -> Estimate:
        payment, real_payment = mean(paid[plan], slope), mean(real[plan], real_slope)
        behind = mean(paid[plans[0]].minus(paid[plan]), slope)
        return Estimate(
            plan=plan,
            payment=payment.value,
            stderr=payment.stderr,
            win_rate=fmean(score.payment > 0 for score in trial.solved[plan]),
            behind=max(behind.value, 0.0),
            behind_stderr=behind.stderr,
            is_worse=_differs(*behind, trial.size, trial.is_exact),
            is_own=plan == own,
            real_payment=real_payment.value,
            real_stderr=real_payment.stderr,
            real_win_rate=fmean(score.real.win_rate for score in trial.solved[plan]),
        )

    return tuple(map(estimate, plans))


def _series(
    trial: Trial[Score], figure: Callable[[Score], float]
) -> tuple[dict[Plan, Series], float]:
    series = {
        plan: Series(list(map(figure, scores)), trial.guessed[plan])
        for plan, scores in trial.solved.items()
    }
    return series, 0.0 if trial.is_exact else common_slope(series.values())


def _differs(mean: float, stderr: float, samples: int, exact: bool) -> bool:
    return abs(mean) > 2 * stderr and (exact or samples >= ENOUGH_SAMPLES)
