import json

import pytest

from calabresella.engine import Solver
from calabresella.training.progress import Progress
from calabresella.views.voices import PageVoice
from calabresella.web.api.request import Config, Request
from calabresella.web.api.routes import answer
from tests.pages import allies_puzzle, soloist_puzzle


@pytest.fixture
def site():
    return Config(Progress(), [soloist_puzzle(), allies_puzzle()], jobs=1, memory=16)


@pytest.fixture
def ask(site):
    """`ask("position", deal=...)` gives the reply's JSON."""
    solver = Solver(1, 16)

    def ask(route, /, **question):
        request = Request(route, json.dumps(question).encode(), PageVoice(), solver)
        return json.loads(answer(site, request).body)

    return ask
