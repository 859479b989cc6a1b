"""python -m tools.site: writes build/site."""

import json
import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from tools.site import bundle, engine, licences, pages, scripts, toolchain

SITE = toolchain.ROOT / "build" / "site"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_ICON_SIZES = (192, 512)
_UNNAMED = "unnamed-version"


def build(site: Path) -> None:
    engine.check_fit()
    shutil.rmtree(site, ignore_errors=True)
    assets = site / _UNNAMED
    _write_assets(assets)
    for name, html in pages.rendered(assets):
        (site / name).write_text(html, "utf-8")
    (site / "manifest.webmanifest").write_text(json.dumps(_manifest(assets.name)))
    (site / "licences.txt").write_text(licences.text(), "utf-8-sig")
    # Named by the content, so that no cache can give a page the engine of another version.
    script = (pages.STATIC / "service-worker.js").read_text("utf-8")
    contents = [
        *(path.read_bytes() for path in _files(site)),
        (scripts.workbox() + script).encode(),
    ]
    version = sha256(b"".join(contents)).hexdigest()[:12]
    assets.rename(site / version)
    for path in filter(Path.is_file, site.iterdir()):
        path.write_bytes(path.read_bytes().replace(_UNNAMED.encode(), version.encode()))
    write_service_worker(site, version)


def write_service_worker(site: Path, version: str) -> None:
    """Write it last: it holds the hash of every other file."""
    worker = site / "service-worker.js"

    def hashes(paths: Iterable[Path]) -> dict[str, str]:
        return {path.relative_to(site).as_posix(): scripts.integrity(path) for path in paths}

    values = {
        "VERSION": version,
        "FILES": hashes(kept_offline(site)),
        "BOOKS": hashes(sorted(site.glob("*/books/*"))),
        "PAGES": sorted(path.name for path in site.glob("*.html")),
    }
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
    script = (pages.STATIC / worker.name).read_text("utf-8")
    worker.write_text(scripts.workbox() + constants + script, "utf-8")


def kept_offline(site: Path) -> list[Path]:
    """Return the files that a first visit takes. One page stands for all, and books come later."""
    later = {*site.glob("*.html"), *site.glob("*/books/*"), site / "service-worker.js"}
    return [path for path in _files(site) if path not in later or path.name == "index.html"]


def _write_assets(folder: Path) -> None:
    (folder / "pyodide").mkdir(parents=True)
    for name in _RUNTIME:
        # Some hosts do not know that .mjs is JavaScript, and a browser then refuses it.
        shutil.copyfile(toolchain.pyodide() / name, folder / "pyodide" / name.replace("mjs", "js"))
    # The lock file lists hundreds of packages, of which the site has none.
    lock = json.loads((toolchain.pyodide() / "pyodide-lock.json").read_text("utf-8"))
    (folder / "pyodide" / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    for name in (
        "worker.js",
        "python.js",
        "storage.js",
        *(f"icon-{size}.png" for size in _ICON_SIZES),
    ):
        shutil.copyfile(pages.STATIC / name, folder / name)
    (folder / "idb.js").write_text(scripts.idb(), "utf-8")
    bundle.write_standard_library(folder / "pyodide" / "python_stdlib.zip")
    bundle.write_package(folder / "python.tar.xz")
    bundle.write_books(folder / "books")
    (folder / "lessons.json").write_text(pages.first_lessons())


def _manifest(folder: str) -> dict[str, object]:
    icon = {"type": "image/png", "purpose": "any maskable"}
    return {
        "name": "Calabresella",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#f7f3ea",
        "theme_color": "#1f5744",
        "icons": [
            icon | {"src": f"{folder}/icon-{size}.png", "sizes": f"{size}x{size}"}
            for size in _ICON_SIZES
        ],
    }


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


if __name__ == "__main__":
    build(SITE)
    print(f"Wrote {SITE.relative_to(toolchain.ROOT)}.")
