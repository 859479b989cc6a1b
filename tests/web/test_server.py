"""The running server: where it listens, whom it answers, and when it stops a search."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from calabresella.game import InputError
from calabresella.web import server
from calabresella.web.server import serving
from calabresella.web.server.app import create_app
from tests.pages import ENDING, ENDLESS_SEARCH, QUICK_DEAL


def send(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    headers = {"Content-Type": "application/json", "Connection": "close"} | headers
    connection.request("POST" if body else "GET", path, body, headers)
    return closing(connection.getresponse())


def status(*request, **headers):
    with send(*request, **headers) as response:
        return response.status


def last_line(address, question):
    with send(address, "/api/search", json.dumps(question)) as response:
        return json.loads(response.readlines()[-1])


def test_it_listens_on_loopback_only(address):
    port = urlsplit(address).port
    listening = [one.laddr for one in psutil.Process().net_connections() if one.status == "LISTEN"]
    assert [where.ip for where in listening if where.port == port] == ["127.0.0.1"]


def test_a_foreign_host_is_refused(address, site):
    port = urlsplit(address).port
    for host in ("example.test", f"localhost.example.test:{port}"):
        assert status(address, "/", Host=host) == 403
    # From version 3.1 waitress refuses a malformed host first, so the app is also asked directly.
    app = create_app(site).test_client()
    for host in ("localhost:1@example.test", ""):
        assert status(address, "/", Host=host) in (400, 403)
        assert app.get("/", environ_overrides={"HTTP_HOST": host}).status_code == 403
    assert status(address, "/", Host=f"LocalHost:{port}") == 200


def test_a_foreign_origin_is_refused(address):
    question = json.dumps({"deal": ENDING})
    own = f"http://{urlsplit(address).netloc}"
    for origin in ("http://example.test", "null", "http://127.0.0.1", f"{own}.test"):
        assert status(address, "/api/position", question, Origin=origin) == 403
    assert status(address, "/api/position", question, Origin=own) == 200


def test_other_sites_cannot_frame_a_page(address):
    with send(address, "/") as response:
        assert response.headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_a_large_request_is_refused(address):
    with send(address, "/api/position", json.dumps({"deal": "3" * 70_000})) as response:
        assert (response.status, "64 KiB" in json.load(response)["error"]) == (413, True)
    assert status(address, "/api/position", "{}", **{"Content-Length": "1000000000"}) == 413


def test_a_search_stops_when_its_page_has_gone(address, search_stopped):
    with send(address, "/api/search", json.dumps(ENDLESS_SEARCH)) as response:
        assert json.loads(response.readline())["progress"]["proved"] is False
        assert not search_stopped.is_set()
    assert search_stopped.wait(30)
    while (reply := last_line(address, {"deal": QUICK_DEAL})).get("waiting"):
        pass
    assert reply["proved"] is True


def test_searches_that_must_wait_hold_nothing(address, search_stopped):
    with send(address, "/api/search", json.dumps(ENDLESS_SEARCH)) as search:
        search.readline()
        with ThreadPoolExecutor(12) as pages:
            replies = list(pages.map(last_line, [address] * 12, [ENDLESS_SEARCH] * 12))
        assert replies == [{"waiting": True}] * 12


def test_leaving_just_after_a_request_is_clean(site, caplog):
    app = create_app(site)
    for _ in range(60):
        with serving(app, port=0) as address:
            assert status(address, "/api/random", "{}") == 200
    assert [record.message for record in caplog.records] == []


def test_a_position_does_not_wait_for_a_search(address, search_stopped):
    with send(address, "/api/search", json.dumps(ENDLESS_SEARCH)) as search:
        search.readline()
        assert status(address, "/api/position", json.dumps({"deal": ENDING})) == 200
        assert json.loads(search.readline())["progress"]["proved"] is False


def test_closing_the_server_stops_its_searches(site, search_stopped):
    with serving(create_app(site), port=0) as address:
        search = send(address, "/api/search", json.dumps(ENDLESS_SEARCH))
        search.thing.readline()
    with search:
        assert search_stopped.wait(30)


def test_a_port_in_use_is_refused_unless_it_was_only_the_default(site, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}: it is in use"):
            serving(create_app(site), port).__enter__()
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with serving(create_app(site)) as address:
            assert urlsplit(address).port != port
