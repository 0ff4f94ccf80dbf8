"""From files to entries of the library, the same as the page makes of them."""

import mimetypes
import re
from base64 import b64decode
from pathlib import Path
from typing import Any, NamedTuple

from nonoscan import formats
from nonoscan.api.books import read_page
from nonoscan.api.descriptions import described, preview
from nonoscan.api.options import Options
from nonoscan.api.pages import Book, head_of
from nonoscan.api.sources import Opened, is_image, named, naming, open_puzzle
from nonoscan.errors import InputError
from nonoscan.files import read_file
from nonoscan.library.attachments import Attachment, attachment_of
from nonoscan.library.entries import Entry, new_entry, new_id
from nonoscan.library.store import Store
from nonoscan.puzzle import UNTOUCHED
from nonoscan.vision.reader.records import Reading
from nonoscan.vision.signatures import image_kind


class Find(NamedTuple):
    """A puzzle on its way into the library. It lacks its file, so a worker can send it cheaply."""

    source: dict[str, Any]
    picture: Attachment | None
    place: int
    """Among the puzzles of its page, from 0."""


class Collector:
    """Puts finds into a store. A book is loaded once, for all of its puzzles."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last: tuple[Path | bytes, Attachment] | None = None

    def keep(self, find: Find, file: Path | bytes, name: str) -> tuple[Entry, bool]:
        """The entry that holds the puzzle, and whether it is new."""
        source, attachments = find.source, []
        if find.picture:
            original = self._attachment(file, name)
            origin = f"{original.id} {source['options']['page']} {find.place}"
            source = source | {"files": [original.id], "picture": find.picture.id, "origin": origin}
            attachments = [original, find.picture]
        entry = new_entry(source)
        kept = self._store.add(entry, attachments)
        return kept, kept is entry

    def _attachment(self, file: Path | bytes, name: str) -> Attachment:
        if not self._last or self._last[0] != file:
            with naming(name):
                content = file if isinstance(file, bytes) else read_file(file)
            label = {"name": Path(name).name, "type": mimetypes.guess_type(name)[0] or ""}
            self._last = file, attachment_of("file", content, label)
        return self._last[1]


def is_no_book(book: Book, file: Path | bytes) -> bool:
    """An animation's frames and a saved library's lines count as pages, and are none."""
    is_animation = book.kind == "image" and image_kind(head_of(file)) != "TIFF"
    return is_animation or _is_saved_library(file)


def _is_saved_library(file: Path | bytes) -> bool:
    return bool(re.match(rb'\s*{\s*"format":\s*"nonoscan-library"', head_of(file)))


def finds_in(
    file: Path | bytes, name: str, options: Options, pages: int
) -> list[tuple[Opened, Find]]:
    """Every puzzle on one of the file's ``pages``, in reading order."""
    if _is_saved_library(file):
        remedy = "restore it, with its games, in the Library of 'nonoscan serve'"
        raise InputError(named(name, f"this is a saved library; {remedy}"))
    if is_image(head_of(file)):
        every = not (options.size or options.corners or options.fixes)
        with naming(name):
            found = [Opened(each.puzzle, each) for each in read_page(file, options, every)]
    else:
        found = [open_puzzle(file, options, name=name)]
    # The puzzles of a page were all read from one image.
    image = preview(reading._evidence.image) if (reading := found[0].reading) else {}
    finds = []
    for place, opened in enumerate(found):
        source, picture = _source(opened, Path(name).name, options.page or 1, pages), None
        if opened.reading:
            details, picture = _reading(opened.reading, image)
            source |= details
        if opened.reading and found[1:]:
            source["name"] += f" ({place + 1})"
            # Its corners tell a later reading which of the page's puzzles is meant.
            corners = (f"{x:.1f},{y:.1f}" for x, y in opened.reading.geometry.corners)
            source["options"]["corners"] = " ".join(corners)
        finds.append((opened, Find(source, picture, place)))
    return finds


def _source(opened: Opened, name: str, page: int, pages: int) -> dict[str, Any]:
    return {
        **dict.fromkeys(("picture", "origin", "status")),
        **dict.fromkeys(("files", "unsure", "repairs", "doubts", "causes", "checked"), ()),
        **dict.fromkeys(("photo", "edited"), False),
        "id": new_id(),
        "name": name,
        "puzzle": formats.to_json(opened.puzzle),
        "options": {"page": page},
        "pages": pages,
        "marks": opened.marks,
        "notes": opened.warnings,
        "history": {"past": [], "future": []},
    }


def _reading(reading: Reading, image: dict[str, Any]) -> tuple[dict[str, Any], Attachment]:
    """What a reading adds to its source, and its picture. Unsure marks stay off the board."""
    answer, marks = described(reading), [list(row) for row in reading.marks]
    unsure = []
    for row, column in reading.unsure_marks:
        unsure.append({"row": row + 1, "column": column + 1, "value": marks[row][column]})
        marks[row][column] = UNTOUCHED
    details = {key: answer[key] for key in ("status", "repairs", "doubts", "causes", "photo")}
    details |= {"notes": answer["remarks"], "marks": list(map("".join, marks)), "unsure": unsure}
    geometry = {key: (image | answer)[key] for key in ("width", "height", "mesh", "strips")}
    label = {"type": image["type"]}
    return details, attachment_of("image", b64decode(image["data"]), label, **geometry)
