"""The prompts of `puzzle train`: reading the learner's answers, and replying."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from calabresella.cli.prompt import Quit, ask, ask_until, typed_card
from calabresella.engine import Solver
from calabresella.game import Card, Position, Rules, UnreadableError
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.progress import Mark, new_terms
from calabresella.training.schedule import Outcome
from calabresella.training.trainer import Training, stats
from calabresella.views.blocks import Caution
from calabresella.views.terminal.play import show_help
from calabresella.views.terminal.puzzles import training as view
from calabresella.views.terminal.puzzles.puzzle import show_question, show_solution
from calabresella.views.terminal.screen import Screen

Answer = TypeVar("Answer")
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
        options: Sequence[Answer],
        judge: Callable[[Answer | Card], Judged],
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
