"""What happens to a page on its way into a file: a camera, or scaling and compression."""

from collections.abc import Callable

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from scenes.dice import Dice
from scenes.drawn.clutter import backdrop

Mapping = Callable[[Floats], Floats]
"""Takes page points, shape (..., 2), to the points where they end up."""
COARSE = 8
"""Smooth fields are worked out at every 8th pixel, then enlarged."""


def jpeg(image: Pixels, quality: int) -> Pixels:
    _, data = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB), np.uint8)


def resave(image: Pixels, dice: Dice, least_scale: float) -> tuple[Pixels, Mapping]:
    """A screenshot that was perhaps scaled, and perhaps saved as JPEG."""
    scale = dice.uniform(min(1, max(0.5, least_scale)), 1.3) if dice.chance(0.5) else 1
    if scale != 1:
        ways = [cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC]
        how = dice.choice(ways if least_scale > 0.6 else [*ways, cv2.INTER_NEAREST_EXACT])
        image = np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=how), np.uint8)
    if dice.chance(0.3):
        image = jpeg(image, dice.randint(45 if least_scale < 0.7 else 70, 95))
    return image, lambda points: (points + 0.5) * scale - 0.5


def enlarge(image: Pixels, dice: Dice, factor: float) -> tuple[Pixels, Mapping]:
    """An emulator's window: a console's pixels as blocks, or smoothed."""
    how = cv2.INTER_NEAREST_EXACT if factor % 1 == 0 and dice.chance(0.8) else cv2.INTER_LINEAR
    large = np.asarray(cv2.resize(image, None, fx=factor, fy=factor, interpolation=how), np.uint8)
    if factor > 1 and dice.chance(0.25):
        large = jpeg(large, dice.randint(60, 95))
    return large, lambda points: (points + 0.5) * factor - 0.5


def photograph(
    page: Pixels, dice: Dice, *, digit_height: float, turn: float, monitor: bool
) -> tuple[Pixels, Mapping]:
    """The page in perspective, curled, unevenly lit, blurred and noisy."""
    page = _moire(page, dice) if monitor else _show_through(page, dice)
    bend = _curl(dice, page.shape[1], page.shape[0], flat=monitor)
    view, size = _view(dice, page.shape[1], page.shape[0], turn)
    columns, rows = (np.arange(0, side, COARSE) + (COARSE - 1) / 2 for side in size)
    flat = cv2.perspectiveTransform(np.dstack(np.meshgrid(columns, rows)), np.linalg.inv(view))
    source = cv2.resize((flat + bend(np.asarray(flat, float))).astype(np.float32), size)
    desk = backdrop(dice, size, dice.color(0.1, 0.9, 0.5), plain=False)
    beyond = dice.choice([cv2.BORDER_TRANSPARENT, cv2.BORDER_CONSTANT])
    paper = np.median(page[::8, [0, -1]], axis=(0, 1)).tolist()
    image = cv2.remap(page, source[..., 0], source[..., 1], cv2.INTER_LINEAR, desk, beyond, paper)
    blur = dice.uniform(0.3, max(0.4, digit_height * dice.choice([0.04, 0.07, 0.1])))
    image = cv2.GaussianBlur(image, (0, 0), blur, sigmaY=blur * dice.uniform(0.7, 1.2))
    if dice.chance(0.4):  # Phones sharpen, which leaves pale halos.
        image = cv2.addWeighted(image, 1.8, cv2.GaussianBlur(image, (0, 0), 2 * blur), -0.8, 0)

    def forward(points: Floats) -> Floats:
        unbent = points
        for _ in range(12):
            unbent = points - bend(unbent)
        return np.asarray(cv2.perspectiveTransform(unbent, view), float)

    return jpeg(_lit(np.asarray(image, np.uint8), dice), dice.randint(55, 95)), forward


