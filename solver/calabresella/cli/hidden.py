"""`--hidden`, with which `review` and `report` also judge a game from each player's own seat."""

from collections.abc import Callable
from dataclasses import dataclass

from calabresella.analysis.review import Review, review
from calabresella.analysis.time_limits import usual_seconds
from calabresella.bot import efforts
from calabresella.bot.review import HiddenReview, Judge, Judgement, review_hidden, seats_to_judge
from calabresella.bot.trial import LEAST_SAMPLES
from calabresella.cli.help import option
from calabresella.cli.options import completing, gathered, number_option
from calabresella.engine import Solver
from calabresella.game import InputError, Record, Seat
from calabresella.game.options import seat_named
from calabresella.text import msg


@dataclass(frozen=True, slots=True)
class HiddenOptions:
    hidden: bool
    seat: str | None
    """A seat or a name is kept as typed, since each record may have its own players."""
    samples: int | None
    seed: int | None

    def __post_init__(self) -> None:
        if not self.hidden and (self.seat, self.samples, self.seed) != (None, None, None):
            raise InputError(msg("--seat, --samples and --seed belong to --hidden: add it."))

    def reviews(
        self,
        record: Record,
        seconds: float | None,
        solver: Solver,
        progress: Callable[[float], None] | None,
    ) -> tuple[Review, HiddenReview | None]:
        """Review a game with all cards seen, and with --hidden also from the players' seats."""
        seats = seats_to_judge(record, self._seat_in(record)) if self.hidden else []
        seconds = usual_seconds(seconds, chiamo=record.terms.calls_any_card)
        game = review(record, seconds=seconds, progress=progress, solver=solver)
        if not self.hidden:
            return game, None
        samples, seed = self.samples, self.seed or 0
        return game, review_hidden(
            game, samples=samples, seed=seed, seats=seats, progress=progress, solver=solver
        )

    def passes(self, record: Record, solver: Solver) -> list[Judgement]:
        """With --hidden, judge the bids of a deal that nobody played."""
        judge, asked = Judge(solver, self.samples, self.seed or 0), self._seat_in(record)
        seats = [seat for seat in Seat if self.hidden and asked in (None, seat)]
        return [judged for seat in seats if (judged := judge.bid(record, seat, gain=0))]

    def _seat_in(self, record: Record) -> Seat | None:
        return None if self.seat is None else seat_named(self.seat, record.players)


hidden_options = gathered(
    "judging",
    HiddenOptions,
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
    number_option(
        "--samples",
        msg(
            "With --hidden: the layouts for each choice. Default: {usual}.",
            usual=efforts.REVIEW_COMPARISON.samples,
        ),
        # With fewer, nothing is ever clearly behind, and every error would pass for bad luck.
        least=LEAST_SAMPLES,
    ),
    option("--seed", type=int, metavar="N", help=msg("With --hidden: the seed. Default: 0.")),
)
