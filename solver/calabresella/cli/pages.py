"""What the commands that write a web page share."""

from pathlib import Path

import click

from calabresella.cli import declare
from calabresella.cli.options import OUTPUT_PAGE, Decorator, force_option, together
from calabresella.text import msg, number
from calabresella.views.terminal.screen import Screen


def page_options(usual_title: str) -> Decorator:
    """--out, --title and --force."""
    out = declare.option(
        "--out",
        type=OUTPUT_PAGE,
        required=True,
        metavar="PAGE.html",
        help=msg("The page to write. For a PDF, print it from a browser."),
    )
    title = declare.option(
        "--title",
        type=click.UNPROCESSED,  # As a plain string the default would stay English.
        default=usual_title,
        metavar="TEXT",
        help=msg("Its heading. Default: {title}.", title=usual_title),
    )
    return together(out, title, force_option)


def say_written(what: str, out: Path) -> None:
    size = number(out.stat().st_size / 1000, ",.0f")
    Screen().show(msg("Wrote {what} to {file} ({size} kB).", what=what, file=out, size=size))
