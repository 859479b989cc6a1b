"""Advice as JSON and as CSV."""

from collections.abc import Mapping

from calabresella.bot.advice import Advice, CardAdvice
from calabresella.bot.advice_plans import Plan, Question, own_plan
from calabresella.bot.estimates import Estimate
from calabresella.bot.inferences import Chances
from calabresella.game import Card, Hand, Move, Pack
from calabresella.game.record import Assumed
from calabresella.views.advice import assumptions
from calabresella.views.data.common import Data

ADVICE_COLUMNS = (
    "hand", "pack", "seat", "rules", "auction", "bid", "bid_clear", "contract", "call", "give",
    "put_out", "put_out_instead", "take", "discard", "payment", "stderr", "win_rate", "gain",
    "gain_stderr", "pass_gain", "pass_stderr", "samples", "filled",
)  # fmt: skip
_CARD_FIGURES = (
    "points", "payment", "stderr", "win_rate", "own_points", "gain", "gain_stderr", "own_win_rate",
    "behind", "behind_stderr",
)  # fmt: skip
CARD_COLUMNS = ("card", *_CARD_FIGURES, "worse", "safe")


def advice_data(advice: Advice) -> Data:
    question, passing = advice.question, advice.passing
    return {
        "rules": question.rules.name,
        "contract": question.contract,
        "seat": question.seat,
        "hand": list(question.hand),
        **_filled_data(question.filled),
        "bid": advice.bid,
        "bid_clear": advice.is_bid_clear,
        "decision": advice.decision,
        "clear": advice.is_clear,
        "choices": [_estimate_data(question, choice) for choice in advice.choices],
        "bids": [_game_data(game) for game in advice.games],
        "pass_gain": passing and round(passing.value, 4),
        "pass_stderr": passing and round(passing.stderr, 4),
        "high_cards": _high_cards_data(advice.high_cards, "stock"),
        "samples": advice.samples,
        "exact": advice.is_exact,
        "assumes": assumptions(advice),
        "real_assumes": assumptions(advice),
    }


def advice_cells(advice: Advice) -> Data:
    """Return the cells of `ADVICE_COLUMNS`: the question, the bid and the best choice."""
    question = advice.question
    asked = {"hand": str(question.hand), "pack": Pack.FRENCH, "auction": question.bids}
    instead = {"put_out_instead": advice.best.plan.put_out_instead}
    return _game_data(advice) | advice_data(advice) | asked | instead


def card_advice_data(advice: CardAdvice, filled: Hand) -> Data:
    seen = advice.observation
    return {
        "rules": seen.rules.name,
        "contract": seen.contract,
        "seat": seen.seat,
        "soloist": seen.soloist,
        "hand": list(seen.hand),
        **_filled_data(filled),
        "trick": list(seen.trick),
        "cards": [card_data(card) for card in advice],
        "inferences": list(advice.inferences),
        "high_cards": _high_cards_data(advice.high_cards, "discard"),
        "samples": advice.samples,
        "layouts": advice.layouts,
        "exact": advice.is_exact,
    }


def card_data(card: Estimate[Move]) -> Data:
    rounded = {name: round(getattr(card, name), 4) for name in _CARD_FIGURES}
    return {"card": card.card, **rounded, "worse": card.is_worse, "safe": card.is_safe}


def _filled_data(filled: Hand) -> Data:
    return {"assumed": [Assumed.SMALL_CARDS], "filled": list(filled)} if filled else {}


def _high_cards_data(cards: Mapping[Card, Chances], in_no_hand: str) -> Data:
    return {
        card: {place or in_no_hand: round(chance, 4) for place, chance in chances.items()}
        for card, chances in cards.items()
    }


def _game_data(game: Advice) -> Data:
    """Return a bid, with the figures of its best choice."""
    gain = {"gain": round(game.gain.value, 4), "gain_stderr": round(game.gain.stderr, 4)}
    bid = {"bid": game.question.bid, "samples": game.samples}
    return bid | gain | _estimate_data(game.question, game.best)


def _estimate_data(question: Question, choice: Estimate[Plan]) -> Data:
    plan = choice.plan
    figures = {name: round(getattr(choice, name), 4) for name in ("payment", "stderr", "win_rate")}
    return {
        "call": plan.call,
        "give": plan.give,
        "put_out": list(plan.put_out),
        "put_out_if": {at: list(plan.put_out_if(at)) for at in question.answers(plan.call)},
        "take": None if plan.take is None else list(plan.take),
        "discard": None if plan.discard is None else list(plan.discard),
        **figures,
        **{f"real_{name}": value for name, value in figures.items()},
        "behind": round(choice.behind, 4),
        "behind_stderr": round(choice.behind_stderr, 4),
        "worse": choice.is_worse,
        "own": plan == own_plan(question),
    }
