"""Click's commands and options, with help that is translated only when it is shown."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from calabresella.formats.settings import parse_language, usual_language
from calabresella.game import Pack
from calabresella.text import msg, msg_in, plural
from calabresella.views.voices import TerminalVoice

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]

LANGUAGE_OPTION = "--lang"

_PLACEHOLDERS = {
    "ADDRESS": msg_in("placeholder", "ADDRESS"),
    "ARGS": msg_in("placeholder", "ARGS"),
    "BIDS": msg_in("placeholder", "BIDS"),
    "CARD": msg_in("placeholder", "CARD"),
    "CARDS": msg_in("placeholder", "CARDS"),
    "CHAPTER": msg_in("placeholder", "CHAPTER"),
    "CODE": msg_in("placeholder", "CODE"),
    "COMMAND": msg_in("placeholder", "COMMAND"),
    "CONSTRAINTS": msg_in("placeholder", "CONSTRAINTS"),
    "DEAL": msg_in("placeholder", "DEAL"),
    "FILES": msg_in("placeholder", "FILES"),
    "HAND": msg_in("placeholder", "HAND"),
    "KEY": msg_in("placeholder", "KEY"),
    "NAME": msg_in("placeholder", "NAME"),
    "NAMES": msg_in("placeholder", "NAMES"),
    "OPTIONS": msg_in("placeholder", "OPTIONS"),
    "PAGE": msg_in("placeholder", "PAGE"),
    "SEAT": msg_in("placeholder", "SEAT"),
    "STRENGTH": msg_in("placeholder", "STRENGTH"),
    "TAG": msg_in("placeholder", "TAG"),
    "TEXT": msg_in("placeholder", "TEXT"),
}


class Option(click.Option):
    def __init__(self, *names: Any, **settings: Any) -> None:
        super().__init__(*names, **settings)
        # Click turns the help into a plain string, which cannot be translated, so we keep our own.
        self.message: str | None = settings.get("help")

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self.message and _say(self.message)
        record = super().get_help_record(ctx)
        return record and (_translate_placeholders(record[0]), record[1])


class Command(click.Command):
    """`summary` is the command's line in the list of commands, and `about` its paragraphs."""

    def __init__(
        self, *, summary: str, about: Sequence[str], examples: Sequence[str], **settings: Any
    ) -> None:
        super().__init__(**settings)
        self.summary, self.about, self.examples = summary, about, examples
        self.params.append(_language_option(is_last=not isinstance(self, click.Group)))

    def get_short_help_str(self, limit: int = 45) -> str:
        return _say(self.summary)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return list(map(_translate_placeholders, super().collect_usage_pieces(ctx)))

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heading = _say(plural("Example:", "Examples:", len(self.examples)))
        for paragraph in [*map(_say, self.about), "\n  ".join([heading, *self.examples])]:
            formatter.write_paragraph()
            with formatter.indentation():
                # Click does not rewrap a paragraph that begins with \b.
                formatter.write_text("\b\n" * ("\n" in paragraph) + paragraph)

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = _say(msg("Show this message and exit."))
        return option


subcommand = partial(click.command, cls=Command)
option: Callable[..., Decorator] = partial(click.option, cls=Option)


def _language_option(*, is_last: bool) -> Option:
    """Make --lang. `Program.main` has already set the language, so this only checks the name."""

    def check(context: click.Context, _: click.Parameter, name: str | None) -> None:
        if name is not None:
            context.meta[LANGUAGE_OPTION] = parse_language(name)
        elif is_last and LANGUAGE_OPTION not in context.meta and not context.resilient_parsing:
            context.meta[LANGUAGE_OPTION] = usual_language()

    help = msg("en for English, it for Italian. Default: the system's language.")
    return Option([LANGUAGE_OPTION], metavar="CODE", expose_value=False, callback=check, help=help)


def _translate_placeholders(usage: str) -> str:
    return re.sub("[A-Z]+", lambda word: _say(_PLACEHOLDERS.get(word[0], word[0])), usage)


def _say(message: str) -> str:
    return TerminalVoice.of(sys.stdout, Pack.FRENCH).say(message)
