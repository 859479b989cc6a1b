"""calabresella puzzle learn"""

from contextlib import suppress
from pathlib import Path

import click

from calabresella.cli.commands.puzzle.trainer import Trainer, progress_option
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import pack_option, rules_option
from calabresella.cli.prompt import Quit
from calabresella.game import Card, InputError, Pack, Rules
from calabresella.puzzles.files import book, restated
from calabresella.puzzles.model import Kind
from calabresella.text import msg
from calabresella.training.course import Course, Example, Practice
from calabresella.training.exercise import CardExercise, ChoiceExercise, Exercise, Step
from calabresella.training.progress import Progress
from calabresella.training.trainer import Training
from calabresella.views.terminal.puzzles import course as view
from calabresella.views.terminal.puzzles.puzzle import show_question
from calabresella.views.terminal.puzzles.training import show_rules
from calabresella.views.terminal.screen import Screen
from calabresella.views.voices import CardVoice


@subcommand(
    "learn",
    summary=msg("A course for someone who has never played."),
    about=[
        msg(
            "Seven short lessons that you play teach the rules. Then each theme has a chapter: the "
            "idea, a worked example, and puzzles of rising level."
        ),
        msg("It goes on from where you stopped, or from the CHAPTER that you name or number."),
    ],
    examples=["calabresella puzzle learn", "calabresella puzzle learn duck --rules terziglio"],
)
@click.argument("chapter", required=False)
@option(
    "--list", "as_list", is_flag=True, help=msg("Show the chapters, and how far you have come.")
)
@rules_option
@progress_option
@pack_option
def learn_command(
    chapter: str | None, as_list: bool, rules: Rules, progress: Path | None, pack: Pack
) -> None:
    if as_list and chapter is not None:
        raise InputError(msg("--list shows every chapter: drop it, or drop the chapter's name."))
    puzzles, screen = restated([*book(rules), *book(rules, Kind.SEAT)], rules), Screen(pack)
    course = Course(puzzles, Progress(progress), rules)
    if as_list:
        view.show_contents(screen, course)
        return
    first = course.place() if chapter is None else course.step(chapter)
    Teacher(Training(puzzles, course.progress), screen).teach(
        course, first, again=chapter is not None
    )


class Teacher(Trainer):
    """A trainer that sets the steps of the course."""

    def teach(self, course: Course, step: Step | None, *, again: bool) -> None:
        """Go through the course from `step`. Finished steps are skipped, unless `again` is set."""
        screen, chapter = self.screen, None
        if step:
            example = CardVoice(screen.voice.pack, ascii=True).card(Card.SA)
            view.show_welcome(screen, course, example)
        with suppress(Quit):
            while step:
                with_heading = chapter is not (chapter := course.chapter_of(step))
                view.show_step(screen, course, step, with_heading=with_heading)
                if not isinstance(step, Exercise):
                    self._explain_terms(step.text)
                self._take_step(course, step)
                step = course.after(step) if again else course.place()
        view.show_farewell(screen, course)

    def _take_step(self, course: Course, step: Step) -> None:
        outcome = None
        if isinstance(step, Practice):
            outcome = self._set(step.puzzle)
        elif isinstance(step, Example):
            self.screen.show("")
            show_question(self.screen, step.puzzle)
            self._pause(msg("Think first. Enter to see the solution, or quit> "), course.rules)
            self._show_solution(step.puzzle)
        elif isinstance(step, CardExercise | ChoiceExercise):
            self._drill(step, course.rules)
        # The step is finished before the pause, so that quitting there does not repeat it.
        course.finish(step)
        if isinstance(step, Practice):
            self._offer_retry(step.puzzle, outcome, is_last=False)
        elif isinstance(step, Example) or step is course.chapter_of(step).steps[-1]:
            self._pause(msg("Enter to go on, or quit> "), course.rules)

    def _drill(self, exercise: CardExercise | ChoiceExercise, rules: Rules) -> None:
        """Ask for the answer to an exercise until the learner gets it right or skips it."""
        options, position = exercise.options, None
        if isinstance(exercise, CardExercise):
            view.show_cards(self.screen, exercise)
            prompt, position = msg("Your card> "), exercise.position
        else:
            view.show_choice(self.screen, exercise)
            prompt = msg("Your choice (1-{last})> ", last=len(options))
        judge = exercise.answer
        while (answer := self._ask(prompt, position, options, judge)) not in ("skip", "next"):
            if not isinstance(answer, str):
                view.show_feedback(self.screen, exercise, answer)
                if answer.is_right:
                    return
            elif answer == "rules":
                show_rules(self.screen, rules)
            elif answer in ("help", "?"):
                self.screen.show(view.EXERCISE_HELP)
            else:
                right = next(one for one in options if judge(one).is_right)
                named = right if position else options.index(right) + 1
                self.screen.show(msg("Try {answer}.", answer=named))
