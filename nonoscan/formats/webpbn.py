"""Jan Wolter's webpbn XML.

It has no place for a licence or for givens. They go where other programs skip them: in
``<note>License: ...</note>`` and in ``<solution type="saved" id="givens">``.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from html import escape
from itertools import chain
from typing import Any, NamedTuple

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import clue_from, is_sound
from nonoscan.formats.goal import with_goal
from nonoscan.formats.inks import BLACK, Inks, choose_inks, hex_color, names_in
from nonoscan.formats.source import Source, plain, shown
from nonoscan.formats.xmltree import Element, parse_xml
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Clue, Grid, Puzzle, Run, is_known
from nonoscan.puzzle.model import WHITE

CREDIT_TAGS = ("title", "author", "copyright")
LICENSE_NOTE = "License: "
UNKNOWN = "?"
_START = '<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n'
_END = "</puzzleset>\n"


class _Colors(NamedTuple):
    """A puzzle's colours by name: their values, their characters, and the two with a role."""

    rgb: dict[str, str]
    symbols: dict[str, str]
    default: str
    background: str


def read(source: Source) -> Puzzle:
    puzzle_set, element = source.pick(_puzzles_in(source.text))
    if (kind := element.word("type", "grid")) != "grid":
        raise element.line.error(f"this is a {shown(kind)}; nonoscan reads only the type grid")
    colors = _colors(element)
    images = {_role(solution): solution for solution in reversed(element.all("solution"))}
    goal = images.get("goal")
    if goal and not element.all("clues"):
        used = set("".join(_image(goal)))
        names = [name for name in colors.rgb if colors.symbols.get(name) in used]
        inks = _inks([name for name in names if name != colors.background], colors)
        puzzle = Puzzle.from_grid(_board(goal, colors, inks), colors=inks.colors)
    else:
        rows, columns = _sides(source, element, colors)
        inks = _inks(names_in(rows, columns), colors)
        puzzle = Puzzle(inks.clues(rows), inks.clues(columns), colors=inks.colors)
    credits: dict[str, Any] = _credits(puzzle_set) | _credits(element)
    puzzle = replace(
        puzzle,
        goal=None,
        background=colors.rgb.get(colors.background, WHITE),
        givens=_board(images["givens"], colors, inks) if "givens" in images else None,
        **credits,
    )
    if goal is None:
        return puzzle
    with suppress(InputError):
        return with_goal(source, puzzle, [_board(goal, colors, inks)])
    source.warnings.append("the goal has cells of no clue's colour; kept the clues and left it out")
    return puzzle


def write(puzzle: Puzzle) -> str:
    inks = puzzle.colors or {"black": BLACK}
    # Number Loom takes the default colour for the background, and wants a colour on every run.
    lines = ['<puzzle type="grid" defaultcolor="white">']
    texts = {tag: getattr(puzzle, tag) for tag in CREDIT_TAGS}
    texts["note"] = puzzle.license and LICENSE_NOTE + puzzle.license
    lines += [f"<{tag}>{escape(text, quote=False)}</{tag}>" for tag, text in texts.items() if text]
    lines.append(f'<color name="white" char=".">{puzzle.background[1:]}</color>')
    for name, rgb in inks.items():
        symbol = name if puzzle.colors else "X"
        lines.append(f'<color name="{name}" char="{symbol}">{rgb[1:]}</color>')
    for kind, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        lines += [f'<clues type="{kind}">', *map(_line_element, clues), "</clues>"]
    if puzzle.goal:
        lines += _solution_element('type="goal"', puzzle.goal, {FILLED: "X"})
    if puzzle.givens:
        symbols = {FILLED: "X", CROSSED: ".", UNTOUCHED: UNKNOWN}
        lines += _solution_element('type="saved" id="givens"', puzzle.givens, symbols)
    return _START + "\n".join([*lines, "</puzzle>", _END])


def one_set(files: Iterable[bytes]) -> bytes:
    """The puzzles of files that ``write`` gave, in one ``<puzzleset>``."""
    start, end = _START.encode(), _END.encode()
    return start + b"".join(file.removeprefix(start).removesuffix(end) for file in files) + end


@lru_cache(maxsize=1)
def _puzzles_in(text: str) -> list[tuple[Element, Element]]:
    """A set is read one puzzle at a time, and is parsed once for them all."""
    return list(_puzzles(parse_xml(text)))


def _puzzles(parent: Element) -> Iterator[tuple[Element, Element]]:
    """Each puzzle, after the element that holds it."""
    for child in parent.children:
        if child.tag == "puzzle":
            yield parent, child
        else:
            yield from _puzzles(child)


