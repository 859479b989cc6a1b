"""Ctrl-C while the program loads, the names of its output files, and CSV for Excel."""

import codecs
import csv
import io
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.terminal import assert_refused

ENDING = "A... 2... .4.."
SOLVE = [sys.executable, "-m", "calabresella", "solve", "--csv", "--jobs", "1", "--file"]

# It presses Ctrl-C as the module named on the command line is about to be imported.
INTERRUPT = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Finder:
    def find_spec(self, name, *rest):
        if name == module:
            signal.raise_signal(signal.SIGINT)
module = sys.argv.pop(1)
sys.meta_path.insert(0, Finder())
"""


@pytest.mark.parametrize("module", ["inspect", "click", "calabresella.game", "calabresella.engine"])
@pytest.mark.parametrize("as_script", [False, True])
def test_ctrl_c_during_start_up_ends_quietly_with_130(module, as_script):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    source, function = project["project"]["scripts"]["calabresella"].split(":")
    script = f"from {source} import {function}; sys.exit({function}())"
    as_module = "import runpy; runpy.run_module('calabresella', run_name='__main__')"
    program = INTERRUPT + (script if as_script else as_module)
    command = [sys.executable, "-c", program, module, "solve", ENDING]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_ctrl_c_inside_an_exec_ends_with_130_too(tmp_path):
    (tmp_path / "click.py").write_text("exec('raise KeyboardInterrupt')")
    command = [sys.executable, "-m", "calabresella"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize(
    "command, name, better",
    [
        (["puzzle", "export", "--count", 1, "--out"], "x.pdf", "x.html"),
        (["puzzle", "export", "--count", 1, "--out"], "x.jsonl", "x.html"),
        (["report", ENDING, "--out"], "x.PDF", "x.html"),
        (["report", ENDING, "--out"], "x.docx", "x.html"),
        (["puzzle", "generate", "--count", 1, "--out"], "x.pdf", "x.jsonl"),
        (["review", ENDING, "--puzzles"], "x.html", "x.jsonl"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(run, tmp_path, command, name, better):
    assert_refused(run(*command, tmp_path / name), better)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["x.HTM", "x", "week.3"])
def test_a_name_that_promises_nothing_else_is_written(run, tmp_path, name):
    run("puzzle", "export", "--count", 1, "--jobs", 1, "--out", tmp_path / name)
    assert "<html" in (tmp_path / name).read_text("utf-8")


def sheet(folder, *names):
    rows = "".join(f"{name},{ENDING}\n" for name in names)
    (folder / "in.csv").write_text(f"Who,Deal\n{rows}", "utf-8")
    return folder / "in.csv"


def saved(source, mode="wb"):
    with (out := source.with_name("out.csv")).open(mode) as file:
        subprocess.run([*SOLVE, source], stdout=file, check=True)
    return out.read_bytes()


@pytest.mark.parametrize("mode", ["wb", "ab"])
def test_a_file_with_an_accent_is_marked_for_excel_and_a_pipe_is_not(run, tmp_path, mode):
    names = ["Anna", "Nicolò", "Bice", "José"]
    source = sheet(tmp_path, *names)
    piped = subprocess.check_output([*SOLVE, source])
    assert [row["Who"] for row in csv.DictReader(io.StringIO(piped.decode()))] == names
    assert saved(source, mode) == codecs.BOM_UTF8 + piped
    assert "Nicolò" in run("solve", "--file", tmp_path / "out.csv", "--value-only").stdout


def test_a_file_in_ascii_is_not_marked_and_one_that_is_added_to_loses_nothing(tmp_path):
    first = saved(sheet(tmp_path, "Anna"))
    assert first.startswith(b"Who,")
    source = sheet(tmp_path, "Bice", "Nicolò")
    assert saved(source, "ab") == first + subprocess.check_output([*SOLVE, source])
