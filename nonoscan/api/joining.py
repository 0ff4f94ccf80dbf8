"""The public way to read several pictures as one puzzle."""

from collections.abc import Iterable, Sequence
from typing import Literal

from nonoscan.api.joined import check_count
from nonoscan.api.options import Options, Part, Parts
from nonoscan.api.sources import ImageSource, content_of, name_of, naming, open_image
from nonoscan.errors import InputError
from nonoscan.files import AnyPath
from nonoscan.vision.reader.records import Reading


def join(
    images: Iterable[ImageSource],
    *,
    givens: bool = False,
    size: tuple[int, int] | None = None,
    ocr: Literal["builtin", "tesseract"] = "builtin",
    debug: AnyPath | None = None,
    fix: Sequence[str] = (),
) -> Reading:
    """Read overlapping screenshots or scans, in any order, as one puzzle.

    The options are those of ``extract``. Give the reading to ``solve`` or ``hint``. It is doubtful
    if the pictures leave a gap or are of different puzzles, and its ``notes`` then say what to
    capture next. Its ``geometry`` is in the pixels of the joined picture, which ``save`` draws on.
    """
    if isinstance(images, str | bytes) or not isinstance(images, Iterable):
        raise InputError("there is nothing to join; give a list of pictures")
    sources = list(images)
    check_count(len(sources))
    parts = []
    for number, source in enumerate(sources, 1):
        with naming(name := name_of(source) or f"picture {number}"):
            parts.append(Part(content_of(source), name))
    options = Options(size=size, ocr=ocr, debug=debug, givens=givens, fixes=fix)
    return open_image(Parts(tuple(parts)), options)[0]
