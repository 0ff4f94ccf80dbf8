"""Host, Origin, the token, and the headers. Every server here listens on loopback."""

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
    assert server.request("GET", "/api/info", Origin=server.url.rstrip("/")).status == 200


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
