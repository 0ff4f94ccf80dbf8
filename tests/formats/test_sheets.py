"""Spreadsheets."""

import csv
import zipfile
from dataclasses import replace
from datetime import date
from io import BytesIO, StringIO

import openpyxl
import pytest

from nonoscan import Puzzle, formats

SHEET = ",,1,,,\n,,1,1,1,1\n1,2,,,,\n,0,,,,\n,2,,,,\n"
NAMES = ["csv", "csv-semicolon", "tsv", "xlsx"]


def workbook(*tables):
    book, file = openpyxl.Workbook(), BytesIO()
    for table in tables:
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def cells(text):
    return [[int(cell) if cell else None for cell in line.split(",")] for line in text.split()]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        ",,1\n,,1,1,1,1\n1,2\n,0\n,2\n",
        ",,1,1,1,1\n,,1,,,\n1,2,,,,\n,,,,,\n2,,,,,\n",
        "sep=,\nMy cat,,,2020\n,,,,,\n" + SHEET + ",,,,,\n,,,,,\nthanks,,\n",
        "".join(f",{line},,\n" for line in SHEET.replace(",,1,,,", "Cat,,1,,,").split()),
        '"","1\n1","1","1","1"\n"1, 2","","","",""\n"0","","","",""\n"2","","","",""\n',
        ",,1.0,,,\n,,1.0,1.0,1.0,1.0\n1.0,2.0,,,,\n,0.0,,,,\n,2.0,,,,\n",
        "1,,,,,\n1,1,1,1,,\n,,,,1,2\n,,,,0,\n,,,,2,\n",
        "Columns,Rows\n1 1,1 2\n1,0\n1,2\n1,\n",
    ],
)
def test_clues_round_an_empty_field(text, separator, parse, small):
    text = text.replace(", ", " ").replace(",", separator)
    if separator == "|":
        text = "".join(
            f"|{line}|\n" if line.count('"') % 2 == 0 else f"{line}\n" for line in text.splitlines()
        )
        text = text.replace('"1\n1"', "1 1")
    parsed = parse(text)
    assert (parsed.puzzle, parsed.warnings) == (small, ())


def test_clues_below_the_field_are_pointed_out(parse, small):
    puzzle, _, (warning,), *_ = parse(",,,,1,2\n,,,,0,\n,,,,2,\n1,1,1,1,,\n1,,,,,\n")
    assert puzzle == small and "upper numbers for the rows" in warning


def test_semicolon_rows_are_no_comments(parse):
    puzzle = parse(";;1;2;1\n1;1;;;\n;1;;;\n;1;;;\n").puzzle
    assert puzzle == Puzzle([[1, 1], [1], [1]], [[1], [2], [1]])


def test_blank_lines_between_the_bands_are_empty_ones_and_pointed_out(parse):
    puzzle, _, (warning,), *_ = parse(",,2,\n,,,\n1,,,\n1,,,\n,,,\n")
    assert puzzle == Puzzle([[], [1], [1]], [[], [2]]) and "blank lines" in warning


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("columns", "rows"), [(0, 2), (2, 0), (1, 1), (9, 9)])
@pytest.mark.parametrize(
    "text", [SHEET, ",1,2,1\n3\n1\n", "2,3\n1,1\n3\n2\n1\n2\n", "Rows\n3\n1\nColumns\n1\n2\n1\n"]
)
def test_what_a_spreadsheet_adds_on_saving_changes_nothing(text, columns, rows, separator, parse):
    lines = text.splitlines() + [""] * rows
    width = max(line.count(",") for line in lines) + columns
    saved = "".join(line + "," * (width - line.count(",")) + "\n" for line in lines)
    parsed = parse(saved.replace(",", separator).encode(), name="saved.txt")
    assert (parsed.puzzle, parsed.warnings) == (parse(text, name="clean.txt").puzzle, ())


def test_a_workbook_s_blank_cells_beyond_the_field_change_nothing(parse):
    table = [[None, 1, 2, 1, " "], [3], [1], [" "]]
    assert parse(workbook(table))[:3] == (Puzzle([[3], [1]], [[1], [2], [1]]), "xlsx", ())


