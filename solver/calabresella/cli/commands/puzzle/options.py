"""Options that the puzzle commands share."""

import functools
import re
from collections.abc import Callable, Iterable
from typing import Any

import click
from click.core import ParameterSource

from calabresella.cli.help import Decorator, Function, option
from calabresella.cli.options import INPUT_FILE, completing, number_option, rules_option, together
from calabresella.cli.program import PACK_IN_USE, SOME_DEALS_BAD, print_error
from calabresella.game import InputError, Pack, Rules, UnreadableError
from calabresella.puzzles.files import (
    BOOKS,
    book,
    line_of,
    read_entries,
    restated,
    select,
)
from calabresella.puzzles.model import LEVELS, Kind, Puzzle, Theme
from calabresella.puzzles.proving.prover import small_solver
from calabresella.text import joined, msg, quoted
from calabresella.training.attempt import fault_in


def parse_range(option: str, text: str) -> range:
    """Read a number such as 5, or a range such as 4-6 with both of its ends."""
    found = re.fullmatch(r"\s*([0-9]{1,3})(?:-([0-9]{1,3}))?\s*", text)
    if not found:
        raise UnreadableError(
            msg(
                "{option} takes a number or a range such as 3-4, not {text}.",
                option=option,
                text=quoted(text),
            )
        )
    low, high = sorted((int(found[1]), int(found[2] or found[1])))
    return range(low, high + 1)


def _parse_levels(text: str) -> range:
    levels = parse_range("--level", text)
    if not set(levels) <= set(LEVELS):
        raise UnreadableError(msg("there is no level {text}: --level goes from 1 to 5.", text=text))
    return levels


def _list_option(
    flag: str, name: str, metavar: str, parse: Callable[[str], Iterable[object]], **more: Any
) -> Decorator:
    """Make an option that may be repeated, and may hold several values between commas."""

    def callback(context: click.Context, _: click.Option, texts: tuple[str, ...]) -> Any:
        if context.resilient_parsing:
            return ()
        words = " ".join(texts).replace(",", " ").split()
        if texts and not words:
            raise UnreadableError(
                msg("{option} is empty: give it a value, or drop it.", option=flag)
            )
        return tuple(dict.fromkeys(value for word in words for value in parse(word)))

    return option(flag, name, metavar=metavar, multiple=True, callback=callback, **more)


theme_option = _list_option(
    "--theme",
    "themes",
    "TAG",
    lambda word: [Theme.parse(word)],
    shell_complete=completing(Theme),
    help=msg("Any of these main themes: {themes}.", themes=joined(Theme, ", ")),
)
level_option = _list_option(
    "--level", "levels", "N", _parse_levels, help=msg("From 1 to 5, or a range such as 2-3.")
)
kind_option = option(
    "--kind",
    type=click.Choice(Kind, case_sensitive=False),
    help=msg("Only this kind. Safety and seat puzzles, which hide cards, have their own books."),
)


def selection(command: Function, *, to_play: bool = True) -> Function:
    """Give a command `count`, and the `puzzles` that FILE, --rules and the filters select.

    Bad lines of the file are reported and skipped, and the command then ends with status 1.
    With `to_play`, a file's answers are checked, and a book's puzzles take the learner's rules.
    """

    @functools.wraps(command)
    def choose(
        file: str | None,
        rules: Rules,
        kind: Kind | None,
        themes: tuple[Theme, ...],
        levels: tuple[int, ...],
        ids: tuple[str, ...],
        **rest: Any,
    ) -> None:
        context = click.get_current_context()
        rules_given = context.get_parameter_source("rules") is not ParameterSource.DEFAULT
        faults: list[str] = []
        if file is None:
            books = BOOKS if ids and not rules_given else [rules]
            kinds = [None, Kind.SAFETY, Kind.SEAT] if ids else [kind]
            puzzles = [puzzle for one in kinds for name in books for puzzle in book(name, one)]
            puzzles = restated(puzzles, rules) if to_play else puzzles
        elif rules_given:
            raise InputError(
                msg("--rules chooses a shipped book, but a FILE has its own: drop one.")
            )
        else:
            puzzles, faults = _read(file, kind, to_play, ids)
        puzzles = select(puzzles, themes=themes, levels=levels, ids=ids, kind=kind)
        for fault in faults:
            print_error(fault, context.meta.get(PACK_IN_USE, Pack.FRENCH))
        command(puzzles=puzzles, **rest)
        if faults:
            context.exit(SOME_DEALS_BAD)

    return together(
        click.argument("file", required=False, type=INPUT_FILE),
        rules_option,
        kind_option,
        theme_option,
        level_option,
        _list_option(
            "--ids", "ids", "ID,...", lambda word: [word], help=msg("These puzzles, in this order.")
        ),
        number_option("--count", msg("At most this many puzzles.")),
    )(choose)


def _read(
    file: str, kind: Kind | None, to_play: bool, ids: tuple[str, ...]
) -> tuple[list[Puzzle], list[str]]:
    puzzles: list[Puzzle] = []
    faults: list[str] = []
    solver = small_solver()
    for entry in read_entries(file, kind):
        place, content = line_of(file, entry.line), entry.content
        if isinstance(content, Puzzle) and to_play and (fault := fault_in(content, solver)):
            if content.id in ids:
                raise fault.within(place)
            content = fault
        if isinstance(content, Puzzle):
            puzzles.append(content)
        else:
            faults.append(content.within(place).message)
    if not puzzles:
        raise UnreadableError(faults[0])
    return puzzles, faults
