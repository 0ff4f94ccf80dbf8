"""What people do to a picture before they send it: cut it, cover it, or mirror it."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from nonoscan.errors import Side
from nonoscan.puzzle import Line
from nonoscan.vision.arrays import Floats, Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, mix, opposite
from scenes.drawn import clutter
from scenes.scene import Scene
from scenes.typeface import choose_typeface

SIDES: tuple[Side, ...] = ("left", "top", "right", "bottom")
WHITE = (255, 255, 255)
POINTERS = (
    [(0, 0), (0, 16), (4, 12), (7, 19), (10, 18), (7, 11), (12, 11)],
    [(4, 0), (7, 0), (7, 6), (15, 8), (14, 19), (5, 19), (0, 11), (4, 11)],
    [(0, 19), (2, 12), (14, 0), (19, 5), (7, 17)],
)
"""An arrow, a hand and a pencil, 19 units tall."""
Paint = Callable[[Pixels, Rgb | None], None]
"""Draws a thing in its own colours, or all in the one given."""


def _bounds(points: Floats) -> Box:
    flat = points.reshape(-1, 2) + 0.5
    return Box(*flat.min(axis=0).tolist(), *flat.max(axis=0).tolist())


def _clue_box(scene: Scene, line: Line | None = None) -> Box | None:
    """Round the numbers of one line, or of all."""
    sides = ("left", "right") if line and line.kind == "row" else ("top", "bottom")
    numbers = [
        one
        for one in scene.page.numbers
        if not line or (one.side in sides and one.position == line.position)
    ]
    boxes = [one.box for one in numbers if not line or one.side == numbers[0].side]
    return _bounds(scene.to_image(np.array(boxes).reshape(-1, 2, 2) - 0.5)) if boxes else None


def _cropped(scene: Scene, box: Box) -> Scene:
    corner = np.array([max(0, round(box.left)), max(0, round(box.top))])
    image = np.ascontiguousarray(canvas.region(scene.image, box))
    if min(image.shape[:2]) < 8:
        return scene
    cover = None if scene.cover is None else canvas.region(scene.cover, box)
    return replace(scene, image=image, cover=cover, to_image=lambda at: scene.to_image(at) - corner)


def _whole(scene: Scene) -> Box:
    field = scene.bounds(scene.page.outer)
    clues = (_clue_box(scene) or field).inset(-2)
    return _bounds(np.array([field, clues]).reshape(-1, 2) - 0.5)


def trimmed(scene: Scene, dice: Dice) -> Scene:
    """Cropped close round the puzzle, which is still whole."""
    pitch = min(scene.field.pitch)
    spare = [pitch * dice.choice([0, 0, dice.random() / 2, dice.random(), 9]) for _ in SIDES]
    return _cropped(scene, Box(*np.add(_whole(scene), np.multiply(spare, [-1, -1, 1, 1]))))


def shaved(scene: Scene, dice: Dice) -> Scene:
    """The window ends in the field's last line, on a side with no clues. No line is lost."""
    mesh, box = scene.field.crossings + 0.5, _whole(scene)
    inner = Box(*mesh.min(axis=(0, 1)), *mesh.max(axis=(0, 1)))
    for side in SIDES:
        if side not in (*scene.sides[0], *scene.sides[1]) and dice.chance(0.8):
            lost = min(scene.field.pitch) * dice.choice([0, dice.uniform(0, 0.25)])
            box = box._replace(**{side: getattr(inner.inset(lost), side)})
    return _cropped(scene, box)


def cut(scene: Scene, dice: Dice, side: Side, most: float = 3) -> Scene:
    """The picture ends within the puzzle: at least half a cell, or half a number, is lost."""
    height, width = scene.image.shape[:2]
    pitch = scene.field.pitch[side in ("top", "bottom")]
    lost = pitch * dice.uniform(0.5, min(most, min(scene.puzzle.width, scene.puzzle.height) / 2))
    edge = getattr(_whole(scene), side) + (lost if side in ("left", "top") else -lost)
    return _cropped(scene, Box(0, 0, width, height)._replace(**{side: edge}))


