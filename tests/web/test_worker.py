"""The static site's worker, run by this Python."""

import json

from calabresella.web.api import request as api_request
from calabresella.web.worker import Worker
from tests.pages import ENDING, soloist_puzzle


def test_only_a_puzzle_reads_a_book_and_it_is_that_of_the_chosen_rules(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(
        api_request,
        "usual_puzzles",
        lambda rules, kind: read.append(rules.name) or [soloist_puzzle()],
    )
    site = Worker(str(tmp_path))

    def ask(route, **question):
        return json.loads(site.answer(route, json.dumps(question), '{"rules": "foster"}', len))

    for route, question in {"position": {"deal": ENDING}, "match": {}, "lesson": {}}.items():
        assert "error" not in ask(route, **question)
    assert read == []
    assert ask("puzzle")["sheet"]["id"] == soloist_puzzle().id
    assert set(read) == {"foster"}
    assert "not a backup" in ask("load-backup", base64="")["error"]
