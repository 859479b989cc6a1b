"""The Flask application: it guards requests, sends the pages, and lends web/api a solver.

Every account on a computer can connect to 127.0.0.1. So each run of the server makes a random
token, and only a page that sends it may read or change progress and matches. The token travels in
a header and never in a cookie, because a browser sends a cookie to every port of the same host.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from secrets import compare_digest, token_urlsafe
from threading import Lock

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import (
    Forbidden,
    HTTPException,
    RequestEntityTooLarge,
    UnsupportedMediaType,
)

from calabresella.engine import Solver, Stopped
from calabresella.game import InputError, Pack
from calabresella.text import Message, language, msg
from calabresella.views.voices import PageVoice
from calabresella.web.api.pages import PAGES, render
from calabresella.web.api.request import Config, Reply, Request, complaint, refusal
from calabresella.web.api.routes import OPEN_ROUTES, SEARCHES, SOLVES, UPLOADS, answer
from calabresella.web.pages.page import Host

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


Replies = Generator[Reply, None, None]

_SECONDS_BETWEEN_CHECKS = 0.05
_WAITING = Reply(200, b'{"waiting":true}\n')
_CLIENT_HAS_GONE = Reply(499, b"")


class SharedSolver:
    """One solver that requests use in turn, so that open pages do not multiply its memory."""

    def __init__(self, jobs: int | None, memory: int, patience: float = -1) -> None:
        """A request waits `patience` seconds for its turn, and without limit by default."""
        self._jobs, self._memory, self._patience = jobs, max(memory, 1), patience
        self._solver: Solver | None = Solver(jobs, self._memory)
        self._turn = Lock()

    def replies(self, config: Config, request: Request, gone: Callable[[], bool]) -> Replies:
        """Answer a request on another thread, and yield its progress reports and then its reply.

        The search stops if the generator is closed, or if `gone()` says that the browser has left.
        """
        if not self._turn.acquire(timeout=self._patience):
            yield _WAITING
            return
        reports = SimpleQueue[bytes | None]()

        def tell(report: bytes) -> None:
            # Some searches make their own solvers, so stopping the shared one does not end them.
            if not self._solver:
                raise Stopped
            reports.put(report)

        try:
            solver = self._solver = self._solver or Solver(self._jobs, self._memory)
            with ThreadPoolExecutor(1) as thread:
                asked = replace(request, solver=solver, tell=tell)
                search = thread.submit(answer, config, asked)
                search.add_done_callback(lambda _: reports.put(None))
                try:
                    yield from _progress(reports, gone)
                finally:
                    if not search.done():
                        # A stopped solver stays stopped, so the next request makes a new one.
                        self._solver = None
                        solver.stop()
        finally:
            self._turn.release()
        yield _CLIENT_HAS_GONE if isinstance(search.exception(), Stopped) else search.result()


def _progress(reports: SimpleQueue[bytes | None], gone: Callable[[], bool]) -> Replies:
    """Yield each report as a line of the response, until a None comes or the browser leaves."""
    while True:
        try:
            while report := reports.get(timeout=_SECONDS_BETWEEN_CHECKS):
                yield Reply(200, b'{"progress":%b}\n' % report.rstrip())
            return
        except Empty:
            if gone():
                return


_PATHS = {name: "/" if name == "home" else f"/{name}" for name in PAGES}
_LINES = "application/x-ndjson"
# How long a search waits for the solver: enough for a cancelled search to release it. Then the page
# is told to ask again later, since a waiting request holds a thread and one of the six connections
# that a browser allows itself.
_SECONDS_FOR_A_TURN = 0.25


def create_app(config: Config) -> Flask:
    """Return an application that serves `config`. Its new random token is `app.config["TOKEN"]`."""
    app = Flask(__name__, static_folder=None)
    app.config["TOKEN"] = token_urlsafe(24)
    app.before_request(refuse_other_sites)
    app.after_request(add_headers)
    app.register_error_handler(InputError, lambda error: _refusal(config, error.message, 400))
    app.register_error_handler(
        HTTPException, lambda error: _refusal(config, why_refused(error), error.code)
    )
    for name, path in _PATHS.items():
        app.add_url_rule(path, name, partial(_page, config))
        app.add_url_rule(f"/token/<token>{path}", f"{name}-token", partial(_hand_over, path))

    # Long searches have their own solver, so that clicks never wait for one.
    quick = SharedSolver(config.jobs, config.memory // 4)
    long = SharedSolver(config.jobs, config.memory * 3 // 4, _SECONDS_FOR_A_TURN)

    @app.post("/api/<route>")
    def question(route: str) -> Response:
        require_token(route)
        # Browsers do not let another site's form or script send JSON here (a CSRF guard).
        if not request.is_json:
            raise UnsupportedMediaType
        body = body_within(MOST_UPLOADED if route in UPLOADS else MOST_BYTES)
        asked = Request(route, body, _voice(config))
        chosen = config.under(request.args.get("rules"))
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        if route in SEARCHES:
            return _streamed(long.replies(chosen, asked, gone))
        if route in SOLVES:
            *_, reply = quick.replies(chosen, asked, gone)
            return _sent(reply)
        return _sent(answer(chosen, asked))

    return app


def _hand_over(path: str, token: str) -> Response:
    """Redirect to the page's ordinary address, with the token after a `#` for `transport.js`.

    A token from an earlier run is dropped, so that an old bookmark cannot replace the right one.
    """
    query = "?" + request.query_string.decode("latin-1") if request.query_string else ""
    fragment = f"#token={token}" if is_token(token) else ""
    return Response(status=303, headers={"Location": path + query + fragment})


def _voice(config: Config) -> PageVoice:
    return replace(_usual(config), pack=Pack.parse(request.args.get("pack", config.pack)))


def _usual(config: Config) -> PageVoice:
    """Return a voice in the server's pack, and the language of the address, --lang or browser."""
    chosen = request.args.get("lang"), config.given.get("lang")
    code = language.first_known([*chosen, *request.accept_languages.values()])
    return PageVoice(config.pack, catalogue=language.catalogue(code))


def _page(config: Config) -> str:
    return render(config, _voice(config), Host(), _PATHS)


def _refusal(config: Config, fault: str, status: int) -> Response:
    """Report a fault: on a working page if a browser asked for a page, and otherwise as JSON."""
    voice = _usual(config)
    if status not in (400, 404) or "text/html" not in request.headers.get("Accept", ""):
        return _sent(refusal(fault, voice, status))
    return Response(render(config, voice, Host(), _PATHS, complaint(fault, voice)), status)


def _sent(reply: Reply) -> Response:
    return Response(reply.body, reply.status, mimetype="application/json")


def _streamed(replies: Replies) -> Response:
    """Send the replies as lines of JSON. If the first is an error, send it with its HTTP status."""
    first = next(replies)

    def lines() -> Iterator[bytes]:
        with closing(replies):
            yield first.body
            yield from (reply.body for reply in replies)

    return Response(lines(), mimetype=_LINES) if first.status == 200 else _sent(first)
