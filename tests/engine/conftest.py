import pytest

from calabresella.engine import Solver


@pytest.fixture(params=["fastest", "portable"])
def build(request, monkeypatch, home):
    """Runs a test on the build for this processor, and on the one that runs anywhere."""
    monkeypatch.setenv("CALABRESELLA_PORTABLE", "1" if request.param == "portable" else "0")


@pytest.fixture
def solver(build):
    return Solver(jobs=1, memory=16)
