"""The application that the server and the static site both send, and what it starts with."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

from calabresella.game import Contract, Pack
from calabresella.text.language import LANGUAGES, catalogue
from calabresella.views.voices import PageVoice
from calabresella.web.api.request import Config
from calabresella.web.pages.board import house_style
from calabresella.web.pages.page import Host, Page, static_names

PAGES = {
    "home": "home",
    "learn": "course",
    "match": "match",
    "daily": "match",
    "train": "trainer",
    "coach": "coach",
    "explore": "explorer",
    "game": "game",
    "advice": "advice",
}
"""The script of each page, by the name in its address."""
_EXPLORER_KEYS = ("deal", "step", "contract", "soloist", "house-rules")
"""With one of these keys, the front page's address opens the explorer."""
_NOT_PAGE_STYLES = ("page", "table", "figure")


def render(
    config: Config, voice: PageVoice, host: Host, paths: Mapping[str, str], error: str | None = None
) -> str:
    """Return the application's HTML, which is the same for every page.

    `paths` has each page's address, and `error` is shown as the page opens. `host` may replace the
    script `transport`, which sends the questions.
    """
    rules = {
        name: house_style(one) | {"label": Path(one.name).stem, "has_contracts": one.has_contracts}
        for name, one in config.offered.items()
    }
    start = {
        "offered": {"rules": list(rules), "theme": ["system", "light", "dark"]},
        "given": config.given,
        "rules": rules,
        "contracts": list(Contract),
        "languages": LANGUAGES,
        "paths": paths,
        "scripts": PAGES,
        "explorer_keys": _EXPLORER_KEYS,
        "error": error,
    }
    styles = [name for name in static_names(".css") if name not in _NOT_PAGE_STYLES]
    voices = [PageVoice(pack, catalogue=catalogue(code)) for pack, code in product(Pack, LANGUAGES)]
    page = Page("app", styles, later=list(PAGES.values()))
    return page.render("Calabresella", voice, [], other_voices=voices, start=start, host=host)
