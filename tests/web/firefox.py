"""Firefox, driven over WebDriver BiDi. Playwright can drive only a build of its own."""

import itertools
import json
import os
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.web.driving import CELLS_SHOWN, PATIENCE_MS

# Remote control turns updates, telemetry and the like off by itself. These are the rest.
PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,",
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "pdfjs.disabled": True,
    "dom.storageManager.prompt.testing": True,
}


def wait_for(find):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := find()):
        assert time.monotonic() < deadline, "it never came to hold"
        time.sleep(0.05)
    return found


@contextmanager
def started(program, folder):
    """A tab. The profile and the downloads are in ``folder``."""
    profile = folder / "profile"
    profile.mkdir(exist_ok=True)
    preferences = PREFERENCES | {"browser.download.dir": str(folder)}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    address = profile / "WebDriverBiDiServer.json"
    address.unlink(missing_ok=True)
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"HOME": str(folder)}
    with subprocess.Popen([*command, "--profile", profile], env=env, **quiet) as process:
        try:
            text = wait_for(lambda: address.exists() and address.read_text())
            url = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(text))
            with connect(
                url, proxy=None, max_size=None, open_timeout=90, ping_interval=None
            ) as line:
                tab = Tab(line)
                yield tab
                assert tab.errors == []
                tab.send("browser.close")
            process.wait(90)
        finally:
            process.kill()


class Tab:
    def __init__(self, line):
        self._line, self._numbers = line, itertools.count(1)
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self._context = self.send("browsingContext.create", type="tab")["context"]
        self.do("browsingContext.setViewport", viewport={"width": 1280, "height": 800})

    def send(self, method, **params):
        number = next(self._numbers)
        self._line.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._line.recv(PATIENCE_MS / 1000))).get("id") != number:
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def do(self, method, **params):
        return self.send(method, context=self._context, **params)

    def visit(self, url):
        self.do("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self.do("browsingContext.reload", wait="complete")

    def _evaluate(self, expression):
        target = {"context": self._context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def ask(self, selector, function):
        """What the function gives for the first such element that is shown, once there is one."""
        expression = f"""JSON.stringify([...document.querySelectorAll({json.dumps(selector)})]
            .filter((found) => found.checkVisibility()).slice(0, 1).map({function}))"""
        return wait_for(lambda: json.loads(self._evaluate(expression)["value"]))[0]

    def expect(self, selector, text):
        wait_for(lambda: text in self.ask(selector, "(found) => found.textContent"))

    def shown(self):
        return self.ask(".field[viewBox]", CELLS_SHOWN)

    def _press(self, *points):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]}
        self.do("input.performActions", actions=[mouse])

    def _box(self, selector):
        return self.ask(
            selector,
            "(found) => (found.scrollIntoView({block: 'nearest'}), found.getBoundingClientRect())",
        )

    def click(self, selector):
        box = self._box(f":is({selector}):not(:disabled)")
        self._press((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def drag(self, *cells):
        board, box = self.shown(), self._box(".field")
        size = box["width"] / len(board[0])
        self._press(*((box["x"] + (c - 0.5) * size, box["y"] + (r - 0.5) * size) for r, c in cells))

    def type(self, selector, text):
        self.ask(selector, "(found) => (found.focus(), found.select(), true)")
        presses = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.do("input.performActions", actions=[{"type": "key", "id": "keys", "actions": presses}])

    def choose(self, selector, *paths):
        chooser = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        self.do("input.setFiles", element=chooser, files=list(map(str, paths)))
