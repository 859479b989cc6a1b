"""The progress bar. It has its own module, so that it is imported only for a terminal."""

from __future__ import annotations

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


class ProgressBar:
    def __init__(self, console: Console, text: Callable[[str, str], Text], title: str) -> None:
        """`text` is `Screen.text`, which translates a message and gives it a style."""
        self._text, self._title = text, title
        self._state: tuple[float | None, str] = None, ""
        self._began = time.monotonic()
        self._hidden = False
        self._live = Live(
            console=console,
            get_renderable=self._draw,
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def update(self, done: float | None, note: str = "") -> None:
        self._state = done, note

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Clear the bar while something else is printed on the same terminal."""
        self._hidden = True
        self._live.refresh()
        try:
            yield
        finally:
            self._hidden = False

    def __enter__(self) -> ProgressBar:
        self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._hidden = True
        self._live.stop()

    def _draw(self) -> RenderableType:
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
