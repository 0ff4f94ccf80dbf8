"""Whole scenes from a figure's plan: by matplotlib, or by Chromium as SVG or on a canvas."""

from dataclasses import replace
from html import escape
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D

from nonoscan.puzzle import CROSSED, EMPTY
from nonoscan.vision.arrays import Pixels
from scenes import camera
from scenes.browser.chromium import Chromium, Page
from scenes.browser.sheets import css
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn.boards import random_order, random_size
from scenes.drawn.page import Order
from scenes.figures.plan import Plan, plan
from scenes.scene import Scene

ENGINES = {"matplotlib": 2, "svg": 1, "canvas": 1}
POINTS_AN_INCH = 72
"""At this resolution a point is a pixel."""
PAINT = """([width, height, font, ink, boxes, texts]) => {
  const canvas = Object.assign(document.querySelector("canvas"), {width, height});
  const pen = canvas.getContext("2d");
  for (const [place, color] of boxes) Object.assign(pen, {fillStyle: color}).fillRect(...place);
  Object.assign(pen, {fillStyle: ink, font});
  for (const [words, [x, y], upwards] of texts) {
    pen.setTransform(new DOMMatrix().translate(x, y).rotate(upwards ? -90 : 0));
    pen.fillText(words, 0, 0);
  }
}"""


def _plotted(figure: Plan) -> Pixels:
    """Matplotlib counts y upwards, except in ``draw_text``."""
    renderer = RendererAgg(*figure.size, POINTS_AN_INCH)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    for box, color in figure.boxes:
        place = (
            Affine2D().scale(box.width, box.height).translate(box.left, figure.size[1] - box.bottom)
        )
        renderer.draw_path(pen, Outline.unit_rectangle(), place, np.divide(color, 255).tolist())
    pen.set_foreground(np.divide(figure.ink, 255).tolist())
    font = FontProperties(fname=Path(str(figure.font.path)), size=figure.font.size)
    for words, (x, y), upwards in figure.texts:
        renderer.draw_text(pen, x, y, words, font, 90 * upwards)
    return np.asarray(renderer.buffer_rgba())[..., :3].copy()


def _font(figure: Plan) -> str:
    return f"{figure.font.size}px '{figure.font.getname()[0]}'"


def _svg(figure: Plan) -> str:
    boxes = "".join(
        f'<rect x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"'
        f' fill="{css(color)}"/>'
        for box, color in figure.boxes
    )
    texts = "".join(
        f'<text transform="translate({x} {y}) rotate({-90 * upwards})">{escape(words)}</text>'
        for words, (x, y), upwards in figure.texts
    )
    width, height = figure.size
    style = f"font: {_font(figure)}; fill: {css(figure.ink)}"
    return (
        f'<svg width="{width}" height="{height}" style="{style}" xml:space="preserve">'
        f"{boxes}{texts}</svg>"
    )


def _drawn(browser: Chromium | None, figure: Plan, engine: str) -> Pixels:
    figure = replace(figure, boxes=[(Box(0, 0, *figure.size), figure.ground), *figure.boxes])
    if browser is None or engine == "matplotlib":
        return _plotted(figure)
    if engine == "svg":
        return browser.picture(_svg(figure), figure.size)
    boxes = [([box.left, box.top, box.width, box.height], css(fill)) for box, fill in figure.boxes]
    facts = [*figure.size, _font(figure), css(figure.ink), boxes, figure.texts]
    return browser.picture("<canvas></canvas>", figure.size, PAINT, facts)


def capture(browser: Chromium | None, dice: Dice, order: Order, engine: str | None = None) -> Scene:
    """With no browser, matplotlib draws them all."""
    if dice.chance(0.5) and order.puzzle.goal:
        solved = tuple(row.replace(EMPTY, CROSSED) for row in order.puzzle.goal)
        order = replace(order, marks=solved)
    figure = plan(dice, replace(order, pitch=max(order.pitch, 16)))
    image = _drawn(browser, figure, engine or dice.pick(**ENGINES))
    page = Page(image, figure.numbers, figure.rules, figure.field.inset(-2))
    if dice.chance(0.3):
        image, to_image = camera.resave(image, dice, 7 / figure.digit)
        return Scene(image, order.puzzle, figure.marks, page, to_image)
    return Scene(image, order.puzzle, figure.marks, page, lambda at: at)


def figure(
    browser: Chromium | None, seed: int, fonts: str = "held-out", engine: str | None = None
) -> Scene:
    dice = Dice(f"figure {seed} {fonts}")
    order = random_order(dice, random_size(dice, 25), fonts, paper=False)
    return capture(browser, dice, replace(order, pitch=min(order.pitch, 70)), engine)
