"""Advice on the bid, the exchange and the next card, from one's own seat."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import hypot, inf
from operator import index
from typing import Any, Literal

from calabresella.analysis.dealing import Place
from calabresella.bot.advice_plans import (
    Plan,
    Question,
    auction_before,
    likely_plans,
    own_plan,
    script_of,
    seen_before_plan,
    seen_in_auction,
)
from calabresella.bot.bots import require_card_turn
from calabresella.bot.efforts import Effort
from calabresella.bot.estimates import Comparison, Estimate, Evaluation, Mean, Option
from calabresella.bot.evaluator import evaluate_moves, evaluate_scripts
from calabresella.bot.inferences import Chances, high_cards, inferences
from calabresella.bot.trial import LEAST_SAMPLES
from calabresella.engine import DEFAULT_MEMORY, Script, Solver
from calabresella.game import (
    BRITANNICA,
    NO_CALL,
    Bid,
    Card,
    Contract,
    Hand,
    IllegalError,
    Rules,
    Seat,
    Suit,
    parse_card,
    parse_hand,
)
from calabresella.game.notation.cards import as_cards, parse_remembered
from calabresella.game.observation import Move, Observation, Stage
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


Cards = str | Iterable[str]

USUAL_SAMPLES = 3500
_CHOICES_LISTED = 3


@dataclass(frozen=True, kw_only=True, repr=False)
class Advice(Comparison[Plan]):
    """The plans for the contract that gains most, with the advice on the `others` beside it."""

    question: Question
    gain: Mean
    """What the player gains by this bid: from both allies, or as an ally if he is outbid."""
    others: tuple[Advice, ...] = ()
    """The advice on each other contract that the player may bid, if he named none."""
    passing: Mean | None = None
    """What the player gains by passing, or None if it is too late to pass."""

    @property
    def games(self) -> tuple[Advice, ...]:
        """The advice on each contract, the one that gains most first."""
        return self, *self.others

    @property
    def decision(self) -> Literal["play", "pass"]:
        return "pass" if self.passing and self.passing.value >= self.gain.value else "play"

    @property
    def bid(self) -> Bid:
        """The bid that gains most."""
        return Bid.PASS if self.decision == "pass" else self.question.bid

    @property
    def is_clear(self) -> bool:
        """Whether the samples tell playing from passing."""
        return self.passing is None or self._tells_apart(self.gain, self.passing)

    @property
    def is_bid_clear(self) -> bool:
        """Whether the samples tell the advised bid from every other."""
        rivals = [game.gain for game in self.others] if self.decision == "play" else []
        return self.is_clear and all(self._tells_apart(self.gain, gain) for gain in rivals)

    @property
    def high_cards(self) -> dict[Card, Chances]:
        """Where each unseen Three, Two and Ace probably lies, if he becomes the soloist."""
        return high_cards(self.evaluation, self.question.places)

    def __repr__(self) -> str:
        return f"<Advice for {self.question.seat}: {self.bid}, from {self.samples} layouts>"

    def _tells_apart(self, one: Mean, other: Mean) -> bool:
        gap = Mean(abs(one.value - other.value), hypot(one.stderr, other.stderr))
        return gap.exceeds(0) and (self.is_exact or self.samples >= LEAST_SAMPLES)


def advise(
    hand: str | Iterable[str | Suit],
    seat: Seat,
    *,
    rules: Rules = BRITANNICA,
    contract: Contract | None = None,
    call: str | None = None,
    give: str | None = None,
    put_out: Cards | None = None,
    stock: Cards | None = None,
    discard: Cards | None = None,
    auction: Iterable[Bid] | None = None,
    known: Mapping[str, Cards] | None = None,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[float], None] | None = None,
) -> Advice:
    """Return what to bid with these twelve dealt cards, and the best call, give and put-out.

    The hand may have x for a small card. `auction` is the bids before his, which are otherwise
    passes. If he names no contract and no part of the exchange, all that he may bid are compared.

    `call` (a card or "none") and `give` fix that part. With `put_out` they are a choice of his
    own, which is scored beside the advised ones. With `stock` too, the advice is what to take.
    In Terziglio, `stock` asks what to discard, and `discard` is a choice of his own.

    `known` puts unseen cards in a seat or the "stock". Each choice is tried in `samples` layouts,
    or the work ends after `seconds`. With neither the work is fixed, so that a `seed` repeats its
    answer. `progress` is told the share that is done.
    """
    check_work(samples, seconds)
    seat = Seat.parse(seat)
    bids = auction_before(seat, rules, auction)
    contracts = [rules.contract_for(contract)]
    if all(part is None for part in (contract, call, give, put_out, stock, discard)):
        contracts = [bid.contract for bid in bids.legal_bids if bid is not Bid.PASS]
    bids.bid(Bid.to_play(contracts[0]))  # This refuses a contract that is too low.
    no_call = call is not None and call.strip().lower() == NO_CALL
    told = Question(
        seat=seat,
        rules=rules,
        contract=contracts[0],
        bids=bids.bids,
        call=None if call is None or no_call else parse_card(call),
        no_call=no_call,
        give=None if give is None else parse_card(give),
        put_out=None if put_out is None else _hand(put_out),
        stock=None if stock is None else _hand(stock),
        discard=None if discard is None else _hand(discard),
        known={Place.parse(place): _hand(cards) for place, cards in (known or {}).items()},
    ).holding(parse_remembered(hand) if isinstance(hand, str) else [*hand])
    told.check()
    questions = [replace(told, contract=each) for each in contracts]
    most = samples or (MOST_TIMED_SAMPLES if seconds else USUAL_SAMPLES)
    effort = Effort(samples=most, seconds=seconds or inf)
    return _advice(questions, effort, seed, Solver(jobs, memory), progress or (lambda _: None))


def check_work(samples: int | None, seconds: float | None) -> None:
    """Refuse samples and seconds together, and either if it cannot give an estimate."""
    if samples is not None and seconds is not None:
        raise IllegalError(
            msg("the samples fix the work and the seconds fix the time: give only one.")
        ).mended_by(Remedy.drop("samples"), Remedy.drop("seconds"))
    check_limits(samples, seconds)


def _advice(
    questions: list[Question],
    effort: Effort,
    seed: int,
    solver: Solver,
    progress: Callable[[float], None],
) -> Advice:
    """Compare the plans of each contract, and then the contracts with passing."""
    first = questions[0]
    plans = [
        {plan: script_of(each, plan) for plan in (*likely_plans(each), own_plan(each)) if plan}
        for each in questions
    ]
    # The time and the progress bar are shared among the evaluations by their numbers of scripts.
    done, total = 0, sum(map(len, plans)) + (0 if first.is_playing else 1 + first.may_be_outbid)

    def evaluate(seen: Observation, scripts: Mapping[Option, Script]) -> Evaluation[Option]:
        nonlocal done
        found = evaluate_scripts(
            seen,
            scripts,
            replace(effort, seconds=effort.seconds * len(scripts) / total),
            seed=seed,
            solver=solver,
            known=first.places,
            progress=lambda share: progress((done + share * len(scripts)) / total),
        )
        done += len(scripts)
        progress(done / total)
        return found

    games = [
        _advice_on(question, evaluate(seen_before_plan(question), scripts))
        for question, scripts in zip(questions, plans, strict=True)
    ]
    if first.is_playing:
        return games[0]
    bids = {Bid.PASS: Script(((Stage.AUCTION, Bid.PASS),))}
    if first.may_be_outbid:
        bids[first.bid] = script_of(first, games[0].best.plan)
    found = evaluate(seen_in_auction(first), bids).estimates
    gains = {each.move: Mean(each.gain, each.gain_stderr) for each in found}
    games = [
        replace(game, gain=gains.get(game.question.bid, game.gain), passing=gains[Bid.PASS])
        for game in games
    ]
    best, *others = sorted(games, key=lambda game: -game.gain.value)
    return replace(best, others=tuple(others))


def _advice_on(question: Question, found: Evaluation[Plan]) -> Advice:
    # There are at most six ways to take from the stock, so all of them are listed.
    own = own_plan(question)
    choices = tuple(
        each
        for place, each in enumerate(found.estimates)
        if place < _CHOICES_LISTED or question.is_take or each.move == own
    )
    gain = Mean(found.best.gain, found.best.gain_stderr)
    return Advice(question=question, choices=choices, gain=gain, evaluation=found)


def _hand(cards: Cards) -> Hand:
    return parse_hand(cards) if isinstance(cards, str) else Hand(as_cards(cards))
