"""The prompts of `puzzle train` and `puzzle learn`: reading the learner's answers, and replying."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from calabresella.analysis.choice import Choice
from calabresella.cli.prompt import Quit, ask, ask_until, typed_card
from calabresella.engine import Solver
from calabresella.game import Card, Position, Rules, UnreadableError
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.course import Course, Example, Practice
from calabresella.training.exercise import CardExercise, Exercise, Step
from calabresella.training.progress import Mark, new_terms
from calabresella.training.schedule import Outcome
from calabresella.training.trainer import Training, stats
from calabresella.views.blocks import Caution
from calabresella.views.terminal.play import show_help
from calabresella.views.terminal.puzzles import training as view
from calabresella.views.terminal.puzzles.puzzle import show_question, show_solution
from calabresella.views.terminal.screen import Screen
from calabresella.views.voices import CardVoice

Judged = TypeVar("Judged")

_COMMANDS = ("hint", "h", "show", "solution", "skip", "next", "rules", "help", "?")


@dataclass(slots=True)
class Trainer:
    training: Training
    screen: Screen
    solver: Solver = field(default_factory=small_solver)

    def train(self, count: int | None) -> None:
        """Set puzzles until `count` are done, none is left, or the learner quits."""
        training, screen, progress = self.training, self.screen, self.training.progress
        outcomes: list[Outcome] = []
        passed: list[str] = []
        if not progress.first_tries() and not progress.marked(Mark.STEP):
            screen.show(view.NEW_TO_THE_GAME)
        screen.show(view.COMMANDS)
        puzzle = training.next_puzzle()
        with suppress(Quit):
            while puzzle:
                if outcome := self._set(puzzle):
                    outcomes.append(outcome)
                if outcome is None or training.in_order:
                    passed.append(puzzle.id)
                is_enough = len(outcomes) == count
                following = None if is_enough else training.next_puzzle(passed)
                self._offer_retry(puzzle, outcome, is_last=following is None)
                if is_enough:
                    break
                puzzle = following
        results = stats(progress, among=training.puzzles)
        ran_out = puzzle is None and not training.in_order
        view.show_session(screen, outcomes, results, ran_out=ran_out)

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
        elif isinstance(step, Exercise):
            self._drill(step, course.rules)
        # The step is finished before the pause, so that quitting there does not repeat it.
        course.finish(step)
        if isinstance(step, Practice):
            self._offer_retry(step.puzzle, outcome, is_last=False)
        elif isinstance(step, Example) or step is course.chapter_of(step).steps[-1]:
            self._pause(msg("Enter to go on, or quit> "), course.rules)

    def _drill(self, exercise: Exercise, rules: Rules) -> None:
        """Ask for the answer to an exercise until the learner gets it right or skips it."""
        options = exercise.options(self.solver)
        position = exercise.position if isinstance(exercise, CardExercise) else None
        view.show_exercise(self.screen, exercise, options)
        prompt = msg("Your card> ") if position else view.prompt(None, len(options))
        judge = partial(exercise.answer, solver=self.solver)
        while (answer := self._ask(prompt, position, options, judge)) not in ("skip", "next"):
            if not isinstance(answer, str):
                view.show_feedback(self.screen, answer)
                self._explain_terms(answer.message)
                if answer.is_right:
                    return
            elif answer == "rules":
                view.show_rules(self.screen, rules)
            elif answer in ("help", "?"):
                self.screen.show(view.EXERCISE_HELP)
            else:
                right = next(one for one in options if judge(one).is_right)
                named = right if position else options.index(right) + 1
                self.screen.show(msg("Try {answer}.", answer=named))

    def _set(self, puzzle: Puzzle) -> Outcome | None:
        """Set one puzzle, and return how the try ends, or None if the learner skips it."""
        attempt, hints = Attempt.begin(puzzle, self.solver), 0
        self.screen.show("")
        show_question(self.screen, puzzle)
        try:
            while True:
                prompt = view.prompt(attempt.position, len(attempt.options))
                match self._ask(prompt, attempt.position, attempt.options, attempt.answer):
                    case Attempt(verdict=Verdict.OPEN) as answered:
                        view.show_next_turn(self.screen, attempt, answered)
                        attempt, hints = answered, 0
                    case Attempt() as answered:
                        return self._conclude(attempt, answered)
                    case "hint" | "h":
                        hints = min(hints + 1, len(attempt.hints))
                        self.training.note_hint(puzzle)
                        view.show_hint(self.screen, hints, attempt.hints)
                        self._explain_terms(attempt.hints[hints - 1])
                    case "show" | "solution":
                        counts = self.training.record(puzzle, Outcome.MISSED)
                        self._show_solution(puzzle)
                        view.show_outcome(self.screen, Outcome.MISSED, counts=counts)
                        return Outcome.MISSED
                    case "rules":
                        view.show_rules(self.screen, puzzle.rules)
                    case "help" | "?":
                        show_help(self.screen, view.HELP)
                    case "skip" | "next":
                        return None
        finally:
            self.training.leave(puzzle)

    def _conclude(self, before: Attempt, after: Attempt) -> Outcome:
        puzzle, solved = after.puzzle, after.verdict is Verdict.SOLVED
        outcome = Outcome.of(solved=solved, hinted=self.training.was_hinted(puzzle))
        # The outcome is recorded before it is shown, so that quitting cannot erase a miss.
        counts = self.training.record(puzzle, outcome)
        view.show_verdict(self.screen, before, after)
        self._explain_terms(after.reason or puzzle.explanation, *puzzle.themes)
        view.show_outcome(self.screen, outcome, counts=counts)
        return outcome

    def _ask(
        self,
        prompt: str,
        position: Position | None,
        options: Sequence[Card | Choice],
        judge: Callable[[Card | Choice], Judged],
    ) -> Judged | str:
        """Return a typed command, or what `judge` makes of a card or of a numbered choice.

        A typing mistake or an illegal card is not a try, so the question is asked again.
        """
        voice, numbered = self.screen.voice, {str(n): one for n, one in enumerate(options, 1)}

        def answer(typed: str) -> Judged | str:
            if typed.lower() in _COMMANDS:
                return typed.lower()
            if position:
                return judge(typed_card(typed, voice, position.legal_cards, view.COMMANDS))
            if typed not in numbered:
                raise UnreadableError(
                    msg("type the number of a choice, from 1 to {last}.", last=len(numbered))
                )
            return judge(numbered[typed])

        cards = [one for one in options if isinstance(one, Card)]
        return ask_until(answer, prompt, voice, self._complain, cards)

    def _complain(self, fault: str) -> None:
        self.screen.show(Caution(msg("{fault:cap}", fault=fault)))

    def _offer_retry(self, puzzle: Puzzle, outcome: Outcome | None, *, is_last: bool) -> None:
        prompt = msg("Enter to go on, or retry or quit> ")
        if is_last:
            prompt = msg("Enter to finish, or retry or quit> ")
        while outcome and (outcome is Outcome.MISSED or not is_last):
            if self._pause(prompt, puzzle.rules) not in ("retry", "r"):
                return
            outcome = self._set(puzzle)

    def _pause(self, prompt: str, rules: Rules) -> str:
        """At a terminal, wait while the learner reads, and return what he then types."""
        while sys.stdin.isatty():
            if (typed := ask(prompt, self.screen.voice).lower()) != "rules":
                return typed
            view.show_rules(self.screen, rules)
        return ""

    def _show_solution(self, puzzle: Puzzle) -> None:
        show_solution(self.screen, puzzle)
        self._explain_terms(puzzle.explanation, *puzzle.themes)

    def _explain_terms(self, *texts: str) -> None:
        """Show the meaning of each term in these texts that the learner has not met before."""
        meanings = new_terms(texts, self.training.progress)
        self.screen.show(*(self.screen.text(meaning, "italic") for meaning in meanings))
