"""The Flask application, which sends the pages and passes their requests to web/api."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from secrets import token_urlsafe

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, UnsupportedMediaType

from calabresella.game import InputError, Pack
from calabresella.text import language
from calabresella.views.voices import PageVoice
from calabresella.web.api.config import Config
from calabresella.web.api.pages import PAGES, render
from calabresella.web.api.request import Reply, Request, complaint, refusal
from calabresella.web.api.routes import SEARCHES, SOLVES, UPLOADS, answer
from calabresella.web.pages.page import Host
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
from calabresella.web.server.solvers import Replies, SharedSolver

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
