"""Lines of text in a PDF. What Helvetica can't spell is set in this computer's fonts."""

import re
import subprocess
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from nonoscan.render.sheet.shapes import Text

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

_BROAD_FONTS = (
    *("arial.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf"),
    *("seguisym.ttf", "Arial Unicode.ttf", "DejaVuSans.ttf"),
)
"""What Windows and macOS ship, for systems without fontconfig. Pillow knows where to look."""
_VIEWER_FONTS = {"shift_jis": "HeiseiKakuGo-W5", "gbk": "STSong-Light", "euc_kr": "HYGothic-Medium"}
"""Fonts that viewers of PDF supply themselves, by a code page that holds their letters. ReportLab
embeds only TrueType outlines, which the usual Noto Sans CJK lacks."""
_EAST_ASIAN = re.compile("[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]")
_DIRECTIONS = {"R": "<", "AL": "<", "L": ">", "EN": "1", "AN": "1", "NSM": "~"}
_LEFTWARD = "<(?:[< ~]*<)?~*"
_FONTCONFIG_SECONDS = 10


def draw_text(canvas: Canvas, text: Text) -> None:
    """``text.y`` counts from the foot of the page. A letter that no font has shows as a box."""
    if _is_western(text.text):
        canvas.setFont(_helvetica(text.bold), text.size)
        canvas.drawString(text.x, text.y, text.text)
        return
    from reportlab.pdfbase.ttfonts import shapeStr

    # Joined, reordered and missing glyphs don't say which letters they stand for.
    spelling = _as_seen(text.text).encode("utf-16-be").hex()
    canvas.addLiteral(f"/Span <</ActualText <feff{spelling}>>> BDC")
    line = canvas.beginText(text.x, text.y)
    for run, font in _runs(text.text, text.bold):
        line.setFont(font, text.size)
        line.textOut(shapeStr(run, font, text.size))
    canvas.drawText(line)
    canvas.addLiteral("EMC")


def missing_letters(text: str, bold: bool) -> list[str]:
    """The letters that no installed font has."""
    if _is_western(text) or _font_for(text, bold):
        return []
    return [letter for letter in text if not _is_western(letter) and not _font_for(letter, bold)]


def _is_western(text: str) -> bool:
    return len(text.encode("cp1252", errors="ignore")) == len(text)


def _helvetica(bold: bool) -> str:
    return "Helvetica-Bold" if bold else "Helvetica"


def _runs(text: str, bold: bool) -> Iterator[tuple[str, str]]:
    """Stretches in one font and one direction, from left to right, each with its font's name."""
    for stretch in _by_direction(text):
        if _is_western(stretch):
            yield stretch, _helvetica(bold)
        elif whole := _font_for(stretch, bold):
            yield stretch, whole
        else:
            for font, letters in groupby(stretch, lambda letter: _font_of_letter(letter, bold)):
                yield "".join(letters), font


def _directions(text: str) -> str:
    """For each letter, which way it runs; ``1`` for a digit, ``~`` for an accent, else a space."""
    return "".join(_DIRECTIONS.get(unicodedata.bidirectional(letter), " ") for letter in text)


def _as_seen(text: str) -> str:
    """PDFium and Poppler expect Arabic and Hebrew from left to right, and turn them round."""
    for run in re.finditer(_LEFTWARD, _directions(text)):
        text = text[: run.start()] + text[run.start() : run.end()][::-1] + text[run.end() :]
    return text


def _by_direction(text: str) -> list[str]:
    """The shaper turns a stretch of Arabic or Hebrew round, but doesn't order the stretches."""
    kinds = _directions(text)
    if re.match("[^>]*<", kinds):
        found = re.finditer("[>1](?:[^<]*[>1])?~*|[^>1]+", kinds)
        return [text[slice(*each.span())] for each in found][::-1]
    found = re.finditer(f"{_LEFTWARD}|[^<]+", kinds)
    return [text[slice(*each.span())] for each in found]


def _font_of_letter(letter: str, bold: bool) -> str:
    if _is_western(letter):
        return _helvetica(bold)
    return _font_for(letter, bold) or _viewer_font(letter) or _helvetica(bold)


def _viewer_font(letter: str) -> str | None:
    from reportlab.pdfbase.cidfonts import UnicodeCIDFont

    for code_page, name in _VIEWER_FONTS.items():
        if _EAST_ASIAN.match(letter) and letter.encode(code_page, errors="ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


@lru_cache(maxsize=512)
def _font_for(text: str, bold: bool) -> str | None:
    """The name of an installed font that has every letter."""
    codes = {ord(letter) for letter in text if letter.isprintable()}
    for file in (*_ask_fontconfig(codes, bold), *_BROAD_FONTS):
        if (font := _open(file)) and codes <= font.face.charToGlyph.keys():
            return str(font.fontName)
    return None


def _ask_fontconfig(codes: set[int], bold: bool) -> Iterator[str]:
    charset = " ".join(f"{code:x}" for code in sorted(codes))
    weight = "bold" if bold else "regular"
    pattern = f"sans-serif:{weight}:color=false:fontformat=TrueType:charset={charset}"
    with suppress(OSError, subprocess.SubprocessError):
        command = ["fc-match", "--format=%{file}", pattern]
        yield subprocess.check_output(command, text=True, timeout=_FONTCONFIG_SECONDS)


@lru_cache(maxsize=32)
def _open(file: str) -> "TTFont | None":
    from PIL import ImageFont
    from reportlab.pdfbase.ttfonts import TTFError, TTFont

    try:
        path = ImageFont.truetype(file).path
        pdfmetrics.registerFont(TTFont(str(path), path))
    except (OSError, TTFError):
        return None
    return pdfmetrics.getFont(str(path))
