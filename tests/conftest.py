"""Keeps the tests away from the user's own settings and data, and runs the command for them."""

import os

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from calabresella.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder that holds the user's `config` and `data` folders for this test."""
    folder = tmp_path_factory.mktemp("home")
    for kind in ("config", "data", "state"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(folder / kind))
    for name in list(os.environ):
        if name.startswith("CALABRESELLA_") or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("COLUMNS", "80")
    return folder


@pytest.fixture
def run():
    """`run("solve", deal, input=...)` in this process, giving `exit_code`, `stdout`, `stderr`."""

    def run(*args, input=None, charset="utf-8"):
        runner = CliRunner(charset=charset, catch_exceptions=False)
        return runner.invoke(main, [str(arg) for arg in args], input=input)

    return run
