"""Headings that PDF's built-in fonts can't spell, drawn with the fonts of this computer."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

EM = 160
"""Pixels in the font's size: about 600 dpi in a title."""

_BROAD_FONTS = (
    *("arial.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"),
    *("Arial Unicode.ttf", "DejaVuSans.ttf"),
)
"""What Windows and macOS ship, for systems without fontconfig. Pillow knows where to look."""
_NO_SUCH_LETTER = "\U0010ffff"
_FONTCONFIG_SECONDS = 10


class Lettering(NamedTuple):
    """One byte a pixel, from 0 for ink to 255 for paper. The baseline is ``ascent`` pixels down."""

    pixels: bytes
    width: int
    height: int
    ascent: int


def draw_lettering(text: str, bold: bool) -> Lettering:
    """One line of text. A letter that no font has comes out as an empty box."""
    runs = list(_runs(text, bold))
    ascent, height = EM * 11 // 10, EM * 29 // 20
    width = round(sum(font.getlength(run) for run, font in runs)) + 1
    image = Image.new("L", (width, height), "white")
    x = 0.0
    for run, font in runs:
        ImageDraw.Draw(image).text((x, ascent), run, "black", font, anchor="ls")
        x += font.getlength(run)
    return Lettering(image.tobytes(), width, height, ascent)


def missing_letters(text: str, bold: bool) -> list[str]:
    """The letters that would come out as boxes."""
    if _font_for(text, bold):
        return []
    return [letter for letter in text if not letter.isascii() and not _font_for(letter, bold)]


def _runs(text: str, bold: bool) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """One font for the whole line if there is one, since joined scripts are shaped by the run."""
    if whole := _font_for(text, bold):
        yield text, whole
        return
    plain = ImageFont.load_default(EM)
    assert isinstance(plain, ImageFont.FreeTypeFont)
    for font, letters in groupby(text, lambda letter: _font_for(letter, bold) or plain):
        yield "".join(letters), font


@lru_cache(maxsize=512)
def _font_for(text: str, bold: bool) -> ImageFont.FreeTypeFont | None:
    letters = {letter for letter in text if letter.isprintable() and letter != " "}
    for name in (*_ask_fontconfig(letters, bold), *_BROAD_FONTS):
        font = _open(name)
        if font and _shape(font, _NO_SUCH_LETTER) not in (_shape(font, one) for one in letters):
            return font
    return None


def _ask_fontconfig(letters: set[str], bold: bool) -> Iterator[str]:
    charset = " ".join(f"{ord(letter):x}" for letter in sorted(letters))
    pattern = f"sans-serif:{'bold' if bold else 'regular'}:color=false:charset={charset}"
    with suppress(OSError, subprocess.SubprocessError):
        command = ["fc-match", "--format=%{file}", pattern]
        yield subprocess.check_output(command, text=True, timeout=_FONTCONFIG_SECONDS)


@lru_cache(maxsize=32)
def _open(name: str) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(name, EM)
    except OSError:
        return None


def _shape(font: ImageFont.FreeTypeFont, letter: str) -> bytes:
    image = Image.new("L", (EM, EM))
    ImageDraw.Draw(image).text((0, 0), letter, "white", font)
    return image.tobytes()
