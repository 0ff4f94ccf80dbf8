"""From the text of two lists to clues. What separates two clues is learnt from the lists."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby, islice, takewhile

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import clue_from, clues_fit, is_sound, take_clues, words
from nonoscan.formats.inks import DEFAULT_INK
from nonoscan.formats.source import Source, TextLine, shown, trimmed
from nonoscan.formats.typed.brackets import Group, clue_lines, groups
from nonoscan.formats.typed.names import Kind
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import NO_CLUE, Clue, Run
from nonoscan.puzzle.totals import shortfall

Lines = Sequence[TextLine]
Sides = tuple[list[Clue | None], list[Clue | None]]

_EMPTY_WORDS = ("empty", "none", "null", "blank")
_EMPTY_SIGNS = ("", "-", "–", "—", "_", "∅", "x")
_WIDE_SIGNS = str.maketrans("，、：；／｜？＊\u3000\xa0", ",,:;/|?*  ")
_COMMENT = re.compile(r"/\*(?!\s*+/).{0,200}?\*/|#.*|//(?![\d?/]|\s*+[\d?*][\d?*\s/]*+$).*")
_QUOTING = re.compile(r"^[>\s]++|\"{3}|'{3}|`")
"""Of a quoted message, and of a program's text over several lines."""
_RUN = re.compile(r"(\d+|\?)([a-z]?)")
_LABEL = re.compile(r"(?:(\d{1,3})\s*+(?:[:)=]|\.(?=\s))|([A-Za-z])[:).])\s*+(.*)")
_BULLET = re.compile(r"^[-*•]\s++(?=[\w?*\[(-])")
_FIRM = r"[/|]"
_LOOSE = {r"\t": "tabs", r" {2,}": "wide gaps", r",\s": "commas", r",": "commas", r" ": "spaces"}
"""These may as well stand between the runs of one clue. The likeliest come first."""
_TWO_SEPARATORS = re.compile(
    r"[\d?][ -][\d?]++\s*+[,;]|[,;]\s*+[\d?]++[ -][\d?]|[\d?],\s*+[\d?]++;"
)
"""A line with one sign between runs and another between clues holds several clues."""
_USUAL_GROUP = 5


def cleaned(text: str) -> str:
    """A line without its comment. One that holds only a rule or separators is blank."""
    text = _QUOTING.sub("", _COMMENT.sub("", text.translate(_WIDE_SIGNS))).strip()
    return "" if re.fullmatch(r"[-=_*~]{3,}|[,;\s]*", text) else text


def is_prose(text: str) -> bool:
    """Whether a line starts with a word. Such a line ends a list."""
    word = re.match(r"[^\w\[({]*+(?:[^\W\d_][ '])?([^\W\d_]{2,})", text)
    return word is not None and word[1].lower() not in _EMPTY_WORDS


def typed_clue(line: TextLine) -> Clue | None:
    """``1 ?``, ``1,2``, ``1-2`` or ``3a 1b``. Runs carry the file's own names for their colours."""
    text = line.text.lower().strip(" \t.,;\"'")
    if text in _EMPTY_SIGNS or text.strip("()") in _EMPTY_WORDS:
        return ()
    if text == NO_CLUE:
        return None
    runs = []
    for word in words(
        TextLine(line.number, re.sub(r"(?<=[\w?])[-.–](?=[\d?])", " ", text)), ",;\"'"
    ):
        if not (match := _RUN.fullmatch(word)):
            raise line.error(f"{shown(word)} is not a run; write clues as 3 1 2, and 0 for none")
        runs.append(Run(line.run_length(match[1]), match[2] or DEFAULT_INK))
    return clue_from(line, runs)


def clues_of_sides(source: Source, rows: Lines, columns: Lines, sizes: Mapping[Kind, int]) -> Sides:
    """Line ends part the clues, unless only a long line that was wrapped makes sense of them."""
    trial = source.trial()
    sides = _clues_as_laid_out(trial, rows, columns, sizes)
    if not is_sound(*sides) and any(_TWO_SEPARATORS.search(text) for _, text in (*rows, *columns)):
        for joint in (" ", ", ", "; "):
            unwrapped = source.trial()
            with suppress(InputError):
                one, other = _unwrapped(rows, joint), _unwrapped(columns, joint)
                if is_sound(*(joined := _clues_as_laid_out(unwrapped, one, other, sizes))):
                    sides, trial = joined, unwrapped
                    break
    source.warnings += trial.warnings
    return sides


