"""Image files, made in memory."""

import struct
import zlib
from io import BytesIO

import numpy as np
from PIL import Image

ORIENTATION = 0x0112


def picture():
    """Not square, and different in each corner, so that no turn or swap of channels passes."""
    image = Image.new("RGB", (96, 64), "white")
    image.paste((220, 30, 30), (0, 0, 48, 32))
    image.paste((0, 0, 0), (48, 32, 96, 64))
    image.paste((30, 30, 220), (0, 48, 16, 64))
    return image


def saved(image, format, **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def assert_like(pixels, image):
    wanted = np.asarray(image.convert("RGB"))
    assert (pixels.shape, pixels.dtype) == (wanted.shape, np.uint8)
    assert pixels.flags.c_contiguous and pixels.flags.writeable
    assert np.abs(pixels.astype(int) - wanted).mean() < 4


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
