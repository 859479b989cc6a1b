"""A page's request and its reply, independent of whether the server or a worker carries them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from time import monotonic
from typing import TypeVar

import msgspec

from calabresella.engine import Solver
from calabresella.game import UnreadableError
from calabresella.text import msg
from calabresella.views.voices import PageVoice, harmless
from calabresella.web.pages.page import plain_data

Asked = TypeVar("Asked")

_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True, slots=True)
class Request:
    route: str
    body: bytes
    """The question, as JSON."""
    voice: PageVoice
    solver: Solver | None = None
    """A solver that is lent for this request. Stopping it ends the request with `Stopped`."""
    tell: Callable[[bytes], None] = lambda _: None
    """Sends the page a progress report, as a line of JSON. Any thread may call it."""

    def read(self, kind: type[Asked]) -> Asked:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            fault = msg("the request cannot be read: {cause}.", cause=str(error))
            raise UnreadableError(fault) from None

    def progress(self, describe: Callable[[Asked], object]) -> Callable[[Asked], None]:
        """Return a search's callback, which sends `describe(step)` a few times a second."""
        due = 0.0

        def report(step: Asked) -> None:
            nonlocal due
            if monotonic() >= due:
                due = monotonic() + _SECONDS_BETWEEN_REPORTS
                self.tell(encoded(describe(step), self.voice))

        return report


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    """An HTTP status code."""
    body: bytes
    """One line of JSON, which has the key `error` if the request was refused."""


def encoded(item: object, voice: PageVoice) -> bytes:
    return msgspec.json.encode(plain_data(item, voice)) + b"\n"


def complaint(message: str, voice: PageVoice) -> str:
    """Return an error in words, with its cards written as the user would type them."""
    return harmless(replace(voice, draws_cards=False).say(message))


def refusal(message: str, voice: PageVoice, status: int = 400) -> Reply:
    return Reply(status, encoded({"error": complaint(message, voice)}, voice))


def share_done(done: float) -> dict[str, float]:
    return {"done": done}
