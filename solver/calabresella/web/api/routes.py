"""Every question that a page asks, by its route."""

from collections.abc import Callable

from calabresella.game import InputError
from calabresella.text import msg
from calabresella.web.api import address, advice, course, exchange, explorer, match, review, trainer
from calabresella.web.api.request import Reply, Request, encoded, refusal
from calabresella.web.api.site import Site

Question = Callable[[Site, Request], object]

_READS: dict[str, Question] = {
    "address": address.mended,
    "random": explorer.random_hands,
    "hands": explorer.hands,
    "typed": explorer.typed,
    "typed-hand": explorer.typed_hand,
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
    "leave-hinted": trainer.leave_hinted,
}
SOLVES: dict[str, Question] = {
    "position": explorer.position,
    "exchange": exchange.so_far,
    "puzzle": trainer.puzzle,
    "answer": trainer.answer,
    "example": trainer.example,
    "lesson": course.lesson,
    "lesson-answer": course.answer,
    "match": match.current,
    "match-new": match.begin,
    "match-move": match.go_on,
    "match-hint": match.hint,
    "match-text": match.text,
}
"""These need a solver for a moment. An adapter asks them one at a time."""
SEARCHES: dict[str, Question] = {
    "search": exchange.search,
    "review": review.reviewed,
    "par": review.par,
    "hindsight": review.hindsight,
    "drills": review.drills_text,
    "bid-advice": advice.on_bid,
    "exchange-advice": advice.on_exchange,
    "card-advice": advice.on_card,
}
"""These need one for long, send news meanwhile and store nothing, so they can be cut off."""
UPLOADS = ("games", "report", "match-new")
"""These carry a whole file."""


def answer(site: Site, request: Request) -> Reply:
    if not (question := (_READS | SOLVES | SEARCHES).get(request.route)):
        return refusal(msg("there is no such question."), request.look, 404)
    try:
        return Reply(200, encoded(question(site, request), request.look))
    except InputError as error:
        return refusal(error.message, request.look)
