"""A build of the product, and how to time work in it."""

import compileall
import io
import json
import resource
import subprocess
import sys
import sysconfig
import tarfile
import time
import venv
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

    def command_until(self, words: str, *arguments: object) -> Run:
        """Time a command until it prints a line with these words, and then end it."""
        began, before, lines = time.perf_counter(), _children_seconds(), []
        command = self._python("-m", "calabresella", *arguments)
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            for line in process.stdout or ():
                if words in line:
                    break
                lines.append(line)
            else:
                raise click.ClickException(f"{' '.join(command)} did not print {words!r}")
            seconds = time.perf_counter() - began
            process.kill()
        return Run(seconds, _children_seconds() - before, lines)

    def _python(self, *arguments: object) -> list[str]:
        # Python runs in isolated mode, so that neither build finds the other's modules.
        return [str(part) for part in (self.python, "-I", *arguments)]

    def _output(self, arguments: list[Any], given: bytes = b"") -> bytes:
        command = self._python(*arguments)
        ended = subprocess.run(command, input=given, capture_output=True)
        if ended.returncode:
            raise click.ClickException(f"{' '.join(command)} failed:\n{ended.stderr.decode()}")
        return ended.stdout


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def this_build() -> Build:
    """Make the working tree start as an installed package does, to time it beside another build.

    It gets cached bytecode and a bare environment, without the hooks of an editable install.
    """
    folder = ROOT / "build" / "versus" / "working-tree"
    venv.create(folder, clear=True, symlinks=True)
    paths = f"{ROOT / 'solver'}\n{sysconfig.get_path('purelib')}\n"
    (next(folder.glob("lib/*/site-packages")) / "paths.pth").write_text(paths)
    compileall.compile_dir(ROOT / "solver", quiet=1)
    return Build(folder / "bin" / "python")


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
