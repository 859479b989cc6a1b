"""The static site's worker, run by this Python."""

import json

from calabresella.web import worker
from tests.pages import ENDING, soloist_puzzle


def test_the_book_is_read_once_and_only_for_a_puzzle(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(
        worker, "usual_puzzles", lambda rules: read.append(rules.name) or [soloist_puzzle()]
    )
    site = worker.Worker(str(tmp_path), "foster", "french", "en")

    def ask(route, **question):
        return json.loads(site.answer(route, json.dumps(question), len))

    assert "values" in ask("position", deal=ENDING)
    assert "error" not in ask("match")
    assert read == []
    for _ in range(2):
        assert ask("puzzle")["sheet"]["id"] == soloist_puzzle().id
    assert read == ["foster"]
    assert "not a backup" in ask("load-backup", base64="")["error"]
