"""The Flask application, which sends the pages and passes their requests to web/api."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from secrets import token_urlsafe
from threading import Event

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, NotFound, UnsupportedMediaType

from calabresella.engine import Stopped
from calabresella.game import InputError, Pack
from calabresella.text import language
from calabresella.views.voices import PageVoice
from calabresella.web.api.config import Config
from calabresella.web.api.pages import PATHS, render
from calabresella.web.api.request import Reply, Request, complaint, refusal
from calabresella.web.api.routes import SEARCHES, SOLVES, UPLOADS, answer
from calabresella.web.pages.page import Host, static_text
from calabresella.web.server.guards import (
    MOST_BYTES,
    MOST_UPLOADED,
    add_headers,
    body_within,
    is_token,
    refuse_other_sites,
    require_token,
    why_refused,
)
from calabresella.web.server.solvers import BusyError, Gone, SharedSolver

_Replies = Generator[Reply, None, None]

_ROOTED = {name: "/" + path.removeprefix("./") for name, path in PATHS.items()}
_CLIENT_HAS_GONE = 499
_LINES = "application/x-ndjson"
# How long a search waits for the solver: enough for a cancelled search to release it. Then the page
# is told to ask again later, since a waiting request holds a thread and one of the six connections
# that a browser allows itself.
_SECONDS_FOR_A_TURN = 0.25
_WAITING = Reply(200, b'{"waiting":true}\n')


def create_app(config: Config) -> Flask:
    """An application that serves `config`, with a new random token in `config["TOKEN"]`."""
    app = Flask(__name__, static_folder=None)
    app.config["TOKEN"] = token_urlsafe(24)
    app.before_request(refuse_other_sites)
    app.after_request(add_headers)
    app.register_error_handler(
        InputError, lambda error: _sent(refusal(error.message, _usual(config)))
    )
    app.register_error_handler(HTTPException, partial(_refused, config))
    app.register_error_handler(Stopped, lambda _: Response(status=_CLIENT_HAS_GONE))
    for name, path in _ROOTED.items():
        app.add_url_rule(path, name, partial(_page, config, name))
        app.add_url_rule(f"/token/<token>{path}", f"{name}-token", partial(_hand_over, path))

    # Long searches have their own solver, so that clicks never wait for one.
    quick = SharedSolver(config.jobs, max(config.memory // 4, 1))
    long = SharedSolver(config.jobs, max(config.memory * 3 // 4, 1), _SECONDS_FOR_A_TURN)

    @app.post("/api/<route>")
    def question(route: str) -> Response:
        require_token(route)
        # Browsers do not let another site's form or script send JSON here (a CSRF guard).
        if not request.is_json:
            raise UnsupportedMediaType
        body = body_within(MOST_UPLOADED if route in UPLOADS else MOST_BYTES)
        asked = Request(route, body, _voice(config))
        gone: Gone = request.environ.get("waitress.client_disconnected", lambda: False)
        if route in SEARCHES:
            return _streamed(_search(config, asked, long, gone))
        if route not in SOLVES:
            return _sent(answer(config, asked))
        with quick.borrowed(gone) as solver:
            return _sent(answer(config, replace(asked, solver=solver)))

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
    """Return a voice in the server's pack.

    The language comes from the address, the page's menu, --lang or else the browser.
    """
    chosen = request.args.get("lang"), request.cookies.get("calabresella-lang"), config.language
    code = language.first_known([*chosen, *request.accept_languages.values()])
    return PageVoice(config.pack, catalogue=language.catalogue(code))


def _page(config: Config, name: str) -> Response:
    try:
        return Response(_html(config, name, _voice(config)))
    except InputError as error:
        return _complaining(config, name, error.message, 400)


def _refused(config: Config, error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        return _complaining(config, "explore", why_refused(error), 404)
    return _sent(refusal(why_refused(error), _usual(config), error.code or 500))


def _complaining(config: Config, name: str, fault: str, status: int) -> Response:
    """Report a fault: to a browser on a working page, and to any other client as JSON."""
    voice = _usual(config)
    if "text/html" not in request.headers.get("Accept", ""):
        return _sent(refusal(fault, voice, status))
    return Response(_html(config, name, voice, complaint(fault, voice)), status)


def _html(config: Config, name: str, voice: PageVoice, error: str | None = None) -> str:
    host = Host({"transport": static_text("transport.js")})
    return render(config, name, voice, host, _ROOTED, error)


def _sent(reply: Reply) -> Response:
    return Response(reply.body, reply.status, mimetype="application/json")


def _search(config: Config, asked: Request, shared: SharedSolver, gone: Gone) -> _Replies:
    """Search on a thread, and yield each progress report and then the reply. Closing stops it."""
    closed, lines = Event(), SimpleQueue[bytes | None]()

    def tell(line: bytes) -> None:
        # Some searches make their own solvers, so stopping the shared one does not end them.
        if closed.is_set() or gone():
            raise Stopped
        lines.put(line)

    def work() -> Reply:
        try:
            with shared.borrowed(lambda: closed.is_set() or gone()) as solver:
                return answer(config, replace(asked, solver=solver, tell=tell))
        except BusyError:
            return _WAITING
        except Stopped:
            return Reply(_CLIENT_HAS_GONE, b"")
        finally:
            lines.put(None)

    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(work)
        try:
            while line := lines.get():
                yield Reply(200, b'{"progress":%b}\n' % line.rstrip())
            yield search.result()
        finally:
            closed.set()


def _streamed(replies: _Replies) -> Response:
    """Send the replies as lines of JSON. If the first is an error, send it with its HTTP status."""
    first = next(replies)

    def lines() -> Iterator[bytes]:
        with closing(replies):
            yield first.body
            yield from (reply.body for reply in replies)

    return Response(lines(), mimetype=_LINES) if first.status == 200 else _sent(first)
