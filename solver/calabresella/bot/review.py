"""A played game from each player's own seat: which mistakes were errors, and which bad luck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.bot.blind_exchange import Comparison, compare_exchange
from calabresella.bot.cards import CardAdvice, advise_card, check_limits
from calabresella.engine import Solver
from calabresella.game import Card, Hand, Record, Seat
from calabresella.game.errors import require
from calabresella.text import Message, msg_in

_SAMPLES = (200,) * 8 + (150, 100, 80, 60, 50)
"""By the number of tricks left."""
_EXCHANGE_SAMPLES = 80
_PUZZLE_SAMPLES = 100


class HiddenVerdict(StrEnum):
    SOUND = "sound"
    ERROR = "error"
    """Clearly behind from his own seat, and it cost."""
    UNLUCKY = "unlucky"
    """It cost, but he could not have known."""
    LUCKY = "lucky"
    """Clearly behind, but it cost nothing."""

    @staticmethod
    def of(*, is_worse: bool, cost: bool) -> "HiddenVerdict":
        if is_worse:
            return HiddenVerdict.ERROR if cost else HiddenVerdict.LUCKY
        return HiddenVerdict.UNLUCKY if cost else HiddenVerdict.SOUND

    def in_words(self, form: str) -> Message:
        return {
            HiddenVerdict.SOUND: msg_in("verdict", "sound"),
            HiddenVerdict.ERROR: msg_in("verdict", "error"),
            HiddenVerdict.UNLUCKY: msg_in("verdict", "unlucky"),
            HiddenVerdict.LUCKY: msg_in("verdict", "lucky"),
        }[self]


@dataclass(frozen=True, slots=True)
class Judgement:
    play: Play
    verdict: HiddenVerdict
    wise: Hand
    """The best cards from his seat."""
    behind: float
    """The points that his card gives away on average, against those."""
    advice: CardAdvice | None
    """None if he had no choice."""


@dataclass(frozen=True, slots=True)
class ExchangeJudgement:
    verdict: HiddenVerdict
    behind: float
    """The payment that his exchange gives away on average, against the wise one."""
    stderr: float
    call: Card | None
    give: Card | None
    put_out: Hand
    """The wise choice. In an open exchange the put-out is the discard. It is empty if his
    fault was in the call."""
    take: Hand | None
    """Set if his fault was in the take, and the rest is then his own choice."""


@dataclass(frozen=True, slots=True, repr=False)
class HiddenReview:
    review: Review
    plays: tuple[Judgement | None, ...]
    """One for each of the review's plays: None for a seat that was not asked for."""
    exchange: ExchangeJudgement | None

    @property
    def errors(self) -> tuple[Judgement, ...]:
        return tuple(each for each in self.plays if each and each.verdict is HiddenVerdict.ERROR)

    def __repr__(self) -> str:
        judged, deal = sum(map(bool, self.plays)), self.review.record.deal
        return f"<HiddenReview of {deal}: cards judged: {judged}, errors: {len(self.errors)}>"


def review_hidden(
    review: Review,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    seats: Iterable[Seat] = Seat,
    progress: Callable[[float], None] | None = None,
    solver: Solver | None = None,
) -> HiddenReview:
    """Judge each choice of `seats` by what its player had seen.

    `samples` is the layouts for each choice, and `seconds` is shared among the choices.
    """
    check_limits(samples, seconds)
    require(review, Review, "review(record) gives one")
    seats = set(map(Seat.parse, [seats] if isinstance(seats, str) else seats))
    record, solver = review.record, solver or Solver()
    views = {seat: record.seen_by(seat) for seat in seats}
    # The time that a card takes about doubles with each trick that is left.
    shares = [
        2.0 ** max(play.position.tricks_left, 8) * (play.seat in seats and len(play.cards) > 1)
        for play in review.plays
    ]
    made = review.exchange if record.soloist in seats and record.terms.exchanges else None
    whole = sum(shares) + 2.0**13 * bool(made) or 1

    def time_for(share: float) -> float | None:
        return seconds and seconds * share / whole

    plays: list[Judgement | None] = []
    for turn, (play, share) in enumerate(zip(review.plays, shares, strict=True)):
        advice = None
        if share:
            seen = views[play.seat].before(turn)
            size = samples or _SAMPLES[len(seen.hand)]
            advice = advise_card(
                seen, samples=size, seconds=time_for(share), seed=seed, solver=solver
            )
        plays.append(_judged(play, advice) if play.seat in seats else None)
        if progress:
            progress(sum(shares[: turn + 1]) / whole)
    exchange = None
    if made:
        seen, size = views[record.soloist].before(0), samples or _EXCHANGE_SAMPLES
        compared = compare_exchange(seen, size, time_for(2.0**13), seed, solver)
        exchange = _judged_exchange(made, compared)
    return HiddenReview(review, tuple(plays), exchange)


def is_worse_blind(
    record: Record, answers: Iterable[Card], *, solver: Solver | None = None
) -> bool:
    """Whether each of these next cards is clearly behind another, from its player's seat."""
    seen = record.seen_by(record.position().seat_in_turn)
    advice = advise_card(seen, samples=_PUZZLE_SAMPLES, solver=solver)
    return all(advice.of(card).is_worse for card in answers)


def _judged(play: Play, advice: CardAdvice | None) -> Judgement:
    if advice is None:
        return Judgement(play, HiddenVerdict.SOUND, Hand([play.card]), 0.0, None)
    own = advice.of(play.card)
    wise = Hand(each.card for each in advice if not each.behind and each.points_behind < 0.05)
    verdict = HiddenVerdict.of(is_worse=own.is_worse, cost=play.is_mistake)
    return Judgement(play, verdict, wise, max(own.points_behind, 0.0), advice)


def _judged_exchange(made: ExchangeReview, compared: Comparison) -> ExchangeJudgement:
    verdict = HiddenVerdict.of(is_worse=compared.is_worse, cost=made.is_mistake)
    gap, wise = compared.gap, compared.wise
    return ExchangeJudgement(verdict, gap.value, gap.stderr, *wise)
