"""calabresella puzzle learn"""

from pathlib import Path

import click

from calabresella.cli import declare
from calabresella.cli.commands.puzzle.coach import Coach
from calabresella.cli.commands.puzzle.options import progress_option
from calabresella.cli.commands.puzzle.tutor import Tutor
from calabresella.cli.options import pack_option, rules_option
from calabresella.game import InputError, Pack, Rules
from calabresella.puzzles.files import book, restated
from calabresella.text import msg
from calabresella.training.course import Course
from calabresella.training.progress import Progress
from calabresella.training.schedule import Training
from calabresella.views.terminal.puzzles.course import show_contents
from calabresella.views.terminal.screen import Screen


@declare.command(
    "learn",
    summary=msg("A course for someone who has never played."),
    about=[
        msg(
            "Six short lessons that you play teach the rules. Then each theme has a chapter: the "
            "idea, a worked example, and puzzles of rising level."
        ),
        msg("It goes on from where you stopped, or from the CHAPTER that you name or number."),
    ],
    examples=["calabresella puzzle learn", "calabresella puzzle learn duck --rules terziglio"],
)
@click.argument("chapter", required=False)
@declare.option(
    "--list", "as_list", is_flag=True, help=msg("Show the chapters, and how far you have come.")
)
@rules_option
@progress_option
@pack_option
def command(
    chapter: str | None, as_list: bool, rules: Rules, progress: Path | None, pack: Pack
) -> None:
    if as_list and chapter is not None:
        raise InputError(msg("--list shows every chapter: drop it, or drop the chapter's name."))
    puzzles, screen = restated(book(rules), rules), Screen(pack)
    course = Course(puzzles, Progress(progress), rules)
    if as_list:
        show_contents(screen, course)
        return
    first = course.place() if chapter is None else course.step(chapter)
    coach = Coach(Training(puzzles, course.progress), screen)
    Tutor(course, coach).teach(first, again=chapter is not None)
