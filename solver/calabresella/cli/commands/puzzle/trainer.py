"""`puzzle train` and `puzzle stats`, with the prompts that read the answers and reply."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from calabresella.cli.commands.puzzle.options import selection
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import (
    OUTPUT_FILE,
    json_option,
    pack_option,
    path_option,
)
from calabresella.cli.prompt import Quit, ask, ask_until, typed_card
from calabresella.engine import Solver
from calabresella.formats.text import STANDARD_INPUT
from calabresella.game import Card, InputError, Move, Pack, Position, Rules, UnreadableError
from calabresella.game.state import parse_move
from calabresella.puzzles.model import Puzzle
from calabresella.puzzles.proving.prover import small_solver
from calabresella.puzzles.seat.explain import Reply, hints, reply
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.text import Remedy, joined, msg
from calabresella.training.attempt import Attempt, Verdict
from calabresella.training.feedback import Hints
from calabresella.training.progress import Mark, Outcome, Progress, default_path, new_terms
from calabresella.training.trainer import Stats, Training, stats
from calabresella.views.blocks import Caution
from calabresella.views.data.common import print_json
from calabresella.views.data.puzzles import stats_data
from calabresella.views.match import request
from calabresella.views.terminal.play import show_help
from calabresella.views.terminal.puzzles import training as view
from calabresella.views.terminal.puzzles.puzzle import (
    show_question,
    show_seat_solution,
    show_solution,
)
from calabresella.views.terminal.puzzles.training import show_stats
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
        results = stats(progress, among=training.on_offer())
        ran_out = puzzle is None and not training.in_order
        view.show_session(screen, outcomes, results, ran_out=ran_out)

    def _set(self, puzzle: Puzzle) -> Outcome | None:
        """Set one puzzle, and return how the try ends, or None if the learner skips it."""
        self.screen.show("")
        show_question(self.screen, puzzle)
        try:
            return self._choose(puzzle) if isinstance(puzzle, SeatPuzzle) else self._play(puzzle)
        finally:
            self.training.leave(puzzle)

    def _play(self, puzzle: Puzzle) -> Outcome | None:
        before = Attempt.begin(puzzle, self.solver)
        while True:
            prompt = view.prompt(before.position, len(before.options))
            asking = partial(self._ask, prompt, before.position, before.options, before.answer)
            after = self._turn(puzzle, asking, before.hints)
            if not isinstance(after, Attempt):
                return after
            if after.verdict is not Verdict.OPEN:
                break
            view.show_next_turn(self.screen, before, after)
            before = after
        with self._recorded(puzzle, solved=after.verdict is Verdict.SOLVED) as outcome:
            view.show_verdict(self.screen, before, after)
            self._explain_terms(after.reason or puzzle.explanation, *puzzle.themes)
        return outcome

    def _choose(self, puzzle: SeatPuzzle) -> Outcome | None:
        seen, voice = puzzle.seen, self.screen.voice
        numbered = {str(n): move for n, move in enumerate(puzzle.moves, 1) if puzzle.is_listed}
        prompt = view.prompt(None, len(numbered)) if numbered else joined([request(seen), "> "], "")

        def answer(typed: str) -> Reply | str:
            if typed.lower() in _COMMANDS:
                return typed.lower()
            if seen.legal_cards:
                move: Move = typed_card(typed, voice, seen.legal_cards, view.COMMANDS)
            elif numbered and (typed.isdigit() or not typed):
                move = _numbered(typed, numbered)
            else:
                move = parse_move(typed, seen, voice.pack)
            return reply(puzzle, move, self.solver)

        asking = partial(ask_until, answer, prompt, voice, self._complain, seen.legal_cards)
        if not isinstance(told := self._turn(puzzle, asking, hints(puzzle)), Reply):
            return told
        with self._recorded(puzzle, solved=told.is_right) as outcome:
            style = "bold green" if told.is_right else "bold red"
            self.screen.show(self.screen.text(told.verdict, style))
            show_seat_solution(self.screen, puzzle, told.failure)
            self._explain_terms(puzzle.explanation)
        return outcome

    def _turn(
        self, puzzle: Puzzle, asking: Callable[[], Judged | str], hints: Hints
    ) -> Judged | Outcome | None:
        """Obey commands until he answers, or `show` (a miss) or `skip` (None) ends the try."""
        given = 0
        while isinstance(typed := asking(), str):
            match typed:
                case "hint" | "h":
                    self.training.note_hint(puzzle)
                    given = min(given + 1, len(hints))
                    view.show_hint(self.screen, given, hints)
                    self._explain_terms(hints[given - 1])
                case "show" | "solution":
                    with self._recorded(puzzle, solved=False) as outcome:
                        self._show_solution(puzzle)
                    return outcome
                case "rules":
                    view.show_rules(self.screen, puzzle.rules)
                case "help" | "?":
                    show_help(self.screen, view.HELP)
                case _:
                    return None
        return typed

    @contextmanager
    def _recorded(self, puzzle: Puzzle, *, solved: bool) -> Iterator[Outcome]:
        """Record a try before its lesson is shown, so that quitting cannot erase a miss."""
        training = self.training
        outcome = Outcome.of(solved=solved, hinted=training.was_hinted(puzzle))
        is_review = training.is_due(puzzle)
        is_first = training.record(puzzle, outcome)
        yield outcome
        view.show_outcome(self.screen, outcome, is_first=is_first, is_review=is_review)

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
            return judge(_numbered(typed, numbered))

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


def _numbered(typed: str, choices: Mapping[str, Answer]) -> Answer:
    if typed not in choices:
        last = len(choices)
        raise UnreadableError(msg("type the number of a choice, from 1 to {last}.", last=last))
    return choices[typed]


progress_option = path_option(
    "--progress",
    type=OUTPUT_FILE,
    help=msg("Where results are kept. Default: in your data folder."),
)


@subcommand(
    "train",
    summary=msg("Solve puzzles at your level, against the most testing defence."),
    about=[
        msg("Play the puzzles of a FILE, or the shipped book and the errors of your own games."),
        msg(
            "Type a card, or hint, show, skip, rules or quit. Any card that still reaches the "
            "target is accepted. Your level follows your first tries, and the puzzles that you "
            "miss come back."
        ),
    ],
    examples=[
        "calabresella puzzle train",
        "calabresella puzzle train --rules foster --theme squeeze --count 5",
    ],
)
@selection
@option("--again", is_flag=True, help=msg("Every puzzle in order, even those you have tried."))
@option("--deck", is_flag=True, help=msg("Only the errors from your own games."))
@progress_option
@pack_option
def train_command(
    puzzles: list[Puzzle],
    count: int | None,
    again: bool,
    deck: bool,
    progress: Path | None,
    pack: Pack,
) -> None:
    given = click.get_current_context().params
    if given["file"] == STANDARD_INPUT:
        raise InputError(msg("train reads your cards from standard input: name a file of puzzles."))
    is_selection = any(given[name] for name in ("file", "kind", "themes", "levels", "ids"))
    if deck and is_selection:
        raise InputError(msg("--deck takes no file and no filter: drop one or the other."))
    in_order, with_deck = again or bool(given["ids"]), deck or not (is_selection or again)
    training = Training(
        [] if deck else puzzles, Progress(progress), in_order=in_order, with_deck=with_deck
    )
    if deck and not training.on_offer():
        raise InputError(
            msg("your deck is empty. It fills with your errors, as you play or use the coach.")
        ).mended_by(Remedy.use("coach"))
    Trainer(training, Screen(pack)).train(count)


@subcommand(
    "stats",
    summary=msg("Your results, by theme and by level."),
    about=[msg("How many puzzles you solved at the first try and without a hint.")],
    examples=["calabresella puzzle stats"],
)
@progress_option
@json_option
def stats_command(progress: Path | None, as_json: bool) -> None:
    path = progress or default_path()
    results = stats(Progress(path)) if path.exists() else Stats()
    if as_json:
        print_json(stats_data(results))
    else:
        show_stats(Screen(), results, path)
