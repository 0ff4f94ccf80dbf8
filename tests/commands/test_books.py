"""Books in, and booklets out."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

import nonoscan
from nonoscan import Cause, Puzzle
from nonoscan.api.books import extract_book, save_booklet
from nonoscan.api.pages import Book, Pages


def puzzle(seed, width=9, height=8, **details):
    dice = random.Random(seed)
    grid = ["".join(dice.choices("#.", (3, 2), k=width)) for _ in range(height)]
    return replace(nonoscan.make(grid, trim=False).puzzle, **details)


def clues(each):
    return each.rows, each.columns


def texts(path):
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range().splitlines() for page in document]


def typeset(canvas, each, left, top, pitch=20):
    """As a publisher would: the clues are text, with no cells of their own."""
    canvas.grid(
        [left + pitch * x for x in range(each.width + 1)],
        [top - pitch * y for y in range(each.height + 1)],
    )
    canvas.setFont("Helvetica", 12)
    for line in each.lines():
        lengths = [run.length for run in each.clue(line)] or [0]
        for offset, length in enumerate(lengths, -len(lengths)):
            row, column = line.cell(offset)
            place = left + pitch * (column + 0.5), top - pitch * (row + 0.7)
            canvas.drawCentredString(*place, str(length))


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A cover; two puzzles with titles below; one with a number above; the first again, bare."""
    path = tmp_path_factory.mktemp("books") / "book.pdf"
    canvas = Canvas(str(path))

    def write(text, x, y, size):
        canvas.setFont("Times-Roman", size)
        canvas.drawString(x, y, text)

    def turn():
        write("Puzzles for Rainy Days", 200, 805, 15)
        write(str(canvas.getPageNumber()), 290, 30, 10)
        canvas.showPage()

    write("Shade the cells as the numbers say.", 100, 500, 14)
    turn()
    typeset(canvas, puzzle(1), 220, 690)
    write("Old Lighthouse", 220, 505, 14)
    typeset(canvas, puzzle(2, 11, 9), 220, 330)
    write("Café", 220, 125, 14)
    write("11 x 9", 400, 125, 14)
    turn()
    write("Start with the long runs, and cross out every cell that must stay blank.", 100, 770, 11)
    write("37", 150, 715, 16)
    typeset(canvas, puzzle(3), 220, 620)
    turn()
    typeset(canvas, puzzle(1), 220, 700)
    turn()
    canvas.save()
    return path


@pytest.fixture
def reader(monkeypatch, book):
    """Stands in for the reader, which is slow: each call takes the next of the given outcomes."""
    page = nonoscan.extract(book, page=3)

    def script(*outcomes):
        queue = list(outcomes)

        def read_image(*_, **__):
            if isinstance(outcome := queue.pop(0), Cause):
                error = nonoscan.NoPuzzleError(f"no puzzle, {outcome.cause}")
                error.causes = (outcome,)
                raise error
            return [
                replace(page, status=status, puzzle=puzzle(f"{len(queue)} {place}"))
                for place, status in enumerate(outcome.split())
            ]

        monkeypatch.setattr("nonoscan.api.images.read_image", read_image)

    return script


def test_a_whole_book_comes_back_in_order_with_its_titles(cli, book):
    done = cli("extract", book, "--page", "all", "--all", "--format", "json", "-j2")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    found = [nonoscan.load(json.dumps(line).encode()) for line in lines]
    assert [*map(clues, found)] == [
        *map(clues, (puzzle(1), puzzle(2, 11, 9), puzzle(3), puzzle(1)))
    ]
    assert [each.title for each in found] == ["Old Lighthouse", "Café", "37", ""]
    assert [(line["page"], line.get("puzzle")) for line in lines] == [
        (2, 1),
        (2, 2),
        (3, None),
        (4, None),
    ]
    assert f"page 4: this is the same puzzle as {book}, page 2, puzzle 1" in done.stderr
    assert "same puzzle" in lines[3]["notes"][-1]
    assert done.stderr.splitlines()[-1] == "4 pages: 4 sure, 1 skipped (page 1)"
    assert done.returncode == 0


def test_the_api_reads_a_book_a_page_at_a_time(book):
    cover, numbered = extract_book(book.read_bytes(), pages=[1, 3])
    assert (cover.number, cover.readings) == (1, ())
    assert [(each.page, each.puzzle.title) for each in numbered.readings] == [(3, "37")]


def test_doubts_are_listed_and_a_lost_puzzle_is_not_skipped_in_silence(run, book, reader):
    reader(Cause("unclear"), "sure doubtful", Cause("cut-off", "left"), "doubtful")
    code, _, err = run("extract", book, "--page=all", "--all", "-j1")
    assert code == 3
    assert err.splitlines()[-1] == "4 pages: 1 sure, 2 doubtful (pages 2,4), 2 skipped (pages 1,3)"
    assert "page 3: no puzzle, cut-off" in err and "unclear" not in err


