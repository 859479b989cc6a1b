"""Options that several commands share. Each is a decorator."""

import functools
import inspect
import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from calabresella.cli.help import Decorator, Function, option
from calabresella.cli.program import PACK_IN_USE
from calabresella.engine import DEFAULT_MEMORY, Solver
from calabresella.formats.settings import load_rules, usual_pack, usual_rules
from calabresella.formats.text import exists
from calabresella.game import Contract, InputError, Pack, Rules, Seat, UnreadableError
from calabresella.game.options import parse_options
from calabresella.game.record import Record
from calabresella.game.rules import RULE_SETS
from calabresella.text import msg, number

_MOST_JOBS = 1024

INPUT_FILE = click.Path(readable=False)


def together(*decorators: Decorator) -> Decorator:
    """Join several options into one decorator. --help lists them in this order."""
    return lambda command: functools.reduce(lambda c, add: add(c), reversed(decorators), command)


def gathered(name: str, build: Function, *options: Decorator) -> Decorator:
    """Give a command these options as one argument, `name`, which `build` makes of their values."""

    def decorate(command: Function) -> Function:
        @functools.wraps(command)
        def gather(**values: Any) -> Any:
            own = {key: values.pop(key) for key in inspect.signature(build).parameters}
            return command(**values, **{name: build(**own)})

        return together(*options)(gather)

    return decorate


def number_option(
    name: str, help: str, least: int = 1, most: int | None = None, **more: Any
) -> Decorator:
    return option(name, type=click.IntRange(least, most), metavar="N", help=help, **more)


def path_option(*names: str, help: str, type: click.Path = INPUT_FILE) -> Decorator:
    return option(*names, type=type, metavar="FILE", help=help)


