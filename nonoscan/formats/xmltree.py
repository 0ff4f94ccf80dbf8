"""XML as a tree that knows its line numbers. No DTD is loaded, and none may be declared."""

import re
from dataclasses import dataclass, field
from html.entities import html5
from xml.parsers import expat

from nonoscan.formats.source import TextLine
from nonoscan.limits import MAX_XML_DEPTH, MAX_XML_ELEMENTS


@dataclass(slots=True)
class Element:
    """Tags and attribute names are in lower case, without any namespace."""

    tag: str
    attributes: dict[str, str]
    line_number: int
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def line(self) -> TextLine:
        """The element's own text, and where the element starts."""
        return TextLine(self.line_number, "".join(self.pieces).strip())

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def word(self, attribute: str, default: str) -> str:
        """An attribute that names something, in lower case."""
        return self.attributes.get(attribute, "").strip().lower() or default


def parse_xml(text: str) -> Element:
    """An element that stands for the document, with the root as its child."""
    builder = _Builder(text)
    try:
        builder.parser.Parse(re.sub(r"&(\w{1,32};)", _numeric_entity, text.lstrip()), True)
    except expat.ExpatError as error:
        fault = f"the XML is broken ({expat.ErrorString(error.code)}); correct it"
        raise TextLine(error.lineno + builder.blank_lines, "").error(fault) from None
    return builder.open[0]


def _numeric_entity(match: re.Match[str]) -> str:
    """webpbn's exports use HTML's entities, such as ``&copy;``, which XML doesn't know."""
    if match[1] not in html5:
        return f"&amp;{match[1]}"
    return "".join(f"&#{ord(character)};" for character in html5[match[1]])


class _Builder:
    def __init__(self, text: str) -> None:
        self.blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))
        self.open = [Element("", {}, 1)]
        self.count = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = self.doctype
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = lambda _: self.open.pop()
        self.parser.CharacterDataHandler = lambda piece: self.open[-1].pieces.append(piece)

    def here(self) -> TextLine:
        return TextLine(self.parser.CurrentLineNumber + self.blank_lines, "")

    def doctype(self, _name: str, _system: str | None, _public: str | None, inline: bool) -> None:
        # Entities and default attributes can each make gigabytes of a small file.
        if inline:
            raise self.here().error("the XML declares entities or a DTD of its own; remove that")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.count += 1
        if self.count > MAX_XML_ELEMENTS or len(self.open) > MAX_XML_DEPTH:
            raise self.here().error(
                f"the XML is over the limit of {MAX_XML_ELEMENTS} elements, "
                f"{MAX_XML_DEPTH} deep; split the file"
            )
        names = {name.lower(): value for name, value in attributes.items()}
        element = Element(tag.rpartition(":")[2].lower(), names, self.here().number)
        self.open[-1].children.append(element)
        self.open.append(element)
