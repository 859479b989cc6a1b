"""The prompt of `play`, `puzzle train` and `puzzle learn`, and the reading of what is typed."""

import io
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from calabresella.formats.text import LONGEST_LINE, TOO_LONG
from calabresella.game import (
    AmbiguousError,
    Card,
    Hand,
    InputError,
    Pack,
    UnreadableError,
    parse_card,
)
from calabresella.text import joined, msg
from calabresella.views.terminal.typed import in_english
from calabresella.views.voices import CardVoice, harmless

Answer = TypeVar("Answer")


class Quit(Exception):
    """The person has typed quit, or the input has ended."""


def ask_until(
    answer: Callable[[str], Answer | None],
    prompt: str,
    voice: CardVoice,
    complain: Callable[[str], None],
    legal: Iterable[Card] = (),
) -> Answer:
    """Pass each typed line to `answer` until it returns something true, and return that.

    If `answer` raises an `InputError`, `complain` is given its message and the prompt is repeated.
    """
    while True:
        typed = ask(prompt, voice, legal)
        try:
            if result := answer(typed):
                return result
        except InputError as error:
            complain(error.message)


def ask(prompt: str, voice: CardVoice, legal: Iterable[Card] = ()) -> str:
    """Return a typed line, with its command in English, or raise `Quit`. Piped input is echoed."""
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")
    print(voice.say(prompt), end="", flush=True)
    line = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    if len(line) > LONGEST_LINE:
        raise UnreadableError(TOO_LONG)
    if not line or not sys.stdin.isatty():
        print(CardVoice.of(sys.stdout, Pack.FRENCH).verbatim(harmless(line.strip())))
    typed = in_english(line.strip())
    # A lone q means quit, unless a queen is among the cards that may be played.
    if not line or typed.upper() in {"QUIT", "Q", "EXIT"}.difference(map(voice.rank, legal)):
        raise Quit
    return typed


def typed_path(typed: str) -> str:
    """Strip the quotes and expand the ~ of a file name from a prompt, as a shell would."""
    return os.path.expanduser(typed.strip().strip("\"'"))  # noqa: PTH111 (this never raises)


def shell_quoted(path: str) -> str:
    """A file's name as it must be written in a command for this platform's shell."""
    if sys.platform != "win32":
        return shlex.quote(path)
    # Both cmd and PowerShell take double quotes, which no file's name on Windows may contain.
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def typed_card(typed: str, voice: CardVoice, legal: Hand, commands: str) -> Card:
    """Read a card, its rank alone, or Enter for a forced card. An error ends with `commands`."""
    meant = [card for card in legal if typed.upper() in ("", voice.rank(card))]
    if typed.lower() == "q" and meant:
        raise AmbiguousError(msg("type quit to stop, or the whole card: {cards}.", cards=meant))
    if len(meant) > 1:
        raise AmbiguousError(msg("which card? Choose from {cards}.", cards=meant))
    try:
        return meant[0] if meant else parse_card(typed, voice.pack)
    except UnreadableError as error:
        raise UnreadableError(joined([error.message, commands])) from None