def completing(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, begun: [word for word in words if word.startswith(begun)]


def _complete_rules(_: click.Context, __: click.Parameter, begun: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in RULE_SETS if name.startswith(begun)]
    return names or [CompletionItem(begun, type="file")]


def _rules(context: click.Context, _: click.Parameter, name: str | None) -> Rules | None:
    if context.resilient_parsing:
        return None
    return usual_rules() if name is None else load_rules(name)


def _pack(context: click.Context, _: click.Parameter, name: str | None) -> Pack | None:
    if context.resilient_parsing:
        return None
    pack = context.meta[PACK_IN_USE] = usual_pack() if name is None else Pack.parse(name)
    return pack


def _seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and math.isnan(seconds):
        raise UnreadableError(msg("--seconds needs a number of seconds, which nan is not."))
    return seconds


rules_option = option(
    "--rules",
    metavar="NAME|FILE",
    callback=_rules,
    shell_complete=_complete_rules,
    help=msg("britannica (the default), foster, terziglio, or a file of house rules."),
)
pack_option = option(
    "--pack",
    metavar="NAME",
    callback=_pack,
    shell_complete=completing(Pack),
    help=msg("french (the default), or italian with the suits S C D B."),
)
json_option = option("--json", "as_json", is_flag=True, help=msg("Print JSON, an object a line."))
jobs_option = number_option("--jobs", msg("Threads. Default: all cores."), most=_MOST_JOBS)
memory_option = option(
    "--memory",
    type=click.IntRange(1),
    metavar="MB",
    help=msg("Table memory for all threads together. Default: {usual}.", usual=DEFAULT_MEMORY),
    default=DEFAULT_MEMORY,
)
scheduler_option = option(
    "--scheduler", metavar="ADDRESS", help=msg("Send the work to this Dask scheduler.")
)
force_option = option("--force", is_flag=True, help=msg("Replace an output file that exists."))
solver_options = gathered("solver", Solver, jobs_option, memory_option)
file_option = path_option(
    "--file",
    help=msg("Read records, one deal a line, CSV, TSV or a workbook. - is standard input."),
)
game_option = number_option("--game", msg("Take only the Nth game of the file, counting from 1."))

_KNOWN_FORMATS = {
    ".csv", ".doc", ".docx", ".epub", ".gif", ".gz", ".htm", ".html", ".jpeg", ".jpg", ".json",
    ".jsonl", ".md", ".odp", ".ods", ".odt", ".pdf", ".png", ".ppt", ".pptx", ".ps", ".rtf",
    ".svg", ".tex", ".tsv", ".txt", ".webp", ".xls", ".xlsx", ".xml", ".zip",
}  # fmt: skip


class _OutputFile(click.Path):
    """A file to write. A name that suggests a folder or another format is refused."""

    def __init__(self, suffix: str, *other_suffixes: str) -> None:
        super().__init__(path_type=Path, readable=False)
        self._suffix, self._refused = suffix, _KNOWN_FORMATS - {suffix, *other_suffixes}

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "-":
            raise InputError(msg("cannot write to -, standard output: name a file."))
        # A `Path` would forget the slash that shows a folder was meant.
        if isinstance(value, str) and os.path.basename(value) in ("", "."):  # noqa: PTH119
            raise InputError(
                msg("cannot write {file}: it names a folder, so name a file.", file=repr(value))
            )
        if (path := Path(value)).suffix.lower() in self._refused:
            raise InputError(
                msg(
                    "cannot write {file}: this command writes no {suffix} file, so name it {name}.",
                    file=path,
                    suffix=path.suffix,
                    name=path.with_suffix(self._suffix),
                )
            )
        return super().convert(value, param, ctx)


OUTPUT_FILE = _OutputFile(".jsonl", ".json", ".txt")
PAGE_FILE = _OutputFile(".html", ".htm")


def page_options(usual_title: str) -> Decorator:
    """Make --out, --title and --force, for a command that writes a web page."""
    out = option(
        "--out",
        type=PAGE_FILE,
        required=True,
        metavar="PAGE.html",
        help=msg("The page to write. For a PDF, print it from a browser."),
    )
    title = option(
        "--title",
        type=click.UNPROCESSED,  # Click would make the default a plain, untranslated string.
        default=usual_title,
        metavar="TEXT",
        help=msg("Its heading. Default: {title}.", title=usual_title),
    )
    return together(out, title, force_option)


def print_written(what: str, out: Path) -> None:
    """Tell the user that the web page `out` has been written, and how large it is."""
    from calabresella.views.terminal.screen import Screen

    size = number(out.stat().st_size / 1000, ",.0f")
    Screen().show(msg("Wrote {what} to {file} ({size} kB).", what=what, file=out, size=size))


def seconds_option(help: str) -> Decorator:
    positive = click.FloatRange(0, min_open=True)
    return option("--seconds", type=positive, metavar="N", callback=_seconds, help=help)


search_limit_option = seconds_option(
    msg(
        "Stop searching a deal after this long, and mark the result as unproved. "
        "Default: 60 where chiamo is searched, otherwise no limit (inf)."
    )
)

_DESCRIBING: dict[str, tuple[str, str, Iterable[str]]] = {
    "contract": ("NAME", msg("In terziglio: chiamo, solo (the default) or solissimo."), Contract),
    "soloist": ("SEAT", msg("first (the default), second or dealer."), Seat),
    "call": ("CARD|none", msg("The card that the soloist calls."), ["none"]),
    "give": ("CARD", msg("The card that he gives for it."), ()),
    "discard": ("CARDS", msg("All four cards left out: put out, or left in the stock."), ()),
    "leader": ("SEAT", msg("In an ending: who leads. Default: first."), Seat),
    "taken": ("N", msg("In an ending: the soloist's points so far."), ()),
    "discard_points": (
        "N",
        msg("In an ending: the points in the discard. Default: the fewest possible."),
        (),
    ),
    "auction": ("BIDS", msg("The bids from first on, such as: pass play."), ()),
    "players": ("NAMES", msg("The names of first, second and dealer, between commas."), ()),
    "play": ("CARDS", msg("The cards played so far, in order."), ()),
}


@dataclass(frozen=True, slots=True)
class Described:
    """What the command line says of a deal."""

    deal: str
    """The DEAL argument as it was typed, or "" if there is none."""
    pack: Pack
    rules: Rules
    texts: Mapping[str, str]
    """The other options that describe the deal, as they were typed."""
    may_guess: bool = False
    """Whether a game whose last tricks were thrown in is read, with a guess at the last cards."""

    @property
    def as_typed(self) -> dict[str, Any]:
        """The options unparsed, so that a deal's reader can warn of an ambiguous card."""
        return {"rules": self.rules, **self.texts} | ({"may_guess": True} if self.may_guess else {})

    @property
    def options(self) -> dict[str, Any]:
        """The options that describe the deal, parsed."""
        return {"rules": self.rules, **parse_options(self.texts, self.pack)}

    @property
    def typed(self) -> frozenset[str]:
        return frozenset(self.texts)

    def record(self) -> Record:
        if not self.deal:
            raise UnreadableError(
                msg(
                    "no deal was given: write the hands of first, second and dealer, "
                    "such as {deal}.",
                    deal='"3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"',
                )
            )
        try:
            return Record.parse(self.deal, self.pack, **self.as_typed)
        except UnreadableError:
            refuse_file_name(self.deal)
            raise


def refuse_file_name(deal: str) -> None:
    """Point to --file if a deal or a hand that cannot be read is the name of a file."""
    if exists(Path(deal)) and deal.strip("."):
        from calabresella.cli.prompt import shell_quoted

        raise UnreadableError(
            msg(
                "{file} is a file, not a deal: to read its deals, write --file {file}",
                file=shell_quoted(deal),
            )
        ) from None


def deal_options(*keys: str) -> Decorator:
    """Give a command DEAL, --rules, --pack and these options (by default all) as `described`."""
    keys = keys or tuple(_DESCRIBING)

    def decorate(command: Function) -> Function:
        @functools.wraps(command)
        def describe(deal: tuple[str, ...], rules: Rules, pack: Pack, **rest: Any) -> Any:
            texts = {key: text for key in keys if (text := _one(key, rest.pop(key))) is not None}
            # Up to four arguments are a hand each. More are the words of an unquoted deal.
            joined = (" / " if len(deal) <= 4 else " ").join(deal)
            described = Described(joined.strip(), pack, rules, texts)
            parse_options(texts, pack)  # An unreadable option is refused once, not for each deal.
            return command(described=described, **rest)

        argument = click.argument("deal", nargs=-1)
        return together(argument, rules_option, *map(_describing, keys), pack_option)(describe)

    return decorate


def _describing(key: str) -> Decorator:
    metavar, help, words = _DESCRIBING[key]
    return option(
        _flag(key), metavar=metavar, help=help, multiple=True, shell_complete=completing(words)
    )


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def _one(key: str, texts: tuple[str, ...]) -> str | None:
    if key != "play" and len(set(texts)) > 1:
        raise UnreadableError(msg("{option} is given twice: keep one.", option=_flag(key)))
    return " ".join(texts if key == "play" else texts[:1]) if texts else None
