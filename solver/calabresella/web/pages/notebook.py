"""Pictures of deals, results and puzzles for a notebook. Each is a whole page in an iframe."""

from collections.abc import Sequence
from html import escape

from calabresella.analysis.exchange import Ranking
from calabresella.analysis.review import Review
from calabresella.analysis.solve import Solution
from calabresella.formats.settings import usual_pack
from calabresella.game import Deal, Position, Seat
from calabresella.puzzles import words
from calabresella.puzzles.model import ExchangePuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.safety.problem import problem_of
from calabresella.puzzles.safety.words import inferences, standing
from calabresella.puzzles.seat.explain import task
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import joined, msg, msg_in
from calabresella.views.blocks import Block, Grid, Right, blocks_data
from calabresella.views.data.common import choice_data
from calabresella.views.match import recap
from calabresella.views.phrases import choice_in_words, result_in_words, rules_in_words, signed
from calabresella.views.terminal.puzzles.puzzle import whose_turn
from calabresella.views.voices import PageVoice
from calabresella.web.pages.board import Board, Scene, Stakes, board_at, values
from calabresella.web.pages.export import puzzle_page
from calabresella.web.pages.page import Page
from calabresella.web.pages.report import report_page

_FIGURE = Page("figure", styles=["figure"])
_MOST_CHOICES = 20
# This script hides the plain text and fits the iframe to its page, if the browser allows.
_ON_LOAD = (
    "this.previousElementSibling.hidden = true;"
    "const page = this.contentDocument?.documentElement;"
    "if (page) new ResizeObserver(() => this.height = page.offsetHeight).observe(page)"
)


def drawing(thing: object) -> str:
    """Return HTML that holds both a picture and text, since an untrusted notebook drops iframes."""
    return (
        f"<pre>{escape(PageVoice(usual_pack()).say(_text(thing)))}</pre>"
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
            problem = problem_of(thing)
            unseen, own = problem.unseen(), thing.position.hand(problem.seat)
            hands = [(problem.seat, own), *unseen.known.items(), (unseen.caption, unseen.either)]
            lines = [words.task(thing), *(joined(one, ": ") for one in hands if one[1])]
            lines += [*inferences(problem), standing(problem), whose_turn(thing.position)]
        case ExchangePuzzle():
            lines = [words.task(thing), _text(thing.deal), *map(words.choice_label, thing.choices)]
        case SeatPuzzle(seen=seen):
            lines = [*recap(seen), joined(seen.play), task(thing), joined(seen.hand)]
        case Puzzle():
            lines = [words.task(thing), str(thing.position)]
        case _:
            lines = [str(thing)]
    return joined(lines, "\n")


def _page(thing: object) -> str:
    match thing:
        case Deal():
            return _figure(_as_dealt(thing))
        case Position():
            return _figure(board_at(thing), [_rules(thing)])
        case Solution(position=position):
            caption = joined([_rules(position), result_in_words(position, thing.result)])
            tags = values(thing.cards, thing.best_cards)
            return _figure(board_at(position), [caption], values=tags)
        case Ranking():
            shown = thing.choices[:_MOST_CHOICES]
            rows = [[choice_in_words(one), str(one.points), signed(one.payment)] for one in shown]
            grid = Grid([msg("Exchange"), Right(msg("Points")), Right(msg("Payment"))], rows)
            board = _as_dealt(thing.deal, thing.soloist)
            return _figure(board, [_caveats(thing), grid], made=choice_data(shown[0]))
        case Review():
            return report_page(thing, pack=usual_pack())
        case Puzzle():
            return puzzle_page([thing], pack=usual_pack())
    raise TypeError(f"a {type(thing).__name__} cannot be drawn")


def _caveats(ranking: Ranking) -> str:
    count = len(ranking.choices)
    some = msg("The best {shown} of {all} choices.", shown=_MOST_CHOICES, all=count)
    unproved = msg("Time ran out: the best exchange found is not proved best.")
    return joined([some] * (count > _MOST_CHOICES) + [unproved] * (not ranking.proved))


def _as_dealt(deal: Deal, soloist: Seat | None = None) -> Board:
    """A deal has no rules, so its cards show no points."""
    stakes = Stakes(soloist, points={}, unit="point", anticlockwise=False)
    return Board(stakes, Scene(dict(zip(Seat, deal.hands, strict=True)), []), deal.stock or None)


def _rules(position: Position) -> str:
    return msg("{rules:cap}.", rules=rules_in_words(position.rules, position.contract))


def _figure(board: Board, blocks: Sequence[Block] = (), **tags: object) -> str:
    figure = {"board": board, "blocks": blocks_data(blocks), **tags}
    return _FIGURE.render("Calabresella", PageVoice(usual_pack()), [("figure", figure)])