def _unwrapped(lines: Lines, joint: str) -> Lines:
    """One line, if the list has ``joint``'s sign within its lines. A space may be for either."""
    texts = [text for _, text in _listed(lines)[0] if text]
    if not any(re.search(rf"[{joint.strip() or ',;'}]\s*+[\d?]", text) for text in texts):
        return lines
    whole = "".join(text + (" " if text[-1] in ",;" else joint) for text in texts)
    return [TextLine(lines[0].number, whole.strip())]


def _clues_as_laid_out(
    source: Source, rows: Lines, columns: Lines, sizes: Mapping[Kind, int]
) -> Sides:
    """The first way to split the lists under which every clue fits its line, else the likeliest."""
    (rows, rows_end), (columns, columns_end) = _listed(rows), _listed(columns)
    readings: dict[str, tuple[Sides, list[str]]] = {}
    likeliest, *others = _separators(rows, columns)
    for separator in (likeliest, *others):
        with suppress(InputError):
            readings[separator] = _reading(rows, columns, separator, sizes)
    fitting = [separator for separator, (sides, _) in readings.items() if clues_fit(*sides)]
    chosen = next(iter(fitting), likeliest)
    if chosen == "," and " " in fitting and readings[" "][0] != readings[","][0]:
        chosen = max(", ", key=lambda separator: _is_usual_size(readings[separator][0]))
        source.warnings.append(
            f"took the {_LOOSE[chosen]} to stand between clues; / would settle it"
        )
    sides, warnings = readings.get(chosen) or _reading(rows, columns, chosen, sizes)
    source.warnings += warnings
    if (end := rows_end or columns_end) and shortfall(*sides):
        raise end.error(f"{shown(end.text)} is no clue, and numbers follow it; correct the line")
    return sides


def _is_usual_size(sides: Sides) -> bool:
    height, width = map(len, sides)
    return height == width or height % _USUAL_GROUP == width % _USUAL_GROUP == 0


def _listed(lines: Lines) -> tuple[Lines, TextLine | None]:
    """The lines of the list itself, and the line that ends it if more numbers come after that."""
    lines = _unlabelled(_without_bullets(lines))
    if lines and lines[0].text.startswith(("[", "(", "{")):
        return _bracketed(lines), None
    lines = [
        TextLine(number, re.sub(r"(?<=[\d?]) ?\+ ?(?=[\d?])", "-", text)) for number, text in lines
    ]
    listed = list(takewhile(lambda line: not is_prose(line.text), lines))
    rest = lines[len(listed) :]
    goes_on = any(line.text[:1].isdecimal() for line in rest[1:2])
    return trimmed(listed), rest[0] if goes_on else None


def _without_bullets(lines: Lines) -> Lines:
    """In YAML's nested lists, a clue starts with two bullets, and each further run has one."""
    clues: list[TextLine] = []
    is_nested = False
    if sum(text.startswith("* ") for _, text in lines) == 1:
        return lines  # That is no bullet, but a line with no clue, as in "Rows: * 3 2".
    for number, text in lines:
        if is_nested and re.fullmatch(r"- [\d?]++", text):
            clues[-1] = TextLine(clues[-1].number, f"{clues[-1].text}-{text[2:]}")
        elif is_nested := bool(re.fullmatch(r"- - [\d?]++", text)):
            clues.append(TextLine(number, text[4:]))
        else:
            clues.append(TextLine(number, "0" if text == "- []" else _BULLET.sub("", text)))
    return clues