def mirrored(scene: Scene) -> Scene:
    last = scene.image.shape[1] - 1
    return replace(
        scene,
        image=np.ascontiguousarray(scene.image[:, ::-1]),
        cover=None if scene.cover is None else scene.cover[:, ::-1],
        to_image=lambda at: scene.to_image(at) * (-1, 1) + (last, 0),
    )


def turned(scene: Scene, quarters: int) -> Scene:
    """Anticlockwise."""
    if not quarters:
        return scene
    last = scene.image.shape[1] - 1
    once = replace(
        scene,
        image=np.ascontiguousarray(np.rot90(scene.image)),
        cover=None if scene.cover is None else np.rot90(scene.cover),
        to_image=lambda at: scene.to_image(at)[..., ::-1] * (1, -1) + (0, last),
    )
    return turned(once, quarters - 1)


def _under(scene: Scene, paint: Paint, blur: float = 0) -> Scene:
    image, cover = scene.image.copy(), np.zeros_like(scene.image)
    paint(image, None)
    paint(cover, WHITE)
    if blur:
        share = cv2.GaussianBlur(cover, (0, 0), blur) / np.float32(255)
        soft = cv2.GaussianBlur(image, (0, 0), blur)
        image = np.asarray(scene.image * (1 - share) + soft * share, np.uint8)
    earlier = 0 if scene.cover is None else scene.cover
    return replace(scene, image=image, cover=np.maximum(cover[..., 0], earlier))


def _panel(dice: Dice, box: Box, pitch: float) -> Paint:
    """A dialog, an advert, a toolbar or a palette."""
    ground = dice.choice([WHITE, dice.color(), dice.color(), dice.color(0, 0.25)])
    radius, rim = pitch * dice.choice([0, 0.15, 0.5]), dice.choice([0, 1, 1, 2])
    edge, ink = dice.against(ground, 40), dice.choice([opposite(ground), dice.against(ground)])
    face = choose_typeface(dice, max(7, round(pitch * dice.scale(0.35, 1.5))), "builtin")
    lines = dice.choice([[], [0.5], [0.5], [0.3, 0.7], [0.2, 0.45, 0.8]])
    texts = [face.write(clutter.caption(dice)).mask for _ in lines]
    buttons = [dice.color() for _ in range(dice.choice([0, 0, 0, 2, 4]))]

    def paint(image: Pixels, only: Rgb | None) -> None:
        canvas.fill(image, box, only or edge, radius)
        canvas.fill(image, box.inset(rim), only or ground, radius)
        if only:
            return
        for number, color in enumerate(buttons):
            x, y = box.at((number + 0.5) / len(buttons), 0.75)
            canvas.fill(
                image, Box(x, y, x, y).inset(-min(box.width / 10, box.height / 5)), color, 4
            )
        for down, text in zip(lines, texts, strict=True):
            fitting = text[:, : max(1, int(0.9 * box.width))]
            if len(text) < 1.6 * box.height / len(lines):
                canvas.stamp(image, fitting, box.at(0.5, down), ink)

    return paint


def bannered(scene: Scene, dice: Dice, side: Side) -> Scene:
    """A bar right across the picture hides one end of the puzzle."""
    height, width = scene.image.shape[:2]
    pitch, inwards = scene.field.pitch[side in ("top", "bottom")], 1 - 2 * (SIDES.index(side) > 1)
    lost = dice.uniform(0.6, min(3.5, min(scene.puzzle.width, scene.puzzle.height) / 1.8))
    edge = getattr(_whole(scene), side)
    ends = sorted([edge + inwards * lost * pitch, edge - inwards * pitch * dice.uniform(0.2, 5)])
    box = Box(0, ends[0], width, ends[1])
    if side in ("left", "right"):
        box = Box(ends[0], 0, ends[1], height)
    return _under(scene, _panel(dice, box, pitch))


