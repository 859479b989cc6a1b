"""Listening, on this computer alone."""

import errno
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import create_server, wasyncore  # type: ignore[import-untyped]

from calabresella.formats.text import reason
from calabresella.game import InputError
from calabresella.web.guards import LOOPBACK, MOST_BYTES

USUAL_PORT = 8335
_THREADS = 8


@contextmanager
def serving(app: Flask, port: int | None = None) -> Iterator[str]:
    """Serve while the block runs, and give the address. Port 0 is any that is free."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener, connections = _listen(port), dict[int, Any]()
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    server = create_server(
        app,
        map=connections,
        sockets=[listener],
        threads=_THREADS,
        max_request_header_size=MOST_BYTES,
        # A little over the application's own limit, whose refusal is the clearer one.
        max_request_body_size=4 * MOST_BYTES,
        # Without this, waitress would not notice that a page has gone.
        channel_request_lookahead=1,
    )
    loop = threading.Thread(target=server.run, daemon=True)
    loop.start()
    try:
        yield address
    finally:
        # Searches then find that their pages have gone, and stop.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(connections))
        loop.join()
        server.task_dispatcher.shutdown()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else reason(error)
        raise InputError(f"cannot listen on port {port}: {cause}. Try another --port.") from None
