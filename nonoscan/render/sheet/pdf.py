"""A page as PDF. It holds no date or random identifier, so the same page gives the same bytes."""

import re
import unicodedata
import zlib
from collections.abc import Iterator

from nonoscan.render.sheet.digits import HEIGHT, PATHS, PEN, WIDTH
from nonoscan.render.sheet.shapes import Page, Text, channels, figures

_OPERATORS = {"M": "m", "L": "l", "C": "c"}
_DIRECTIONS = {"R": "<", "AL": "<", "L": ">", "EN": ">", "AN": ">"}
"""Unicode's classes of letters and digits. The rest go the way of their neighbours."""
_INVISIBLE = 3
"""The text rendering mode that paints nothing."""


class _Document:
    """Numbered objects, and the names by which the page's content refers to them."""

    def __init__(self) -> None:
        self.objects: list[bytes] = []
        self.resources: dict[str, list[str]] = {"Font": [], "XObject": []}

    def add(self, entries: str, stream: bytes | None = None) -> str:
        """Add a dictionary or a stream, and give the reference to it."""
        body = f"<<{entries}>>".encode()
        if stream is not None:
            packed = zlib.compress(stream)
            head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n"
            body = head.encode() + packed + b"\nendstream"
        self.objects.append(body)
        return self.reference(0)

    def reference(self, ahead: int) -> str:
        return f"{len(self.objects) + ahead} 0 R"

    def resource(self, kind: str, entries: str, stream: bytes | None = None) -> str:
        """Add a font or an external object, and give its name."""
        name = f"/R{len(self.objects)}"
        self.resources[kind].append(f"{name} {self.add(entries, stream)}")
        return name

    def finish(self, root: str, info: str) -> bytes:
        data = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"
        size = len(self.objects) + 1
        table = f"xref\n0 {size}\n0000000000 65535 f \n"
        for number, body in enumerate(self.objects, 1):
            table += f"{len(data):010d} 00000 n \n"
            data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        trailer = f"trailer\n<</Size {size}/Root {root}/Info {info}>>\nstartxref\n{len(data)}\n"
        return data + f"{table}{trailer}%%EOF\n".encode()


def to_pdf(page: Page) -> bytes:
    document = _Document()
    content = document.add("", "\n".join(_content(page, document)).encode())
    named = "".join(f"/{kind}<<{' '.join(names)}>>" for kind, names in document.resources.items())
    sheet = document.add(
        f"/Type/Page/Parent {document.reference(2)}/Resources<<{named}>>/Contents {content}"
        f"/MediaBox[0 0 {figures(page.width, page.height)}]"
    )
    pages = document.add(f"/Type/Pages/Count 1/Kids[{sheet}]")
    title, author = (f"<feff{_utf16(text)}>" for text in (page.title, page.author))
    info = document.add(f"/Title{title}/Author{author}/Producer(nonoscan)")
    return document.finish(document.add(f"/Type/Catalog/Pages {pages}"), info)


def _content(page: Page, document: _Document) -> Iterator[str]:
    yield f"1 0 0 -1 0 {figures(page.height)} cm 2 J"  # y runs down, and rules have square ends
    for box in page.boxes:
        place = figures(box.x, box.y, box.width, box.height)
        yield f"{figures(*channels(box.color))} rg {place} re f"
    for rules in page.rules:
        yield f"{figures(*channels(rules.color))} RG {figures(rules.weight)} w"
        yield from (f"{figures(*start)} m {figures(*end)} l S" for start, end in rules.segments)
    glyphs = {value: _glyph(path, document) for value, path in PATHS.items()}
    for digit in page.digits:
        matrix = figures(digit.scale_x, 0, 0, digit.scale_y, digit.x, digit.y)
        yield f"q {figures(*channels(digit.color))} RG {matrix} cm {glyphs[digit.value]} Do Q"
    for text in page.texts:
        lettering = (_in_helvetica if needs_no_font(text) else _in_any_script)(text, document)
        yield f"q 0 g {figures(1, 0, 0, -1, text.x, text.y)} cm {lettering} Q"


def needs_no_font(text: Text) -> bool:
    """Whether Helvetica, which every reader of PDF has, can spell the line."""
    return len(text.text.encode("cp1252", errors="ignore")) == len(text.text)


def _glyph(path: str, document: _Document) -> str:
    steps = re.sub(r"([MLC])([^MLC]+)", lambda step: f"{step[2]} {_OPERATORS[step[1]]} ", path)
    entries = f"/Subtype/Form/BBox[{-PEN} {-PEN} {WIDTH + PEN} {HEIGHT + PEN}]"
    return document.resource("XObject", entries, f"{PEN} w 1 J 1 j {steps}S".encode())


def _in_helvetica(text: Text, document: _Document) -> str:
    codes = text.text.encode("cp1252").hex()
    face = "Helvetica-Bold" if text.bold else "Helvetica"
    entries = f"/Type/Font/Subtype/Type1/BaseFont/{face}/Encoding/WinAnsiEncoding"
    return f"BT {document.resource('Font', entries)} {figures(text.size)} Tf <{codes}> Tj ET"


def _in_any_script(text: Text, document: _Document) -> str:
    """A picture of the line under invisible text, which can be searched, copied and read aloud."""
    from nonoscan.render.sheet.lettering import EM, draw_lettering

    drawn = draw_lettering(text.text, text.bold)
    entries = f"/Subtype/Image/Width {drawn.width}/Height {drawn.height}/BitsPerComponent 8"
    picture = document.resource("XObject", f"{entries}/ColorSpace/DeviceGray", drawn.pixels)
    place = (drawn.width, 0, 0, drawn.height, 0, drawn.ascent - drawn.height)
    letters = sorted(set(text.text))
    font = _invisible_font(letters, drawn.width / EM / len(text.text), document)
    codes = bytes(letters.index(letter) for letter in _left_to_right(text.text)).hex()
    return (
        f"q {figures(*(pixels * text.size / EM for pixels in place))} cm {picture} Do Q "
        f"BT {_INVISIBLE} Tr {font} {figures(text.size)} Tf <{codes}> Tj ET"
    )


def _left_to_right(text: str) -> str:
    """PDF holds Arabic and Hebrew in the order in which they are seen, and readers turn them."""
    kinds = "".join(_DIRECTIONS.get(unicodedata.bidirectional(letter), " ") for letter in text)
    for run in re.finditer("<([< ]*<)?", kinds):
        text = text[: run.start()] + text[run.start() : run.end()][::-1] + text[run.end() :]
    return text


def _invisible_font(letters: list[str], advance: float, document: _Document) -> str:
    """A font whose codes count through the letters, each ``advance`` ems wide."""
    pairs = "".join(f"<{code:02x}> <{_utf16(letter)}>\n" for code, letter in enumerate(letters))
    meanings = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "/CMapName /Heading def /CMapType 2 def\n"
        "1 begincodespacerange <00> <ff> endcodespacerange\n"
        f"{len(letters)} beginbfchar\n{pairs}endbfchar\n"
        "endcmap CMapName currentdict /CMap defineresource pop end end"
    )
    return document.resource(
        "Font",
        f"/Type/Font/Subtype/Type1/BaseFont/Helvetica/FirstChar 0/LastChar {len(letters) - 1}"
        f"/Encoding<</Differences[0{'/H' * len(letters)}]>>"
        f"/Widths[{figures(*[advance * 1000] * len(letters))}]"
        f"/ToUnicode {document.add('', meanings.encode())}",
    )


def _utf16(text: str) -> str:
    return text.encode("utf-16-be").hex()
