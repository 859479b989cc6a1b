"""A puzzle from one seat in the terminal. The question is drawn from the observation alone."""

from calabresella.game import Hand, Stage
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat.explain import Failure, explanation, move_in_words, task
from calabresella.puzzles.seat.explain import failure as failure_of
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import joined, msg, msg_in
from calabresella.views.blocks import Heading, Note
from calabresella.views.match import tricks_won
from calabresella.views.terminal.diagram import draw_hands, seat_caption
from calabresella.views.terminal.match import show_seen, show_turn
from calabresella.views.terminal.screen import Screen


def show_seat_question(screen: Screen, puzzle: SeatPuzzle) -> None:
    screen.show(*(screen.quote(line, "italic") for line in (puzzle.note or "").splitlines()))
    show_seen(screen, puzzle.seen)
    if won := tricks_won(puzzle.seen):
        his = sum(points for seat, points in won if seat is puzzle.seen.soloist)
        score = {"his": his, "theirs": sum(points for _, points in won) - his}
        screen.show(msg("In tricks the soloist has {his}, the allies {theirs}.", **score))
    show_turn(screen, puzzle.seen)
    screen.show("", Heading(task(puzzle)))
    for number, move in enumerate(puzzle.moves if puzzle.is_listed else (), 1):
        screen.show(joined([f"{number}.", move_in_words(puzzle.seen, move)]))


def show_seat_solution(screen: Screen, puzzle: SeatPuzzle, failure: Failure | None = None) -> None:
    """Show the explanation, and the `failure` of a wrong move, or else of the tempting one."""
    failure = failure or failure_of(puzzle, puzzle.tempting, small_solver())
    told, seen = explanation(puzzle), puzzle.seen
    screen.show("", told.text, *map(Note, told.more), "")
    if failure:
        soloist = None if seen.stage is Stage.AUCTION else seen.soloist
        rest = (
            msg_in("heading", "Discard") if seen.stage is Stage.PLAY else msg_in("heading", "Stock")
        )
        hands: dict[str, Hand] = {
            seat_caption(at, soloist) if at else rest: cards for at, cards in failure.hands.items()
        }
        screen.show(msg("Suppose that the cards lay like this:"), "", draw_hands(screen, hands))
        screen.show("", failure.text, "")
