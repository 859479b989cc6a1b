"""The progress bar. It has its own module, so that it is imported only for a terminal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar as Bar
from rich.table import Table
from rich.text import Text

from calabresella.text import joined, msg

_DELAY = 0.3
"""A bar waits this many seconds before it shows, so that quick work does not flicker."""


class ProgressBar(Live):
    """A bar that is on the screen during a `with` block."""

    def __init__(self, console: Console, text: Callable[[str, str], Text], title: str) -> None:
        """`text` is `Screen.text`, which translates a message and gives it a style."""
        self._text, self._title, self._began, self._hidden = text, title, time.monotonic(), False
        self.move(None)
        super().__init__(
            console=console, transient=True, redirect_stdout=False, redirect_stderr=False
        )

    def move(self, done: float | None, note: str = "") -> None:
        """Show the share that is `done`, from 0 to 1, or None if unknown. Any thread may call."""
        self._state = done, note

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Clear the bar while something else is printed on the same terminal."""
        self._hidden = True
        self.refresh()
        yield
        self._hidden = False

    def get_renderable(self) -> RenderableType:
        seconds = time.monotonic() - self._began
        if self._hidden or seconds < _DELAY:
            return Group()
        done, note = self._state
        share = "" if done is None else f"{done:.0%}  "
        bar = Bar(total=None if done is None else 1, completed=done or 0, width=20)
        line = Table.grid(padding=(0, 1))
        spent = joined([share, msg("{seconds} s", seconds=round(seconds))], "")
        line.add_row(self._text(self._title, ""), bar, self._text(spent, ""))
        return Group(line, self._text(note, "dim")) if note else line
