"""What the site is built with and from. Each is fetched once, into build/toolchain."""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "toolchain"

# A compiled module fits one Python on one Emscripten ABI: see `engine.check_fit`.
PYODIDE = "314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
EMSCRIPTEN = "4.0.9"

LIBRARIES = ("charset-normalizer", "fsrs>=6,<7", "jinja2", "lazy-loader", "msgspec", "openpyxl")
_THEIR_NEEDS = ("et-xmlfile", "typing-extensions")


def emscripten() -> Path:
    """A conda environment with the compiler, Node and Python's headers."""
    folder = FOLDER / f"emscripten-{EMSCRIPTEN}"
    if not (folder / "bin" / "emcc").exists():
        packages = [f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"]
        run(_program("micromamba"), "create", "-qy", "-p", folder, "-c", "conda-forge", *packages)
    return folder


def run_tool(name: str, *arguments: object, cwd: Path = ROOT) -> None:
    """Run a program of the conda environment."""
    programs = emscripten() / "bin"
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    run(programs / name, *arguments, cwd=cwd, env=os.environ | {"PATH": path})


def pyodide() -> Path:
    """The runtime and Python's standard library."""
    return npm_package("pyodide", PYODIDE)


def npm_package(name: str, version: str) -> Path:
    """The package's files, without those of its dependencies."""
    folder = FOLDER / f"{name}-{version}"
    if not folder.exists():
        with _whole(folder) as scratch:
            run_tool("npm", "pack", "--silent", f"{name}@{version}", cwd=scratch)
            with tarfile.open(scratch / f"{name}-{version}.tgz") as archive:
                archive.extractall(scratch, filter="data")
    return folder / "package"


def libraries() -> Path:
    """The libraries that the pages reach, installed for Pyodide's platform."""
    wanted = sha256(repr([PLATFORM, LIBRARIES, _THEIR_NEEDS]).encode()).hexdigest()[:8]
    folder = FOLDER / f"libraries-{wanted}"
    if not folder.exists():
        with _whole(folder) as scratch:
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--no-deps"]
            foreign = ["--platform", PLATFORM, "--python-version", PYTHON, "--only-binary", ":all:"]
            run(*pip, "--target", scratch, *foreign, *LIBRARIES, *_THEIR_NEEDS)
            # It has no wheel for that platform, but falls back on its own plain Python.
            run(*pip, "--target", scratch, "markupsafe")
            for native in scratch.glob("markupsafe/_speedups*"):
                native.unlink()
    return folder


def run(*command: object, cwd: Path = ROOT, env: dict[str, str] | None = None) -> None:
    subprocess.run([str(word) for word in command], cwd=cwd, env=env, check=True)


@contextmanager
def _whole(folder: Path) -> Iterator[Path]:
    """A folder to fill, which gets its name only if that succeeds."""
    scratch = folder.with_name(f"{folder.name}.part")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    yield scratch
    scratch.rename(folder)


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"The site is built with {name}: install it first.")
