"""How the program starts: its language, its arguments and its commands; and how it fails."""

import errno
import gettext
import io
import locale
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any

import click

from calabresella.cli.help import LANGUAGE_OPTION, Command
from calabresella.formats.settings import parse_language, usual_language
from calabresella.formats.text import reason
from calabresella.game import InputError, Pack
from calabresella.game.notation.cards import looks_like_card
from calabresella.text import joined, language, msg, quoted
from calabresella.views.voices import TerminalVoice

SOME_DEALS_BAD = 1
REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

PACK_IN_USE = "calabresella.pack"

_VOID_IN_SPADES = re.compile(r"^-\s*(?=\.)")
_LISTS_OF_CARDS = ("--play", "--discard", "--put-out", "--stock")


class LazyGroup(Command, click.Group):
    """A group that imports a command only when it is used. `paths` has "module:name" for each."""

    def __init__(self, *, paths: Mapping[str, str], **settings: Any) -> None:
        super().__init__(**settings)
        self.paths = paths

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.paths)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(self.paths[cmd_name]) if cmd_name in self.paths else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.paths and not ctx.resilient_parsing:
            fault = msg(
                "{word} is not a command: start with one of {commands}.",
                word=quoted(args[0]),
                commands=joined(self.paths, ", "),
            )
            ctx.fail(TerminalVoice.of(sys.stderr, Pack.FRENCH).say(fault))
        return super().resolve_command(ctx, args)


class Program(LazyGroup):
    """The top group, which turns every expected failure into one message and a status."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        _prepare_streams()
        named = _named_language(sys.argv[1:] if args is None else args)
        with _speaking(named or _system_language()):
            return super().main(args, *more, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failures_reported(ctx):  # Printing --help or --version can fail too.
            return super().parse_args(ctx, _normalised(args))

    def invoke(self, ctx: click.Context) -> None:
        with _failures_reported(ctx):
            super().invoke(ctx)


def print_note(message: str, pack: Pack = Pack.FRENCH, typed: frozenset[str] | None = None) -> None:
    """Print on standard error. For a fault in a file, `typed` names the command line's options."""
    voice = replace(TerminalVoice.of(sys.stderr, pack), typed=typed)
    print(voice.say(message), file=sys.stderr)


def print_warning(
    message: str, pack: Pack = Pack.FRENCH, typed: frozenset[str] | None = None
) -> None:
    print_note(msg("Warning: {doubt}", doubt=message), pack, typed)


def print_error(message: str, pack: Pack, typed: frozenset[str] | None = None) -> None:
    print_note(msg("Error: {fault}", fault=message), pack, typed)


def _normalised(arguments: Sequence[str]) -> list[str]:
    """Rewrite the arguments that click would misread, though a card player would not."""
    words: list[str] = []
    in_list = False
    for argument in arguments:
        is_card = looks_like_card(argument.rstrip(","))
        if in_list and is_card:
            # Unless it is joined, the S7 of an unquoted `--play S3 S7` is read as the stock.
            words[-1] += f" {argument}"
        else:
            in_list = is_card and bool(words) and words[-1] in _LISTS_OF_CARDS
            # The dash of a void, as in the hand -.2A7.KQ.J, would be read as an option.
            words.append(_VOID_IN_SPADES.sub("", argument))
    return words


def _named_language(args: Sequence[str]) -> str | None:
    """Find --lang or the settings' language before parsing, whose errors are in that language."""
    split = (arg.split("=", 1) if arg.startswith(LANGUAGE_OPTION) else [arg] for arg in args)
    words = [word for parts in split for word in parts]
    named = [name for option, name in pairwise(words) if option == LANGUAGE_OPTION]
    try:
        return parse_language(named[-1]) if named else usual_language()
    except InputError:
        return None  # An unknown language is refused later, when click parses the option.


def _system_language() -> str | None:
    if sys.platform == "win32":
        return language.first_known([locale.getlocale()[0]])
    named = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    if (name := next(named, "C")).partition(".")[0] in ("C", "POSIX"):
        return None
    return language.first_known([*os.environ.get("LANGUAGE", "").split(":"), name])


@contextmanager
def _speaking(code: str | None) -> Iterator[None]:
    """Use this language in the block. Click's own text needs gettext's domain and $LANGUAGE set."""
    domain, variable = gettext.textdomain(), os.environ.pop("LANGUAGE", None)
    gettext.bindtextdomain(language.DOMAIN, language.FOLDER)
    gettext.textdomain(language.DOMAIN)
    os.environ["LANGUAGE"] = code or "en"
    try:
        with language.speaking(code):
            yield
    finally:
        gettext.textdomain(domain)
        del os.environ["LANGUAGE"]
        os.environ.update({} if variable is None else {"LANGUAGE": variable})


def _prepare_streams() -> None:
    """Make standard output and error exist, and write only what the locale can show."""
    # In the C locale Python writes UTF-8, which a terminal in that locale cannot show.
    chosen = os.environ.keys() & {"PYTHONIOENCODING", "PYTHONUTF8"}
    encoding = "ascii" if os.environ.get("LC_ALL") in ("C", "POSIX") and not chosen else None
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w"))
        elif isinstance(stream, io.TextIOWrapper) and stream is getattr(sys, f"__{name}__"):
            stream.reconfigure(encoding=encoding, errors="replace")


@contextmanager
def _failures_reported(ctx: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        ctx.exit(INTERRUPTED)
    except InputError as error:
        _refuse(ctx, error.message)
    except MemoryError:
        _refuse(ctx, msg("there is not enough memory: ask for a smaller table with --memory."))
    except OSError as error:
        _abandon_output()
        if _is_closed_pipe(error):
            ctx.exit(PIPE_CLOSED)
        place = error.filename or msg("input or output failed")
        _refuse(ctx, msg("{place}: {reason}.", place=place, reason=reason(error)))


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a closed pipe as an invalid argument, with no file name in the error.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _refuse(ctx: click.Context, message: str) -> None:
    with suppress(OSError):  # The disk that is full may hold standard error too.
        print_error(message, ctx.meta.get(PACK_IN_USE, Pack.FRENCH))
    ctx.exit(REFUSED)


def _abandon_output() -> None:
    # Python flushes standard output as it exits, and would report the same failure again.
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
