"""Only this computer's own pages may use the server, and no other site may frame or read it."""

from flask import Response, request
from werkzeug.exceptions import Forbidden

LOOPBACK = "127.0.0.1"
MOST_BYTES = 64 * 1024
"""In one request, as in one line of a file."""

_NAMES = (LOOPBACK, "localhost")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    """A foreign Host is a site whose name was pointed here, and a foreign Origin is its script."""
    host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
    name, _, port = host.partition(":")
    if name not in _NAMES or (port and not port.isdecimal()):
        raise Forbidden(f"this server answers only to {' and '.join(_NAMES)}.")
    if origin is not None and origin.lower() != f"http://{host}":
        raise Forbidden("this server answers only its own pages.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
