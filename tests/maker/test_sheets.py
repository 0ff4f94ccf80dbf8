import io
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import typst
from PIL import Image

import nonoscan
from benchmarks.readback import reads_back
from nonoscan import Puzzle
from nonoscan.render.sheet import draw_sheet
from nonoscan.render.sheet.glyphs import WIDTH, set_number
from nonoscan.render.sheet.layout import lay_out

SVG = "{http://www.w3.org/2000/svg}"
ONES = ["#.###########.#", "###########.#.#", "...............", "###.###.#######", "#" * 15]
TITLES = ["Café (1) \\ <b>&", "Ёжик в тумане", "猫と魚", "مرحبا", "नमस्ते"]


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].get_textpage().get_text_range(), document.get_metadata_dict()


def size_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return tuple(map(round, document[0].get_size()))


@pytest.mark.parametrize("title", TITLES)
def test_a_title_in_any_script_stays_text(title):
    puzzle = Puzzle.from_grid(ONES, title=title, author="Zoë")
    text, details = text_of(draw_sheet(puzzle, "pdf"))
    assert text.splitlines() == [title, "by Zoë"]
    assert (details["Title"], details["Author"]) == (title, "Zoë")
    drawing = ElementTree.fromstring(draw_sheet(puzzle, "svg"))
    assert [each.text for each in drawing.iter(f"{SVG}text")] == [title, "by Zoë"]


def test_a_title_stays_text_where_no_font_can_show_it(monkeypatch):
    built_in = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr("nonoscan.render.sheet.pdf._fonts", lambda: built_in)
    text, _ = text_of(draw_sheet(Puzzle.from_grid(ONES, title="猫と魚", author="鳥"), "pdf"))
    assert text.splitlines() == ["猫と魚", "by 鳥"]


def test_control_characters_and_endless_titles_are_tamed():
    puzzle = Puzzle.from_grid(ONES, title="a\x00\x1b[2J\udc80\nb " + "long " * 500)
    lines = [
        each.text for each in ElementTree.fromstring(draw_sheet(puzzle, "svg")).iter(f"{SVG}text")
    ]
    assert len(lines) <= 3
    assert lines[0].startswith("a[2J b long")
    assert lines[-1].endswith("…")


@pytest.mark.parametrize("format", ["pdf", "svg", "png"])
def test_the_same_puzzle_gives_the_same_bytes_and_hides_its_goal(format):
    puzzle = Puzzle.from_grid(ONES)
    assert draw_sheet(puzzle, format) == draw_sheet(Puzzle(puzzle.rows, puzzle.columns), format)


def test_paper_sizes_and_turning_for_a_wide_puzzle():
    puzzle = Puzzle.from_grid(ONES)
    assert size_of(draw_sheet(puzzle, "pdf")) == (595, 842)
    assert size_of(draw_sheet(puzzle, "pdf", paper="letter")) == (612, 792)
    assert size_of(draw_sheet(Puzzle.from_grid([row * 4 for row in ONES]), "pdf")) == (842, 595)


def test_numbers_stand_further_apart_than_their_digits():
    one, ten, unit, last = lay_out(Puzzle.from_grid(ONES), "a4", None).glyphs[:4]

    def gap(left, right):
        return right.x - left.x - WIDTH * left.scale_x

    assert min(gap(one, ten), gap(unit, last)) > 5 * gap(ten, unit) > 0


def test_three_digits_stay_within_their_cell_and_keep_most_of_their_width():
    two, three = (list(set_number(text, (5, 5), 10, "#000000")) for text in ("25", "250"))
    assert 0 < three[0].x < three[-1].x + WIDTH * three[-1].scale_x < 10
    assert three[0].scale_x > 0.8 * two[0].scale_x


def test_every_fifth_line_is_thick():
    page = lay_out(Puzzle.from_grid(ONES), "a4", None)
    thin, thick, _ = page.rules
    uprights = sorted(start[0] for start, end in thick.segments if start[0] == end[0])
    assert np.diff(uprights) / page.pitch == pytest.approx([3, 5, 5, 5])
    assert thick.weight > 2 * thin.weight


def test_colour_clues_have_digits_that_contrast():
    puzzle = Puzzle.from_grid(["ab"], colors={"a": "#102060", "b": "#ff9900"})
    page = lay_out(puzzle, "a4", None)
    pairs = {
        (box.color, digit.color) for box, digit in zip(page.boxes[-4:], page.glyphs, strict=True)
    }
    assert pairs == {("#102060", "#ffffff"), ("#ff9900", "#000000")}


def test_givens_and_the_solution_are_printed():
    puzzle = Puzzle.from_grid(["#..", ".##"], givens=["#x.", "..."])
    page = lay_out(puzzle, "a4", None)
    assert (len(page.boxes), len(page.rules[-1].segments)) == (1, 2)
    solved = lay_out(puzzle, "a4", puzzle.goal)
    image = Image.open(io.BytesIO(draw_sheet(puzzle, "png", solution=puzzle.goal))).convert("L")
    scale = image.width / solved.width
    middles = [
        ((box.x + box.width / 2) * scale, (box.y + box.height / 2) * scale) for box in solved.boxes
    ]
    assert [image.getpixel(middle) < 60 for middle in middles] == [True] * 3


@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("png", {}),
        ("pdf", {"title": "Toadstool 12"}),
        ("pdf", {"colors": 4}),
        ("png", {"unique": "givens"}),
    ],
)
def test_extract_reads_a_sheet_back(samples, format, options):
    assert reads_back(nonoscan.make(samples / "sprite.png", **options).puzzle, format)


def test_extract_tells_1_11_1_from_11_1_1():
    assert reads_back(Puzzle.from_grid(ONES), "pdf")
