"""Image files to pixels."""

from io import BytesIO

import numpy as np

from nonoscan.errors import InputError
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.signatures import image_kind


def load_image(data: bytes, *, page: int | None = None) -> Pixels:
    """The image upright, as RGB of shape (height, width, 3). ``page`` counts from 1."""
    rgba = load_rgba(data, page=page)
    alpha = rgba[..., 3:] / 255
    return (rgba[..., :3] * alpha + 255 * (1 - alpha)).astype(np.uint8)


def load_rgba(data: bytes, *, page: int | None = None) -> Pixels:
    """The image upright, with its transparency, as RGBA of shape (height, width, 4)."""
    from PIL import Image, ImageOps

    if image_kind(data) == "PDF":
        import pypdfium2

        sheet = pypdfium2.PdfDocument(data)[(page or 1) - 1]
        return np.array(sheet.render(scale=3).to_pil().convert("RGBA"))
    try:
        return np.array(ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA"))
    except OSError:
        raise InputError("the image is damaged; save it again") from None
