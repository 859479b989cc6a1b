"""The service inside a browser's worker, where Python runs as WebAssembly."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from calabresella.engine import Solver
from calabresella.game import InputError, Pack, Rules
from calabresella.puzzles.model import Puzzle
from calabresella.text import language
from calabresella.training.progress import Progress
from calabresella.training.schedule import Training
from calabresella.views.voices import PageVoice
from calabresella.web.api.backup import PROGRESS, backup_of, restore
from calabresella.web.api.config import Config, usual_puzzles
from calabresella.web.api.request import Reply, Request, encoded, refusal
from calabresella.web.api.routes import answer

TABLE_MEGABYTES = 48
"""WebAssembly takes all of its memory at once, and a phone closes a page that takes too much."""


class _Upload(msgspec.Struct):
    base64: str
    replace: bool = False
    """Whether the player has agreed to lose the progress that the browser holds."""


class _Book(Sequence[Puzzle]):
    """Read only when it is needed: every page starts Python anew, and most set no puzzle."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    @cached_property
    def _puzzles(self) -> list[Puzzle]:
        return usual_puzzles(self._rules)

    def __getitem__(self, place: Any) -> Any:
        return self._puzzles[place]

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self._puzzles)

    def __len__(self) -> int:
        return len(self._puzzles)


def site_in(folder: Path, rules: Rules) -> Config:
    training = Training(_Book(rules), Progress(folder / PROGRESS))
    return Config(training, rules, jobs=1, memory=TABLE_MEGABYTES)


class Worker:
    """It answers one page, a question at a time. The player's files are in `folder`."""

    def __init__(self, folder: str, rules: str, pack: str, lang: str) -> None:
        self._folder = Path(folder)
        self._config = site_in(self._folder, Rules.named(rules))
        self._voice = PageVoice(Pack(pack), catalogue=language.catalogue(lang))
        self._solver = Solver(1, TABLE_MEGABYTES)

    def answer(self, route: str, body: str, tell: Callable[[str], None]) -> str:
        """The reply as JSON. That of a refusal has the key `error`."""
        voice = self._voice
        request = Request(
            route, body.encode(), voice, self._solver, lambda line: tell(line.decode())
        )
        own = {"save-backup": self._save_backup, "load-backup": self._load_backup}.get(route)
        try:
            reply = (
                Reply(200, encoded(own(request), voice)) if own else answer(self._config, request)
            )
        except InputError as error:
            reply = refusal(error.message, voice)
        return reply.body.decode()

    def _save_backup(self, request: Request) -> dict[str, object]:
        content = b64encode(backup_of(self._folder)).decode()
        return {"name": f"calabresella-{date.today()}.zip", "base64": content}

    def _load_backup(self, request: Request) -> dict[str, object]:
        file = request.read(_Upload)
        return {"question": restore(b64decode(file.base64), self._folder, replace=file.replace)}
