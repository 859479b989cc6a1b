"""The pages that ask questions, and what each is told before it asks any."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from calabresella.game import Contract, Rules, Sight
from calabresella.puzzles.model import Puzzle, Theme
from calabresella.text import Message, joined, msg
from calabresella.views.data.common import Data
from calabresella.web.api.site import Site
from calabresella.web.pages.look import PageLook
from calabresella.web.pages.page import Host, Link, Page
from calabresella.web.pages.table import house_style


@dataclass(frozen=True, slots=True)
class Job:
    label: Message
    script: str
    styles: tuple[str, ...]
    settings: Callable[[Site], Data]


def _rules_on_offer(site: Site) -> Data:
    rules = {name: _facts(rules) for name, rules in site.offered.items()}
    return {"rules": rules, "usual_rules": site.rules.name, "contracts": list(Contract)}


def _facts(rules: Rules) -> Data:
    """What a page needs to draw the table, and to ask only for what a player has seen."""
    games = {
        contract or "": {
            "may_call": terms.may_call,
            "exchanges": terms.exchanges,
            "is_blind": terms.is_blind,
            "shows_stock": terms.stock_seen_by is Sight.EVERYONE,
            "shows_give": terms.give_shown,
        }
        for contract in rules.contracts
        for terms in [rules.terms(contract)]
    }
    facts = {"label": Path(rules.name).stem, "has_contracts": rules.has_contracts, "games": games}
    return house_style(rules) | facts


def _puzzles_on_offer(site: Site) -> Data:
    shelves = {kind: _choices(puzzles) for kind, puzzles in site.shelves.items()}
    return {"shelves": shelves, "theme_names": {theme: joined([theme]) for theme in Theme}}


def _choices(puzzles: list[Puzzle]) -> Data:
    """The levels at which each theme has a puzzle, so that no menu leads to nothing."""
    themes = {
        theme: sorted({one.level for one in puzzles if theme in one.themes}) for theme in Theme
    }
    return {
        "themes": {theme: levels for theme, levels in themes.items() if levels},
        "levels": sorted({one.level for one in puzzles}),
    }


PAGES = {
    "explore": Job(msg("Explore"), "explorer", ("explorer", "report"), _rules_on_offer),
    "game": Job(msg("After a game"), "game", ("explorer",), _rules_on_offer),
    "advice": Job(msg("Advice"), "advice", ("explorer",), _rules_on_offer),
    "match": Job(msg("Match"), "match", ("explorer",), _rules_on_offer),
    "learn": Job(msg("Course"), "course", ("puzzle",), lambda _: {}),
    "train": Job(msg("Puzzles"), "trainer", ("puzzle",), _puzzles_on_offer),
}
PATHS = {name: "./" if name == "explore" else name for name in PAGES}
"""Each page's address, relative to any other's."""


def render(
    site: Site,
    name: str,
    look: PageLook,
    host: Host,
    paths: Mapping[str, str] = PATHS,
    error: str | None = None,
) -> str:
    """The HTML of a page. `host` must give the module `transport`, which sends its questions."""
    job = PAGES[name]
    query = "" if look.pack is site.pack else "?" + urlencode({"pack": look.pack})
    links = [Link(one.label, paths[key] + query, key == name) for key, one in PAGES.items()]
    settings = {"pack": look.pack, "paths": paths, "error": error} | job.settings(site)
    page = Page(job.script, job.styles)
    return page.render("Calabresella", look, [("settings", settings)], links, host)
