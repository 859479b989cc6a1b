import errno
import os
import re
import shutil
import subprocess
import sys
from gettext import NullTranslations
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.shell_completion import ShellComplete

from calabresella.cli import main, program
from calabresella.text import Message
from calabresella.views.voices import TerminalVoice
from tests.terminal import all_commands


def test_the_version(run):
    assert run("--version").stdout == f"calabresella {version('calabresella')}\n"


@pytest.mark.parametrize("name", all_commands())
def test_every_command_has_an_example_in_its_help(run, name):
    assert f"calabresella {name}" in run(*name.split(), "--help").stdout.partition("Example")[2]


def test_the_examples_in_help_use_only_options_that_exist(run):
    commands = all_commands()
    for name in ["", *commands]:
        shown = run(*name.split(), "--help").stdout.partition("Example")[2].partition("Options:")[0]
        for example in re.findall(r"calabresella ((?:puzzle )?[a-z]+)([^|\n]*)", shown):
            known = {name for option in commands[example[0]].params for name in option.opts}
            assert set(re.findall(r"--[a-z-]+", example[1])) <= known, example


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_line_in_help_sets_up_completion_in_bash(run):
    script = f"""{re.search("eval .*", run("--help").stdout)[0]}
        COMP_WORDS=(calabresella solve --rules f) COMP_CWORD=3
        _calabresella_completion calabresella; echo "${{COMPREPLY[@]}}"
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path})
    assert printed == b"foster\n"


@pytest.mark.parametrize(
    ("typed", "begun", "offered"),
    [
        ([], "ex", ["exchange"]),
        (["solve"], "--val", ["--value-only"]),
        (["solve", "--rules"], "t", ["terziglio"]),
        (["review", "--rules", "absent.toml", "--soloist"], "", ["first", "second", "dealer"]),
        (["table", "--contract"], "sol", ["solo", "solissimo"]),
        (["play", "--pack"], "i", ["italian"]),
    ],
)
def test_the_shell_completes_commands_options_and_their_words(typed, begun, offered):
    shell = ShellComplete(main, {}, "calabresella", "_CALABRESELLA_COMPLETE")
    assert [item.value for item in shell.get_completions(typed, begun)] == offered


@pytest.mark.parametrize(("more", "unneeded"), [([], "rich.table"), (["--json"], "rich")])
def test_a_plain_solve_loads_no_module_that_it_does_not_need(more, unneeded):
    libraries = "numpy flask jinja2 dask fsrs msgspec sqlite3 concurrent csv tomllib pygments"
    ours = "public bot puzzles web engine._player engine.exchange formats.deal_files views.summary"
    heavy = {unneeded, *libraries.split(), *(f"calabresella.{name}" for name in ours.split())}
    script = (
        "import sys; from calabresella.cli import main; "
        f"main({['solve', 'A... 2... .4..', *more]}, standalone_mode=False); "
        f"print({heavy} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines()[-1] == "set()"


@pytest.mark.parametrize("name", ["", *all_commands()])
def test_all_help_is_kept_as_messages(name):
    command = all_commands()[name] if name else main
    options = [option.message for option in command.params if isinstance(option, click.Option)]
    assert all(isinstance(text, Message) for text in [command.summary, *command.about, *options])


def test_help_is_put_into_words_when_it_is_shown(run, monkeypatch):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return re.sub(r"(?<![{\w])\w+", lambda word: word[0].upper(), message)

    monkeypatch.setattr(TerminalVoice, "of", classmethod(lambda cls, *_: cls(catalogue=Shouting())))
    printed = run("solve", "--help").stdout
    assert "THE VALUE OF A POSITION" in printed
    assert "SKIP THE CARDS" in printed
    assert "THE BEST CALL" in run("--help").stdout


@pytest.mark.parametrize(
    ("platform", "file", "status"), [("win32", None, 141), ("win32", "a?b", 2), ("linux", None, 2)]
)
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(
    run, monkeypatch, platform, file, status
):
    def fail(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr("calabresella.views.printers.print_json", fail)
    monkeypatch.setattr(program, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr(program, "_abandon_output", lambda: None)
    assert run("solve", "A... 2... .4..", "--json").exit_code == status
