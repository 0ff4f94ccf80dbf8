"""``/api/extract``: the puzzle in an image or a puzzle file, and where on the image it lies."""

import io
import re
from base64 import b64encode
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from nonoscan import formats
from nonoscan.api.books import in_reading_order
from nonoscan.api.options import Content, Options, Part, Parts
from nonoscan.api.records import causes_json, clue_json, line_json, reading_keys
from nonoscan.api.sources import content_of, is_image, naming, open_image, open_puzzle
from nonoscan.errors import InputError, NoPuzzleError
from nonoscan.vision.reader.records import Quad, Reading
from nonoscan.web.jobs import Answer, Call

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

_PREVIEW_SIDE = 2600
"""Enough to keep the clues of a 70x70 legible, and little enough for a phone to hold."""
_PREVIEW_QUALITY = 88

_NOTHING_READ: Answer = {
    **dict.fromkeys(("puzzle", "status", "marks", "image", "mesh", "geometry", "number")),
    **dict.fromkeys(("unsure_marks", "repairs", "doubts", "notes", "strips"), ()),
    **dict.fromkeys(("causes", "remarks", "others"), ()),
    "photo": False,
    "puzzles": 1,
}


def run(call: Call) -> Answer:
    name = call.query.get("name", "")
    options = Options(
        format=call.query.get("format"),
        page=call.number("page"),
        size=call.size,
        corners=_corners(call.query.get("corners")),
        timeout=call.seconds,
        fixes=[fix for fix in call.query.get("fixes", "").split(";") if fix.strip()],
    )
    every = call.flag("all")
    if "parts" in call.query:
        found = _in_image(_parts(call.body, call.query["parts"]), options, every=False)
    else:
        with naming(name):
            content = content_of(call.body)
            if is_image(content):
                found = _in_image(content, options, every=every)
            else:
                found = _in_file(call.body, options, name)
    return _NOTHING_READ | found | {"page": options.page or 1}


def _parts(body: bytes, lengths: str) -> Parts:
    """The body holds the pictures one after another."""
    is_list = re.fullmatch("[0-9]{1,9}(,[0-9]{1,9})*", lengths)
    ends = [0, *accumulate(map(int, lengths.split(",")))] if is_list else []
    if ends[-1:] != [len(body)]:
        raise InputError('"parts" is not understood; list the bytes of each picture in the body')
    spans = enumerate(pairwise(ends), 1)
    return Parts(tuple(Part(body[start:end], f"picture {at}") for at, (start, end) in spans))


def _in_file(content: bytes, options: Options, name: str) -> Answer:
    opened = open_puzzle(content, options, name=name)
    return {
        "puzzle": formats.to_json(opened.puzzle),
        "marks": opened.marks,
        "notes": opened.warnings,
        "remarks": opened.warnings,
        "pages": opened.pages,
    }


def _in_image(source: "Content | Parts", options: Options, *, every: bool) -> Answer:
    from nonoscan.vision.images import load_image, page_count

    try:
        readings = open_image(source, options, every=every)
    except NoPuzzleError as error:
        content = source.each[0].content if isinstance(source, Parts) else source
        return {
            "status": "not found",
            "notes": [str(error)],
            "causes": causes_json(error.causes),
            "photo": error.is_photo,
            "puzzles": 0,
            "pages": page_count(content),
            # The image goes back all the same, for the user to mark the corners on.
            "image": _preview(load_image(content, page=options.page)),
        }
    numbers = {id(reading): at for at, reading in enumerate(in_reading_order(readings), 1)}
    first, *others = (
        _described(reading) | {"number": numbers[id(reading)] if every else None}
        for reading in readings
    )
    return first | {"image": _preview(readings[0]._evidence.image), "others": others}


def _described(reading: Reading) -> Answer:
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
    return {"mesh": mesh, "strips": strips}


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
