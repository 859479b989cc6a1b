"""One web page, with its styles, scripts, card faces, catalogue and data inside it."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from gettext import NullTranslations
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import msgspec

from calabresella.game import PACK, Card
from calabresella.text import Message, msg
from calabresella.text.language import LANGUAGES
from calabresella.views.voices import PageVoice

if TYPE_CHECKING:
    from jinja2 import Template

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)

_WEB = "calabresella.web"
_IMPORT = re.compile(r'\bfrom "(\w+)";')
_LITERAL = r'\s*("(?:[^"\\]|\\.)*")'
_MESSAGE = re.compile(rf"\b(msg|msg_in|plural)\({_LITERAL}(?:,{_LITERAL})?")


@dataclass(frozen=True, slots=True)
class Host:
    """What the local server or the static site adds to each page that it serves."""

    modules: Mapping[str, str] = field(default_factory=dict)
    """The source of extra scripts, by the name under which other scripts import them."""
    head: str = ""
    """Extra HTML for the page's head."""
    policy: str = POLICY


@dataclass(frozen=True, slots=True)
class Page:
    """A kind of page. Its script and its styles are files of web/static."""

    script: str
    styles: Sequence[str] = ()

    def render(
        self,
        title: str,
        voice: PageVoice,
        data: Iterable[tuple[str, object]],
        links: Sequence[tuple[Message, str, bool]] = (),
        host: Host | None = None,
    ) -> str:
        """Return the page's HTML.

        The script reads each item of `data` by its name, with `pageData`. Each of `links` is a
        page in the bar at the top: its label, its address and whether it is this page.
        """
        host = host or Host()
        sources = _modules(self.script, host.modules)
        styles = ("page", "table", *self.styles)
        return _template().render(
            title=voice.say(title),
            say=voice.say,
            language=voice.catalogue.info().get("language", "en"),
            pack=voice.pack.value,
            host=host,
            links=links,
            languages=LANGUAGES,
            language_label=msg("Language"),
            links_label=msg("Pages"),
            needs_script=msg(
                "This page draws its cards with JavaScript. "
                "Open it in a web browser, with JavaScript allowed."
            ),
            names={card.value: _names(card, voice) for card in PACK},
            catalogue=dict(translations(sources.values(), voice.catalogue)),
            styles="\n".join(_static_text(f"{name}.css") for name in styles),
            # Modules are inlined as data: URLs, because a page opened from disk cannot fetch any.
            modules={
                name: f"data:text/javascript;charset=utf-8;base64,{as_base64(source.encode())}"
                for name, source in sources.items()
            },
            script=self.script,
            data=((name, plain_data(item, voice)) for name, item in data),
        )


def _modules(script: str, given: Mapping[str, str]) -> dict[str, str]:
    """Return the source of a script and of every script that it needs, by name."""
    sources, wanted = dict[str, str](), [script]
    while wanted:
        if (name := wanted.pop()) not in sources:
            sources[name] = given.get(name) or _static_text(f"{name}.js")
            wanted += _IMPORT.findall(sources[name])
    return sources


def _static_text(name: str) -> str:
    return (files(_WEB) / "static" / name).read_text("utf-8")


def translations(
    scripts: Iterable[str], catalogue: NullTranslations
) -> Iterator[tuple[str, list[str]]]:
    """Yield the gettext key and the translated forms of each message that the scripts use."""
    for call, *literals in (found for script in scripts for found in _MESSAGE.findall(script)):
        first, second = (json.loads(literal or '""') for literal in literals)
        if call == "plural":
            key, english = first, [first, second]
            forms = [catalogue.ngettext(first, second, count) for count in (1, 2)]
        elif call == "msg_in":
            key, english = f"{first}\x04{second}", [second]
            forms = [catalogue.pgettext(first, second)]
        else:
            key, english, forms = first, [first], [catalogue.gettext(first)]
        if forms != english:
            yield key, forms


def plain_data(item: object, voice: PageVoice) -> Any:
    """Return `item` as plain lists and dicts for JSON, with every message put into words."""
    return msgspec.to_builtins(item, enc_hook=voice.say)


def as_base64(data: bytes) -> str:
    return b64encode(data).decode()


def _names(card: Card, voice: PageVoice) -> dict[str, str]:
    name = msg("{rank} of {suit}", rank=card.rank, suit=card.suit)
    return {"rank": voice.rank(card), "name": voice.say(name)}


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(_WEB),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html")
