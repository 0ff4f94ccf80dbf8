"""Timers, scores and titles that stand so close to the clues that they could be taken for some."""

from dataclasses import replace

import numpy as np

from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn import clutter
from scenes.scene import Scene
from scenes.typeface import choose_typeface


def captioned(scene: Scene, dice: Dice, fonts: str) -> Scene:
    """Each lies beyond the end of one line's clue, and touches neither a number nor the field."""
    numbers, image = scene.page.numbers, scene.image.copy()
    taken = [scene.bounds(box) for box in (scene.page.outer, *(one.box for one in numbers))]
    if not numbers:
        return scene
    field, *clues = taken
    digit = float(np.median([box.height for box in clues]))
    face = choose_typeface(dice, max(7, round(digit * dice.scale(0.7, 1.7))), fonts)
    for _ in range(dice.randint(2, 8)):
        mask, start = face.write(clutter.caption(dice)[:12]).mask, dice.choice(clues)
        away = np.subtract(start.centre, field.centre) / (field.width, field.height)
        step = np.sign(away) * (abs(away) == abs(away).max()) * digit / 4
        half = np.divide(mask.shape[::-1], 2)
        centre = start.centre + dice.arrays().normal(0, digit, 2)
        clear = half + digit * dice.uniform(0.8, 3) * abs(np.sign(step))
        while any(Box(*centre - clear, *centre + clear).meets(box) for box in taken):
            centre += step
        if (ground := canvas.region(image, box := Box(*centre - half, *centre + half))).size:
            red, green, blue = np.median(ground, axis=(0, 1)).astype(int).tolist()
            canvas.stamp(image, mask, box.centre, dice.against((red, green, blue)))
            taken.append(box)
    return replace(scene, image=image)
