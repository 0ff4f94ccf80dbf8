"""What a printer and a pencil need of a book."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import nonoscan
from nonoscan import Puzzle
from nonoscan.api.booklets import bound
from nonoscan.render.sheet import write_sheet
from nonoscan.render.sheet.board import THICK
from nonoscan.render.sheet.booklet import Booklet
from nonoscan.render.sheet.entries import Entry
from nonoscan.render.sheet.glyphs import LETTERS
from nonoscan.render.sheet.key import letters_for
from nonoscan.render.sheet.layout import lay_out, lay_out_pages
from nonoscan.render.sheet.plan import MM, Plan

LICENCE = "Free to copy, so long as " + "this sentence goes with it and " * 9 + "nothing else."


def noise(width, height, density=0.9, **details):
    filled = np.random.default_rng([width, height]).random((height, width)) < density
    return Puzzle.from_grid(filled, **details)


def entry(width, height, level="easy", **details):
    puzzle = noise(width, height, **details)
    return Entry(puzzle, level, puzzle.goal)


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def inked(pdf):
    """For each page, its size and the box round its ink, in points."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            grey = page.render(grayscale=True).to_pil().point(lambda value: 255 * (value < 250))
            yield tuple(map(round, page.get_size())), grey.getbbox()


def pitches(page):
    thick = [each for each in (page.turned or page).rules if each.color == "#000000"]
    return [each.weight / THICK for each in thick[::2]]


MIXED = [entry(*size) for size in ((8, 8), (10, 10), (12, 9), (25, 25), (38, 12), (60, 45), (5, 5))]


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("A5", (420, 595)),
        ("legal", (612, 1008)),
        ('6" x 9"', (432, 648)),
        ("21×14,8 cm", (595, 420)),
    ],
)
def test_paper_is_named_or_measured(paper, size):
    assert tuple(map(round, Plan(paper=paper).size)) == size


def test_every_page_has_the_papers_size_mirrored_margins_and_embedded_fonts():
    plan = Plan("Ёжик", "Zoë", "auto", True, "6x9in", gutter="0.5in", front=True)
    pdf = bound(MIXED, plan).data
    for number, (size, (left, top, right, bottom)) in enumerate(inked(pdf), 1):
        inner, outer = (left, 432 - right) if number % 2 else (432 - right, left)
        assert size == (432, 648)
        assert inner >= 27 + 36 and min(outer, top, 648 - bottom) >= 27
    with pypdfium2.PdfDocument(pdf) as document:
        raw = pypdfium2.raw
        words = [o for page in document for o in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])]
        assert {raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(o)) for o in words} == {1}


@pytest.mark.parametrize("per_page", [1, 4, 16, "auto"])
@pytest.mark.parametrize(("paper", "cell"), [("a4", 4), ("6x9in", 4), ("a5", 6.5)])
def test_no_cell_is_smaller_than_asked_and_puzzles_keep_their_order(per_page, paper, cell):
    pages = [*Booklet(MIXED, Plan(per_page=per_page, paper=paper, cell=cell), None).pages()]
    assert min(min(pitches(page)) for page in pages) >= cell * MM - 1e-9
    words = [text.text for page in pages for text in (page.turned or page).texts]
    numbers = [int(word.split()[1]) for word in words if word.startswith("Puzzle")]
    assert numbers == sorted(numbers) and set(numbers) == {*range(1, len(MIXED) + 1)}


def test_a_puzzle_that_needs_room_gets_a_page_and_a_wide_one_is_turned():
    pages = [*Booklet(MIXED, Plan(per_page=4, paper="6x9in"), None).pages()]
    assert [len(pitches(page)) for page in pages[:3]] == [3, 1, 1]
    assert [bool(page.turned) for page in pages[:3]] == [False, False, True]


def test_the_parts_of_a_puzzle_face_each_other_in_a_bound_book():
    for gutter, first in ((0, 1), (5, 2)):
        pages = Booklet([entry(70, 35)], Plan(gutter=gutter), None).pages()
        assert [bool((page.turned or page).glyphs) for page in pages].index(True) + 1 == first


def test_auto_packs_more_small_puzzles_than_large_on_a_page():
    entries = [entry(5, 5)] * 12 + [entry(25, 20)] * 2
    pages = Booklet(entries, Plan(per_page="auto"), None).pages()
    counts = [len(pitches(page)) for page in pages]
    assert counts[0] >= 12 and sum(counts) == 14 and len(counts) == 2