def _credits(element: Element) -> dict[str, str]:
    credits = {}
    for child in element.children:
        if child.tag in CREDIT_TAGS:
            credits[child.tag] = plain(re.sub(r"\n\s*", " ", child.line.text))
        elif child.tag == "note" and child.line.text.startswith(LICENSE_NOTE):
            credits["license"] = plain(child.line.text.removeprefix(LICENSE_NOTE))
    return credits


def _colors(puzzle: Element) -> _Colors:
    rgb: dict[str, str] = {}
    symbols = {}
    for color in puzzle.all("color"):
        name = color.word("name", "")
        if not (value := hex_color(color.line.text)):
            raise color.line.error(f"{shown(color.line.text)} is not a colour; write it as ff0000")
        rgb[name] = value
        if "char" in color.attributes:
            symbols[name] = color.attributes["char"]
    for name, value, symbol in (("black", BLACK, "X"), ("white", WHITE, ".")):
        rgb.setdefault(name, value)
        if symbol not in symbols.values():
            symbols.setdefault(name, symbol)
    background = puzzle.word("backgroundcolor", "white")
    default = puzzle.word("defaultcolor", "black")
    # Number Loom names the background as the default colour.
    return _Colors(rgb, symbols, "black" if default == background else default, background)


def _inks(used: list[str], colors: _Colors) -> Inks:
    return choose_inks(used, colors.rgb, colors.symbols)


def _sides(source: Source, puzzle: Element, colors: _Colors) -> tuple[list[Clue], list[Clue]]:
    """A count of 0 is a blot. But some programs write a bare one for each empty line."""
    sides = _lines(puzzle, "rows"), _lines(puzzle, "columns")
    rows, columns = ([_clue(line, colors) for line in lines] for lines in sides)
    odd = [
        line.children
        for line, clue in zip(chain(*sides), (*rows, *columns), strict=True)
        if not (clue and is_known(clue))
    ]
    if odd and all(len(counts) == 1 and not counts[0].attributes for counts in odd):
        across, down = ([c if is_known(c) else () for c in side] for side in (rows, columns))
        if is_sound(across, down):
            source.warnings.append("took each count of 0 for an empty line, since the totals agree")
            return across, down
    return rows, columns


def _lines(puzzle: Element, kind: str) -> list[Element]:
    blocks = [clues for clues in puzzle.all("clues") if clues.word("type", "") == kind]
    if len(blocks) != 1:
        raise puzzle.line.error(f'the puzzle has {len(blocks)} <clues type="{kind}">; give it one')
    lines = blocks[0].all("line")
    blocks[0].line.checked_side(len(lines))
    return lines


def _clue(line: Element, colors: _Colors) -> Clue:
    counts = line.all("count")
    if line.line.text or len(counts) != len(line.children):
        raise line.line.error("a <line> holds only <count> elements; put each run in one")
    runs = []
    for count in counts:
        name = count.word("color", colors.default)
        length = count.line.run_length(count.line.text)
        if length == 0 and name == colors.background:
            continue
        if name not in colors.rgb or name == colors.background:
            raise count.line.error(f"{shown(name)} is not an ink; define it with a <color>")
        runs.append(Run(length or None, name))
    return clue_from(line.line, runs)


def _role(solution: Element) -> str:
    kind = solution.word("type", "goal")
    return "givens" if (kind, solution.word("id", "")) == ("saved", "givens") else kind


def _image(solution: Element) -> list[str]:
    """The rows between ``|`` signs. A choice of colours, ``[ab]``, is as good as unknown."""
    image = next(iter(solution.all("image")), solution).line
    image.checked_side(image.text.count("|") // 2)
    rows = [re.sub(r"\[[^][]*+]", UNKNOWN, row) for row in image.text.split("|")[1::2]]
    image.checked_side(max(map(len, rows)))
    return rows


def _board(solution: Element, colors: _Colors, inks: Inks) -> Grid:
    """A goal as a grid, or givens as marks."""
    meanings = {colors.symbols.get(name): letter for name, letter in inks.letters.items()}
    blank = colors.symbols.get(colors.background)
    if _role(solution) == "givens":
        meanings |= {blank: CROSSED, UNKNOWN: UNTOUCHED}
    else:
        meanings[blank] = EMPTY
    rows = _image(solution)
    if strange := set("".join(rows)) - meanings.keys():
        raise solution.line.error(f"{shown(min(strange))} is no colour's char; define it")
    return tuple("".join(meanings[cell] for cell in row) for row in rows)


def _line_element(clue: Clue | None) -> str:
    counts = (
        f'<count color="{"black" if ink == FILLED else ink}">{length or 0}</count>'
        for length, ink in clue or ()
    )
    return f"<line>{''.join(counts)}</line>"


def _solution_element(attributes: str, rows: Grid, symbols: Mapping[str, str]) -> list[str]:
    image = ["|" + "".join(symbols.get(cell, cell) for cell in row) + "|" for row in rows]
    return [f"<solution {attributes}><image>", *image, "</image></solution>"]
