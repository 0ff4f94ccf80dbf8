"""``nonoscan serve`` as a process, and the addresses that it offers. Only loopback is bound."""

import errno
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno

from nonoscan import formats
from nonoscan.web import addresses


@contextmanager
def started(*arguments, **options):
    command = [sys.executable, "-m", "nonoscan", "serve", "--port", "0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    options["env"] = os.environ | {"PYTHONUTF8": "1"} | options.get("env", {})
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            url = process.stdout.readline().strip()
            with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
                yield process, url, connection
        finally:
            process.terminate()


def heed_ctrl_c():
    """A shell that runs the tests in the background passes on that it is to be ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGINT to a process")
def test_ctrl_c_in_the_middle_of_a_job_ends_everything_quietly(tmp_path, hard):
    options = {"cwd": tmp_path, "env": {"TMPDIR": str(tmp_path)}, "preexec_fn": heed_ctrl_c}
    with started(**options) as (process, url, connection):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{22}", url)
        connection.request("POST", "/api/extract?name=a.non", formats.write(hard, "non").data)
        puzzle = json.load(connection.getresponse())["puzzle"]
        connection.request("POST", "/api/solve?timeout=120", json.dumps({"puzzle": puzzle}))
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        # Workers share the server's stderr, so its end shows that they have gone too.
        _, messages = process.communicate(timeout=30)
        assert connection.getresponse().status == 503
    assert process.returncode == 130
    assert messages == "Serving the page; press Ctrl-C to stop.\n"
    assert list(tmp_path.iterdir()) == [], "no upload is kept"


def test_a_host_option_shows_the_address_with_its_token_as_a_qr_code():
    with started("--host", "127.0.0.1") as (process, url, connection):
        connection.request("GET", "/?" + urlsplit(url).query)
        assert connection.getresponse().status == 303
        process.terminate()
        _, messages = process.communicate(timeout=30)
    assert re.search(r"\?token=[\w-]{22}$", url)
    code = io.StringIO()
    segno.make(url, micro=False).terminal(code, border=2, compact=True)
    assert code.getvalue() in messages


def test_the_token_outlives_a_restart_until_a_new_one_revokes_it_everywhere(tmp_path):
    def status(connection, url):
        bearer = {"Authorization": f"Bearer {url.partition('=')[2]}"}
        connection.request("GET", "/api/library/state", headers=bearer)
        with connection.getresponse() as response:
            response.read()
            return response.status

    library = "--library", tmp_path / "library.sqlite"
    with started(*library) as (_, old, _):
        pass
    with started(*library) as (_, _, running):
        assert status(running, old) == 200
        with started(*library, "--new-token") as (_, new, renewed):
            running.close()
            assert [status(each, old) for each in (running, renewed)] == [401, 401]
            assert [status(each, new) for each in (running, renewed)] == [200, 200]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127.0.0.0/8")
def test_with_one_address_the_computer_itself_still_uses_loopback():
    sockets, _, urls = addresses.listen("127.0.0.2", 0, str)
    with sockets[0], sockets[1]:
        bound = [each.getsockname() for each in sockets]
    assert [(urlsplit(url).hostname, urlsplit(url).port) for url in urls] == bound
    assert bound[-1][0] == "127.0.0.1"


@pytest.mark.parametrize("code", [errno.EACCES, errno.EADDRNOTAVAIL])
def test_a_port_that_is_denied_gives_way_too(monkeypatch, code):
    def create_server(address, **_):
        if address[1] < addresses.DEFAULT_PORT + 3:
            raise OSError(code, os.strerror(code))
        return SimpleNamespace(getsockname=lambda: address)

    monkeypatch.setattr(socket, "create_server", create_server)
    assert urlsplit(addresses.listen(None, None, str).urls[0]).port == addresses.DEFAULT_PORT + 3


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cli("serve", "--port", port)
    assert done.returncode == 2
    assert f"port {port} is in use" in done.stderr


def test_a_port_out_of_range_is_refused(cli):
    done = cli("serve", "--port", "70000")
    assert done.returncode == 2
    assert "not a port" in done.stderr


def test_the_default_port_gives_way_to_the_next(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(addresses, "DEFAULT_PORT", taken.getsockname()[1])
        with addresses.listen(None, None, str).sockets[0] as listening:
            host, port = listening.getsockname()
    assert host == "127.0.0.1"
    assert port > addresses.DEFAULT_PORT


def test_listening_everywhere_offers_the_home_network_first(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20", "10.8.0.2"]
    adapter = SimpleNamespace(ips=[ifaddr.IP(address, 24, "") for address in found])
    unbound = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8765))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: unbound)
    _, access, urls = addresses.listen("0.0.0.0", None, lambda: "secret")
    offered = [urlsplit(url).hostname for url in urls]
    assert offered == ["192.168.1.20", "10.8.0.2", "172.17.0.1", "127.0.0.1"]
    assert set(offered) < set(access.hosts)
    assert all(url.endswith("/?token=secret") for url in urls)
