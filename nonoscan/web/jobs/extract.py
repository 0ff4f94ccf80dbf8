"""``/api/extract``: the puzzle in an image or a puzzle file, and where on the image it lies."""

import io
from base64 import b64encode
from typing import TYPE_CHECKING

from nonoscan import formats
from nonoscan.api.options import Options
from nonoscan.api.records import clue_json, line_json, reading_keys
from nonoscan.api.sources import open_puzzle
from nonoscan.errors import InputError, NoPuzzleError
from nonoscan.vision.records import Quad, Reading
from nonoscan.web.jobs import Answer, Call

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

_PREVIEW_SIDE = 2600
"""Enough to keep the clues of a 70x70 legible, and little enough for a phone to hold."""
_PREVIEW_QUALITY = 88

_NOTHING_READ: Answer = {
    **dict.fromkeys(("puzzle", "status", "marks", "image", "mesh")),
    **dict.fromkeys(("unsure_marks", "repairs", "doubts", "notes", "strips"), ()),
}


def run(call: Call) -> Answer:
    options = Options(
        format=call.query.get("format"),
        page=call.number("page"),
        size=call.size,
        corners=_corners(call.query.get("corners")),
        timeout=call.seconds,
    )
    try:
        puzzle, reading, warnings = open_puzzle(call.body, options, name=call.query.get("name", ""))
    except NoPuzzleError as error:
        from nonoscan.vision.load import load_image

        # The image goes back all the same, for the user to mark the corners on.
        image = _preview(load_image(call.body, page=options.page))
        return _NOTHING_READ | {"status": "not found", "notes": [str(error)], "image": image}
    answer = _NOTHING_READ | {"puzzle": formats.to_json(puzzle), "notes": warnings}
    return answer | reading_keys(reading) | _geometry(reading) if reading else answer


def _corners(text: str | None) -> Quad | None:
    if text is None:
        return None
    try:
        return tuple((float(x), float(y)) for x, y in (point.split(",") for point in text.split()))
    except ValueError:
        raise InputError('"corners" is not understood; write X,Y X,Y X,Y X,Y') from None


def _geometry(reading: Reading) -> Answer:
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
    return {"image": _preview(evidence.image), "mesh": mesh, "strips": strips}


def _rounded(points: Quad) -> Quad:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def _preview(pixels: "Pixels") -> Answer:
    """The image as it was read, since a browser can't show HEIC, TIFF or PDF."""
    from PIL import Image

    image = Image.fromarray(pixels)
    width, height = image.size
    image.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=_PREVIEW_QUALITY, subsampling="4:4:4")
    data = b64encode(encoded.getvalue()).decode()
    return {"width": width, "height": height, "type": "image/jpeg", "data": data}
