"""The `serve` command: the pages, on this computer only."""

import sys
import time
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from calabresella.cli import options
from calabresella.cli.help import LANGUAGE_OPTION, option, subcommand
from calabresella.cli.options import number_option, path_option
from calabresella.game import BRITANNICA, Pack, Rules
from calabresella.puzzles.files import read_puzzles
from calabresella.text import msg
from calabresella.training.progress import Progress
from calabresella.views.voices import TerminalVoice

_FILE = click.Path(path_type=Path, readable=False)


@subcommand(
    "serve",
    summary=msg("Explore, review, play and train in the browser."),
    about=[
        msg("The explorer, the trainer and the other pages, for a browser on this computer only."),
        msg(
            "Enter a deal, see the best exchange, and click through the play with every card's "
            "value on it. --rules and --pack set how the pages begin. Ctrl-C stops the server."
        ),
    ],
    examples=["calabresella serve --rules foster --pack italian"],
)
@number_option(
    "--port",
    msg("Default: 8335, or a free port if that is taken. 0 is any free port."),
    least=0,
    most=65535,
)
@option(
    "--open/--no-open",
    "opens",
    default=None,
    help=msg("Open the browser. Default: if run in a terminal."),
)
@options.rules_option
@options.pack_option
@path_option("--puzzles", type=_FILE, help=msg("Train on these, not on a shipped book."))
@path_option("--progress", type=_FILE, help=msg("Keep the trainer's progress here."))
@options.jobs_option
@options.memory_option
def command(
    opens: bool | None,
    rules: Rules,
    pack: Pack,
    puzzles: Path | None,
    progress: Path | None,
    **passed_on: Any,
) -> None:
    from calabresella.web.server import serve

    context = click.get_current_context()

    def is_typed(name: str) -> bool:
        return context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE

    server = serve(
        rules=rules if is_typed("rules") or rules != BRITANNICA else None,
        pack=pack if is_typed("pack") or pack is not Pack.FRENCH else None,
        puzzles=read_puzzles(puzzles) if puzzles else None,
        progress=Progress(progress),
        language=context.meta.get(LANGUAGE_OPTION),
        **passed_on,
    )
    with server as address, TemporaryDirectory(prefix="calabresella-") as private:
        notice = msg("The pages are at {address} (Ctrl-C stops it).", address=address)
        print(TerminalVoice(pack).say(notice), flush=True)
        if sys.stdout.isatty() if opens is None else opens:
            # Every account can read the browser's command line in the process list. So the browser
            # is given a private file that leads to the address, and not the address with its token.
            page = Path(private, "open.html")
            page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">', "utf-8")
            webbrowser.open(page.as_uri())
        while True:
            time.sleep(60)
