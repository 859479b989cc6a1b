"""A puzzle in the terminal: as it is set, and with its solution."""

from collections.abc import Sequence

from calabresella.analysis.choice import Choice
from calabresella.game import Card, Hand, Position, Stage
from calabresella.puzzles import words
from calabresella.puzzles.explaining.telling import explanation_of, more_about
from calabresella.puzzles.model import ExchangePuzzle, Goal, PlayPuzzle, Puzzle, SafetyPuzzle
from calabresella.puzzles.proving.prover import Line, small_solver
from calabresella.puzzles.safety import words as safety
from calabresella.puzzles.safety.problem import Problem, problem_of
from calabresella.puzzles.seat.explain import Failure, explanation, move_in_words, task
from calabresella.puzzles.seat.explain import failure as failure_of
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import Message, joined, msg, msg_in
from calabresella.training import feedback
from calabresella.views.blocks import Heading, Note
from calabresella.views.match import tricks_won
from calabresella.views.phrases import rules_in_words
from calabresella.views.terminal.diagram import (
    draw_deal,
    draw_hands,
    draw_position,
    draw_tricks,
    seat_caption,
)
from calabresella.views.terminal.match import show_seen, show_turn
from calabresella.views.terminal.screen import Screen
from calabresella.views.voices import stored_explanation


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


def show_question(screen: Screen, puzzle: Puzzle) -> None:
    rules = rules_in_words(puzzle.rules)
    screen.rule(
        msg("Puzzle {id}, level {level}, {rules}", id=puzzle.id, level=puzzle.level, rules=rules)
    )
    if isinstance(puzzle, SeatPuzzle):
        show_seat_question(screen, puzzle)
        return
    screen.show(Heading(words.task(puzzle)))
    if puzzle.note:
        screen.show(*(screen.quote(line, "italic") for line in puzzle.note.splitlines()))
    if isinstance(puzzle, ExchangePuzzle):
        screen.show("", draw_deal(screen, puzzle.deal, puzzle.soloist), "")
        show_choices(screen, puzzle.choices)
    elif isinstance(puzzle, SafetyPuzzle):
        show_own_side(screen, problem_of(puzzle))
    else:
        show_position(screen, puzzle.goal, puzzle.position)


def show_choices(screen: Screen, choices: Sequence[Choice]) -> None:
    for number, choice in enumerate(choices, 1):
        screen.show(joined([f"{number}.", words.choice_label(choice)]))


def show_position(screen: Screen, goal: Goal, position: Position) -> None:
    screen.show("", draw_position(screen, position), "", words.standing(goal, position))
    screen.show(whose_turn(position))


def show_own_side(screen: Screen, problem: Problem, cards: Sequence[Card] = ()) -> None:
    """Show a safety puzzle: the learner's hand, and only what he can infer of the others."""
    position, unseen = problem.after(cards), problem.unseen(cards)
    you, inferred = problem.seat, safety.inferences(problem, cards)
    hands: dict[str, Hand] = {seat_caption(you, position.soloist): position.hand(you)}
    hands |= {msg("{seat:cap} has", seat=seat): held for seat, held in unseen.known.items() if held}
    if unseen.either:
        hands[unseen.caption] = unseen.either
    screen.show("", draw_hands(screen, hands), "", *([joined(inferred)] if inferred else []))
    screen.show(safety.standing(problem, cards), whose_turn(position))


def show_layout(screen: Screen, position: Position) -> None:
    screen.show(
        msg("Suppose that the cards lay like this:"), "", draw_position(screen, position), ""
    )


def whose_turn(position: Position) -> Message:
    if not position.trick:
        return msg("{seat:cap} is to lead.", seat=position.leader)
    cards = ([position.leader.after(turn), card] for turn, card in enumerate(position.trick))
    return msg(
        "On the table: {cards}. {seat:cap} is to play.",
        cards=joined(cards, ", "),
        seat=position.seat_in_turn,
    )


def show_solution(screen: Screen, puzzle: Puzzle) -> None:
    """Show the answer, the short explanation and one table of tricks."""
    if isinstance(puzzle, SeatPuzzle):
        show_seat_solution(screen, puzzle)
        return
    screen.show("", Heading(msg("Answer: {answer}", answer=words.answer(puzzle))))
    show_lesson(screen, puzzle)
    marks = {puzzle.main_line[0]: "!"} if isinstance(puzzle, PlayPuzzle) else {}
    screen.show("")
    if isinstance(puzzle, SafetyPuzzle):
        show_layout(screen, puzzle.position)
    screen.show(draw_tricks(screen, puzzle.position, puzzle.main_line, marks), "")


def show_lesson(
    screen: Screen, puzzle: Puzzle, reason: str = "", shown: Position | None = None
) -> None:
    """Show the `reason` against a wrong move, then the explanation for the layout `shown`."""
    screen.show(*filter(None, [reason]), stored_explanation(feedback.lesson(puzzle, shown)))
    for theme in puzzle.themes[:1]:
        screen.show(Note(msg("Theme {theme}: {idea}.", theme=theme, idea=theme.idea)))
    show_caveat(screen, puzzle)


def show_caveat(screen: Screen, puzzle: Puzzle) -> None:
    if puzzle.against_the_odds:
        screen.show(feedback.AGAINST_THE_ODDS)


def show_more(screen: Screen, puzzle: Puzzle, refutation: Line) -> None:
    """Show the rest of a solution: its other branches, the refutation and what is proved."""
    for branch in explanation_of(puzzle).branches:
        if branch.cards != puzzle.main_line:
            screen.show(
                Heading(branch.label), draw_tricks(screen, puzzle.position, branch.cards), ""
            )
    show_refutation(screen, puzzle, refutation)
    screen.show(*more_about(puzzle), "")


def show_refutation(screen: Screen, puzzle: Puzzle, line: Line) -> None:
    marks, end = {}, line.start.play(line.cards)
    if isinstance(puzzle, ExchangePuzzle):
        result = feedback.failure_of_choice(puzzle, puzzle.tempting, end)
    else:
        marks = {line.cards[0]: "?"}
        result = feedback.failure_for_example(puzzle.goal, line.cards[0], end)
    screen.show(result, "", draw_tricks(screen, line.start, line.cards, marks), "")
