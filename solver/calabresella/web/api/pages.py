"""The pages of the server and of the static site, and the settings that each starts with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from calabresella.game import Contract
from calabresella.puzzles.model import Puzzle, Theme
from calabresella.text import Message, joined, msg
from calabresella.views.data.common import Data
from calabresella.views.voices import PageVoice
from calabresella.web.api.config import Config
from calabresella.web.pages.board import house_style
from calabresella.web.pages.page import Host, Page


@dataclass(frozen=True, slots=True)
class _Tab:
    """A page in the bar at the top: its name, its files, and the settings that it starts with."""

    label: Message
    script: str
    styles: tuple[str, ...]
    settings: Callable[[Config], Data]


def _rules_on_offer(config: Config) -> Data:
    rules = {
        name: house_style(one) | {"label": Path(one.name).stem, "has_contracts": one.has_contracts}
        for name, one in config.offered.items()
    }
    return {"rules": rules, "usual_rules": config.rules.name, "contracts": list(Contract)}


def _puzzles_on_offer(config: Config) -> Data:
    shelves = {kind: _choices(puzzles) for kind, puzzles in config.shelves.items()}
    return {"shelves": shelves, "theme_names": {theme: joined([theme]) for theme in Theme}}


def _choices(puzzles: list[Puzzle]) -> Data:
    """Return the levels at which each theme has a puzzle, so that no menu has an empty choice."""
    themes = {
        theme: sorted({one.level for one in puzzles if theme in one.themes}) for theme in Theme
    }
    return {
        "themes": {theme: levels for theme, levels in themes.items() if levels},
        "levels": sorted({one.level for one in puzzles}),
    }


PAGES = {
    "explore": _Tab(msg("Explore"), "explorer", ("explorer", "report"), _rules_on_offer),
    "game": _Tab(msg("After a game"), "game", ("explorer",), _rules_on_offer),
    "advice": _Tab(msg("Advice"), "advice", ("explorer",), _rules_on_offer),
    "match": _Tab(msg("Match"), "match", ("explorer",), _rules_on_offer),
    "learn": _Tab(msg("Course"), "course", ("puzzle",), lambda _: {}),
    "train": _Tab(msg("Puzzles"), "trainer", ("puzzle",), _puzzles_on_offer),
}
PATHS = {name: "./" if name == "explore" else name for name in PAGES}
"""The address of each page, relative to that of any other page."""


def render(
    config: Config,
    name: str,
    voice: PageVoice,
    host: Host,
    paths: Mapping[str, str] = PATHS,
    error: str | None = None,
) -> str:
    """Return a page's HTML. `host` may replace the script `transport`, which sends requests."""
    tab = PAGES[name]
    query = "" if voice.pack is config.pack else "?" + urlencode({"pack": voice.pack})
    links = [(one.label, paths[key] + query, key == name) for key, one in PAGES.items()]
    settings = {"pack": voice.pack, "paths": paths, "error": error} | tab.settings(config)
    page = Page(tab.script, tab.styles)
    return page.render("Calabresella", voice, [("settings", settings)], links, host)