def _view(dice: Dice, width: int, height: int, turn: float) -> tuple[Floats, tuple[int, int]]:
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    tilt, heading = np.radians(35 * dice.random() ** 1.5), dice.uniform(0, 2 * np.pi)
    tip, _ = cv2.Rodrigues(np.array([np.cos(heading), np.sin(heading), 0]) * tilt)
    spin, _ = cv2.Rodrigues(np.array([0, 0, np.radians(turn)]))
    points = np.column_stack([corners - corners.mean(axis=0), np.zeros(4)]) @ (spin @ tip).T
    distance = max(width, height) * dice.uniform(1.3, 3)
    seen = points[:, :2] * distance / (distance + points[:, 2:])
    border = 0.04 * max(width, height)
    seen += border - seen.min(axis=0)
    across, down = (int(side + border) // COARSE * COARSE + COARSE for side in seen.max(axis=0))
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    return np.asarray(view, float), (across, down)


def _curl(dice: Dice, width: int, height: int, *, flat: bool) -> Mapping:
    """A page that dips into its spine, and waves gently elsewhere."""
    strength = 0 if flat or dice.chance(0.35) else dice.random()
    spine, reach = dice.choice([0, 1]), dice.uniform(0.15, 0.4)
    lift, fan = dice.uniform(-0.03, 0.03), dice.uniform(-0.04, 0.04)
    waves = dice.arrays().uniform([-6, -6, 0], [6, 6, 6], (2, 3))

    def bend(points: Floats) -> Floats:
        x, y = points[..., 0] / width, points[..., 1] / height
        dip = np.exp(-np.clip(x if spine == 0 else 1 - x, -0.05, None) / reach)
        ripple = [0.004 * np.sin(a * x + b * y + phase) for a, b, phase in waves]
        sideways = (2 * spine - 1) * 0.25 * reach * dip + ripple[0]
        down = (lift + fan * (y - 0.5)) * dip + ripple[1]
        return np.asarray(
            np.stack([sideways * width, down * min(width, height)], -1) * strength, float
        )

    return bend


def _show_through(page: Pixels, dice: Dice) -> Pixels:
    if dice.chance(0.6):
        return page
    back = np.roll(page[:, ::-1], (dice.randrange(len(page)), dice.randrange(len(page))), (0, 1))
    ghost = cv2.GaussianBlur(255 - back, (0, 0), dice.uniform(0.7, 2))
    return np.asarray(cv2.addWeighted(page, 1, ghost, -dice.uniform(0.04, 0.2), 0), np.uint8)


def _moire(page: Pixels, dice: Dice) -> Pixels:
    height, width = page.shape[:2]
    period, depth = dice.scale(2.5, 25), dice.uniform(0.02, 0.1)
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    phase = (x + y * dice.uniform(-1, 1) + y * y * dice.uniform(-0.5, 0.5) / height) / period
    bands = [np.sin(2 * np.pi * phase + shift * dice.random()) for shift in (0, 2, 4)]
    return np.asarray(page * (1 - depth + depth * np.dstack(bands)), np.uint8)


def _lit(image: Pixels, dice: Dice) -> Pixels:
    height, width = image.shape[:2]
    noise, side = dice.arrays(), 48
    light = cv2.resize(noise.uniform(dice.uniform(0.55, 1), 1, (3, 3)), (side, side))
    if dice.chance(0.4):
        shadow = np.zeros((side, side))
        cv2.fillPoly(shadow, [noise.integers(-side // 2, side * 3 // 2, (4, 2), np.int32)], 1)
        light *= 1 - dice.uniform(0.2, 0.6) * cv2.GaussianBlur(shadow, (0, 0), dice.scale(0.4, 4))
    glare: Floats = np.zeros((side, side))
    if dice.chance(0.2):
        cv2.circle(glare, (dice.randrange(side), dice.randrange(side)), dice.randint(3, 10), 1, -1)
        glare = np.asarray(cv2.GaussianBlur(glare, (0, 0), 4), float) * dice.uniform(0.3, 0.7)
    cast, black = noise.uniform(0.85, 1, 3) * dice.uniform(0.65, 1.05), dice.uniform(0, 0.25)
    gain = (light * (1 - glare))[..., None] * cast
    veil = gain * black + glare[..., None]

    def enlarged(values: Floats) -> Pixels:
        small = np.clip(values * 255, 0, 255).astype(np.uint8)
        return np.asarray(cv2.resize(small, (width, height)), np.uint8)

    lit = cv2.add(cv2.multiply(image, enlarged(gain * (1 - black)), scale=1 / 255), enlarged(veil))
    tile = noise.normal(0, dice.uniform(0.5, 5), (128, 128, 1)).astype(np.int16)
    grain = np.tile(tile, (height // 128 + 1, width // 128 + 1, 1))[:height, :width]
    return np.asarray(np.clip(lit + grain, 0, 255), np.uint8)
