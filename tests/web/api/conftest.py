import json

import pytest

from calabresella.engine import Solver
from calabresella.training.progress import Progress
from calabresella.training.schedule import Training
from calabresella.web.api.request import Request
from calabresella.web.api.routes import answer
from calabresella.web.api.site import Site
from calabresella.web.pages.look import PageLook
from tests.pages import allies_puzzle, soloist_puzzle


@pytest.fixture
def site():
    return Site(Training([soloist_puzzle(), allies_puzzle()], Progress()), jobs=1, memory=16)


@pytest.fixture
def ask(site):
    """`ask("position", deal=...)` gives the reply's JSON."""
    solver = Solver(1, 16)

    def ask(route, /, **question):
        request = Request(route, json.dumps(question).encode(), PageLook(), solver)
        return json.loads(answer(site, request).body)

    return ask
