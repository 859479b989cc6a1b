"""calabresella puzzle list, solve, check and export: the commands that read a file of puzzles"""

from contextlib import closing
from functools import partial
from pathlib import Path

import click

from calabresella.analysis.batches.workers import Workers
from calabresella.cli import options
from calabresella.cli.commands.puzzle.options import kind_option, selection
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import INPUT_FILE, gathered
from calabresella.cli.program import SOME_DEALS_BAD
from calabresella.formats.output import check_writable, write_whole
from calabresella.game import InputError, Pack
from calabresella.puzzles.files import PuzzleLine, read_entries
from calabresella.puzzles.making.compose import check_file
from calabresella.puzzles.model import Kind, Puzzle
from calabresella.puzzles.proving.prover import refutation, small_solver
from calabresella.puzzles.seat.model import SeatPuzzle
from calabresella.puzzles.stored import to_dict
from calabresella.text import msg, plural, quoted
from calabresella.training.course import INTRODUCTIONS, topic_of
from calabresella.training.feedback import lesson
from calabresella.views.data.common import print_json
from calabresella.views.data.puzzles import checked_data, error_data
from calabresella.views.terminal.puzzles.files import check_totals, list_table, show_faults
from calabresella.views.terminal.puzzles.puzzle import show_more, show_question, show_solution
from calabresella.views.terminal.screen import Screen, progress_bar
from calabresella.views.voices import DataVoice
from calabresella.web.pages.export import USUAL_TITLE, export_each, export_page, key_page

_workers_options = gathered(
    "workers",
    lambda jobs, memory: Workers(jobs, memory),
    options.jobs_option,
    options.memory_option,
)


@subcommand(
    "list",
    summary=msg("The ids, levels and themes of puzzles."),
    about=[
        msg("List the puzzles of a FILE or of a shipped book, without giving their answers away."),
        msg("With --json the whole puzzles are printed, so the output is a puzzle file."),
    ],
    examples=["calabresella puzzle list --theme squeeze --level 3"],
)
@partial(selection, to_play=False)
@options.json_option
def list_command(puzzles: list[Puzzle], count: int | None, as_json: bool) -> None:
    if as_json:
        for puzzle in puzzles[:count]:
            print_json(to_dict(puzzle))
    else:
        Screen().show(list_table(puzzles[:count]))


@subcommand(
    "solve",
    summary=msg("Show a puzzle's solution, and why it works."),
    about=[
        msg("The answer, the explanation and the main line."),
        msg(
            "Without an ID, every puzzle of the file. The ID may also be a puzzle's line in the "
            "file."
        ),
    ],
    examples=["calabresella puzzle solve britannica 1"],
)
@click.argument("file", type=INPUT_FILE)
@click.argument("name", metavar="[ID]", required=False)
@option(
    "--more",
    is_flag=True,
    help=msg("Also show the other defences, the refutation and what is proved."),
)
@kind_option
@options.pack_option
@options.json_option
def solve_command(
    file: str, name: str | None, more: bool, kind: Kind | None, pack: Pack, as_json: bool
) -> None:
    screen, solver, any_bad = Screen(pack), small_solver(), False
    for entry in read_entries(file, kind) if name is None else [_named(file, name, kind)]:
        puzzle = entry.content
        if isinstance(puzzle, InputError):
            any_bad = True
            if as_json:
                print_json(error_data(entry.line, puzzle.message, DataVoice(ascii=True)))
            else:
                show_faults(screen, entry.line, None, [puzzle.message])
        elif as_json and puzzle.kind is Kind.SEAT:
            print_json(to_dict(puzzle))
        elif as_json:
            told = {"explanation": str.__str__(lesson(puzzle))}
            print_json(to_dict(puzzle) | told | {"refutation": refutation(puzzle, solver).cards})
        else:
            show_question(screen, puzzle)
            show_solution(screen, puzzle)
            if more and puzzle.kind is not Kind.SEAT:
                show_more(screen, puzzle, refutation(puzzle, solver))
    if any_bad:
        click.get_current_context().exit(SOME_DEALS_BAD)


def _named(file: str, name: str, kind: Kind | None) -> PuzzleLine:
    for entry in read_entries(file, kind):
        has_id = isinstance(entry.content, Puzzle) and name == entry.content.id
        if has_id or name == str(entry.line):
            return entry
    raise InputError(
        msg(
            "{file} has no puzzle {name}: `puzzle list` shows the ids.",
            file=file,
            name=quoted(name),
        )
    )


