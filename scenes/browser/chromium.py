"""Has Chromium draw a page, and asks it where the cells and the digits lie."""

import base64
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from nonoscan.vision.arrays import Floats, Pixels
from scenes.canvas import Box
from scenes.scene import Printed

FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    *("--disable-gpu", "--enable-lcd-text", "--hide-scrollbars"),
]
# A range gives a character's line box, and the font's metrics give the ink within that.
MEASURE = """(html) => {
  document.documentElement.innerHTML = html;
  const pen = new OffscreenCanvas(1, 1).getContext("2d"), range = new Range();
  const edges = (box) => [box.left, box.top, box.right, box.bottom];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ink = (element) => {
    const data = element.dataset, text = element.firstChild;
    if (data.kind === "symbol") return [edges(element.getBoundingClientRect())];
    const style = getComputedStyle(element);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const eight = pen.measureText("8");
    return [...text.data].map((character, at) => {
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      const box = range.getBoundingClientRect(), own = pen.measureText(character);
      if (data.turned) return edges(box);
      const base = box.top + own.fontBoundingBoxAscent;
      return [
        box.left - own.actualBoundingBoxLeft, base - eight.actualBoundingBoxAscent,
        box.left + own.actualBoundingBoxRight, base + eight.actualBoundingBoxDescent,
      ];
    });
  };
  return {
    body: edges(document.body.getBoundingClientRect()),
    across: all(".r0").map((cell) => edges(cell.getBoundingClientRect())),
    down: all(".c0").map((cell) => edges(cell.getBoundingClientRect())),
    numbers: all("[data-kind]").map((element) => [{ ...element.dataset }, ink(element)]),
  };
}"""


@dataclass(frozen=True)
class Page:
    image: Pixels
    numbers: list[Printed]
    rules: tuple[Floats, Floats]
    outer: Box


class Chromium:
    """A browser that stays open, as a context manager."""

    def __enter__(self) -> Self:
        if (program := shutil.which("chromium")) is None:
            raise RuntimeError("chromium is not on the PATH; install it")
        self._stack = ExitStack()
        playwright = self._stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        self._stack.callback(browser.close)
        self._tab = browser.new_page(no_viewport=True)
        self._tab.set_content("<!doctype html>")
        self._tools = self._tab.context.new_cdp_session(self._tab)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def draw(self, html: str, scale: float) -> Page:
        """The page's body, at ``scale`` device pixels to one of CSS."""
        self._resize(64, 64, scale)
        found = self._tab.evaluate(MEASURE, html)
        *_, right, bottom = found["body"]
        self._resize(int(right) + 1, int(bottom) + 1, scale)
        across, down = (np.array(found[cells]) * scale for cells in ("across", "down"))
        xs, ys = _rules(across[:, ::2]), _rules(down[:, 1::2])
        numbers = [_printed(data, np.array(ink) * scale) for data, ink in found["numbers"]]
        outer = Box(xs[0], ys[0], xs[-1], ys[-1]).inset(-2 * scale)
        return Page(self._screenshot(), numbers, (xs, ys), outer)

    def picture(
        self, html: str, size: tuple[int, int], script: str = "null", argument: object = None
    ) -> Pixels:
        """One element of that size, after the script has run."""
        self._resize(*size, 1)
        page = f'<body style="margin: 0">{html}'
        self._tab.evaluate("(page) => (document.documentElement.innerHTML = page)", page)
        self._tab.evaluate(script, argument)
        return self._screenshot()

    def _screenshot(self) -> Pixels:
        png = self._tools.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
        image = cv2.imdecode(np.frombuffer(base64.b64decode(png), np.uint8), cv2.IMREAD_COLOR_RGB)
        return np.asarray(image, np.uint8)

    def _resize(self, width: int, height: int, scale: float) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self._tools.send("Emulation.setDeviceMetricsOverride", metrics)


def _rules(cells: Floats) -> Floats:
    """The middles of the seams between cells, from each cell's two ends."""
    seam = float(np.median(cells[1:, 0] - cells[:-1, 1]))
    inner = (cells[1:, 0] + cells[:-1, 1]) / 2
    return np.concatenate([[cells[0, 0] - seam / 2], inner, [cells[-1, 1] + seam / 2]])


def _printed(data: dict[str, Any], ink: Floats) -> Printed:
    box = Box(*ink[:, :2].min(axis=0).tolist(), *ink[:, 2:].max(axis=0).tolist())
    return Printed(
        data["side"], int(data["position"]), int(data["value"]), box,
        tuple(Box(*digit) for digit in ink.tolist()),
        "across" in data, "turned" in data, data["kind"], "crossed" in data,
    )  # fmt: skip
