"""A build of the product, and how to time work in it."""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import click

ROOT = Path(__file__).parents[2]


class Run(NamedTuple):
    seconds: float
    processor: float
    answers: Any


@dataclass(frozen=True)
class Build:
    python: Path

    def work(self, name: str, cases: list[dict[str, Any]], **options: Any) -> Run:
        """Time a function of work.py, without Python's start or the making of its input."""
        question = json.dumps([name, cases, options]).encode()
        return Run(**json.loads(self._output([Path(__file__).with_name("work.py")], question)))

    def command(self, *arguments: object) -> Run:
        """Time a command, including Python's start. The answers are what it prints."""
        began, before = time.perf_counter(), _children_seconds()
        printed = self._output(["-m", "calabresella", *arguments])
        return Run(time.perf_counter() - began, _children_seconds() - before, printed)

    def _output(self, arguments: list[Any], given: bytes = b"") -> bytes:
        # Python runs in isolated mode, so that neither build finds the other's modules.
        command = [str(part) for part in (self.python, "-I", *arguments)]
        ended = subprocess.run(command, input=given, capture_output=True)
        if ended.returncode:
            raise click.ClickException(f"{' '.join(command)} failed:\n{ended.stderr.decode()}")
        return ended.stdout


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def build_of(commit: str) -> Build:
    """Build a commit under build/, or reuse the build that is already there."""
    name = _git("rev-parse", "--short", "--verify", f"{commit}^{{commit}}").decode().strip()
    folder = ROOT / "build" / "versus" / name
    if not (folder / "built").exists():
        _build(name, folder)
    return Build(folder / ".venv" / "bin" / "python")


def _build(commit: str, folder: Path) -> None:
    click.echo(f"Building {commit} in {folder}", err=True)
    with tarfile.open(fileobj=io.BytesIO(_git("archive", commit))) as files:
        files.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-m", "venv", folder / ".venv"], check=True)
    subprocess.run([folder / ".venv" / "bin" / "pip", "install", "--quiet", folder], check=True)
    (folder / "built").touch()


def _git(*arguments: str) -> bytes:
    ended = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True)
    if ended.returncode:
        raise click.ClickException(f"git {' '.join(arguments)}: {ended.stderr.decode().strip()}")
    return ended.stdout
