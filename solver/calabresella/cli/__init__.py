"""The command line. Each command is the `command` in the module of its name in commands/."""

import click

from calabresella.cli.help import Option
from calabresella.cli.program import Program
from calabresella.text import msg

_COMMANDS = "solve exchange table review coach play advise deal puzzle report serve"
_SUMMARY = msg("An exact solver and puzzle tool for Calabresella and Terziglio.")


@click.command(
    "calabresella",
    cls=Program,
    paths={name: f"calabresella.cli.commands.{name}:command" for name in _COMMANDS.split()},
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    summary=_SUMMARY,
    about=[
        _SUMMARY,
        msg(
            "A deal is the hands of first, second and dealer. A hand is its spades, hearts, "
            "diamonds and clubs between dots. Points are counted as in the 1911 Britannica: for "
            "the usual count add --rules foster, or --rules terziglio for the game of today."
        ),
        msg(
            "To complete commands with Tab (for zsh, write zsh_source):\n  {line}",
            line='eval "$(_CALABRESELLA_COMPLETE=bash_source calabresella)"',
        ),
    ],
    examples=['calabresella solve "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ"'],
)
@click.version_option(
    package_name="calabresella",
    message="%(prog)s %(version)s",
    cls=Option,
    help=msg("Show the version and exit."),
)
def main() -> None:
    pass
