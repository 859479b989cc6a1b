"""The licences of all that the site carries."""

import re
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from tools.site import scripts, toolchain

_PYODIDE = f"""Pyodide is used under the Mozilla Public License 2.0, which follows. Its
Python files are compiled to bytecode, and unused parts of the standard library are
left out. Its source, with the notices of the libraries that it compiles in
(SQLite, zlib, bzip2, xz, Zstandard, libffi, Expat, libmpdec, HACL*), is at
https://github.com/pyodide/pyodide, release {toolchain.PYODIDE}.

"""
_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E)")


def text() -> str:
    return "\n".join(f"{name}\n{'=' * len(name)}\n\n{terms}" for name, terms in _licences())


def _licences() -> Iterator[tuple[str, str]]:
    tools = toolchain.emscripten() / "lib"
    emscripten = tools / f"emscripten-{toolchain.EMSCRIPTEN}"
    yield "calabresella", (toolchain.ROOT / "LICENSE").read_text("utf-8")
    yield (
        f"Pyodide {toolchain.PYODIDE}",
        _PYODIDE + Path(__file__).with_name("MPL-2.0.txt").read_text("utf-8"),
    )
    yield "Python", (tools / f"python{toolchain.PYTHON}" / "LICENSE.txt").read_text("utf-8")
    yield "Emscripten", (emscripten / "LICENSE").read_text("utf-8")
    yield "musl", (emscripten / "system/lib/libc/musl/COPYRIGHT").read_text("utf-8")
    vendor = toolchain.ROOT / "solver" / "calabresella" / "web" / "vendor"
    yield "Preact and htm", (vendor / "LICENSES.txt").read_text("utf-8")
    for name, version in (scripts.IDB, *scripts.WORKBOX):
        terms = toolchain.npm_package(name, version) / "LICENSE"
        yield f"{name} {version}", terms.read_text("utf-8")
    for library in sorted(
        distributions(path=[str(toolchain.libraries())]), key=lambda one: one.name
    ):
        files = [file for file in library.files or () if _LICENCE.search(file.as_posix())]
        if not files:
            raise SystemExit(f"{library.name} has no licence file, so the site cannot carry it.")
        yield f"{library.name} {library.version}", "\n".join(file.read_text() for file in files)
