"""Successive halving: rounds that each have fewer plans and more samples."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from calabresella.analysis.dealing import Place, Wishes
from calabresella.bot.advice import scores, shortlist
from calabresella.bot.advice.budget import Budget, Round
from calabresella.bot.advice.plan import Declaration, Plan
from calabresella.bot.advice.question import Question
from calabresella.bot.advice.samples import Samples
from calabresella.bot.advice.trial import Trial
from calabresella.engine import Solver
from calabresella.game import Card, Deal, Hand

FINALISTS = 3
_SOLVED_PLANS = 16
_SURVIVORS = {Round(1 / 8, 0.18): 9, Round(1 / 4, 0.12): 5, Round(1 / 2, 0.15): FINALISTS}
_ANSWER_ROUND = Round(1 / 4, 0.06)
_RIVAL_PUT_OUTS = 3

_GUESSED_DEALS = range(32, 400)
_GUESSES_A_SOLVE = 8
_TIME_TO_GUESS = 0.04
SLOPE, THUMB = 0.77, 0.17
"""What a plan gains for each point of its guess, and for each unit of the shortlist's rule of
thumb. benchmarks/fit_guess.py fits them together to solved deals."""
_TRUST = 16
"""What those two say of a plan counts as much as this many solved deals."""
_HABIT = 2.0
"""In the rule of thumb's units, how far a plan's own put-out is taken to be ahead of a rival."""


def finalists(
    question: Question, listed: Mapping[Plan, float], seed: int, budget: Budget
) -> list[Plan]:
    """The few plans that did best. `listed` is the shortlist, with its rule of thumb."""
    if len(listed) <= FINALISTS:
        return list(listed)
    samples = Samples(question.wishes, f"{seed} rounds", budget.samples)
    trial = _guessed(question.game, samples, listed, _SOLVED_PLANS, budget)
    for round_, survivors in _SURVIVORS.items():
        if len(trial.solved) > survivors:
            trial.run(round_, budget)
            trial.keep(_ranked(trial, listed, budget)[:survivors])
    best, *others = trial.solved
    if best.call and question.game.terms.is_blind and not question.stock:
        best = _fitted_to_answers(question, best, best.call, seed, budget)
    return list(dict.fromkeys([best, *others]))


def _fitted_to_answers(
    question: Question, plan: Plan, call: Card, seed: int, budget: Budget
) -> Plan:
    """The plan with the best put-out for each place where the called card may turn out to be."""
    put_outs: dict[Place, Hand] = {}
    for answer in question.answers(call):
        step = plan.answered(answer)
        listed = {step: _HABIT}
        for cards in shortlist.put_outs(question, step.call, step.give)[:_RIVAL_PUT_OUTS]:
            listed.setdefault(Plan(step.call, step.give, cards), 0)
        wishes = _with_card(question.wishes, call, answer)
        samples = Samples(wishes, f"{seed} {answer}", budget.samples)
        trial = _guessed(question.game, samples, listed, 2, budget)
        trial.run(_ANSWER_ROUND, budget)
        put_outs[answer] = _ranked(trial, listed, budget)[0].put_out
    return Plan.by_answer(call, plan.give, put_outs)


def _guessed(
    game: Declaration, samples: Samples, listed: Mapping[Plan, float], keep: int, budget: Budget
) -> Trial[float]:
    """A trial of the plans that are guessed to be best, or of all if every deal can be solved."""
    if samples.every:
        return Trial(game, samples, listed, _half_payments)
    trial = Trial[float](game, samples, listed, scores.values)
    deals = min(max(budget.samples, _GUESSED_DEALS.start), _GUESSED_DEALS.stop)
    trial.guess(deals, budget.end_of(_TIME_TO_GUESS))
    trial.keep(_ranked(trial, listed, budget)[:keep])
    return trial


def _half_payments(
    game: Declaration, plans: Sequence[Plan], deal: Deal, solver: Solver
) -> list[float]:
    """On the scale of the guesses, since a point is worth two in payment."""
    return [payment / 2 for payment in scores.payments(game, plans, deal, solver)]


def _with_card(wishes: Wishes, card: Card, place: Place) -> Wishes:
    return Wishes({**wishes.cards, place: Hand({*wishes.fixed(place), card})})


def _ranked(trial: Trial[float], listed: Mapping[Plan, float], budget: Budget) -> list[Plan]:
    """By the guesses, and by how far the solved deals show them to be wrong."""
    if trial.is_exact:
        return sorted(trial.solved, key=lambda plan: -sum(trial.solved[plan]))
    trial.guess(_GUESSES_A_SOLVE * trial.size, budget.end_of(_TIME_TO_GUESS))

    def merit(plan: Plan) -> float:
        guessed = trial.guessed[plan]
        surprise = sum(trial.solved[plan]) - SLOPE * sum(guessed[: trial.size])
        expected = _TRUST * THUMB * listed[plan]
        return SLOPE * fmean(guessed or [0]) + (surprise + expected) / (trial.size + _TRUST)

    return sorted(trial.solved, key=merit, reverse=True)
