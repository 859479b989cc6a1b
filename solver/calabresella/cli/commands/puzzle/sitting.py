"""A sitting of `puzzle train`: one puzzle after another."""

from contextlib import suppress

from calabresella.cli.commands.puzzle.coach import Coach, Quit
from calabresella.training.progress import Mark, Outcome
from calabresella.training.schedule import stats
from calabresella.views.terminal.puzzles import training as view
from calabresella.views.terminal.puzzles.stats import show_sitting


def sit(coach: Coach, count: int | None) -> None:
    """Set puzzles until `count` are done, none is left, or he quits."""
    training, screen, progress = coach.training, coach.screen, coach.training.progress
    outcomes: list[Outcome] = []
    passed: list[str] = []
    if not progress.first_tries() and not progress.marked(Mark.STEP):
        screen.show(view.NEW_TO_THE_GAME)
    screen.show(view.COMMANDS)
    puzzle = training.next_puzzle()
    with suppress(Quit):
        while puzzle:
            if outcome := coach.set(puzzle):
                outcomes.append(outcome)
            if outcome is None or training.in_order:
                passed.append(puzzle.id)
            is_enough = len(outcomes) == count
            following = None if is_enough else training.next_puzzle(passed)
            coach.pause(puzzle, outcome, is_last=following is None)
            if is_enough:
                break
            puzzle = following
    results = stats(progress, among=training.puzzles)
    show_sitting(screen, outcomes, results, ran_out=puzzle is None and not training.in_order)
