"""Short texts on coloured plates, turned to lie on the page."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from nonoscan.render.colors import Color, ink_on
from nonoscan.vision.arrays import Floats, Pixels

# A tag is drawn this many pixels high and then shrunk, which smooths its corners.
_HEIGHT = 96
_FONT_SIZE, _PADDING, _RADIUS, _BOLDNESS = 88, 16, 24, 2
# The rim keeps a tag apart from a clue box of its own colour.
_RIM = 4


def stamp_tag(
    image: Pixels, text: str, color: Color, centre: Floats, along: Floats, height: float
) -> None:
    """Draw a tag ``height`` pixels high, with its text running in the direction ``along``."""
    tag = _tag(text, color, max(1, round(height)))
    size = np.array(tag.shape[1::-1])
    cos, sin = along / max(float(np.hypot(*along)), 1e-9)
    turn = np.array([[cos, -sin], [sin, cos]])
    reach = np.abs(turn) @ size / 2 + 1
    left, top = np.maximum(centre - reach, 0).astype(int)
    right, bottom = np.maximum(centre + reach + 1, 0).astype(int)
    area = image[top:bottom, left:right]
    if area.size:
        # A whole shift keeps upright text sharp.
        shift = np.rint(centre - (left, top) - turn @ (size - 1) / 2)
        turned = cv2.warpAffine(tag, np.column_stack([turn, shift]), area.shape[1::-1])
        area[:] = np.minimum(turned[..., :3] + area * (1 - turned[..., 3:] / 255), 255)


@lru_cache(maxsize=256)
def _tag(text: str, color: Color, height: int) -> Pixels:
    """RGBA, with the colours multiplied by their opacity."""
    font = ImageFont.load_default(_FONT_SIZE)
    width = round(font.getlength(text)) + 2 * _PADDING
    tag = Image.new("RGBA", (width, _HEIGHT))
    draw = ImageDraw.Draw(tag)
    draw.rounded_rectangle((0, 0, width - 1, _HEIGHT - 1), _RADIUS, color, ink_on(color), _RIM)
    _, digit_top, _, _ = font.getbbox("0", anchor="ls")
    baseline = (width / 2, (_HEIGHT - digit_top) / 2)
    draw.text(baseline, text, ink_on(color), font, "ms", stroke_width=_BOLDNESS)
    size = (max(1, round(width * height / _HEIGHT)), height)
    return np.asarray(cv2.resize(np.asarray(tag), size, interpolation=cv2.INTER_AREA), np.uint8)
