"""The course in the terminal: its contents, its steps and its exercises."""

from calabresella.game import Hand, Seat
from calabresella.text import joined, msg, msg_in
from calabresella.training.course import Course
from calabresella.training.exercise import CardExercise, ChoiceExercise, Feedback, Step, Taught
from calabresella.views.blocks import Grid, Heading, Right
from calabresella.views.phrases import rules_in_words
from calabresella.views.terminal.diagram import draw_hands, draw_tricks, seat_caption
from calabresella.views.terminal.puzzles.puzzle import whose_turn
from calabresella.views.terminal.screen import Screen

EXERCISE_HELP = msg(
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
    rows = []
    for number, chapter in enumerate(course.chapters, 1):
        count = sum(step.name in done for step in chapter.steps)
        here = ">" if place in chapter.steps else ""
        rows.append(
            [here, str(number), chapter.name, chapter.title, f"{count}/{len(chapter.steps)}"]
        )
    headings = "", Right(msg("No.")), msg("Name"), msg("Chapter"), Right(msg("Done"))
    screen.show(Grid(headings, rows))


def show_step(screen: Screen, course: Course, step: Step, *, with_heading: bool) -> None:
    chapter = course.chapter_of(step)
    screen.show("")
    if with_heading:
        number, last = course.chapters.index(chapter) + 1, len(course.chapters)
        screen.rule(msg("Chapter {number} of {last}", number=number, last=last))
        screen.show(Heading(chapter.title), "")
    screen.show(step.text)


def show_choice(screen: Screen, exercise: ChoiceExercise) -> None:
    hands: dict[str, Hand] = {msg("Your hand"): exercise.hand}
    if exercise.stock:
        hands[msg_in("heading", "Stock")] = exercise.stock
    screen.show("", draw_hands(screen, hands), "", Heading(exercise.task))
    screen.show(*(joined([f"{number}.", one]) for number, one in enumerate(exercise.options, 1)))


def show_cards(screen: Screen, exercise: CardExercise) -> None:
    position = exercise.position
    soloist = position.soloist if exercise.taught >= Taught.SIDES else None
    hands: dict[str, Hand] = {seat_caption(seat, soloist): position.hand(seat) for seat in Seat}
    screen.show("", draw_hands(screen, hands), "", whose_turn(position))
    if position.discard_points:
        screen.show(msg("The discard is worth {points}.", points=position.discard_points))
    screen.show(Heading(exercise.question))


def show_feedback(screen: Screen, exercise: Step, feedback: Feedback) -> None:
    if isinstance(exercise, CardExercise) and len(feedback.cards) > len(Seat):
        screen.show("", draw_tricks(screen, exercise.position, feedback.cards), "")
    screen.show(screen.text(feedback.message, "green" if feedback.is_right else "yellow"))


def show_farewell(screen: Screen, course: Course) -> None:
    screen.show("")
    if place := course.place():
        chapter = course.chapter_of(place)
        number = course.chapters.index(chapter) + 1
        screen.show(msg("Next time you go on in chapter {number}.", number=number))
    else:
        screen.show(
            Heading(msg("You have finished the course.")),
            msg("For more puzzles at your level: calabresella puzzle train"),
            msg("To take a chapter again, name it: calabresella puzzle learn --list"),
        )