def test_the_parts_of_a_spread_puzzle_cover_it_once_and_each_has_its_clues():
    puzzle = noise(80, 60)
    covered = np.zeros((60, 80), int)
    for page in lay_out_pages(puzzle, Plan(), None):
        top, bottom, left, right = map(int, re.findall(r"\d+", page.texts[-1].text)[2:])
        covered[top - 1 : bottom, left - 1 : right] += 1
        clues = *puzzle.rows[top - 1 : bottom], *puzzle.columns[left - 1 : right]
        digits = "".join(str(run.length) for clue in clues for run in clue)
        assert "".join(glyph.value for glyph in page.glyphs) == digits
    assert (covered == 1).all()


def test_clues_that_are_longer_than_a_page_are_cut_and_printed_once():
    puzzle = noise(70, 4, density=0.5)
    pages = lay_out_pages(puzzle, Plan(paper="100x100mm", cell=6), None)
    first = "".join(str(run.length) for clue in puzzle.rows for run in clue)
    second = "".join(
        str(run.length) for clue in puzzle.columns for run in clue or [nonoscan.Run(0)]
    )
    printed = [glyph.value for page in pages for glyph in page.glyphs]
    assert sorted(printed) == sorted(first + second)


def test_a_picture_outgrows_its_paper_and_stays_one():
    data, (warning,) = write_sheet(noise(80, 60), "svg", "a5", 4, None)
    width = float(ElementTree.fromstring(data).get("width").removesuffix("pt"))
    assert width > 80 * 4 * MM and warning.startswith("the picture is")


def test_titles_wait_for_the_answers_and_sections_run_from_easy_to_hard():
    entries = [
        entry(5, 5, level, title=title)
        for level, title in (("hard", "Fox"), ("easy", "Owl"), ("expert", "Elk"), ("easy", "Bee"))
    ]
    *puzzles, answers = texts(bound(entries, Plan(per_page=4, answers=True, sort="grade")).data)
    assert [page.split()[0] for page in puzzles] == ["Easy", "Hard", "Expert"]
    assert not re.search("Fox|Owl|Elk|Bee", "".join(puzzles))
    assert answers == "Answers 4 1. Owl 2. Bee 3. Fox 4. Elk"


def test_the_front_has_a_title_every_credit_and_the_products_own_hint():
    entries = [entry(5, 5, author=f"Artist {n // 2}", license=LICENCE) for n in range(40)]
    plan = Plan("Rainy Days", "Zoë", per_page=16, paper="a5", front=True)
    title, *rest = texts(bound(entries, plan).data)
    rules = next(page for page in rest if page.startswith("How to solve"))
    credits = " ".join(rest[: rest.index(rules)])
    assert title == "Rainy Days 40 nonograms Zoë"
    assert rest.index(rules) > 1 and "Copyright © Zoë" in credits
    assert credits.count(LICENCE) == 20 and "Puzzles 39–40: by Artist 19" in credits
    example = Puzzle.from_grid(("..#..", ".###.", "#####", "##.##", "##.##"))
    assert " ".join(nonoscan.hint(example, level=3).text.split()) in rules


@pytest.mark.parametrize("per_page", [1, 12])
def test_credits_in_a_caption_are_never_cut_short(per_page):
    entries = [entry(5, 5, license=LICENCE, copyright="https://example.org/" + "a" * 150)] * 2
    pdf = bound(entries, Plan(per_page=per_page)).data
    assert LICENCE in texts(pdf)[0] and "a" * 150 in texts(pdf)[0].replace(" ", "")
    assert all(left >= 35 and right <= 561 for _, (left, _, right, _) in inked(pdf))
    assert LICENCE in texts(write_sheet(entries[0].puzzle, "pdf", "a5", 4, None).data)[0]


def test_a_colour_sheet_has_a_white_field_a_key_and_letters_where_greys_are_alike():
    colors = {"a": "#d62828", "b": "#1d6fd0", "c": "#ffffff"}
    puzzle = Puzzle.from_grid(["abc", "c.a"], colors=colors, background="#88bbee")
    page = lay_out(puzzle, "a4", None)
    letters = "".join(glyph.value for glyph in page.glyphs if glyph.value.isalpha())
    assert letters == "RBW" + "RBW" + "WR" + "RW" + "B" + "WR"
    assert [text.text for text in page.texts][:3] == ["= red", "= blue", "= white"]
    image = Image.open(io.BytesIO(write_sheet(puzzle, "png", "a4", 4, None).data))
    corner = np.array(page.rules[1].segments[-1][1]) - page.pitch / 2
    assert image.getpixel(tuple(corner * image.width / page.width))[:3] == (255, 255, 255)
    assert not letters_for(replace(puzzle, colors={"a": "#000000", "b": "#555555", "c": "#aaaaaa"}))


def test_each_of_the_most_colours_has_a_letter_of_its_own():
    inks = LETTERS.lower()
    colors = {ink: f"#{10 * number:02x}8040" for number, ink in enumerate(inks)}
    assert sorted(letters_for(Puzzle.from_grid([inks], colors=colors)).values()) == [*LETTERS]
