"""Running the application with waitress, on an address that only this computer can reach."""

import errno
import logging
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from flask import Flask
from waitress import create_server, wasyncore  # type: ignore[import-untyped]

from calabresella.engine import DEFAULT_MEMORY
from calabresella.formats.text import reason
from calabresella.game import BRITANNICA, InputError, Pack, Rules
from calabresella.puzzles.model import Puzzle
from calabresella.text import Remedy, msg
from calabresella.training.progress import Progress
from calabresella.web.api.request import Config
from calabresella.web.server.app import LOOPBACK, MOST_BYTES, MOST_UPLOADED, create_app

USUAL_PORT = 8335
_THREADS = 8


def serve(
    *,
    port: int | None = None,
    rules: Rules | None = None,
    pack: Pack | None = None,
    puzzles: Iterable[Puzzle] | None = None,
    progress: Progress | None = None,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY,
    language: str | None = None,
) -> AbstractContextManager[str]:
    """Serve the pages during a `with` block, which is given their address.

    The address ends in a slash, so "train" or "?deal=..." can be added to it. It holds a secret
    token that opens `progress` and the saved matches: do not pass it to other people. The arguments
    are the options of `calabresella serve`. Without `rules`, `pack` or `language`, the browser's
    language decides.
    """
    asked = {"rules": rules and rules.name, "pack": pack, "lang": language}
    config = Config(
        progress or Progress(),
        None if puzzles is None else list(puzzles),
        rules or BRITANNICA,
        pack or Pack.FRENCH,
        jobs,
        memory,
        given={setting: value for setting, value in asked.items() if value},
    )
    return serving(create_app(config), port)


@contextmanager
def serving(app: Flask, port: int | None = None) -> Iterator[str]:
    """Serve while the block runs, and give the address. Port 0 is any that is free."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener, connections = _listen(port), dict[int, Any]()
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/token/{app.config['TOKEN']}/"
    server = create_server(
        app,
        map=connections,
        sockets=[listener],
        threads=_THREADS,
        max_request_header_size=MOST_BYTES,
        # This is above the application's limit, so that users get the application's clearer error.
        max_request_body_size=2 * MOST_UPLOADED,
        # Without this, waitress would not notice that the browser has closed a connection.
        channel_request_lookahead=1,
    )
    stopping = threading.Event()

    def run() -> None:
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=connections, count=1)

    loop = threading.Thread(target=run, daemon=True)
    loop.start()
    try:
        yield address
    finally:
        stopping.set()
        server.pull_trigger()
        loop.join()
        # Closing the connections stops their searches. Each request's thread then writes to the
        # pipe that wakes waitress (its "trigger"), so `close_all` must wait until they have ended.
        for channel in list(server.active_channels.values()):
            channel.handle_close()
        server.task_dispatcher.shutdown()
        wasyncore.close_all(connections)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = msg("it is in use") if error.errno == errno.EADDRINUSE else reason(error)
        fault = msg("cannot listen on port {port}: {cause}.", port=port, cause=cause)
        raise InputError(fault).mended_by(Remedy.change("port")) from None
