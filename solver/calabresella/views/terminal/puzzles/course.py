"""The course in the terminal: its contents, its lessons and its exercises."""

from collections.abc import Sequence

from calabresella.analysis.choice import Choice
from calabresella.game import Seat
from calabresella.text import msg
from calabresella.training.course import Course
from calabresella.training.exercise import CardExercise, ExchangeExercise, Feedback, Step
from calabresella.views.terminal.diagram import draw_deal, draw_position, draw_tricks
from calabresella.views.terminal.puzzles.puzzle import show_choices, whose_turn
from calabresella.views.terminal.screen import Right, Screen
from calabresella.views.words import rules_in_words

HELP = msg(
    "Type a card, or the number of a choice, and try as often as you like. Or type hint "
    "for the answer, skip to go on, rules for the order and the points, or quit."
)


def show_welcome(screen: Screen, course: Course, example: str) -> None:
    screen.show(
        msg("The course, under {rules}.", rules=rules_in_words(course.rules)),
        msg(
            "Type a card by its suit and rank, as in {example}, or hint, skip, rules, help or "
            "quit. Your place is kept.",
            example=example,
        ),
    )


def show_contents(screen: Screen, course: Course) -> None:
    done, place = course.finished(), course.place()
    table = screen.table("", Right(msg("No.")), msg("Name"), msg("Chapter"), Right(msg("Done")))
    for number, chapter in enumerate(course.chapters, 1):
        count = sum(step.name in done for step in chapter.steps)
        here = ">" if place in chapter.steps else ""
        share = f"{count}/{len(chapter.steps)}"
        table.add_row(here, str(number), chapter.name, screen.text(chapter.title), share)
    screen.show(table)


def show_step(screen: Screen, course: Course, step: Step, *, with_heading: bool) -> None:
    chapter = course.chapter_of(step)
    screen.show("")
    if with_heading:
        number, last = course.chapters.index(chapter) + 1, len(course.chapters)
        screen.rule(msg("Chapter {number} of {last}", number=number, last=last))
        screen.show(screen.text(chapter.title, "bold"), "")
    screen.show(step.text)


def show_card_exercise(screen: Screen, exercise: CardExercise) -> None:
    position = exercise.position
    screen.show("", draw_position(screen, position), "", whose_turn(position))
    if position.discard_points:
        screen.show(msg("The discard is worth {points}.", points=position.discard_points))
    task = msg("You are {seat}. {task}", seat=position.to_play, task=exercise.task)
    screen.show(screen.text(task, "bold"))


def show_exchange_exercise(
    screen: Screen, exercise: ExchangeExercise, choices: Sequence[Choice]
) -> None:
    screen.show("", draw_deal(screen, exercise.deal, Seat.FIRST), "")
    screen.show(screen.text(exercise.task, "bold"))
    show_choices(screen, choices)


def show_feedback(screen: Screen, feedback: Feedback) -> None:
    if len(feedback.cards) > len(Seat):
        screen.show("", draw_tricks(screen, feedback.start, feedback.cards), "")
    screen.show(screen.text(feedback.message, "green" if feedback.is_right else "yellow"))


def show_farewell(screen: Screen, course: Course) -> None:
    screen.show("")
    if place := course.place():
        chapter = course.chapter_of(place)
        number = course.chapters.index(chapter) + 1
        screen.show(msg("Next time you go on in chapter {number}.", number=number))
    else:
        screen.show(
            screen.text(msg("You have finished the course."), "bold"),
            msg("For more puzzles at your level: calabresella puzzle train"),
            msg("To take a chapter again, name it: calabresella puzzle learn --list"),
        )
