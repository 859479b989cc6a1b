"""What a page asks and what it gets, as values that any adapter can make and send."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from time import monotonic
from typing import TypeVar

import msgspec

from calabresella.engine import Solver
from calabresella.game import UnreadableError
from calabresella.text import msg
from calabresella.views.look import harmless
from calabresella.web.pages.look import PageLook
from calabresella.web.pages.page import plain_data

Asked = TypeVar("Asked")

_SECONDS_BETWEEN_NEWS = 0.2


@dataclass(frozen=True, slots=True)
class Request:
    route: str
    body: bytes
    """JSON."""
    look: PageLook
    solver: Solver | None = None
    """Lent for this request alone. Stopping it ends the request with `Stopped`."""
    tell: Callable[[bytes], None] = lambda _: None
    """Takes each line of JSON that a long search sends before its reply, from any thread."""

    def read(self, kind: type[Asked]) -> Asked:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            fault = msg("the request cannot be read: {cause}.", cause=str(error))
            raise UnreadableError(fault) from None

    def news(self, item: object) -> None:
        self.tell(encoded(item, self.look))

    def progress(self, describe: Callable[[Asked], object]) -> Callable[[Asked], None]:
        """A callback for a search, which sends its steps on as news a few times a second."""
        due = 0.0

        def report(step: Asked) -> None:
            nonlocal due
            if monotonic() >= due:
                due = monotonic() + _SECONDS_BETWEEN_NEWS
                self.news(describe(step))

        return report


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    """As in HTTP."""
    body: bytes
    """One line of JSON. That of a refusal has the key `error`."""


def encoded(item: object, look: PageLook) -> bytes:
    return msgspec.json.encode(plain_data(item, look)) + b"\n"


def complaint(message: str, look: PageLook) -> str:
    """An error in words, with its cards as the reader would type them."""
    return harmless(replace(look, draws_cards=False).say(message))


def refusal(message: str, look: PageLook, status: int = 400) -> Reply:
    return Reply(status, encoded({"error": complaint(message, look)}, look))


def share_done(done: float) -> dict[str, float]:
    return {"done": done}
