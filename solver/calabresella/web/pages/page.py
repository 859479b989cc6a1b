"""One web page, with its styles, scripts, card faces, catalogue and data inside it."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from gettext import NullTranslations
from importlib.resources import files
from string import punctuation
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import msgspec

from calabresella.game import PACK, Card
from calabresella.text import msg
from calabresella.views.voices import PageVoice

if TYPE_CHECKING:
    from jinja2 import Template

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)

_WEB = "calabresella.web"
_LIBRARIES = ("preact", "hooks", "htm")
_IMPORT = re.compile(r'\bfrom "(\w+)";')
# A data: URL may hold every printable character but % and #. Base 64 would compress far worse.
_PLAIN_IN_A_URL = " " + punctuation.replace("%", "").replace("#", "")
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
    later: Sequence[str] = ()
    """The scripts that `script` may import while it runs."""

    def render(
        self,
        title: str,
        voice: PageVoice,
        data: Iterable[tuple[str, object]],
        *,
        other_voices: Sequence[PageVoice] = (),
        start: Mapping[str, Any] | None = None,
        host: Host | None = None,
    ) -> str:
        """Return the page's HTML.

        The script reads each item of `data` by its name, with `pageData`. The reader can change to
        the pack and language of any of `other_voices`. `start` is what settings.js starts from.
        """
        host = host or Host()
        sources = _modules([self.script, *self.later], host.modules)
        catalogues = {_language(one): one.catalogue for one in (voice, *other_voices)}
        names: dict[str, dict[str, object]] = {}
        for one in (voice, *other_voices):
            cards = {card.value: _names(card, one) for card in PACK}
            names.setdefault(one.pack.value, {})[_language(one)] = cards
        start = start or {}
        offered = {"pack": list(names), "lang": list(catalogues), **start.get("offered", {})}
        needs_script = msg(
            "This page draws its cards with JavaScript. "
            "Open it in a web browser, with JavaScript allowed."
        )
        return _template().render(
            title=voice.say(title),
            language=_language(voice),
            host=host,
            needs_script=voice.say(needs_script),
            names=names,
            catalogues={
                code: dict(translations(sources.values(), catalogue))
                for code, catalogue in catalogues.items()
            },
            start=plain_data({**start, "offered": offered}, voice),
            styles="\n".join(_static(f"{name}.css") for name in ("page", "table", *self.styles)),
            # Modules are inlined as data: URLs, because a page opened from disk cannot fetch any.
            modules={
                name: f"data:text/javascript;charset=utf-8,{quote(source, _PLAIN_IN_A_URL)}"
                for name, source in sources.items()
            },
            script=self.script,
            data=((name, plain_data(item, voice)) for name, item in data),
        )


def static_names(suffix: str) -> list[str]:
    """Return the names, without the suffix, of the files of one kind in web/static."""
    names = (file.name for file in (files(_WEB) / "static").iterdir())
    return sorted(name.removesuffix(suffix) for name in names if name.endswith(suffix))


def _modules(scripts: Sequence[str], given: Mapping[str, str]) -> dict[str, str]:
    """Return the source of these scripts, of every script that they need, and of the libraries."""
    vendor = files(_WEB) / "vendor"
    sources = {name: (vendor / f"{name}.mjs").read_text("utf-8") for name in _LIBRARIES}
    wanted = list(scripts)
    while wanted:
        if (name := wanted.pop()) not in sources:
            sources[name] = given.get(name) or _static(f"{name}.js")
            wanted += _IMPORT.findall(sources[name])
    return sources


def _static(name: str) -> str:
    return (files(_WEB) / "static" / name).read_text("utf-8")


def _language(voice: PageVoice) -> str:
    return voice.catalogue.info().get("language", "en")


def messages_in(script: str) -> Iterator[tuple[str, str, str]]:
    """Yield each call of `msg`, `msg_in` or `plural` in a script, with its first two strings."""
    for call, first, second in _MESSAGE.findall(script):
        yield call, json.loads(first), json.loads(second or '""')


def translations(
    scripts: Iterable[str], catalogue: NullTranslations
) -> Iterator[tuple[str, list[str]]]:
    """Yield the gettext key and the translated forms of each message that the scripts use."""
    for call, first, second in (found for script in scripts for found in messages_in(script)):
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
