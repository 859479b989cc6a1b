"""Deals and what is known of them, drawn in a notebook. Each is a whole page in a frame."""

from functools import singledispatch
from html import escape

from calabresella.analysis.exchange import Ranking
from calabresella.analysis.review import Review
from calabresella.analysis.solve import Solution
from calabresella.formats.settings import usual_pack
from calabresella.game import Deal, Position, Seat
from calabresella.puzzles import words
from calabresella.puzzles.model import ExchangePuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.safety.check import problem_of
from calabresella.puzzles.safety.explain import inferences
from calabresella.text import joined, msg, msg_in
from calabresella.views.data.common import choice_data
from calabresella.views.terminal.puzzles.puzzle import whose_turn
from calabresella.views.words import choice_in_words, result_in_words, rules_in_words
from calabresella.web.pages.export import puzzle_page
from calabresella.web.pages.look import PageLook
from calabresella.web.pages.page import Page
from calabresella.web.pages.report import report_page
from calabresella.web.pages.table import Board, Scene, Stakes, board_at, values

_FIGURE = Page("figure", styles=["figure"])
_MOST_CHOICES = 20
# The page is the frame's own, so it may be measured. Elsewhere the frame keeps its first height.
_ON_LOAD = (
    "this.previousElementSibling.hidden = true;"
    "const page = this.contentDocument?.documentElement;"
    "if (page) new ResizeObserver(() => this.height = page.offsetHeight).observe(page)"
)


def drawing(thing: object) -> str:
    """The picture, after the same in plain text: an untrusted notebook strips out every frame."""
    return (
        f"<pre>{escape(PageLook(usual_pack()).say(_text(thing)))}</pre>"
        f'<iframe title="{type(thing).__name__}" width="100%" height="640" style="border: 0" '
        f'onload="{escape(_ON_LOAD)}" srcdoc="{escape(_page(thing))}"></iframe>'
    )


def _text(thing: object) -> str:
    lines: list[str]
    match thing:
        case Deal():
            held = [*zip(Seat, thing.hands, strict=True), (msg_in("heading", "Stock"), thing.stock)]
            lines = [joined([name, hand], ": ") for name, hand in held if hand]
        case Solution(position=position):
            points = (f"{card.symbol} {result.points}" for card, result in thing.cards.items())
            lines = [str(position), result_in_words(position, thing.result), ", ".join(points)]
        case Ranking():
            shown = thing.choices[:_MOST_CHOICES]
            lines = [joined([choice_in_words(one), one.points], ": ") for one in shown]
            lines.append(_caveats(thing))
        case Review():
            lines = [str(thing.start), repr(thing)]
        case SafetyPuzzle():
            problem, own = problem_of(thing), thing.position.hand(thing.soloist)
            either = msg("Either ally may hold {cards}.", cards=problem.unseen().either)
            hand = joined([thing.soloist, own], ": ")
            lines = [words.task(thing), hand, *inferences(problem), either]
            lines += [words.standing(thing.goal, thing.position), whose_turn(thing.position)]
        case ExchangePuzzle():
            lines = [words.task(thing), _text(thing.deal), *map(words.choice_label, thing.choices)]
        case Puzzle():
            lines = [words.task(thing), str(thing.position)]
        case _:
            lines = [str(thing)]
    return joined(lines, "\n")


@singledispatch
def _page(thing: object) -> str:
    raise TypeError(f"a {type(thing).__name__} cannot be drawn")


@_page.register
def _(deal: Deal) -> str:
    return _figure(board=_as_dealt(deal))


@_page.register
def _(position: Position) -> str:
    return _figure(board=board_at(position), caption=_rules(position))


@_page.register
def _(solution: Solution) -> str:
    position = solution.position
    return _figure(
        board=board_at(position),
        values=values(solution.cards, solution.best_cards),
        caption=joined([_rules(position), result_in_words(position, solution.result)]),
    )


@_page.register
def _(ranking: Ranking) -> str:
    shown = ranking.choices[:_MOST_CHOICES]
    choices = [[choice_in_words(choice), choice.points, choice.payment] for choice in shown]
    board = ranking.deal and _as_dealt(ranking.deal, ranking.soloist)
    best = choice_data(ranking.choices[0])
    return _figure(board=board, made=best, choices=choices, caption=_caveats(ranking))


@_page.register
def _(game: Review) -> str:
    return report_page(game, pack=usual_pack())


@_page.register
def _(puzzle: Puzzle) -> str:
    return puzzle_page([puzzle], pack=usual_pack())


def _caveats(ranking: Ranking) -> str:
    count = len(ranking.choices)
    some = msg("The best {shown} of {all} choices.", shown=_MOST_CHOICES, all=count)
    unproved = msg("Time ran out: the best exchange found is not proved best.")
    return joined([some if count > _MOST_CHOICES else "", "" if ranking.proved else unproved])


def _as_dealt(deal: Deal, soloist: Seat | None = None) -> Board:
    """A deal has no rules, so its cards show no points."""
    stakes = Stakes(soloist, points={}, unit="point", anticlockwise=False)
    return Board(stakes, Scene(dict(zip(Seat, deal.hands, strict=True)), []), deal.stock or None)


def _rules(position: Position) -> str:
    return msg("{rules:cap}.", rules=rules_in_words(position.rules, position.contract))


def _figure(**figure: object) -> str:
    return _FIGURE.render("Calabresella", PageLook(usual_pack()), [("figure", figure)])
