"""Finding the lists by the words above them or before them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from nonoscan.formats.credits import is_statement
from nonoscan.formats.source import COMMENT_MARKS, Source, TextLine, shown, trimmed
from nonoscan.formats.typed.labels import with_plain_labels
from nonoscan.formats.typed.names import Kind, Named, side_named
from nonoscan.formats.typed.sides import cleaned, is_prose

_HEADING = re.compile(
    r"""
    (?<![\w'?])'?
    (?P<name>[^\W\d] (?: (?!(?<=\s)(?:\?|\*(?![\w*]|$))) [^\d:=\[{(] |
        \(\s*+[^\W\d][^][():=]{0,80}+\) | \[\](?=[\s\[]*+[\w=]) )*+ )
    (?: \((?P<size>\d{1,9})[^][(),\d]{0,20}\) \s*+ (?=:|$)
      | (?P<label>\d++) \s*+ (?=[:=)]|[.-]\s) )?
    (?P<colon>[:=)]++|(?<=\d)\.|(?<=\d\s)-)? (?:(?<!\s)[*_]++)?
    """,
    re.VERBOSE,
)
# Between a variable and its list there may be a type, or a call: rows: int[][] = Array([...
_TYPE = re.compile(r":\s*+[A-Za-z][\w\[\]<>., ]{0,60}+=")
_CALL = re.compile(r"=\s*+(?:new\s++)?[A-Za-z][\w.]{0,30}+(?:(?:\[\])++|[(!])")
# Digits in the name of a whole side are no label: rows2 = [[..., int rows[3][2] = {{...
_VARIABLE = re.compile(r"\b[^\W\d][\w\[\]]{0,60}+(?=\s*+=\s*+[\[({]\s*+(?:[\[({]|$))")
_SIZE = re.compile(r"(width|height)[\s:=\"]++(\d{1,9})\b", re.IGNORECASE)


@dataclass
class Section:
    """A heading and the lines below it. ``size`` has the number of clues, if that is stated."""

    heading: TextLine
    side: Named
    lines: list[TextLine] = field(default_factory=list)
    size: dict[Kind, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return shown(self.heading.text.strip(" \"'*"))

    @property
    def is_vague(self) -> bool:
        return self.side.is_vague


def headed_sides(source: Source) -> list[tuple[Section, Section]]:
    """The rows and the columns of each puzzle. Comments are headings only if nothing else is."""
    found: list[Section] = []
    for lines in (source.content, _with_comments_that_name_a_side(source)):
        sections = [section for section in _sections(lines) if _starts_with_a_clue(section)]
        rows, columns = _of_kind(sections, "rows"), _of_kind(sections, "columns")
        if rows and columns:
            if len(rows) != len(columns):
                extra = max(rows, columns, key=len)[-1]
                raise extra.heading.error(f"the {extra.side.kind} were already given; remove one")
            return list(zip(rows, columns, strict=True))
        found = found or [section for section in sections if section.side.is_plain]
    if found:
        missing = "rows" if found[0].side.kind == "columns" else "columns"
        raise found[0].heading.error(
            f"the {missing} are missing; add them under a line: {missing.title()}:"
        )
    return []


def stated_sizes(source: Source) -> dict[Kind, int]:
    """From lines such as ``width 4``."""
    matches = filter(None, (_SIZE.match(line.text) for line in source.content))
    return {"rows" if match[1][0] in "hH" else "columns": int(match[2]) for match in matches}


def _with_comments_that_name_a_side(source: Source) -> Iterator[TextLine]:
    for number, text in source.lines:
        if not text.lstrip().startswith(COMMENT_MARKS):
            yield TextLine(number, text.strip())
        elif (side := side_named(text)) and (side.is_plain or len(text.split()) <= 3):
            yield TextLine(number, text.strip().lstrip("#/;% "))


def _sections(lines: Iterable[TextLine]) -> list[Section]:
    sections: list[Section] = []
    is_lettered = False  # After a line "B:", a line "C:" is the third of a list.
    for line in with_plain_labels(lines):
        if is_statement(line.text):
            continue
        text = _without_code(cleaned(line.text))
        headings = [] if is_lettered and re.match("[A-Za-z][:).]", text) else list(_headings(text))
        is_lettered = bool(re.match("[A-Za-z][:).]", text)) and not headings
        starts = [*(match.start() for match, _ in headings), len(text)]
        before = text[: starts[0]]
        is_count = before.strip().isdecimal()  # As in "3 rows:".
        if sections and (not headings or (re.search(r"[\d?\])}]", before) and not is_count)):
            sections[-1].lines.append(TextLine(line.number, before.strip()))
        for (match, side), end in zip(headings, starts[1:], strict=True):
            _add(sections, TextLine(line.number, text[match.end() : end].strip()), match, side)
    return sections


def _without_code(text: str) -> str:
    text = _CALL.sub("=", _TYPE.sub("=", text.replace("vec![", "[")))
    return _VARIABLE.sub(lambda name: re.sub(r"[][\d]", "_", name[0]), text)


def _headings(text: str) -> Iterator[tuple[re.Match[str], Named]]:
    for match in _HEADING.finditer(text):
        side = side_named(match["name"])
        # A lone letter is more often a slip or a colour than a heading.
        if side and (match["colon"] or len(match["name"].strip()) > 1):
            yield match, side


def _add(sections: list[Section], rest: TextLine, match: re.Match[str], side: Named) -> None:
    """Open a section, unless the heading is the label of a further line: ``Row 2: 1 1``."""
    label = match["label"]
    if label and len(label) < 4:
        rest = TextLine(rest.number, f"{label}: {rest.text}")
        own = next((each for each in reversed(sections) if each.side.kind == side.kind), None)
        if own and (int(label) > 1 or (label == "1" and _has_label_zero(own))):
            own.lines.append(rest)
            return
    section = Section(TextLine(rest.number, match["name"]), side)
    if match["size"] or (rest.text.isdecimal() and not match["colon"]):
        section.size[side.kind] = rest.integer(match["size"] or rest.text)
    if match["size"] or not section.size:
        section.lines.append(rest)
    sections.append(section)


def _has_label_zero(section: Section) -> bool:
    return any(line.text.startswith("0:") for line in section.lines[:1])


def _starts_with_a_clue(section: Section) -> bool:
    section.lines = list(trimmed(section.lines))
    first = section.lines[0].text if section.lines else "no clue"
    return first.startswith(("[", "(", "{")) or not is_prose(first)


def _of_kind(sections: Iterable[Section], kind: Kind) -> list[Section]:
    """Beside a real list, a lone number is a size or a piece of code, as in ``n_rows = 3``."""
    own = [section for section in sections if section.side.kind == kind]
    own = [section for section in own if section.side.is_plain] or own
    return [section for section in own if _has_several_numbers(section)] or own[-1:]


def _has_several_numbers(section: Section) -> bool:
    lines = (line.text for line in section.lines)
    text = " ".join(text for text in lines if not is_prose(text) or "[[" in text)
    return len(list(islice(re.finditer(r"\d+|[?*]", text), 2))) > 1
