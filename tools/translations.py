"""python -m tools.translations: brings each catalogue up to date with the messages in the code."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from calabresella.text.language import DOMAIN, LANGUAGES
from calabresella.web.pages.page import messages_in

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "solver" / "calabresella"
_KEYWORDS: dict[str, Any] = {
    "msg": (1,),
    "msg_in": ((1, "c"), 2),
    "plural": (1, 2),
    "Sentence": (1,),
    "Template": {1: (1,), 2: (1, 2)},
}


def _in_a_script(file: IO[bytes], *_: object, **__: object) -> Iterator[Any]:
    """Babel's own reader of scripts misses the messages in nested template strings."""
    for call, *texts in messages_in(file.read().decode()):
        yield 0, call, tuple(texts), []


def messages() -> Catalog:
    """All that the package and the site say."""
    found = Catalog()
    media: Any = [("**.py", "python"), ("**.js", _in_a_script)]
    for folder in (PACKAGE, ROOT / "tools" / "site"):
        extracted = extract_from_dir(folder, media, keywords=_KEYWORDS)
        for file, _, text, _, context in extracted:
            found.add(text, locations=[(Path(file).as_posix(), 0)], context=context)
    return found


def forms(text: str | Sequence[str] | None) -> list[str]:
    """A message's one form, or its singular and plural."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def source_of(language: str) -> Path:
    return PACKAGE / "text" / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    if not source_of(language).exists():
        return Catalog(language, DOMAIN, project=DOMAIN, fuzzy=False)
    with source_of(language).open("rb") as source:
        return read_po(source)


def write(language: str, catalogue: Catalog) -> None:
    source = source_of(language)
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        write_mo(compiled, catalogue)


def update(language: str) -> Catalog:
    """Click's own headings and errors are in the catalogue too, with the location `click`."""
    catalogue, wanted = read(language), messages()
    for message in catalogue:
        if [file for file, _ in message.locations] == ["click"]:
            wanted.add(message.id, locations=message.locations)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    write(language, catalogue)
    return catalogue


if __name__ == "__main__":
    for code in LANGUAGES.keys() - {"en"}:
        lacking = sum(not all(forms(message.string)) for message in update(code))
        print(f"{source_of(code).relative_to(ROOT)}: {lacking} messages to translate")
