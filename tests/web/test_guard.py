"""Host, Origin, the token, and the headers. Every server here listens on loopback."""

import json

import pytest


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_names_are_served(server, host):
    assert server.request("GET", "/api/info", Host=host).status == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test:80", "localhost:x", ""])
@pytest.mark.parametrize("path", ["/", "/api/info"])
def test_other_names_are_refused(server, host, path):
    reply = server.request("GET", path, Host=host)
    assert reply.status == 403
    assert "host name" in reply.body["error"]


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_other_origins_are_refused(server, origin):
    reply = server.request("POST", "/api/solve", b"{}", Origin=origin)
    assert reply.status == 403
    assert "other sites" in reply.body["error"]


def test_the_pages_own_origin_is_served(server):
    assert server.request("GET", "/api/info", Origin=server.url.partition("/?")[0]).status == 200


@pytest.mark.parametrize("path", ["/", "/js/main.js", "/api/info", "/missing"])
def test_every_response_forbids_outside_content(server, path):
    headers = server.request("GET", path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/js/%00", "/api/none"])
def test_only_the_pages_files_are_served(server, path):
    reply = server.request("GET", path)
    assert reply.status == 404
    assert "not found" in reply.body["error"]


def test_a_host_option_puts_everything_behind_the_token(serve):
    server = serve(host="127.0.0.1")
    for path in ("/", "/js/main.js", "/api/info", "/?token=wrong", "/?token=%C3%A9", "/?token="):
        assert server.request("GET", path).status == 401
    assert server.request("POST", "/api/solve", b"{}", Authorization="Bearer no").status == 401
    assert server.request("GET", "/api/info", Authorization=f"Bearer {server.token}").status == 200

    welcome = server.request("GET", f"/?token={server.token}")
    assert (welcome.status, welcome.headers["Location"]) == (303, "/")
    assert "HttpOnly" in welcome.headers["Set-Cookie"]
    cookie = welcome.headers["Set-Cookie"].partition(";")[0]
    assert server.request("GET", "/", Cookie=cookie).status == 200
    assert server.request("GET", "/", Cookie=cookie, Host="other.test").status == 403
    assert server.request("GET", "/", Cookie=cookie, Origin="http://other.test").status == 403

    other = serve(host="127.0.0.1")
    assert other.request("GET", f"/?token={server.token}").status == 401


@pytest.mark.parametrize(
    "route", ["GET state", "GET manifest", "GET attachments/a", "PUT entries/a", "POST purge"]
)
def test_the_library_needs_the_token_on_loopback_too(server, route):
    method, name = route.split()
    for path in (f"/api/library/{name}", f"/api/%6cibrary/{name}?token={server.token}"):
        reply = server.request(method, path)
        assert reply.status == 401 and "nonoscan serve" in reply.body["error"]


def test_a_bookmark_and_a_home_screen_icon_keep_their_way_in(server):
    cookie = server.request("GET", f"/?token={server.token}").headers["Set-Cookie"]
    assert "Max-Age=34560000" in cookie
    reply = server.request("GET", "/api/library/manifest", Cookie=cookie.partition(";")[0])
    assert json.loads(reply.body)["start_url"] == f"/?token={server.token}"
    assert reply.headers["Cache-Control"] == "no-store"


def test_a_person_without_the_token_is_told_in_words(serve):
    reply = serve(host="127.0.0.1").request("GET", "/", Accept="text/html")
    assert reply.status == 401 and b"<p>The token is missing" in reply.body


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("PUT entries/a", b"{broken"),
        ("PUT entries/a", b'{"entry": {"id": "a", "versions": {"t": 1}, "source": 7}}'),
        ("PUT entries/a", b'{"entry": {"id": "b", "versions": {"t": 1}}}'),
        ("POST delete", b'{"ids": "a"}'),
        ("POST clocks", b'{"clocks": [["a", "b"]]}'),
        ("POST alike", b"[" * 100_000),
        ("GET cards?limit=501", None),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_to_the_library_is_refused_and_changes_nothing(server, route, body):
    server.empty_library()
    method, name = route.split()
    bearer = f"Bearer {server.token}"
    assert server.request(method, f"/api/library/{name}", body, Authorization=bearer).status == 400
    assert server.store.revision() == 0