@pytest.mark.parametrize("room", [0, 1000])
@pytest.mark.parametrize("side", [2, 60])
def test_a_full_disk_is_named_and_leaves_no_workbook(room, side, cli, tmp_path):
    resource = pytest.importorskip("resource")
    ended = cli(
        *("convert", "-", "-o", "x.xlsx"),
        stdin=("#" * side + "\n") * side,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert ended.returncode == 2 and "can't write" in ended.stderr.splitlines()[-1]
    assert not list(tmp_path.iterdir())


def test_what_is_written_in_the_field_is_pointed_out(parse, small):
    puzzle, _, (warning,), *_ = parse(SHEET.replace("1,2,,", "1,2,x,"))
    assert puzzle == small and "in the field" in warning


def test_a_sheet_whose_totals_differ_is_still_a_sheet(parse):
    parsed = parse(SHEET.replace(",,1,,,", ",,n/a,,,"))
    assert (parsed.format, parsed.warnings) == ("csv", ("left out 'n/a' on line 1: it is no run",))


def test_a_slip_in_a_cell_is_refused_with_its_row(refusal):
    assert refusal(SHEET.replace("1,2,", "l,2,").replace(",2,,,,\n", "1,1,,,,\n")).startswith(
        "line 3"
    )


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "title", ["=1+1", "@x;=2,\t3", "007", '"Ünï" 1-2', "4x3:1", "Rows", "a#1x1:1"]
)
def test_a_title_stays_text(name, title, small, parse):
    puzzle = replace(small, title=title.replace("\t", " "), author="-Ann")
    data, warnings = formats.write(puzzle, name)
    assert parse(data)[:3] == (puzzle, name, ()) and not warnings
    if name == "xlsx":
        first = openpyxl.load_workbook(BytesIO(data)).active["A1"]
        assert (first.data_type, first.value) == ("s", f"Title: {puzzle.title}") or title[0] == '"'
    for separator in ",;\t" if name != "xlsx" else "":
        (first,) = next(csv.reader(StringIO(data.decode("utf-8-sig")), delimiter=separator))
        assert first.startswith("Title: ")


@pytest.mark.parametrize("name", [*NAMES, "lists", "toml"])
def test_colours_survive(name, parse):
    drawn = Puzzle.from_grid(["rb.", "b.b"], colors={"r": "#ff0000", "b": "#000000"})
    puzzle = replace(drawn, goal=None)
    assert parse(formats.write(puzzle, name).data)[:3] == (puzzle, name, ())


def test_each_worksheet_with_clues_is_a_puzzle(parse, small):
    data = workbook([["Notes"]], cells(",1 1,"), [["Title", 2020], [], *cells(SHEET)])
    parsed = parse(data, page=2)
    assert (parsed.puzzle, parsed.pages) == (replace(small, title="2020"), 2)


def test_a_clue_that_became_a_date(refusal):
    table = [[None, 1, 1, 1], [1], [date(2020, 1, 1)], [1]]
    assert "became a date" in refusal(workbook(table))


def test_workbooks_that_are_refused(refusal):
    assert "no clues round an empty field" in refusal(workbook([[1, 2], [3, 4]]))
    assert "no whole .xlsx" in refusal(workbook(cells(SHEET))[:-200])
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(11_000_000))
    assert "limit of 10 MB" in refusal(file.getvalue())


def test_a_whole_clue_that_is_no_number_is_reported(parse):
    (warning,) = parse(",,l,1,1,1\n1,2,,,,\n,0,,,,\n,2,,,,\n").warnings
    assert "'l' on line 1" in warning


def test_a_long_diagonal_is_refused(refusal):
    assert "1 to 250" in refusal("".join("," * at + "1\n" for at in range(600)))


@pytest.mark.parametrize("separator", ",;\t")
def test_an_empty_row_survives_the_trimming_of_line_ends(separator, parse, small):
    assert parse(",,1\n,,1,1,1,1\n1,2\n\n,2\n\n".replace(",", separator)).puzzle == small


def test_leaving_out_a_blank_column_is_said(parse, small):
    parsed = parse(",,1,,,,\n,,1,1,,1,1\n1,2,,,,,\n,0,,,,,\n,2,,,,,\n")
    assert parsed.puzzle == small and "lines that have no clue" in parsed.warnings[0]
