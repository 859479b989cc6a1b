"""Worker processes, from scripts that have no __main__ guard."""

import os
import select
import signal
import subprocess
import sys
from random import Random

import pytest

from calabresella import engine
from calabresella.analysis.batches.workers import Workers
from calabresella.game import Deal, InputError

PATIENCE = 30
WORK = """
import os, sys, time

def process(solver, item):
    print("a stray line")
    return os.getpid()

def forever(solver, item):
    print("working", file=sys.stderr, flush=True)
    while True:
        pass

def vanish(solver, item):
    os._exit(9)
"""
START = "import os, work\nfrom calabresella import Workers\n"


@pytest.fixture
def script(tmp_path):
    (tmp_path / "work.py").write_text(WORK)

    def start(text):
        (tmp_path / "script.py").write_text(START + text)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
        return subprocess.Popen([sys.executable, tmp_path / "script.py"], **pipes)

    return start


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_answers_are_the_same_on_any_number(jobs):
    positions = [Deal.random(Random(seed)).start() for seed in range(8)]
    answers = Workers(jobs, 8).map_in_processes(engine.result, positions)
    assert list(answers) == engine.results(engine.Solver(1), positions)


def test_a_fault_in_the_work_is_raised_in_its_turn():
    answers = Workers(2, 8).map_in_processes(
        engine.result, [Deal.parse("A... 2... 3...").start(), 1]
    )
    assert next(answers).points == 0
    with pytest.raises(TypeError, match="expected Position"):
        next(answers)


def test_a_worker_that_dies_is_reported(script, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "work", raising=False)
    with pytest.raises(InputError, match="status 9"):
        list(Workers(2, 8).map_in_processes(__import__("work").vanish, [1]))


def test_a_script_runs_once_and_its_own_functions_stay_at_home(script):
    running = script(
        "print(os.getpid() in Workers(2).map_in_processes(work.process, range(9)))\n"
        "def own(solver, item): return os.getpid()\n"
        "print(set(Workers(2).map_in_processes(own, range(9))) == {os.getpid()})\n"
    )
    assert running.communicate(timeout=PATIENCE)[0].split() == [b"False", b"True"]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_owner(script, name):
    with script("list(Workers(2).map_in_processes(work.forever, range(9)))") as running:
        heard = b""
        while heard.count(b"working") < 2:
            assert select.select([running.stderr], [], [], PATIENCE)[0]
            heard += running.stderr.read(100) or pytest.fail(heard.decode())
        running.send_signal(getattr(signal, name))
        # The workers share this pipe, so it closes only when the last of them has gone.
        last_words = running.communicate(timeout=PATIENCE)[1]
    assert last_words.count(b"Traceback") == (name == "SIGINT")
