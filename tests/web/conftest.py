"""Servers on loopback, a client for their routes, and a browser."""

import asyncio
import json
import random
import re
import threading
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from uuid import uuid4

import pytest
from playwright.sync_api import expect, sync_playwright

from nonoscan import Puzzle, formats
from nonoscan.library.database import Database
from nonoscan.library.store import Store
from nonoscan.library.token import Token
from nonoscan.web.addresses import listen
from nonoscan.web.limits import Limits
from nonoscan.web.server import create_server
from tests.web.driving import FLAGS, LAG_MS, PATIENCE_MS, misprinted_sheet


class Client:
    def __init__(self, listener, store):
        self.url = listener.urls[0]
        self.token = listener.access.token()
        self.host, self.port = listener.sockets[0].getsockname()[:2]
        self.store = store

    def empty_library(self):
        """Puts a new library behind the same token. A new server would start new workers."""
        self.store.database = Database(self.store.database.path.with_stem(uuid4().hex))

    def connect(self):
        return closing(HTTPConnection(self.host, self.port, timeout=120))

    def request(self, method, path, body=None, **headers):
        with self.connect() as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            content = response.read()
        is_json = response.headers["Content-Type"] == "application/json"
        body = json.loads(content) if is_json else content
        return SimpleNamespace(status=response.status, headers=response.headers, body=body)

    def post(self, route, puzzle, **fields):
        body = json.dumps({"puzzle": formats.to_json(puzzle), **fields})
        return self.request("POST", f"/api/{route}", body.encode())


def lagging(app):
    async def later(scope, receive, send):
        if scope.get("path", "").startswith("/api/"):
            await asyncio.sleep(random.uniform(0, LAG_MS / 1000))
        await app(scope, receive, send)

    return later


@contextmanager
def running(host=None, **limits):
    with TemporaryDirectory() as folder:
        store = Store(Database(Path(folder, "library.sqlite")))
        listener = listen(host, 0, Token(store.database).read)
        server = create_server(listener, store, Limits(**limits))
        if LAG_MS:
            server.config.app = lagging(server.config.app)
        client = Client(listener, store)
        thread = threading.Thread(target=server.run, args=(listener.sockets,))
        thread.start()
        try:
            client.request("GET", "/")
            yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def server():
    with running(idle_seconds=120) as client:
        yield client


@pytest.fixture
def serve():
    """Starts a server with other limits, or on another loopback address."""
    with ExitStack() as servers:
        yield lambda **options: servers.enter_context(running(**options))


@pytest.fixture(scope="session")
def hard():
    """Noise that no solver finishes in the time that a test allows."""
    chance = random.Random(1)
    return Puzzle.from_grid(["".join(chance.choices("#.", (4, 6), k=150)) for _ in range(140)])


@pytest.fixture(scope="session")
def house(server):
    """The route's answer for the misprinted sheet. Tests alter it to stage other readings."""
    return server.request("POST", "/api/extract?page=1", misprinted_sheet()["buffer"]).body


# For one module at a time, because Playwright keeps an event loop running while it is open.
@pytest.fixture(scope="module")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def browser(chromium, program):
    """The shell has no window round its pages, which saves a third of the time to open one."""
    shell = program("chromium-headless-shell")
    with closing(chromium.launch(executable_path=shell, args=FLAGS)) as launched:
        yield launched


@pytest.fixture
def visit(browser, server, serve):
    """Opens the page in a new browser, on an empty library unless ``url`` is given.

    The test fails on any console error but those ``expected``, and on any load from elsewhere.
    It takes ``serve`` so that those servers outlive the pages, which keep asking them for news.
    """
    faults = []

    def open_page(*, url=None, expected=None, **options):
        if url is None:
            server.empty_library()
            url = server.url

        def on_console(message):
            is_expected = expected and re.search(expected, message.text)
            if message.type in ("error", "warning") and not is_expected:
                faults.append(message.text)

        def on_request(request):
            if not request.url.startswith((url.partition("?")[0], "blob:")):
                faults.append(request.url)

        context = contexts.enter_context(
            closing(browser.new_context(reduced_motion="reduce", **options))
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        page = context.new_page()
        page.goto(url)
        page.locator("#start").wait_for()
        return page

    with ExitStack() as contexts:
        yield open_page
    assert faults == []
