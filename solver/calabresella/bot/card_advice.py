"""Advice on the next card from one seat: the evaluator's figures for every legal card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import index
from typing import overload

from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Evaluation, MoveEstimate
from calabresella.bot.evaluator import evaluate_moves, require_turn
from calabresella.bot.inferences import Chances, high_cards, inferences
from calabresella.engine import Solver
from calabresella.game import Card, IllegalError, Side
from calabresella.game.observation import Move, Observation, Stage
from calabresella.text import Message, Remedy, msg

USUAL_EFFORT = Effort(samples=2000, solved=600, proof_nodes=1_000_000)
MOST_TIMED_SAMPLES = 200_000
"""Every layout is kept until the end, so a long time limit must not fill the memory."""
_SHARE_FOR_PLAY_OUTS = 0.8
"""Of a time limit. The exact solver has the rest."""
_MOST_UNPROVED = 0.99


@dataclass(frozen=True, slots=True, kw_only=True)
class CardEstimate:
    """What a card leads to at a real table.

    `points`, `payment` and `win_rate` are the soloist's, whoever plays the card.
    `own_points`, `gain` and `own_win_rate` are those of the player who asks.
    """

    card: Card
    points: float
    payment: float
    """What each ally pays the soloist."""
    stderr: float
    """The standard error of the payment."""
    win_rate: float
    own_points: float
    gain: float
    """What he gains: from both allies as the soloist, or from the soloist as an ally."""
    gain_stderr: float
    own_win_rate: float
    behind: float
    """How much worse the payment is, for the side that plays the card, than the best card's."""
    behind_stderr: float
    """This is much smaller than `stderr`, since all cards meet the same layouts."""
    points_behind: float
    is_worse: bool
    """Whether the card is clearly behind the best one."""
    is_safe: bool
    """Whether it is proved that his side can then win, however the unseen cards lie."""


@dataclass(frozen=True, kw_only=True, repr=False)
class CardAdvice(Sequence[CardEstimate]):
    """An estimate for every legal card, best first."""

    evaluation: Evaluation[Move]
    cards: tuple[CardEstimate, ...]

    @property
    def observation(self) -> Observation:
        return self.evaluation.observation

    @property
    def samples(self) -> int:
        """The number of layouts in which the cards were tried."""
        return len(self.evaluation.layouts)

    @property
    def layouts(self) -> int:
        """The number of layouts that fit the observation."""
        return self.evaluation.fitting

    @property
    def is_exact(self) -> bool:
        """Whether the cards were tried in every layout that fits."""
        return self.evaluation.is_exact

    @property
    def best(self) -> CardEstimate:
        return self.cards[0]

    @property
    def inferences(self) -> tuple[Message, ...]:
        """What he can be sure of about the unseen cards, in words."""
        return inferences(self.observation)

    @property
    def high_cards(self) -> dict[Card, Chances]:
        """Where each unseen Three, Two and Ace probably lies."""
        return high_cards(self.evaluation)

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
    """Return every card that the seat of the observation may play, best first.

    The cards are tried in `samples` layouts or for `seconds`, whichever ends first. With neither,
    the work is fixed, so that a `seed` repeats its answer. The layouts are `weighted` by how well
    they explain the bids, the exchange and the play, or else are all equally likely.
    """
    check_limits(samples, seconds)
    effort = USUAL_EFFORT
    if seconds:
        limit = _SHARE_FOR_PLAY_OUTS * seconds
        effort = replace(effort, samples=MOST_TIMED_SAMPLES, seconds=limit)
    effort = replace(effort, samples=samples or effort.samples)
    return advise_card_with(observation, effort, seed=seed, solver=solver, weighted=weighted)


def advise_card_with(
    seen: Observation,
    effort: Effort,
    *,
    seed: int = 0,
    solver: Solver | None = None,
    weighted: bool = True,
) -> CardAdvice:
    """Return the advice of `advise_card` for a caller that sets the effort itself."""
    require_turn(seen)
    if seen.stage is not Stage.PLAY:
        raise IllegalError(msg("the play has not begun, so there is no card to choose."))
    solver, cards = solver or Solver(), seen.legal_cards
    found = evaluate_moves(seen, effort, also=cards, seed=seed, solver=solver, weighted=weighted)
    return card_advice_from(found)


def card_advice_from(evaluation: Evaluation[Move]) -> CardAdvice:
    """Return an evaluation of cards as advice, which has the soloist's figures too."""
    side = evaluation.observation.side
    cards = tuple(_card_estimate(each, side) for each in evaluation.estimates)
    return CardAdvice(evaluation=evaluation, cards=cards)


def check_limits(samples: int | None, seconds: float | None) -> None:
    """Refuse a number of samples or of seconds that cannot give an estimate."""
    if samples is not None and index(samples) < 2:
        raise IllegalError(
            msg("a standard error needs 2 samples or more, not {samples}.", samples=samples)
        ).mended_by(Remedy.change("samples"))
    if seconds is not None and not 0 < seconds < math.inf:
        raise IllegalError(
            msg("the time must be a number of seconds above 0, not {seconds}.", seconds=seconds)
        ).mended_by(Remedy.drop("seconds"))


def _card_estimate(found: MoveEstimate[Move], side: Side) -> CardEstimate:
    assert isinstance(found.move, Card)
    is_soloist = side is Side.SOLOIST
    # The soloist gains the payment from each of two allies, and an ally loses it once.
    payments = 2 if is_soloist else -1
    return CardEstimate(
        card=found.move,
        points=found.soloist_points,
        payment=found.gain.value / payments,
        stderr=found.gain.stderr / abs(payments),
        win_rate=found.win_rate if is_soloist else min(1 - found.win_rate, _MOST_UNPROVED),
        own_points=found.points,
        gain=found.gain.value,
        gain_stderr=found.gain.stderr,
        own_win_rate=found.win_rate,
        behind=found.behind.value / abs(payments),
        behind_stderr=found.behind.stderr / abs(payments),
        points_behind=found.points_behind,
        is_worse=found.is_worse,
        is_safe=found.is_safe,
    )
