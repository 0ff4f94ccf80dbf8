"""What hides a printed number: a publisher's blot, or a player's cross, slash or tick."""

import math

import numpy as np

from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, opposite
from scenes.scene import Printed

STROKES: dict[str, list[list[canvas.Point]]] = {
    "cross": [[(0, 0), (1, 1)], [(0, 1), (1, 0)]],
    "slash": [[(0, 1), (1, 0)]],
    "backslash": [[(0, 0), (1, 1)]],
    "tick": [[(0, 0.5), (0.4, 1), (1.1, -0.1)]],
    "line": [[(0, 0.5), (1, 0.5)]],
    "scribble": [[(0, 0.2), (1, 0.1), (0, 0.6), (1, 0.5), (0, 1), (1, 0.9)]],
}


def _ground(image: Pixels, box: Box) -> Rgb:
    around = canvas.region(image, box.inset(-2)).reshape(-1, 3)
    red, green, blue = np.median(around, axis=0).astype(int).tolist() if around.size else [255] * 3
    return red, green, blue


def blotted(image: Pixels, dice: Dice, numbers: list[Printed], share: float) -> list[Printed]:
    """Paints a blot on that share of the numbers."""
    radius, plain, grown = dice.choice([0, 0, 0.2, 0.5]), dice.chance(0.6), dice.uniform(0.05, 0.25)

    def blot(number: Printed) -> Printed:
        ground, (x, y), height = _ground(image, number.box), number.box.centre, number.box.height
        half = max(number.box.width, height * dice.choice([0.7, 1])) / 2
        box = Box(x - half, y - height / 2, x + half, y + height / 2).inset(-1 - height * grown)
        canvas.fill(
            image, box, opposite(ground) if plain else dice.against(ground), height * radius
        )
        return number._replace(box=box, digits=(box,), kind="unknown", joins=False)

    return [blot(one) if one.value and dice.chance(share) else one for one in numbers]


def crossed_out(image: Pixels, dice: Dice, numbers: list[Printed], share: float) -> list[Printed]:
    """Strikes out that share of the numbers, all in one manner and with one pen."""
    strokes = STROKES[dice.pick(cross=35, slash=35, backslash=6, tick=8, line=10, scribble=6)]
    thickness, reach = dice.scale(0.05, 0.2), dice.uniform(0.05, 0.4)
    shake = dice.choice([0, 0, 0.06, 0.13])
    pen = dice.choice([None, None, (200, 30, 30), (30, 50, 170), (90, 90, 95), dice.color()])

    def strike(number: Printed) -> Printed:
        ground, (x, y), height = _ground(image, number.box), number.box.centre, number.box.height
        half = max(number.box.width, 0.8 * height) / 2
        box = Box(x - half, y - height / 2, x + half, y + height / 2).inset(-height * reach)
        color = pen if pen and math.dist(pen, ground) > 90 else opposite(ground)
        for stroke in strokes:
            points = [box.at(dice.gauss(u, shake), dice.gauss(v, shake)) for u, v in stroke]
            canvas.stroke(image, points, color, height * thickness)
        return number._replace(crossed=True)

    return [strike(one) if one.value and dice.chance(share) else one for one in numbers]
