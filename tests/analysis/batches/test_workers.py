import itertools
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from calabresella.analysis.batches.workers import Workers, in_order
from calabresella.engine import Stopped
from calabresella.engine.solver import pool_of
from calabresella.game import Deal

DEAL = Deal.parse("3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ")
PATIENCE = 30


def square(_solver, number):
    return number * number


def threads_of(solver, _item):
    return len(pool_of(solver).workers)


@pytest.mark.parametrize("jobs", [1, 2, 5])
@pytest.mark.parametrize("count", [0, 1, 200])
def test_every_item_is_answered_in_order(jobs, count):
    assert list(Workers(jobs, 8).map(square, range(count))) == [n * n for n in range(count)]


def test_an_early_item_that_finishes_last_keeps_its_place():
    second_done = threading.Event()

    def work(_solver, number):
        if number == 0:
            assert second_done.wait(PATIENCE)
        second_done.set()
        return number

    assert list(Workers(2, 8).map(work, [0, 1])) == [0, 1]


def test_an_answer_does_not_wait_for_the_next_item():
    typed = queue.Queue()
    items = iter(lambda: typed.get(timeout=PATIENCE), None)
    answers = Workers(2, 8).map(square, items)
    for number in (2, 3, 4):
        typed.put(number)
        assert next(answers) == number * number
    typed.put(None)
    assert list(answers) == []


@pytest.mark.parametrize(("items", "threads"), [(1, 4), (2, 2), (3, 1), (9, 1)])
def test_few_items_share_out_the_cores(items, threads, monkeypatch):
    monkeypatch.setattr("calabresella.analysis.batches.workers._SECONDS_TO_COUNT_ITEMS", PATIENCE)
    assert list(Workers(4, 16).map(threads_of, iter(range(items)))) == [threads] * items


@pytest.mark.parametrize(("memory", "most"), [(1, 1), (12, 3)])
def test_little_memory_makes_few_solvers_however_many_jobs(memory, most):
    def slowly(solver, _item):
        time.sleep(0.01)
        return solver

    assert len(set(Workers(64, memory).map(slowly, range(64)))) <= most


def test_endless_input_is_read_only_a_window_ahead():
    read = []
    items = (read.append(number) or number for number in itertools.count())
    with ThreadPoolExecutor(2) as threads, closing(in_order(threads, abs, items, 4)) as answers:
        for number in itertools.islice(answers, 300):
            assert len(read) <= number + 4


def test_a_fault_in_the_input_comes_after_the_answers_before_it():
    def items():
        yield from (1, 2)
        raise OSError("the disk has gone")

    answers = Workers(2, 8).map(square, items())
    assert [next(answers), next(answers)] == [1, 4]
    with pytest.raises(OSError, match="disk"):
        next(answers)


def test_a_fault_in_the_work_is_raised_in_its_turn():
    answers = Workers(2, 8).map(lambda _, number: 1 // number, [1, 0, 1])
    assert next(answers) == 1
    with pytest.raises(ZeroDivisionError):
        next(answers)


def test_closing_stops_the_running_search_and_starts_no_other():
    searching, begun, stopped = threading.Semaphore(0), [], []

    def work(solver, number):
        begun.append(number)
        if number:
            searching.release()
        try:
            with solver.time_limit(PATIENCE):
                while number:
                    solver.clear()
                    solver.value(DEAL.start())
        except Stopped as reason:
            stopped.append(type(reason))

    with closing(Workers(2, 8).map(work, range(10))) as answers:
        next(answers)
        assert searching.acquire(timeout=PATIENCE) and searching.acquire(timeout=PATIENCE)
    assert (sorted(begun), stopped) == ([0, 1, 2], [Stopped, Stopped])


def test_one_job_starts_no_thread(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    assert list(Workers(1, 8).map(square, range(3))) == [0, 1, 4]


def test_each_item_starts_with_an_empty_table():
    def nodes(solver, position):
        before = solver.nodes
        solver.value(position)
        return solver.nodes - before

    first, again = Workers(jobs=1).map(nodes, [Deal.random(Random(1)).start()] * 2)
    assert first == again > 0