@subcommand(
    "check",
    summary=msg("Prove every puzzle of a file again."),
    about=[
        msg(
            "Work out each puzzle's answers, line, target, themes, level and explanation from its "
            "position, and compare them with the file. The status is 1 if any differs. Themes, "
            "levels and explanations of a release that graded or worded them otherwise are left "
            "as they are."
        ),
        msg("A puzzle from one seat is an estimate: it is only compared with its stored figures."),
    ],
    examples=["calabresella puzzle check lesson.jsonl"],
)
@click.argument("file", type=INPUT_FILE)
@kind_option
@options.pack_option
@options.json_option
@_workers_options
def check_command(
    file: str, kind: Kind | None, pack: Pack, as_json: bool, workers: Workers
) -> None:
    screen, results = Screen(pack), check_file(file, kind, workers=workers)
    total = failed = graded_otherwise = in_other_words = estimated = 0
    with progress_bar(msg("Proving")) as update, closing(results):
        for total, checked in enumerate(results, 1):
            failed += bool(checked.faults)
            graded_otherwise += checked.is_graded_otherwise
            in_other_words += checked.is_in_other_words
            estimated += isinstance(checked.puzzle, SeatPuzzle) and not checked.faults
            update(None, msg("{total} done", total=total))
            if as_json:
                print_json(checked_data(checked, DataVoice(ascii=True)))
            else:
                show_faults(screen, checked.line, checked.puzzle, checked.faults)
    if not as_json:
        screen.show(*check_totals(total, failed, graded_otherwise, in_other_words, estimated))
    if failed:
        click.get_current_context().exit(SOME_DEALS_BAD)


@subcommand(
    "export",
    summary=msg("Puzzles as one web page, to play offline or to print."),
    about=[
        msg("Write puzzles as one web page that plays like the trainer and needs no server."),
        msg(
            "Printed, the page is a worksheet with the solutions at the end. A hundred puzzles "
            "take at most 3 MB: where a long one has too many winning lines, the page judges the "
            "card that leaves those it holds, and plays the rest itself."
        ),
    ],
    examples=[
        'calabresella puzzle export --level 1 --count 10 --title "Lesson 1" --out lesson.html',
        "calabresella puzzle export --theme duck --count 8 --examples 2 --out ducks.html "
        "--key key.html",
    ],
)
@selection
@options.page_options(USUAL_TITLE)
@option(
    "--intro",
    metavar="TEXT",
    help=msg("An introduction. By default, worked examples of one theme get the course's."),
)
@options.number_option(
    "--examples", msg("Show the first N puzzles as worked examples."), least=0, default=0
)
@option(
    "--key",
    type=options.PAGE_FILE,
    metavar="KEY.html",
    help=msg("Make the page homework, which holds no answers, and write them to this page."),
)
@options.pack_option
@_workers_options
def export_command(
    puzzles: list[Puzzle],
    count: int | None,
    out: Path,
    title: str,
    force: bool,
    intro: str | None,
    examples: int,
    key: Path | None,
    pack: Pack,
    workers: Workers,
) -> None:
    puzzles = puzzles[:count]
    if examples >= len(puzzles) + (key is None):
        raise InputError(
            msg(
                "--examples {examples} is too many: the puzzles chosen are {count} in all.",
                examples=examples,
                count=len(puzzles),
            )
        )
    if key and key.resolve() == out.resolve():
        raise InputError(msg("--key and --out name the same file: the key must be apart."))
    for path in filter(None, (out, key)):
        check_writable(path, force=force)
    topic, *others = set(map(topic_of, puzzles))
    if intro is None and examples and topic and not others:
        intro = INTRODUCTIONS[topic]
    with progress_bar(msg("Puzzles")) as update:
        chosen = export_each(puzzles, pack, workers, update)
    page = export_page(
        chosen, title, pack, introduction=intro or "", examples=examples, is_homework=bool(key)
    )
    write_whole(out, page, force=force)
    options.print_written(plural("{count} puzzle", "{count} puzzles", len(chosen)), out)
    if key:
        write_whole(key, key_page(chosen[examples:], title, pack), force=force)
        options.print_written(msg("the key"), key)
    elif cut := sum(not puzzle.complete for puzzle in chosen[examples:]):
        Screen().show(
            msg("In {cut} of them the page plays out some winning side lines itself.", cut=cut)
        )
