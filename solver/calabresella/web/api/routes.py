"""Every question that a page asks, by its route."""

from collections.abc import Callable, Mapping

from calabresella.game import InputError
from calabresella.text import msg
from calabresella.web.api import (
    address,
    advice,
    coach,
    course,
    entry,
    explorer,
    match,
    review,
    trainer,
)
from calabresella.web.api.config import Config
from calabresella.web.api.request import Reply, Request, encoded, refusal

Question = Callable[[Config, Request], object]

_READS: dict[str, Question] = {
    "address": address.normalised,
    "random": explorer.random_hands,
    "parse-deal": entry.typed_deal,
    "parse-hand": entry.typed_hand,
    "form": entry.form,
    "deal": explorer.deal,
    "moves": explorer.moves_of,
    "games": review.games,
    "record": review.record_text,
    "report": review.report_text,
    "seen": advice.seen,
    "settled": advice.settled,
    "lesson-done": course.finish,
    "hint": trainer.hint,
    "give-up": trainer.give_up,
}
SOLVES: dict[str, Question] = {
    "position": explorer.position,
    "exchange": explorer.exchange_so_far,
    "puzzle": trainer.puzzle,
    "answer": trainer.answer,
    "lesson": course.lesson,
    "match": match.current,
    "match-new": match.begin,
    "match-move": match.go_on,
    "match-hint": match.hint,
    "match-text": match.text,
    "match-errors": match.errors,
    "match-score": match.score,
    "match-list": match.listed,
    "coach": coach.report,
}
"""The routes that need a solver briefly. The server and the worker answer one at a time."""
SEARCHES: dict[str, Question] = {
    "search": explorer.best_exchanges,
    "review": review.reviewed,
    "par": review.par,
    "review-hidden": review.reviewed_hidden,
    "drills": review.drills_text,
    "bid-advice": advice.on_bid,
    "exchange-advice": advice.on_exchange,
    "card-advice": advice.on_card,
}
"""The long searches. They report progress and store nothing, so they can be cancelled."""
UPLOADS = ("games", "report", "match-new", "coach")
"""The routes whose requests may carry a whole file, and so may be larger."""
OPEN_ROUTES = {
    *("address", "random", "parse-deal", "parse-hand", "form", "deal", "moves", "position"),
    *("exchange", "games", "record", "report", "seen", "settled"),
    *SEARCHES,
}
"""The questions that touch no stored data. Any other needs the token, so a new one starts safe."""
ROUTES = _READS | SOLVES | SEARCHES


def answer(config: Config, request: Request, routes: Mapping[str, Question] = ROUTES) -> Reply:
    if not (question := routes.get(request.route)):
        return refusal(msg("there is no such question."), request.voice, 404)
    try:
        return Reply(200, encoded(question(config, request), request.voice))
    except InputError as error:
        return refusal(error.message, request.voice)
