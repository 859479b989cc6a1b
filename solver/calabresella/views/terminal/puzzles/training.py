"""What a learner sees while he tries a puzzle, and his results."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from calabresella.game import Position, Rules
from calabresella.puzzles.model import PlayPuzzle
from calabresella.text import Message, joined, msg, plural
from calabresella.training.attempt import Attempt, SafetyAttempt, Verdict
from calabresella.training.primer import primer
from calabresella.training.progress import Outcome
from calabresella.training.trainer import Stats, Tally
from calabresella.views.blocks import Grid, Heading, Note, Right
from calabresella.views.phrases import rules_in_words
from calabresella.views.terminal.diagram import draw_tricks
from calabresella.views.terminal.puzzles.puzzle import (
    show_caveat,
    show_layout,
    show_lesson,
    show_own_side,
    show_position,
)
from calabresella.views.terminal.screen import Screen
from calabresella.views.terminal.typed import TYPED

COMMANDS = msg("Type a card, or hint, show, skip, rules, help or quit.")
NEW_TO_THE_GAME = msg("New to the game? Begin with the course: calabresella puzzle learn")

_OUTCOMES = {
    Outcome.SOLVED: msg("Solved."),
    Outcome.HINTED: msg("Solved with a hint, so it will come back."),
    Outcome.MISSED: msg("Missed, so it will come back."),
}
HELP = {
    "S3, 3s": msg("Play that card. Its rank is enough if only one legal card has it."),
    "1, 2, 3": msg("Where the choices are numbered, take that one."),
    TYPED["hint"]: msg("Three hints, each plainer than the last."),
    TYPED["show"]: msg("Give up and see the solution. It counts as a miss."),
    TYPED["skip"]: msg("Go to another puzzle. It counts only if you took a hint."),
    TYPED["rules"]: msg("The order of the cards, and what they are worth."),
    TYPED["quit"]: msg("Stop. Your results are kept."),
}.items()


def prompt(position: Position | None, options: int) -> Message:
    if position is None:
        return msg("Your choice (1-{last})> ", last=options)
    return msg(
        "Your card for {seat} ({legal})> ", seat=position.to_play, legal=position.legal_cards
    )


def show_hint(screen: Screen, number: int, hints: tuple[str, ...]) -> None:
    hint = hints[number - 1]
    screen.show(msg("Hint {number} of {last}: {hint}", number=number, last=len(hints), hint=hint))


def show_rules(screen: Screen, rules: Rules) -> None:
    screen.show(Heading(msg("{rules:cap}", rules=rules_in_words(rules))))
    screen.show(*primer(rules))


def show_next_turn(screen: Screen, before: Attempt, after: Attempt) -> None:
    """After a right card, show the opponents' replies and the position that they leave."""
    screen.show(screen.text(after.message, "green"), "")
    screen.show(draw_tricks(screen, after.start, after.cards, played=before.cards))
    if isinstance(after, SafetyAttempt):
        show_own_side(screen, after.problem, after.cards)
    else:
        show_position(screen, after.puzzle.goal, after.start.play(after.cards))


def show_verdict(screen: Screen, before: Attempt, after: Attempt) -> None:
    """Show how a try ended: the rest of the play, which refutes a wrong card, and the lesson."""
    puzzle, failed, marks = after.puzzle, after.verdict is Verdict.FAILED, {}
    if failed and isinstance(puzzle, PlayPuzzle):
        marks = {after.cards[len(before.cards)]: "?"}
    screen.show(screen.text(after.message, "bold red" if failed else "bold green"), "")
    if after.unseen and failed:
        show_layout(screen, after.start)
    screen.show(draw_tricks(screen, after.start, after.cards, marks, before.cards), "")
    if before.cards and after.reason:
        # The puzzle's themes are about its first card, which the learner got right.
        screen.show(after.reason)
        show_caveat(screen, puzzle)
        return
    if before.cards:
        screen.show(Note(msg("The idea of the first card:")))
    show_lesson(screen, puzzle, after.reason, after.start)


def show_outcome(screen: Screen, outcome: Outcome, *, is_first: bool, is_review: bool) -> None:
    told = _OUTCOMES[outcome]
    if is_review and outcome is Outcome.SOLVED:
        told = msg("Solved this time, so it will wait longer before it comes back.")
    elif not (is_first or is_review):
        told = msg("Only your first try at this puzzle counts towards your level.")
    screen.show(Heading(told))


def show_stats(screen: Screen, stats: Stats, path: Path) -> None:
    if not stats.total.tried:
        screen.line(msg("No results yet in {file}. To begin: calabresella puzzle train", file=path))
        return
    solved = plural(
        "You solved {solved} of {count} puzzle at the first try and without a hint.",
        "You solved {solved} of {count} puzzles at the first try and without a hint.",
        stats.total.tried,
        solved=stats.total.solved,
    )
    screen.show(joined([_level(stats), solved]), *_reviews(stats))
    if stats.due:
        screen.show(msg("Each comes back when you train with its own rules and kind, or its file."))
    screen.show("", _table(msg("Level"), stats.levels.items()))
    if stats.themes:
        weakest_first = sorted(stats.themes.items(), key=lambda item: _rate(item[1]))
        screen.show("", _table(msg("Theme"), weakest_first))


def show_session(
    screen: Screen, outcomes: Sequence[Outcome], stats: Stats, *, ran_out: bool
) -> None:
    screen.show("")
    if ran_out:
        screen.show(msg("None of these puzzles is left to try. To play them anyway, add --again."))
    unaided = outcomes.count(Outcome.SOLVED)
    solved = msg("You solved {solved} of {tried} unaided.", solved=unaided, tried=len(outcomes))
    screen.show(joined([solved, _level(stats)]) if outcomes else _level(stats), *_reviews(stats))


def _level(stats: Stats) -> Message:
    return msg("You are at level {level}.", level=stats.level)


def _reviews(stats: Stats) -> Iterator[Message]:
    if stats.due:
        yield plural(
            "Due for another try: {count} puzzle.",
            "Due for another try: {count} puzzles.",
            stats.due,
        )
    elif stats.next_review:
        time = stats.next_review.astimezone()
        yield msg("The next missed puzzle comes back on {time:%d %B at %H:%M}.", time=time)


def _table(heading: str, tallies: Iterable[tuple[object, Tally]]) -> Grid:
    return Grid(
        [heading, Right(msg("Tried")), Right(msg("Solved")), Right(msg("Rate"))],
        [[joined([name]), str(t.tried), str(t.solved), f"{_rate(t):.0%}"] for name, t in tallies],
    )


def _rate(tally: Tally) -> float:
    return tally.solved / tally.tried
