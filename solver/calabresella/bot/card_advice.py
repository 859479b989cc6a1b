"""Advice on the next card from one seat: the evaluator's figures for every legal card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import index
from typing import Any

from calabresella.bot.bots import require_card_turn
from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Comparison, Estimate
from calabresella.bot.evaluator import evaluate_moves
from calabresella.bot.inferences import Chances, high_cards, inferences
from calabresella.engine import Solver
from calabresella.game import Card, IllegalError
from calabresella.game.observation import Move, Observation
from calabresella.text import Message, Remedy, msg

_USUAL_SAMPLES, _MOST_SOLVED, _PROOF_NODES = 2000, 600, 1_000_000
MOST_TIMED_SAMPLES = 200_000
"""Every layout is kept until the end, so a long time limit must not fill the memory."""
_SHARE_FOR_PLAY_OUTS = 0.8
"""The play-outs get this share of a time limit, and the exact solver has the rest."""


@dataclass(frozen=True, kw_only=True, repr=False)
class CardAdvice(Comparison[Move], Sequence[Estimate[Move]]):
    """An `Estimate` for every legal card, best first."""

    @property
    def observation(self) -> Observation:
        return self.evaluation.observation

    @property
    def layouts(self) -> int:
        """The number of layouts that fit the observation."""
        return self.evaluation.fitting

    @property
    def inferences(self) -> tuple[Message, ...]:
        """What he can be sure of about the unseen cards, in words."""
        return inferences(self.observation)

    @property
    def high_cards(self) -> dict[Card, Chances]:
        """Where each unseen Three, Two and Ace probably lies."""
        return high_cards(self.evaluation)

    def of(self, card: Card) -> Estimate[Move]:
        return next(each for each in self if each.card is card)

    def __repr__(self) -> str:
        cards = " ".join(str(each.card) for each in self)
        return (
            f"<CardAdvice for {self.observation.seat}, best first: {cards}, "
            f"from {self.samples} of {self.layouts} layouts>"
        )

    def __len__(self) -> int:
        return len(self.choices)

    def __getitem__(self, index: int | slice) -> Any:
        return self.choices[index]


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
    require_card_turn(observation)
    most = samples or (MOST_TIMED_SAMPLES if seconds else _USUAL_SAMPLES)
    effort = Effort(
        samples=most,
        solved=min(most, _MOST_SOLVED),
        proof_nodes=_PROOF_NODES,
        seconds=_SHARE_FOR_PLAY_OUTS * (seconds or math.inf),
    )
    solver, cards = solver or Solver(), observation.legal_cards
    found = evaluate_moves(
        observation, effort, also=cards, seed=seed, solver=solver, weighted=weighted
    )
    return CardAdvice(evaluation=found, choices=found.estimates)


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
