"""What nonoscan prints opens again, and slips in what people bring are named for what they are."""

import io
import zipfile
from dataclasses import replace

import pytest

import nonoscan
from nonoscan import InputError, Puzzle, formats
from nonoscan.api.storing import export
from nonoscan.render.ascii import Terminal, draw_text, marks_of

WIDE = Puzzle.from_grid(["#" * 12, "#.#........#", "." * 12, *["##.#...###.#"] * 4])
COLORS = {"a": "#000000", "b": "#dd2222", "d": "#2244dd"}
COLORED = Puzzle.from_grid(["aab.d..", "..bb.d.", ".......", "b..aaa.", "dd...a."], colors=COLORS)


def clues(puzzle):
    return puzzle.rows, puzzle.columns


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize("puzzle", [WIDE, COLORED])
def test_a_ruled_grid_opens_blank_solved_or_begun(puzzle, unicode):
    solved, blank = marks_of(puzzle.goal), ("." * puzzle.width,) * puzzle.height
    begun = (*solved[:2], *blank[2:])
    for cells, goal, marks in (
        (blank, None, None),
        (solved, puzzle.goal, None),
        (begun, None, begun),
    ):
        text = draw_text(puzzle, cells, "grid", Terminal(unicode))
        for saved in (text.encode(), text.strip().replace("\n", "\r\n").encode("utf-16")):
            parsed = formats.parse(saved)
            assert (clues(parsed.puzzle), parsed.puzzle.goal) == (clues(puzzle), goal)
            assert parsed.marks == marks


def test_a_ruled_grid_that_lost_its_spaces_is_refused():
    text = export(replace(WIDE, goal=None), "grid").data.decode().replace("  ", " ")
    with pytest.raises(InputError, match="doesn't line up"):
        formats.parse(text.encode())


@pytest.mark.parametrize("style", ["ascii", "boxes", "blocks", "characters"])
def test_a_colour_picture_in_text_opens(style):
    parsed = formats.parse(export(COLORED, style).data, name="picture.txt")
    assert parsed.puzzle.goal == COLORED.goal
    assert any("not defined" in warning for warning in parsed.warnings)


def test_spaces_round_a_colour_picture_with_dots_are_no_cells():
    assert formats.parse(b"  ab.  \n  .ba\n \n").puzzle.goal == ("ab.", ".ba")


def test_words_are_no_colour_picture():
    with pytest.raises(InputError, match="no format"):
        formats.parse(b"hello\nthere\nworld\n")


@pytest.mark.parametrize("row", [0, 1, 2])
@pytest.mark.parametrize(
    ("typed", "letter"),
    [("l,2", "l"), ("O", "O"), ("1O", "O"), ("2 I", "I"), ("ll", "l"), ("w", "w")],
)
def test_a_letter_for_a_digit_is_named_with_its_line(typed, letter, row):
    rows = [typed if at == row else "4" for at in range(3)]
    text = "\n".join(["width 12", "height 3", "rows", *rows, "", "columns", *"1" * 12])
    with pytest.raises(InputError, match=f"line {row + 4}: '{typed}' has the letter '{letter}'"):
        formats.parse(text.encode())


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        (["photo.jpg"], "a ZIP archive; unpack it"),
        (["mimetype", "content.xml"], "an OpenDocument file"),
        (["[Content_Types].xml", "word/document.xml"], "an Office document"),
    ],
)
def test_an_archive_is_not_called_a_workbook(names, kind):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "")
    with pytest.raises(InputError, match=f"this is {kind}"):
        formats.parse(data.getvalue())


@pytest.mark.parametrize("puzzle", [WIDE, COLORED])
def test_an_svg_sheet_opens(puzzle):
    loaded = nonoscan.load(export(replace(puzzle, goal=None), "svg").data)
    lengths = [
        [[run.length for run in clue] for clue in one.rows + one.columns]
        for one in (loaded, puzzle)
    ]
    assert lengths[0] == lengths[1]
    assert len(loaded.colors) == len(puzzle.colors)
