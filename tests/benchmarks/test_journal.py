from itertools import count

from benchmarks import journal
from calabresella.analysis.batches.workers import Workers

WORKERS = Workers(1, 1)


def test_a_run_goes_on_after_a_stop_and_half_a_line(tmp_path, monkeypatch):
    path = tmp_path / "new" / "rows.jsonl"
    monkeypatch.setattr(journal, "monotonic", count().__next__)
    first = journal.resume(path, lambda _, n: {"n": n, "run": 1}, range(4), WORKERS, seconds=1.5)
    assert first == [{"n": 0, "run": 1}]
    with path.open("a") as file:
        file.write('{"n": 1, "ru')
    rows = journal.resume(path, lambda _, n: {"n": n, "run": 2}, range(4), WORKERS)
    assert rows == journal.read(path) == first + [{"n": n, "run": 2} for n in (1, 2, 3)]
