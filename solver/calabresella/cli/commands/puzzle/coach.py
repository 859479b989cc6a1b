"""The conversation over one puzzle: reading what the learner types, and answering it."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from calabresella.analysis.choice import Choice
from calabresella.cli.prompt import ask, means_quit, typed_card
from calabresella.engine import Solver
from calabresella.game import Card, InputError, Position, UnreadableError
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.glossary import new_terms
from calabresella.training.progress import Outcome
from calabresella.training.schedule import Training
from calabresella.views.terminal.puzzles import training as view
from calabresella.views.terminal.puzzles.puzzle import show_question, show_solution
from calabresella.views.terminal.screen import Screen


class Quit(Exception):
    """The learner has had enough, or his input has ended."""


@dataclass(slots=True)
class Coach:
    training: Training
    screen: Screen
    solver: Solver = field(default_factory=small_solver)

    def set(self, puzzle: Puzzle) -> Outcome | None:
        """How his try ends, or None if he skips the puzzle."""
        attempt = Attempt.begin(puzzle, self.solver)
        self.screen.show("")
        show_question(self.screen, puzzle)
        try:
            return self._follow(attempt)
        finally:
            self.training.leave(puzzle)

    def pause(self, puzzle: Puzzle, outcome: Outcome | None, *, is_last: bool) -> None:
        """At a terminal, leave time to read and offer another try. A pipe goes straight on."""
        while sys.stdin.isatty() and outcome:
            if is_last and outcome is not Outcome.MISSED:
                return
            typed = self.ask(view.pause_prompt(is_last=is_last)).lower()
            if typed == "rules":
                view.show_rules(self.screen, puzzle.rules)
            elif typed in ("retry", "r"):
                outcome = self.set(puzzle)
            else:
                return

    def work_through(self, puzzle: Puzzle) -> None:
        show_solution(self.screen, puzzle)
        self.explain_terms(puzzle.explanation, *puzzle.themes)

    def explain_terms(self, *texts: str) -> None:
        view.show_meanings(self.screen, new_terms(texts, self.training.progress))

    def ask(self, prompt: str, options: Iterable[Card | Choice] = ()) -> str:
        typed = ask(self.screen.look.say(prompt))
        cards = (one for one in options if isinstance(one, Card))
        if typed is None or means_quit(typed, self.screen.look, cards):
            raise Quit
        return typed

    def option(
        self, typed: str, position: Position | None, options: Sequence[Card | Choice]
    ) -> Card | Choice:
        """A card, or without a position the choice with this number."""
        if position:
            return typed_card(typed, self.screen.look, position.legal_cards, view.COMMANDS)
        numbered = {str(number): one for number, one in enumerate(options, 1)}
        if typed not in numbered:
            raise UnreadableError(
                msg("type the number of a choice, from 1 to {last}.", last=len(numbered))
            )
        return numbered[typed]

    def _follow(self, attempt: Attempt) -> Outcome | None:
        puzzle, hints = attempt.puzzle, 0
        while True:
            typed = self.ask(view.prompt(attempt.position, len(attempt.options)), attempt.options)
            match typed.lower():
                case "hint" | "h":
                    hints = self._hint(attempt, hints + 1)
                case "skip" | "next":
                    return None
                case "show" | "solution":
                    return self._give_up(puzzle)
                case "rules":
                    view.show_rules(self.screen, puzzle.rules)
                case "help" | "?":
                    view.show_help(self.screen)
                case _ if answered := self._answer(attempt, typed):
                    if answered.verdict is not Verdict.OPEN:
                        return self._conclude(attempt, answered)
                    view.show_next_turn(self.screen, attempt, answered)
                    attempt, hints = answered, 0

    def _hint(self, attempt: Attempt, number: int) -> int:
        hints = attempt.hints
        number = min(number, len(hints))
        self.training.note_hint(attempt.puzzle)
        view.show_hint(self.screen, number, hints)
        self.explain_terms(hints[number - 1])
        return number

    def _give_up(self, puzzle: Puzzle) -> Outcome:
        counts = self.training.record(puzzle, Outcome.MISSED)
        self.work_through(puzzle)
        view.show_outcome(self.screen, Outcome.MISSED, counts=counts)
        return Outcome.MISSED

    def _conclude(self, before: Attempt, after: Attempt) -> Outcome:
        puzzle, solved = after.puzzle, after.verdict is Verdict.SOLVED
        outcome = Outcome.of(solved=solved, hinted=self.training.was_hinted(puzzle))
        # Recorded before it is shown, so that no way of leaving can unmake a miss.
        counts = self.training.record(puzzle, outcome)
        view.show_verdict(self.screen, before, after)
        self.explain_terms(after.reason or puzzle.explanation, *puzzle.themes)
        view.show_outcome(self.screen, outcome, counts=counts)
        return outcome

    def _answer(self, attempt: Attempt, typed: str) -> Attempt | None:
        """None after a typing mistake or an illegal card, neither of which is a try."""
        try:
            return attempt.answer(self.option(typed, attempt.position, attempt.options))
        except InputError as error:
            view.show_complaint(self.screen, error.message)
            return None
