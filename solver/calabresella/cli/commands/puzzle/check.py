"""calabresella puzzle check"""

from contextlib import closing

import click

from calabresella.analysis.batches.workers import Workers
from calabresella.cli import declare, options
from calabresella.cli.commands.puzzle.options import (
    PUZZLE_FILE,
    file_of_kind,
    kind_option,
    no_such_kind,
)
from calabresella.cli.program import SOME_DEALS_BAD
from calabresella.game import Pack
from calabresella.puzzles.making.check import check_file
from calabresella.puzzles.model import Kind
from calabresella.text import msg
from calabresella.views.data.common import print_json
from calabresella.views.data.puzzles import checked_data
from calabresella.views.terminal.look import DataLook
from calabresella.views.terminal.puzzles.files import show_check_total, show_faults
from calabresella.views.terminal.screen import Screen, progress_bar


@declare.command(
    "check",
    summary=msg("Prove every puzzle of a file again."),
    about=[
        msg(
            "Work out each puzzle's answers, line, target, themes, level and explanation from its "
            "position, and compare them with the file. The status is 1 if any differs. Themes, "
            "levels and explanations of a release that graded or worded them otherwise are left "
            "as they are."
        )
    ],
    examples=["calabresella puzzle check lesson.jsonl"],
)
@click.argument("file", type=PUZZLE_FILE)
@kind_option
@options.pack_option
@options.json_option
@options.jobs_option
@options.memory_option
def command(
    file: str, kind: Kind | None, pack: Pack, as_json: bool, jobs: int | None, memory: int
) -> None:
    screen, results = (
        Screen(pack),
        check_file(file_of_kind(file, kind), workers=Workers(jobs, memory)),
    )
    total = failed = graded_otherwise = in_other_words = 0
    with progress_bar(msg("Proving")) as update, closing(results):
        wanted = (one for one in results if not one.puzzle or kind in (None, one.puzzle.kind))
        for total, checked in enumerate(wanted, 1):
            failed += bool(checked.faults)
            graded_otherwise += checked.is_graded_otherwise
            in_other_words += checked.is_in_other_words
            update(None, msg("{total} done", total=total))
            if as_json:
                print_json(checked_data(checked, DataLook(ascii=True)))
            else:
                show_faults(screen, checked.line, checked.puzzle, checked.faults)
    if not total:
        raise no_such_kind(file, kind)
    if not as_json:
        show_check_total(screen, total, failed, graded_otherwise, in_other_words)
    if failed:
        click.get_current_context().exit(SOME_DEALS_BAD)
