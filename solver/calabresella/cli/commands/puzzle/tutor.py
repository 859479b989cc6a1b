"""The conversation of `puzzle learn`: one step of the course after another."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from calabresella.analysis.choice import Choice
from calabresella.cli.commands.puzzle.coach import Coach, Quit
from calabresella.game import Card, InputError, Position
from calabresella.text import msg
from calabresella.training.course import Course, Example, Practice
from calabresella.training.exercise import CardExercise, ExchangeExercise, Exercise, Step
from calabresella.views.look import Look
from calabresella.views.terminal.puzzles import course as view
from calabresella.views.terminal.puzzles import training as training_view
from calabresella.views.terminal.puzzles.puzzle import show_question


@dataclass(frozen=True, slots=True)
class Tutor:
    course: Course
    coach: Coach

    def teach(self, step: Step | None, *, again: bool) -> None:
        """From `step` until he quits or the course ends: with `again`, the finished steps too."""
        course, screen, chapter = self.course, self.coach.screen, None
        if step:
            view.show_welcome(screen, course, Look(screen.look.pack, ascii=True).card(Card.SA))
        with suppress(Quit):
            while step:
                with_heading = chapter is not (chapter := course.chapter_of(step))
                view.show_step(screen, course, step, with_heading=with_heading)
                self.coach.explain_terms(step.text)
                self._take(step)
                step = course.after(step) if again else course.place()
        view.show_farewell(screen, course)

    def _take(self, step: Step) -> None:
        """It is finished before any pause, so that quitting there does not bring it back."""
        coach = self.coach
        if isinstance(step, Practice):
            outcome = coach.set(step.puzzle)
            self.course.finish(step)
            coach.pause(step.puzzle, outcome, is_last=False)
            return
        if isinstance(step, Example):
            coach.screen.show("")
            show_question(coach.screen, step.puzzle)
            self._wait(msg("Think first. Enter to see the solution, or quit> "))
            coach.work_through(step.puzzle)
        elif isinstance(step, CardExercise):
            view.show_card_exercise(coach.screen, step)
            self._drill(step, step.position, step.options)
        elif isinstance(step, ExchangeExercise):
            choices = step.choices(coach.solver)
            view.show_exchange_exercise(coach.screen, step, choices)
            self._drill(step, None, choices)
        self.course.finish(step)
        if isinstance(step, Example) or step is self.course.chapter_of(step).steps[-1]:
            self._wait(view.GO_ON)

    def _drill(
        self, exercise: Exercise, position: Position | None, options: Sequence[Card | Choice]
    ) -> None:
        """Ask until he has it right, or skips it."""
        coach = self.coach
        prompt = msg("Your card> ") if position else training_view.prompt(None, len(options))
        while (typed := coach.ask(prompt, options)).lower() not in ("skip", "next"):
            match typed.lower():
                case "rules":
                    training_view.show_rules(coach.screen, self.course.rules)
                case "help" | "?":
                    view.show_help(coach.screen)
                case "hint" | "h" | "show" | "solution":
                    right = next(one for one in options if exercise.answer(one).is_right)
                    named = right if position else options.index(right) + 1
                    coach.screen.show(msg("Try {answer}.", answer=named))
                case _ if self._is_right(exercise, typed, position, options):
                    return

    def _is_right(
        self,
        exercise: Exercise,
        typed: str,
        position: Position | None,
        options: Sequence[Card | Choice],
    ) -> bool:
        coach = self.coach
        try:
            feedback = exercise.answer(coach.option(typed, position, options), coach.solver)
        except InputError as error:
            training_view.show_complaint(coach.screen, error.message)
            return False
        view.show_feedback(coach.screen, feedback)
        coach.explain_terms(feedback.message)
        return feedback.is_right

    def _wait(self, prompt: str) -> None:
        """A pipe goes straight on."""
        while sys.stdin.isatty() and self.coach.ask(prompt).lower() == "rules":
            training_view.show_rules(self.coach.screen, self.course.rules)