def test_a_book_with_no_puzzle_ends_with_4(run, book, reader):
    reader(*[Cause("unclear")] * 4)
    code, out, err = run("solve", book, "--page=1-3", "-j1")
    assert (code, out) == (4, "") and "3 skipped (pages 1-3); found no puzzle" in err
    assert json.loads(run("extract", book, "--format=json").stdout)["page"] == 1


@pytest.mark.parametrize(("output", "stem"), [("out", "out/book"), ("mine.xml", "mine")])
def test_files_are_named_by_page_and_replacing_one_is_said(run, book, reader, output, stem):
    reader(*["sure sure", "sure"] * 2)
    command = "extract", book, "--page=2,4", "--all", "-j1", "--format=xml", "-o", output
    assert "replaced" not in run(*command).stderr
    names = [Path(f"{stem}-{end}.xml") for end in ("p2-1", "p2-2", "p4")]
    assert sorted(Path().rglob("*.xml")) == names
    err = run(*command).stderr
    assert all(f"replaced {name}" in err for name in names)


@pytest.mark.parametrize(
    ("text", "pages"),
    [("ALL", [1, 2, 3, 4, 5]), ("4-,1", [4, 5, 1]), ("2 – 3, 3,5", [2, 3, 5]), ("2-2", [2])],
)
def test_ranges(text, pages):
    assert Pages.parse(text).within(Book("pdf", 5)) == pages


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("extract BOOK --page 3-1", "write 1-3"),
        ("extract BOOK --page 0-2", "count from 1"),
        ("extract BOOK --page 2-999999999", "choose from 1 to 4"),
        ("extract missing.pdf --page all", "no such file"),
        ("extract BOOK --page 2-3 --fix row1:2", "one puzzle"),
        ("hint BOOK --page all", "whole number"),
        ("hint *.non", "matches 4 files"),
        ("convert flag.non --answers", "-o FILE.pdf"),
        ("convert flag.non two.non -o b.pdf --solution", "--answers"),
        ("convert flag.non -o b.pdf --per-page 99", "1 to 16"),
        ("convert flag.non --front", "--front is for a booklet"),
        ("convert flag.non -o b.pdf --paper 6x9", "with their unit"),
        ("convert flag.non -o b.png --paper 6x9mm", "70 to 1300 mm"),
        ("convert flag.non -o b.pdf --cell 4in", "1 to 30 mm"),
        ("convert flag.non -o b.pdf --cell 3cm", "smaller cell"),
        ("convert flag.non -o b.pdf --gutter wide", "no length for the gutter"),
        ("convert flag.non -o b.pdf --gutter 7in", "leaves no room"),
    ],
)
def test_bad_usage_is_one_line(run, book, command, words):
    code, out, err = run(*(book if word == "BOOK" else word for word in command.split()))
    assert (code, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_folder_is_read_in_natural_order_past_what_is_no_puzzle(run):
    Path("in/deeper").mkdir(parents=True)
    for name in ("P10.non", "p2.non", ".hidden.non", "deeper/p1.non"):
        nonoscan.save(puzzle(name), Path("in", name))
    Path("in/notes.txt").write_text("For Friday's lesson.")
    Path("in/plan.docx").write_text("?")
    code, out, err = run("solve", "in", "--format=json", "-j1")
    files = [Path(json.loads(line)["file"]).name for line in out.splitlines()]
    assert (code, files) == (0, ["notes.txt", "p2.non", "P10.non"])
    assert f"2 unique, 1 skipped ({Path('in/notes.txt')})" in err
    Path("in/p3.non").write_text("width 3\nheight")
    assert run("solve", "in", "-j1").returncode == 2


def test_patterns_that_the_shell_left_are_expanded(run):
    Path("flag.non").rename("[a] flag.non")
    out = run("convert", "[a]*.non", "t?o.non", "*.none", "--format=json", "-j1").stdout
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line["file"] for line in lines] == ["[a] flag.non", "two.non", "*.none"]
    assert "no such file" in lines[2]["error"]


def test_a_booklet_numbers_grades_and_answers_but_names_no_file(run):
    nonoscan.save(puzzle(1, title="Ёжик", author="Zoë"), "own.non")
    inputs = "flag.non", "missing.non", "own.non", "none.non", "two.non"
    flags = "-o", "b.pdf", "--per-page=2", "--answers", "--title=Class 4", "-j1"
    code, _, err = run("convert", *inputs, *flags)
    assert code == 2 and "missing.non: no such file" in err and "none.non: left out" in err
    assert "puzzle 3 has several solutions" in err
    first, second, answers = texts("b.pdf")
    assert first[:5] == ["Class 4", "1", "Puzzle 1", "easy · 4×3", "Puzzle 2"]
    assert first[5].endswith("9×8 · by Zoë")
    assert second == ["Class 4", "2", "Puzzle 3", "several solutions · 3×2"]
    assert " ".join(answers) == "Answers 3 Puzzle 1 2. Ёжик Puzzle 3"


