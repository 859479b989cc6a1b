"""Advice as JSON."""

from calabresella.bot.advice import Advice, Estimate
from calabresella.bot.advice.question import Question
from calabresella.bot.cards import CardAdvice, CardEstimate
from calabresella.views.advice import assumptions, real_assumptions
from calabresella.views.data.common import Data


def advice_data(advice: Advice) -> Data:
    question, passing = advice.question, advice.passing
    return {
        "rules": question.game.rules.name,
        "contract": question.game.contract,
        "seat": question.game.seat,
        "hand": list(question.hand),
        "decision": advice.decision,
        "clear": advice.is_clear,
        "samples": advice.samples,
        "exact": advice.is_exact,
        "choices": [_estimate_data(question, choice) for choice in advice.choices],
        "assumes": assumptions(question),
        "bid": advice.bid,
        "bid_clear": advice.is_bid_clear,
        "bids": [_game_data(game) for game in advice.games],
        "pass_gain": passing and round(passing.value, 4),
        "pass_stderr": passing and round(passing.stderr, 4),
        "real_assumes": real_assumptions(advice),
    }


def card_advice_data(advice: CardAdvice) -> Data:
    seen = advice.observation
    return {
        "rules": seen.rules.name,
        "contract": seen.contract,
        "seat": seen.seat,
        "soloist": seen.soloist,
        "hand": list(seen.hand),
        "trick": list(seen.trick),
        "cards": [_card_data(card) for card in advice.cards],
        "inferences": list(advice.inferences),
        "samples": advice.samples,
        "layouts": advice.layouts,
        "exact": advice.is_exact,
    }


def _card_data(card: CardEstimate) -> Data:
    figures = "points", "payment", "stderr", "win_rate", "behind", "behind_stderr"
    rounded = {name: round(getattr(card, name), 4) for name in figures}
    return {"card": card.card, **rounded, "worse": card.is_worse}


def _game_data(game: Advice) -> Data:
    """A bid, with the figures of its best choice."""
    gain = {"gain": round(game.gain.value, 4), "gain_stderr": round(game.gain.stderr, 4)}
    bid = {"bid": game.question.game.bid, "samples": game.samples}
    return bid | gain | _estimate_data(game.question, game.best)


def _estimate_data(question: Question, choice: Estimate) -> Data:
    plan, discard = choice.plan, question.discard_in(choice.plan)
    return {
        "call": plan.call,
        "give": plan.give,
        "put_out": list(plan.put_out),
        "put_out_if": {at: list(plan.put_out_if(at)) for at in question.answers(plan.call)},
        "take": None if plan.take is None else list(plan.take),
        "discard": list(discard) if discard else None,
        "payment": round(choice.payment, 4),
        "stderr": round(choice.stderr, 4),
        "win_rate": round(choice.win_rate, 4),
        "behind": round(choice.behind, 4),
        "behind_stderr": round(choice.behind_stderr, 4),
        "worse": choice.is_worse,
        "own": choice.is_own,
        "real_payment": round(choice.real_payment, 4),
        "real_stderr": round(choice.real_stderr, 4),
        "real_win_rate": round(choice.real_win_rate, 4),
    }