def _bracketed(lines: Lines) -> Lines:
    """One list of clues, or clues that each have their brackets."""
    found = groups(lines)
    first = next(found)
    assert isinstance(first, Group)
    items = first.items
    if first.is_flat:
        more = takewhile(
            lambda item: isinstance(item, Group) or item.text in ("0", "/", "|", NO_CLUE), found
        )
        rest = [item for item in islice(more, 2 * MAX_SIDE) if item[1] not in ("/", "|")]
        items = [first, *rest] if rest else items
    return _settled(clue_lines(items))


def _unlabelled(lines: Lines) -> Lines:
    """Without the ``1:``, ``1.`` or ``A)`` before each clue, if the list has those."""
    written = (line for line in lines if line.text)
    listed = list(takewhile(lambda line: not is_prose(line.text), written))
    labels = [match for line in listed if (match := _LABEL.fullmatch(line.text))]
    if not listed or len(labels) < len(listed):
        return lines
    numbers = [int(label[1] or ord(label[2].lower()) - ord("a")) for label in labels]
    for expected, (number, line) in enumerate(
        zip(numbers, listed, strict=True), min(numbers[0], 1)
    ):
        if number != expected:
            raise line.error("the lines are not numbered in order; add or move the missing one")
    texts = (re.sub(r"[][(){}]", " ", label[3]).strip() or "0" for label in labels)
    return _settled([TextLine(line.number, text) for line, text in zip(listed, texts, strict=True)])


def _settled(lines: Lines) -> Lines:
    """Lines that are each known to be one clue, spelt so that no separator splits them again."""
    return [
        TextLine(number, re.sub(r"(?<=[\w?])[,;\s]++(?=[\d?])", "-", text))
        for number, text in lines
    ]


def _separators(*sides: Lines) -> list[str]:
    """What may stand between clues, as patterns. The empty one means line ends alone."""
    if any(re.search(_FIRM, line.text) for lines in sides for line in lines):
        return [_FIRM]
    text = "\n".join(lines[0].text.rstrip(",;.") for lines in sides if len(lines) == 1)
    if ";" in text:
        found = [";"]
    elif re.search(r",\s", text):
        found = [each for each in _LOOSE if each != " " and re.search(each, text)]
    else:
        found = [each for each in _LOOSE if re.search(each, text)]
    return [*found, ""] if all(len(lines) == 1 for lines in sides) else ["", *found]


def _reading(
    rows: Lines, columns: Lines, separator: str, sizes: Mapping[Kind, int]
) -> tuple[Sides, list[str]]:
    warnings = []
    has_zeros = any(line.text == "0" for line in (*rows, *columns))

    def clues(lines: Lines, kind: Kind) -> list[Clue | None]:
        if not lines:
            raise InputError(f"the list of {kind} is empty; give a clue for each")
        first, lines = lines[0], _split(lines, separator)
        if kind in sizes:
            lines = take_clues(first, lines, sizes[kind], kind)
        elif has_zeros or _is_spaced_out(lines):
            lines = [line for line in lines if line.text]
        elif not all(line.text for line in lines):
            warnings.append(f"took the blank lines among the {kind} as empty ones; 0 says so")
        first.checked_side(len(lines))
        for line in lines if separator in _LOOSE else ():
            if re.search(r"\b0\b", line.text) and re.search(r"[1-9?]", line.text):
                raise line.error(f"can't tell the clues in {shown(line.text)} apart; put / between")
        return [typed_clue(line) for line in lines]

    return (clues(rows, "rows"), clues(columns, "columns")), warnings


def _split(lines: Lines, separator: str) -> Lines:
    if not separator or (len(lines) > 1 and separator != _FIRM):
        return lines
    parts = []
    for number, text in lines:
        if text := text.strip(" ,;/|"):
            pieces = re.split(separator, text, maxsplit=MAX_SIDE)
            parts += [TextLine(number, piece.strip() or "0") for piece in pieces]
    return parts


def _is_spaced_out(lines: Lines) -> bool:
    """Whether blank lines come after every clue, or after every fifth, to ease reading."""
    runs = [
        len(list(run)) for written, run in groupby(bool(each.text) for each in lines) if written
    ]
    return set(runs[:-1]) == {_USUAL_GROUP} or (set(runs) == {1} and len(runs) > 2)