def blotted(scene: Scene, dice: Dice, line: Line) -> Scene:
    """A sticker, a smear or a marker pen hides one line's clue."""
    if (box := _clue_box(scene, line)) is None:
        return scene
    pitch = min(scene.field.pitch)
    across = max(1, (pitch * dice.uniform(0.7, 1) - min(box.width, box.height)) / 2)
    along = [1 + pitch * dice.choice([dice.random() / 3, dice.uniform(0, 3)]), 1 + pitch / 8]
    grown = [-along[0], -across, along[1], across]
    box = Box(*np.add(box, grown if line.kind == "row" else np.take(grown, [1, 0, 3, 2])))
    color = dice.choice([dice.color(), dice.color(), dice.color(0, 0.15)])
    radius = pitch * dice.choice([0, 0.2, 0.5])
    return _under(scene, lambda image, only: canvas.fill(image, box, only or color, radius))


def covered(scene: Scene, dice: Dice, thing: str | None = None) -> Scene:
    """A finger, a dialog, a pointer, sparkles or glare lie on the field."""
    thing = thing or dice.pick(finger=25, dialog=25, pointer=30, sparkle=12, glare=8)
    field, pitch = _bounds(scene.field.crossings), min(scene.field.pitch)
    x, y = field.at(dice.uniform(0.15, 0.9), dice.uniform(0.15, 0.9))
    if thing == "dialog":
        wide, tall = field.width * dice.uniform(0.1, 0.35), field.height * dice.uniform(0.1, 0.3)
        x, y = field.at(dice.uniform(0.4, 0.65), dice.uniform(0.4, 0.65))
        return _under(scene, _panel(dice, Box(x - wide, y - tall, x + wide, y + tall), pitch))
    if thing in ("finger", "glare"):
        heading, finger = dice.uniform(0.2, 1.7), thing == "finger"
        skin = mix((240, 200, 170), (110, 70, 45), dice.random())
        color = dice.choice([skin, skin, skin, dice.color()]) if finger else WHITE
        reach = 3 * field.width if finger else pitch * dice.uniform(0.1, 2)
        ends = [(x, y), (x + reach * np.cos(heading), y + reach * np.sin(heading))]
        thickness, nail = pitch * dice.uniform(0.9, 3.5), mix(color, WHITE, dice.random() / 3)

        def paint_finger(image: Pixels, only: Rgb | None) -> None:
            canvas.stroke(image, ends, only or color, thickness)
            canvas.stroke(image, [ends[0], ends[0]], only or nail, thickness * 0.7)

        return _under(scene, paint_finger, pitch * dice.choice([0.2 * (not finger), 0.1]))
    size = max(10, pitch * dice.scale(0.5, 2.2))
    colors = dice.choice([(WHITE, (0, 0, 0)), ((0, 0, 0), WHITE), (dice.color(), dice.color())])
    shapes = [np.array(dice.choice(POINTERS)) * size / 19 + (x, y)]
    if thing == "sparkle":
        angles = np.linspace(0, 2 * np.pi, dice.choice([8, 10]), endpoint=False)
        star = np.column_stack([np.sin(angles), np.cos(angles)])
        star[1::2] *= 0.4
        places = dice.arrays().normal((x, y), pitch, (dice.randint(1, 4), 2))
        shapes, colors = [star * size / 1.6 + at for at in places], (dice.color(0.5, 1),) * 2

    def paint_shapes(image: Pixels, only: Rgb | None) -> None:
        outlines = [np.round(shape).astype(np.int32) for shape in shapes]
        cv2.fillPoly(image, outlines, only or colors[0])
        cv2.polylines(image, outlines, True, only or colors[1], 1 + int(size / 40))

    return _under(scene, paint_shapes)


def any_mishap(scene: Scene, dice: Dice) -> Scene:
    side = dice.choices(SIDES, [1, 1, 2, 2])[0]
    kind = dice.pick(trimmed=22, cut=22, banner=16, blot=16, cover=30)
    if kind == "blot":
        return blotted(scene, dice, dice.choice(list(scene.puzzle.lines())))
    if kind == "banner":
        return bannered(scene, dice, side)
    if kind == "cut":
        return cut(scene, dice, side)
    return trimmed(scene, dice) if kind == "trimmed" else covered(scene, dice)
