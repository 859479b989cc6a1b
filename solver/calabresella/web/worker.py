"""The service inside a browser's worker, where Python runs as WebAssembly."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

import msgspec

from calabresella.engine import Solver
from calabresella.game import Pack, Rules
from calabresella.puzzles.model import Puzzle
from calabresella.text import language
from calabresella.training.progress import Progress
from calabresella.training.trainer import Training
from calabresella.views.voices import PageVoice
from calabresella.web.api.backup import PROGRESS, backup_of, restore
from calabresella.web.api.config import Config, usual_puzzles
from calabresella.web.api.request import Request
from calabresella.web.api.routes import OPEN_ROUTES, ROUTES, answer

TABLE_MEGABYTES = 48
"""WebAssembly takes all of its memory at once, and a phone closes a page that takes too much."""


class _Upload(msgspec.Struct):
    base64: str
    replace: bool = False
    """Whether the player has agreed to lose the progress that the browser holds."""


def site_in(folder: Path, rules: Rules, puzzles: Sequence[Puzzle] | None = None) -> Config:
    """Return the static site's options. It offers `puzzles`, or by default the shipped ones."""
    puzzles = usual_puzzles(rules) if puzzles is None else puzzles
    training = Training(puzzles, Progress(folder / PROGRESS))
    return Config(training, rules, jobs=1, memory=TABLE_MEGABYTES)


class Worker:
    """Answers one page's requests, one at a time. The player's files are in `folder`."""

    def __init__(self, folder: str, rules: str, pack: str, lang: str) -> None:
        self._folder = Path(folder)
        self._config = site_in(self._folder, Rules.named(rules), puzzles=())
        self._voice = PageVoice(Pack(pack), catalogue=language.catalogue(lang))
        self._solver = Solver(1, TABLE_MEGABYTES)

    def answer(self, route: str, body: str, tell: Callable[[str], None]) -> str:
        """Return the reply as JSON, with the key `error` if the request is refused."""
        # Each page starts Python anew, so only a page that sets puzzles waits for the book.
        sets_puzzles = route not in OPEN_ROUTES and not route.startswith("match")
        if sets_puzzles and not self._config.training.puzzles:
            self._config = site_in(self._folder, self._config.rules)
        request = Request(
            route, body.encode(), self._voice, self._solver, lambda line: tell(line.decode())
        )
        backups = {"save-backup": self._save_backup, "load-backup": self._load_backup}
        return answer(self._config, request, ROUTES | backups).body.decode()

    def _save_backup(self, config: Config, request: Request) -> dict[str, object]:
        content = b64encode(backup_of(self._folder)).decode()
        return {"name": f"calabresella-{date.today()}.zip", "base64": content}

    def _load_backup(self, config: Config, request: Request) -> dict[str, object]:
        file = request.read(_Upload)
        return {"question": restore(b64decode(file.base64), self._folder, replace=file.replace)}
