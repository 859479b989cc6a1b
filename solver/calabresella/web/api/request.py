"""A page's request and reply, and the options of the server or worker that carries them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from time import monotonic
from typing import TypeVar

import msgspec

from calabresella.engine import DEFAULT_MEMORY, Solver
from calabresella.game import BRITANNICA, InputError, Pack, Rules, UnreadableError
from calabresella.game.rules import RULE_SETS
from calabresella.puzzles.files import book, restated
from calabresella.puzzles.model import Kind, Puzzle
from calabresella.text import msg
from calabresella.training.progress import Progress
from calabresella.views.voices import PageVoice, harmless
from calabresella.web.pages.page import plain_data


@dataclass(frozen=True, slots=True)
class Config:
    """The puzzles, progress and defaults that all requests share. No request can name a file."""

    progress: Progress
    puzzles: Sequence[Puzzle] | None = None
    """The puzzles to train on. With None, those of the shipped books for `rules`."""
    rules: Rules = BRITANNICA
    pack: Pack = Pack.FRENCH
    jobs: int | None = None
    memory: int = DEFAULT_MEMORY
    given: Mapping[str, str] = field(default_factory=dict)
    """The `rules`, `pack` and `lang` that the user asked for. The browser chooses the others."""
    first_rules: Rules | None = None
    """The rules that the server was started with, if a page has chosen others."""

    def under(self, name: str | None) -> "Config":
        """Return these options with the rules that a page has chosen."""
        return replace(self, rules=self.rules_named(name), first_rules=self.rules)

    @property
    def offered(self) -> dict[str, Rules]:
        """The rule sets that the menus offer, by name, with the default first."""
        first = self.first_rules or self.rules
        own = {first.name: first}
        return own | RULE_SETS | own

    def book(self, kind: Kind | None = None) -> list[Puzzle]:
        """Return the safety or the seat puzzles, or with None those that have open cards.

        Each is a book of its own, which the static site downloads when it is first read.
        """
        if self.puzzles is None:
            return usual_puzzles(self.rules, kind)
        kinds = [kind] if kind else [Kind.PLAY, Kind.EXCHANGE]
        return [puzzle for puzzle in self.puzzles if puzzle.kind in kinds]

    def rules_named(self, name: str | None) -> Rules:
        """Return the rules of this name, or the default for None.

        A name is never used as a path.
        """
        return self.rules if name is None else self.offered.get(name) or Rules.named(name)


@cache
def usual_puzzles(rules: Rules, kind: Kind | None = None) -> list[Puzzle]:
    """Return the shipped puzzles for the rules, or for their base game if house rules have none."""
    try:
        return restated(book(rules, kind), rules)
    except InputError:
        return book(rules.base, kind)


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