def test_a_pack_gives_a_booklet_or_a_file_each_even_from_a_pipe(run, cli):
    run("convert", "flag.non", "colour.non", "-o", "all.nonpack", "-j1")
    assert (
        cli("convert", "-", "-o", "b.pdf", stdin=Path("all.nonpack").read_bytes()).returncode == 0
    )
    assert len(texts("b.pdf")) == 2
    run("convert", "all.nonpack", "-o", "each/", "--format=pdf", "-j1")
    assert sorted(path.name for path in Path("each").iterdir()) == ["all-1.pdf", "all-2.pdf"]
    assert "took the first" in run("convert", "all.nonpack").stderr
    assert "replaced b.pdf" in run("convert", "all.nonpack", "-o", "b.pdf", "-j1").stderr


def test_what_is_left_out_or_spread_is_named():
    large = Puzzle.from_grid(["#" * 60] * 59 + ["#" * 59 + "."])
    with pytest.warns(nonoscan.NonoscanWarning) as caught:
        save_booklet([puzzle(1), large, "missing.non"], "b.pdf", per_page=7)
    missing, spread = (str(each.message) for each in caught)
    assert "missing.non" in missing
    assert spread.startswith("puzzle 2 takes 2 pages, to keep cells of 4 mm")
    save_booklet([puzzle(1), large], "b.pdf", cell="2.5mm")


def test_a_booklet_reads_back_with_its_captions():
    puzzles = [puzzle(seed, 8 + seed, 12 - seed) for seed in range(4)]
    puzzles[1] = replace(puzzles[1], title="Ёжик", author="Zoë")
    save_booklet(puzzles, "b.pdf", title="Class 4", per_page=4)
    (page,) = extract_book("b.pdf")
    assert [clues(each.puzzle) for each in page.readings] == [*map(clues, puzzles)]
    titles = [each.puzzle.title for each in page.readings]
    assert titles == ["Puzzle 1", "Ёжик", "Puzzle 3", "Puzzle 4"]


@pytest.mark.filterwarnings("ignore:.*takes 2 pages")
def test_turned_and_spread_puzzles_read_back_and_rules_and_answers_do_not():
    puzzles = [puzzle(1, 16, 4, title="Eel"), puzzle(2, 15, 12, title="101 Ants")]
    small = {"paper": "120x170mm", "cell": 6}
    save_booklet(puzzles, "b.pdf", front=True, **small)
    rules, turned, first, second = extract_book("b.pdf", pages="3,4,6,7")
    assert rules.readings == second.readings == ()
    found = [each.puzzle for each in (*turned.readings, *first.readings)]
    assert [(*clues(each), each.title) for each in found] == [
        (*clues(each), each.title) for each in puzzles
    ]
    with pytest.raises(nonoscan.NoPuzzleError, match=r"part 2 of a puzzle; read it from page 6"):
        nonoscan.extract("b.pdf", page=7)
    save_booklet(puzzles[:1], "b.pdf", answers=True, **small)
    assert next(extract_book("b.pdf", pages=[2])).readings == ()


def test_a_sheet_on_several_pages_reads_back_whole(run):
    large = puzzle(3, 18, 18)
    with pytest.warns(nonoscan.NonoscanWarning, match="takes 4 pages"):
        nonoscan.save(large, "s.pdf", paper="140x140mm", cell=6)
    read = nonoscan.load("s.pdf")
    assert (clues(read), read.title) == (clues(large), "")


def test_a_title_is_neither_a_number_in_a_series_nor_the_copyright(tmp_path):
    canvas = Canvas(str(path := tmp_path / "page.pdf"))
    typeset(canvas, puzzle(1), 220, 620)
    lines = ("Daily Puzzle #12", 14), ("The Old Mill", 14), ("created by Ann", 11)
    for number, (text, size) in enumerate(lines):
        canvas.setFont("Helvetica", size)
        canvas.drawString(220, 745 - 17 * number, text)
    canvas.drawString(220, 445, "* Copyright 2004 Ann")
    canvas.save()
    assert nonoscan.load(path).title == "The Old Mill"


def test_a_puzzle_from_another_booklet_loses_its_old_number():
    save_booklet([puzzle(1, title="Puzzle 7"), puzzle(2, title="9. Cat")], "b.pdf", per_page=2)
    assert texts("b.pdf")[0][2::2] == ["Puzzle 1", "2. Cat"]
