"""A reading as the page shows it: its puzzle, its picture, and where each clue lies on that."""

import io
from base64 import b64encode
from typing import TYPE_CHECKING, Any

from nonoscan import formats
from nonoscan.api.records import line_json, reading_keys
from nonoscan.formats.jsonform import clue_json
from nonoscan.vision.reader.records import Quad, Reading

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

_PREVIEW_SIDE = 2600
"""Enough to keep the clues of a 70x70 legible, and little enough for a phone to hold."""
_PREVIEW_QUALITY = 88


def described(reading: Reading) -> dict[str, Any]:
    evidence = reading._evidence
    suggested = {
        strip.line: clue_json(strip.suggested)
        for strip in evidence.strips
        if strip.suggested is not None
    }
    return {
        "puzzle": formats.to_json(reading.puzzle),
        **reading_keys(reading),
        **_geometry(reading),
        "doubts": [
            {**line_json(line), "reason": reason, "suggested": suggested.get(line)}
            for line, reason in reading.doubts
        ],
        "remarks": evidence.remarks,
        "photo": evidence.is_photo,
        "pages": evidence.pages,
        "puzzles": evidence.puzzles,
    }


def _geometry(reading: Reading) -> dict[str, Any]:
    evidence = reading._evidence
    strips = [
        {
            **line_json(strip.line),
            "clue": clue_json(reading.puzzle.clue(strip.line)),
            "alternatives": [clue_json(clue) for clue in strip.alternatives],
            "outline": _rounded(strip.outline),
            "numbers": [_rounded(box) for box in strip.numbers],
        }
        for strip in evidence.strips
    ]
    mesh = evidence.field.crossings.astype(float).round(1).tolist()
    return {"mesh": mesh, "strips": strips}


def _rounded(points: Quad) -> Quad:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def preview(pixels: "Pixels") -> dict[str, Any]:
    """The image as it was read, since a browser can't show HEIC, TIFF or PDF."""
    from PIL import Image

    image = Image.fromarray(pixels)
    width, height = image.size
    image.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=_PREVIEW_QUALITY, subsampling="4:4:4")
    data = b64encode(encoded.getvalue()).decode()
    return {"width": width, "height": height, "type": "image/jpeg", "data": data}
