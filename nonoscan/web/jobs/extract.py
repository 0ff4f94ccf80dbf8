"""``/api/extract``: the puzzle in an image or a puzzle file, and where on the image it lies."""

import re
from itertools import accumulate, pairwise

from nonoscan import formats
from nonoscan.api.books import in_reading_order
from nonoscan.api.descriptions import described, preview
from nonoscan.api.options import Content, Options, Part, Parts
from nonoscan.api.records import causes_json
from nonoscan.api.sources import content_of, is_image, naming, open_image, open_puzzle
from nonoscan.errors import InputError, NoPuzzleError
from nonoscan.vision.reader.records import Quad
from nonoscan.vision.signatures import image_kind
from nonoscan.web.jobs import Answer, Call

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
    if image_kind(call.body) == "PNG":  # No camera writes one, however askew its grid seems.
        found["photo"] = False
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
            "image": preview(load_image(content, page=options.page)),
        }
    numbers = {id(reading): at for at, reading in enumerate(in_reading_order(readings), 1)}
    first, *others = (
        described(reading) | {"number": numbers[id(reading)] if every else None}
        for reading in readings
    )
    return first | {"image": preview(readings[0]._evidence.image), "others": others}


def _corners(text: str | None) -> Quad | None:
    if text is None:
        return None
    try:
        return tuple((float(x), float(y)) for x, y in (point.split(",") for point in text.split()))
    except ValueError:
        raise InputError('"corners" is not understood; write X,Y X,Y X,Y X,Y') from None
