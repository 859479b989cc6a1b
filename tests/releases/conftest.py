import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    """Each test runs in its own copy of `samples/`, since playing and training change files."""
    shutil.copytree(Path(__file__).parent / "samples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def json_of(run):
    """`json_of("solve", deal)` gives the objects that the command prints with `--json`."""

    def json_of(*args):
        result = run(*args, "--json")
        assert result.stdout, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    return json_of
