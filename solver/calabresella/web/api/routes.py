"""Every question that a page asks, by its route."""

from collections.abc import Callable, Mapping

from calabresella.game import InputError
from calabresella.text import msg
from calabresella.web.api import (
    advice,
    coach,
    course,
    entry,
    explorer,
    match,
    review,
    trainer,
)
from calabresella.web.api.request import Config, Reply, Request, encoded, refusal

Question = Callable[[Config, Request], object]

_READS: dict[str, Question] = {
    "explore": explorer.explore,
    "entry": entry.entry,
    "random": explorer.random_hands,
    "games": review.games,
    "record": review.record_text,
    "report": review.report_text,
    "settled": entry.settled,
    "lesson-done": course.finish,
    "hint": trainer.hint,
    "give-up": trainer.give_up,
}
SOLVES: dict[str, Question] = {
    "position": explorer.position,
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
    "drills": review.drills_text,
    "bid-advice": advice.on_bid,
    "exchange-advice": advice.on_exchange,
    "card-advice": advice.on_card,
}
"""The long searches. They report progress and store nothing, so they can be cancelled."""
UPLOADS = ("games", "report", "match-new", "coach")
"""The routes whose requests may carry a whole file, and so may be larger."""
OPEN_ROUTES = {
    *("explore", "entry", "random", "position", "games", "record", "report", "settled"),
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
