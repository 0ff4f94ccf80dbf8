"""From an image's own colour profile to sRGB, which a puzzle's ``#rrggbb`` means."""

from collections.abc import Callable
from io import BytesIO

import numpy as np
from PIL import Image

Converter = Callable[[Image.Image], Image.Image]
_PROBE_LEVELS = 6
_ROUNDING = 1
"""The many editions of the sRGB profile differ by this much."""


def srgb_converter(image: Image.Image, mode: str) -> Converter:
    """What turns a part of this image into sRGB, in ``mode``, which is RGB or RGBA."""

    def plain(part: Image.Image) -> Image.Image:
        return part if part.mode == mode else part.convert(mode)

    if not (profile := image.info.get("icc_profile")):
        return plain
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        stored = mode if source.profile.xcolor_space == "RGB " else image.mode
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), stored, mode)
    except (ImageCms.PyCMSError, OSError, TypeError, ValueError):
        return plain  # Viewers too ignore a profile that is broken, or is for other pixels.
    if stored != mode:
        return transform.apply
    if _changes_nothing(transform.apply, mode):
        return plain
    return lambda part: transform.apply(plain(part))


def _changes_nothing(convert: Converter, mode: str) -> bool:
    """Most profiles are sRGB under some name, and converting would cost as much as decoding."""
    cube = np.indices((_PROBE_LEVELS,) * 3).reshape(3, 1, -1).T * (255 // (_PROBE_LEVELS - 1))
    probe = Image.fromarray(np.ascontiguousarray(cube, np.uint8)).convert(mode)
    return bool(np.abs(np.asarray(convert(probe))[..., :3] - cube).max() <= _ROUNDING)
