"""Importing the public names on first use. Each function is wrapped to check its arguments."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

import lazy_loader  # type: ignore[import-untyped]

from calabresella.game.errors import require

_load, _, NAMES = lazy_loader.attach_stub(
    "calabresella", str(Path(__file__).with_name("__init__.py"))
)

_ADVICE = {
    "Account": "Account.parse(text) gives one",
    "Deal": "Deal.parse(text) gives one",
    "HiddenReview": "review_hidden(review) gives one",
    "Observation": "record.seen_by(seat) gives one",
    "Pack": "give Pack.FRENCH or Pack.ITALIAN",
    "Play": "a review has its .plays",
    "Position": "deal.start(soloist) gives one",
    "Progress": "Progress(path) gives one",
    "Puzzle": "book() and read_puzzles(path) give lists of them",
    "Record": "Record.parse(text) gives one",
    "Review": "review(record) gives one",
    "Rules": "load_rules(name) gives them",
    "Solver": "Solver(jobs) gives one",
    "Workers": "Workers(jobs) gives them",
}
"""Arguments of these classes are checked, and the error says how to get one of the right class."""


def load(name: str) -> Any:
    """The public class, constant or function of this name."""
    found = _load(name)
    return _checking(found) if inspect.isfunction(found) else found


def _checking(function: Callable[..., Any]) -> Callable[..., Any]:
    annotations = {
        name: parameter.annotation
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items()
    }

    @wraps(function)
    def checked(*args: Any, **named: Any) -> Any:
        in_order = map(_checked, args, annotations.values())
        by_name = {name: _checked(value, annotations.get(name)) for name, value in named.items()}
        return function(*in_order, *args[len(annotations) :], **by_name)

    # Pickle finds a function by its module and name, and must find this wrapper.
    checked.__module__ = "calabresella"
    return checked


def _checked(value: Any, annotation: Any) -> Any:
    """Return an argument, or raise an error if its type is not the one in its annotation."""
    kind, *others = get_args(annotation) if isinstance(annotation, UnionType) else [annotation]
    if any(isinstance(value, get_origin(other) or other) for other in others):
        return value
    if get_origin(kind) is Iterable and _advice(item := get_args(kind)[0]):
        return [_checked(one, item) for one in value]
    if advice := _advice(kind):
        require(value, kind, advice)
    elif isinstance(kind, type) and issubclass(kind, str):
        require(value, str, "give it as text")
    return value


def _advice(kind: Any) -> str | None:
    return _ADVICE.get(kind.__name__) if isinstance(kind, type) else None
