"""What the server refuses: other sites, oversized requests, and stored data without the token.

Every account on a computer can connect to 127.0.0.1. So each run of the server makes a random
token, and only a page that sends it may read or change progress and matches. The token travels in
a header and never in a cookie, because a browser sends a cookie to every port of the same host.
"""

from secrets import compare_digest

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge

from calabresella.text import Message, msg
from calabresella.web.api.routes import OPEN_ROUTES

LOOPBACK = "127.0.0.1"
MOST_BYTES = 64 * 1024
"""The largest ordinary request. One line of a file has the same limit."""
MOST_UPLOADED = 4 * 1024 * 1024
"""The largest request that carries a file."""

_NAMES = (LOOPBACK, "localhost")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_other_sites() -> None:
    """Refuse a request made by another website that is open in the same browser.

    The Host header gives away a site whose name resolves to 127.0.0.1 (DNS rebinding), and the
    Origin header gives away a script of another site.
    """
    host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
    name, _, port = host.partition(":")
    if name not in _NAMES or (port and not port.isdecimal()):
        raise Forbidden(msg("this server answers only to 127.0.0.1 and localhost."))
    if origin is not None and origin.lower() != f"http://{host}":
        raise Forbidden(msg("this server answers only its own pages."))


def is_token(text: str) -> bool:
    """Tell whether `text` is this server's token, in a time that gives no hint of the token."""
    return compare_digest(text.encode(), current_app.config["TOKEN"].encode())


def require_token(route: str) -> None:
    """Refuse a question about stored data unless it carries the token."""
    sent = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if route not in OPEN_ROUTES and not is_token(sent):
        raise Forbidden(
            msg(
                "your progress and matches are private. To reach them, open the whole address "
                "that calabresella serve printed in its terminal, then come back to this page."
            )
        )


def body_within(most: int) -> bytes:
    """Return the request's body, or refuse it if it has more than `most` bytes."""
    if (request.content_length or 0) > most:
        fault = msg("the request is too large: the limit is {size} KiB.", size=most // 1024)
        raise RequestEntityTooLarge(fault)
    return request.get_data()


def why_refused(error: HTTPException) -> Message:
    """Return an HTTP error as a message that can be translated."""
    if isinstance(error.description, Message):
        return error.description
    reasons = {
        404: msg("there is no page at this address."),
        415: msg("the request must be JSON, sent as application/json."),
        500: msg("the server has failed. Its terminal shows why."),
    }
    return reasons.get(error.code or 500, msg("the server does not take this request."))


def add_headers(response: Response) -> Response:
    """Forbid caching the response, and forbid other sites to frame or embed it."""
    response.headers.update(_HEADERS)
    return response
