"""`--hidden`, with which `review` and `report` also judge a game from each player's own seat."""

from __future__ import annotations

import functools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import click

from calabresella.analysis.review import Review
from calabresella.bot import efforts
from calabresella.bot.review import HiddenReview, Judge, Judgement, review_hidden
from calabresella.bot.trial import LEAST_SAMPLES
from calabresella.cli.help import Function, option
from calabresella.cli.options import completing, together
from calabresella.engine import Solver
from calabresella.game import IllegalError, InputError, Record, Seat
from calabresella.game.options import seat_named
from calabresella.text import Remedy, msg


@dataclass(frozen=True, slots=True)
class HiddenOptions:
    seat: str | None
    """A seat or a name is kept as typed, since each record may have its own players."""
    samples: int | None
    seed: int

    def seats(self, record: Record) -> list[Seat]:
        """Return the seat asked for, or all whose view the record tells. There must be one."""
        if record.deal.is_ending:
            raise IllegalError(
                msg("an ending does not tell what each player had seen: that takes the whole game.")
            ).mended_by(Remedy.drop("hidden"))
        asked = None if self.seat is None else seat_named(self.seat, record.players)
        seats = []
        for seat in [asked] if asked else Seat:
            with suppress(IllegalError):
                record.seen_by(seat)
                seats.append(seat)
        if not seats:
            record.seen_by(asked or record.soloist.after())  # Its refusal says what is missing.
        return seats

    def judge(
        self, review: Review, solver: Solver, progress: Callable[[float], None] | None
    ) -> HiddenReview:
        return review_hidden(
            review,
            samples=self.samples,
            seed=self.seed,
            seats=self.seats(review.record),
            progress=progress,
            solver=solver,
        )

    def judge_passes(self, record: Record, solver: Solver) -> list[Judgement]:
        """Judge the bids of a deal that nobody played."""
        judge = Judge(solver, self.samples, self.seed)
        seats = Seat if self.seat is None else [seat_named(self.seat, record.players)]
        return [judged for seat in seats if (judged := judge.bid(record, seat, gain=0))]


def hidden_options(command: Function) -> Function:
    """Add --hidden and its three options. The command gets them as `judging`, or gets None."""

    @functools.wraps(command)
    def gather(
        hidden: bool, seat: str | None, samples: int | None, seed: int | None, **rest: Any
    ) -> Any:
        if not hidden and (seat, samples, seed) != (None, None, None):
            raise InputError(msg("--seat, --samples and --seed belong to --hidden: add it."))
        judging = HiddenOptions(seat, samples, seed or 0)
        return command(judging=judging if hidden else None, **rest)

    return together(
        option(
            "--hidden",
            is_flag=True,
            help=msg("Also judge each choice by what its player had seen: an estimate."),
        ),
        option(
            "--seat",
            metavar="SEAT",
            shell_complete=completing(Seat),
            help=msg("With --hidden: judge this player only."),
        ),
        option(
            "--samples",
            # With fewer, nothing is ever clearly behind, and every error would pass for bad luck.
            type=click.IntRange(LEAST_SAMPLES),
            metavar="N",
            help=msg(
                "With --hidden: the layouts for each choice. Default: {usual}.",
                usual=efforts.REVIEW_COMPARISON.samples,
            ),
        ),
        option("--seed", type=int, metavar="N", help=msg("With --hidden: the seed. Default: 0.")),
    )(gather)
