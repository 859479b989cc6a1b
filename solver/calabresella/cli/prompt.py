"""What a person types: at the prompt of `play` or `puzzle train`, or back into his shell."""

import io
import os
import re
import shlex
import sys
from collections.abc import Iterable

from calabresella.formats.text import LONGEST_LINE, TOO_LONG
from calabresella.game import AmbiguousError, Card, Hand, Pack, UnreadableError, parse_card
from calabresella.text import joined, msg
from calabresella.views.look import Look, harmless
from calabresella.views.terminal.typed import in_english


def ask(prompt: str) -> str | None:
    """A move or a command, or None at the end of the input."""
    line = read_line(prompt)
    return line and in_english(line)


def read_line(prompt: str) -> str | None:
    """A typed line, or None at the end of the input. A line from a pipe is echoed."""
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    if len(line) > LONGEST_LINE:
        raise UnreadableError(TOO_LONG)
    if not line or not sys.stdin.isatty():
        print(Look.of(sys.stdout, Pack.FRENCH).verbatim(harmless(line.strip())))
    return line.strip() if line else None


def means_quit(typed: str, look: Look, legal: Iterable[Card] = ()) -> bool:
    """A lone q quits, unless it could be a queen that he may play."""
    return typed.upper() in {"QUIT", "Q", "EXIT"}.difference(map(look.rank, legal))


def typed_path(typed: str) -> str:
    """A file's name from a prompt. No shell has seen it, so its quotes and ~ are still there."""
    return os.path.expanduser(typed.strip().strip("\"'"))  # noqa: PTH111 (this never raises)


def shell_quoted(path: str) -> str:
    """A file's name as it must be written in a command for this platform's shell."""
    if sys.platform != "win32":
        return shlex.quote(path)
    # Both cmd and PowerShell take double quotes, which no file's name on Windows may contain.
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def typed_card(typed: str, look: Look, legal: Hand, commands: str) -> Card:
    """A card in full, by its rank, or by nothing if it is forced. `commands` ends a refusal."""
    meant = [card for card in legal if typed.upper() in ("", look.rank(card))]
    if typed.lower() == "q" and meant:
        raise AmbiguousError(msg("type quit to stop, or the whole card: {cards}.", cards=meant))
    if len(meant) > 1:
        raise AmbiguousError(msg("which card? Choose from {cards}.", cards=meant))
    try:
        return meant[0] if meant else parse_card(typed, look.pack)
    except UnreadableError as error:
        raise UnreadableError(joined([error.message, commands])) from None
