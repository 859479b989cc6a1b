"""Worker processes, for work that spends its time in Python and so gains nothing from threads.

`multiprocessing` would either fork a process that has threads, or run the user's script again in
each worker. loky does neither, but it starts more slowly, and its workers live on if their parent
is killed. So each worker here is a new interpreter that reads pickled tasks from its standard
input, writes pickled answers to its standard output, and exits when its input closes.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from typing import Any

from calabresella.engine import Solver, Stopped
from calabresella.game import InputError
from calabresella.text import Remedy, msg

_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as m; m.main(sys.argv[1])"
_PIPE_CLOSED = (EOFError, OSError, pickle.UnpicklingError)


def can_send(work: object) -> bool:
    """Whether a worker could load `work`. It cannot load a lambda, or the script's own function."""
    try:
        return bool(sys.executable) and b"__main__" not in pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False


class Processes:
    """A worker process for each thread that calls `run`, with a solver of `memory` megabytes."""

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._by_thread: dict[int, subprocess.Popen[bytes]] = {}
        self._lock, self._stopped = threading.Lock(), False

    def run(self, work: Callable[[Solver, Any], Any], item: object) -> Any:
        """Return or raise what `work(solver, item)` does in the calling thread's process."""
        process = self._by_thread.get(threading.get_ident()) or self._start()
        assert process.stdin and process.stdout
        # Tasks and answers are pickled twice, so that one that cannot be loaded is still read whole
        # from the pipe, and is not mistaken for the end of the other process.
        task = pickle.dumps((work, item))
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except _PIPE_CLOSED:
            process.kill()
            fault = msg(
                "a worker process ended with status {status}, perhaps for lack of memory.",
                status=process.wait(),
            )
            remedies = Remedy.change("memory"), Remedy.change("jobs")
            raise InputError(fault).mended_by(*remedies) from None
        succeeded, answer = pickle.loads(reply)
        if not succeeded:
            raise answer
        return answer

    def stop(self) -> None:
        """Kill the processes, which also ends every call of `run`, and wait until they are gone."""
        with self._lock:
            self._stopped = True
        for process in self._by_thread.values():
            # Leaving the block closes the pipes and waits. Closing fails if a task is half sent.
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._stopped:
                raise Stopped
            # In its own process group the worker gets no Ctrl-C, and so prints no traceback.
            process = self._by_thread[threading.get_ident()] = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, str(self._memory), *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        return process


def main(memory: str) -> None:
    """Run as a worker process: answer one task after another until the input closes."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_tasks, args=[tasks], daemon=True).start()
    # The solver is made in the first task, so that a lack of memory is reported as its error.
    solver = cache(partial(Solver, 1, int(memory)))
    while True:
        try:
            work, item = pickle.loads(tasks.get())
            reply = pickle.dumps((True, work(solver(), item)))
        except Exception as error:
            if not isinstance(error, InputError | Stopped):
                error.add_note(traceback.format_exc())
            reply = pickle.dumps((False, error))
        try:
            pickle.dump(reply, answers)
            answers.flush()
        except OSError:
            os._exit(0)


def _read_tasks(tasks: SimpleQueue[bytes]) -> None:
    """Read tasks on a separate thread, so that the worker exits in mid-task if its parent ends."""
    with suppress(*_PIPE_CLOSED):
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    os._exit(0)
