"""A Dask cluster as an executor. Dask is an optional extra, imported only here and only on use."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import partial
from importlib import import_module, metadata
from typing import Any, TypeVar

from calabresella.engine import Solver
from calabresella.game import InputError
from calabresella.text import Remedy, joined, msg

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_A_WORKER = 30

VERSION = metadata.version("calabresella")
"""The version is read on import, so a worker upgraded but not restarted reports the old one."""

_this_thread = threading.local()


class ClusterError(InputError):
    """The cluster cannot do the work."""


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to the scheduler at `address`. Yield an executor, and its workers' thread count."""
    dask = _dask()
    with _quietly(), _client(address) as client:
        try:
            threads = _threads(client, address)
            client.run(task(int))  # This does no work, but checks every worker's version.
            yield client.get_executor(pure=False), threads
        except metadata.PackageNotFoundError:
            raise ClusterError(
                msg(
                    "a worker of the cluster does not run calabresella {version}: "
                    "install that version on every machine, and restart the workers.",
                    version=VERSION,
                )
            ) from None
        except dask.KilledWorker as error:
            raise ClusterError(
                msg(
                    "one item ended every worker that {address} gave it to: "
                    "see their logs, and try less memory.",
                    address=address,
                )
            ).mended_by(Remedy.change("memory")) from error
        except (CancelledError, dask.client.ClosedClientError) as error:
            raise ClusterError(
                msg(
                    "the scheduler at {address} went away during the job: start it and run again.",
                    address=address,
                )
            ) from error


def task(function: Callable[..., Answer], *arguments: object) -> Callable[[], Answer]:
    """Wrap a call so that it first checks the worker's version, as workers may join at any time."""
    pickled = _dask().protocol.pickle.dumps(partial(function, *arguments))

    # Dask sends a nested function as code, and not by its name. So the check runs even on a worker
    # that has none of our modules, as long as it uses only the standard library.
    def checked() -> Any:
        try:
            theirs = import_module(__name__).VERSION
        except (ImportError, AttributeError):
            theirs = None
        if theirs != VERSION:
            raise metadata.PackageNotFoundError("calabresella")
        return pickle.loads(pickled)()

    return checked


def run(memory: int, work: Callable[[Solver, Item], Answer], item: Item) -> Answer:
    """Do the work on a worker, with a solver that the thread keeps from one item to the next."""
    share = max(memory // _dask().get_worker().state.nthreads, 1)
    if getattr(_this_thread, "memory", None) != share:
        _this_thread.solver, _this_thread.memory = Solver(1, share), share
    return work(_this_thread.solver, item)


def _dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise ClusterError(
            msg(
                "a scheduler needs Dask, which is not installed: "
                "pip install 'calabresella[cluster]'."
            )
        ) from None
    return distributed


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence Dask's log. Its tracebacks are of faults that it recovers from, or that we report."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client", "tornado.application"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _client(address: str) -> Any:
    example = msg(
        "Give the address that `dask scheduler` prints, such as tls://127.0.0.1:8786, "
        "and set DASK_CONFIG to the file that names the cluster's certificate."
    )
    if not address.strip():
        # Given no address, Dask would start a cluster of its own.
        raise ClusterError(joined([msg("the scheduler's address is empty."), example]))
    dask = _dask()
    try:
        return dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        fault = msg("no Dask scheduler answers at {address}.", address=repr(address))
        raise ClusterError(joined([fault, example])) from error


def _threads(client: Any, address: str) -> int:
    """Wait for a first worker, and count the threads of all the workers."""
    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError:
        raise ClusterError(
            msg(
                "the scheduler at {address} has no workers: "
                "start one with `dask worker`, as in the manual.",
                address=address,
            )
        ) from None
    return max(sum(client.nthreads().values()), 1)
