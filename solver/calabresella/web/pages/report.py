"""A deal or a played game as one page to step through."""

from dataclasses import replace

from calabresella.analysis.review import ExchangeReview, Play, Review, judged_plays
from calabresella.bot.review import HiddenReview
from calabresella.engine import Solver, best_line
from calabresella.game import Pack, Seat
from calabresella.puzzles.making.own import reason_for
from calabresella.text import Message, msg
from calabresella.views.assumed import caveats, if_guessed
from calabresella.views.data.common import Data, choice_data
from calabresella.views.hidden import card_in_words, conclusions, judged_exchange
from calabresella.views.mistakes import card_remark, exchange_remark, in_his_place
from calabresella.views.phrases import result_in_words, rules_in_words
from calabresella.views.voices import PageVoice
from calabresella.web.pages.board import (
    board_at,
    board_before_play,
    exchange_in_words,
    moves,
    values,
)
from calabresella.web.pages.page import Page
from calabresella.web.pages.puzzles import Solution, solution_at

USUAL_TITLE = msg("A game of Calabresella")

_PAGE = Page("report", styles=["report", "solution"])


def report_page(
    game: Review,
    *,
    title: str = USUAL_TITLE,
    pack: Pack = Pack.FRENCH,
    solver: Solver | None = None,
    hidden: HiddenReview | None = None,
) -> str:
    """Return the HTML of a page that steps through `game`, which `review` gives.

    Where its play stops, `solver` goes on with best play. The page has this `title` and draws the
    cards of `pack`. With `hidden`, each choice is also judged from its player's own seat.
    """
    report = report_data(game, solver or Solver(), hidden)
    return page_of(report, title, PageVoice(pack).naming(game.record.players))


def page_of(report: Data, title: str, voice: PageVoice) -> str:
    return _PAGE.render(title, voice, [("report", report)])


def report_data(
    game: Review, solver: Solver, hidden: HiddenReview | None = None, seat: Seat | None = None
) -> Data:
    """Return what the page draws. `seat` is the reader's own, if he played in the game."""
    start, end = game.start, game.record.position()
    ahead = list(judged_plays(end, best_line(solver, end), solver))
    steps = [
        _card_step(play, game, hidden, is_played=True)
        | {"solution": _solution(play, game, solver, hidden, seat)}
        for play in game.plays
    ]
    steps += [_card_step(play, game, None, is_played=False) for play in ahead]
    return {
        "rules": rules_in_words(start.rules, start.contract),
        "seat": seat,
        "points": game.points,
        "result": if_guessed(
            game.record, result_in_words(start, game.result, past=game.is_finished)
        ),
        "remarks": _remarks(game),
        "costs": game.costs,
        "exchange": game.exchange and _exchange(game, game.exchange, hidden),
        "conclusions": conclusions(hidden) if hidden else None,
        "board": board_at(start, players=game.record.players),
        "moves": moves(start, (play.card for play in (*game.plays, *ahead))),
        "played": len(game.plays),
        "steps": steps,
    }


def _remarks(game: Review) -> list[str]:
    remarks = [exchange_in_words(game.record)]
    if filled := game.record.filled:
        remarks.append(msg("The small cards written as x are {cards}.", cards=filled))
    remarks += caveats(game.record)
    if not game.proved:
        remarks.append(msg("Time ran out: the best exchange found is not proved best."))
    return [remark for remark in remarks if remark]


def _exchange(game: Review, exchange: ExchangeReview, hidden: HiddenReview | None) -> Data:
    record = game.record
    name = msg("{soloist:cap}'s exchange", soloist=record.soloist)
    remark = exchange_remark(exchange, record.rules, is_decisive=exchange is game.decisive)
    dealt = board_before_play(record.deal.hands, record.deal.stock, record.soloist, record.rules)
    step = _step(name, remark, exchange, game)
    if hidden and (judged := hidden.exchange):
        step |= {"verdict": judged.verdict, "hidden_remark": judged_exchange(judged)}
    return {"step": step, "board": dealt, "made": choice_data(exchange.made)}


def _solution(
    play: Play, game: Review, solver: Solver, hidden: HiddenReview | None, seat: Seat | None
) -> Solution | None:
    """Return why a card was a mistake, with its marks and the lines of play that show it."""
    if not (reason := reason_for(play, solver=solver, hidden=hidden)):
        return None
    if reason.plan and play.seat is not seat:
        reason = replace(reason, text=in_his_place(play, reason.text))
    return solution_at(play.position, reason, players=game.record.players)


def _card_step(play: Play, game: Review, hidden: HiddenReview | None, *, is_played: bool) -> Data:
    name = msg(
        "Trick {trick}: {seat} plays {card}", trick=play.trick, seat=play.seat, card=play.card
    )
    remark = card_remark(play, is_played=is_played, is_decisive=play is game.decisive)
    judged = hidden and hidden.of(play)
    return _step(name, remark, play, game) | {
        "values": values(play.cards, play.best),
        "verdict": judged and judged.verdict,
        "hidden_remark": judged and card_in_words(judged),
    }


def _step(name: str, remark: Message, made: Play | ExchangeReview, game: Review) -> Data:
    """Return the exchange or a card, with the soloist's best points before it and after it."""
    return {
        "name": name,
        "remark": if_guessed(game.record, remark),
        "before": made.before.points,
        "after": made.after.points,
        "cost": made.cost,
        "is_mistake": made.is_mistake,
        "is_decisive": made is game.decisive,
        "values": {},
    }
