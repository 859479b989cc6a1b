import subprocess
import sys
from importlib.metadata import version

import click
import pytest
from click.shell_completion import ShellComplete

from calabresella.cli import main


def all_commands(group=main, path=()):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        yield (*path, name)
        if isinstance(command, click.Group):
            yield from all_commands(command, (*path, name))


def test_the_version(run):
    assert run("--version").stdout == f"calabresella {version('calabresella')}\n"


def test_every_command_has_an_example_in_its_help(run):
    for path in all_commands():
        examples = run(*path, "--help").stdout.partition("Example")[2]
        assert " ".join(["calabresella", *path]) in examples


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


def test_solving_an_ending_loads_no_heavy_library():
    script = (
        "import sys; from calabresella.cli import main; "
        "main(['solve', 'A... 2... .4..', '--json'], standalone_mode=False); "
        "print({'rich', 'numpy', 'flask', 'jinja2', 'dask', 'fsrs'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines()[-1] == "set()"
