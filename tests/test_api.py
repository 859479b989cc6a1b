"""The public names: each one imports, and the manual has it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import calabresella

MANUAL = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")


@pytest.mark.parametrize("name", calabresella.__all__)
def test_a_public_name_imports_and_is_in_the_manual(name):
    assert getattr(calabresella, name)
    assert name in re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL)))


def test_solving_loads_no_heavy_library():
    program = (
        "import sys; from calabresella import Deal, solve;"
        "solve(Deal.parse('3... 2... A...').start());"
        "print(*{'numpy', 'flask', 'rich', 'jinja2', 'dask'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", program]) == b""
