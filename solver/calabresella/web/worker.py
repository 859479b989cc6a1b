"""The service inside a browser's worker, where Python runs as WebAssembly."""

import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import date
from pathlib import Path

import msgspec

from calabresella.engine import Solver
from calabresella.game import Pack
from calabresella.text import language
from calabresella.training.progress import Progress
from calabresella.views.voices import PageVoice
from calabresella.web.api.backup import PROGRESS, backup_of, restore
from calabresella.web.api.request import Config, Request
from calabresella.web.api.routes import ROUTES, answer

TABLE_MEGABYTES = 48
"""WebAssembly takes all of its memory at once, and a phone closes a page that takes too much."""


class _Upload(msgspec.Struct):
    base64: str
    replace: bool = False
    """Whether the player has agreed to lose the progress that the browser holds."""


class _Settings(msgspec.Struct):
    rules: str | None = None
    pack: Pack = Pack.FRENCH
    lang: str | None = None


class _BookNeededError(BaseException):
    """Ends a request that has opened a book which is not yet downloaded. No handler may stop it."""


def stop_at_missing_books(folder: str) -> None:
    """From now on, opening an empty file in `folder` ends the request and names the file.

    The site ships each book as an empty file, and downloads it only when a request needs it.
    """

    def watch(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and str(arguments[0]).startswith(folder):
            book = Path(str(arguments[0]))
            if book.is_file() and not book.stat().st_size:
                raise _BookNeededError(book.name)

    sys.addaudithook(watch)


class Worker:
    """Answers one page's requests, one at a time. The player's files are in `folder`."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._config = Config(Progress(self._folder / PROGRESS), jobs=1, memory=TABLE_MEGABYTES)
        self._solver = Solver(1, TABLE_MEGABYTES)

    def answer(self, route: str, body: str, settings: str, tell: Callable[[str], None]) -> str:
        """Return the reply to a question. `body`, `settings` and the reply are JSON.

        The reply has the key `error` if the request is refused. It has only `needs_book` if the
        question must be asked again once that book has been downloaded.
        """
        chosen = msgspec.json.decode(settings, type=_Settings)
        voice = PageVoice(chosen.pack, catalogue=language.catalogue(chosen.lang))
        request = Request(
            route, body.encode(), voice, self._solver, lambda line: tell(line.decode())
        )
        backups = {"save-backup": self._save_backup, "load-backup": self._load_backup}
        try:
            return answer(self._config.under(chosen.rules), request, ROUTES | backups).body.decode()
        except _BookNeededError as book:
            return msgspec.json.encode({"needs_book": str(book)}).decode()

    def _save_backup(self, config: Config, request: Request) -> dict[str, object]:
        content = b64encode(backup_of(self._folder)).decode()
        return {"name": f"calabresella-{date.today()}.zip", "base64": content}

    def _load_backup(self, config: Config, request: Request) -> dict[str, object]:
        file = request.read(_Upload)
        return {"question": restore(b64decode(file.base64), self._folder, replace=file.replace)}
