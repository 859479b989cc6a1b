"""The JavaScript libraries that the site bundles, and the hashes by which it checks files."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tools.site import toolchain

IDB = ("idb", "8.0.4")
WORKBOX = [(f"workbox-{part}", "7.4.1") for part in ("core", "routing", "strategies", "precaching")]
"""Each part needs those before it."""


def idb() -> str:
    """The library for IndexedDB, as a module."""
    return (toolchain.npm_package(*IDB) / "build" / "index.js").read_text("utf-8")


def workbox() -> str:
    """The library for the service worker, as a plain script that defines `workbox`."""
    parts = [
        (toolchain.npm_package(name, version) / "build" / f"{name}.prod.js").read_text("utf-8")
        for name, version in WORKBOX
    ]
    return re.sub(r"//# sourceMappingURL=.*", "", "\n".join(parts))


def integrity(file: Path) -> str:
    """The file's hash, in the form that a browser checks (Subresource Integrity)."""
    return f"sha256-{b64encode(sha256(file.read_bytes()).digest()).decode()}"
