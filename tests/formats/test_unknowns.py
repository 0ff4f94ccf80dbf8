"""``?`` and ``*`` in every format: kept, or filled in with a warning, and never dropped."""

import json
from random import Random

import pytest

from nonoscan import InputError, Puzzle, Run, formats
from nonoscan.api.storing import export
from tests.hints.brute import random_puzzle
from tests.unknowns import with_unknowns

KNOWN = Puzzle([[1, 2], [4], [], [2, 1]], [[2, 1], [1, 1], [2], [2, 1]])
BLOTTED = Puzzle([[1, None], [None], [], [2, 1]], [[2, None], [1, 1], [2], [2, 1]])
BOTH = Puzzle([[1, None], [None], [], [2, 1]], [[2, None], None, [2], [2, 1]])
HOLDING_BOTH = ["non", "json", "lists", "csv", "csv-semicolon", "tsv", "xlsx", "grid"]
OTHERS = [
    name for name, entry in formats.FORMATS.items() if not (entry.is_picture or entry.unknowns)
]


def read(text):
    return formats.parse(text.encode())


@pytest.mark.parametrize("format", [*HOLDING_BOTH, "xml"])
def test_they_come_back_as_written(format):
    random = Random(format)
    for inks in ["#", "#", "ab"] * 4:
        drawn = random_puzzle(random, random.randint(3, 7), random.randint(3, 6), inks, 0.6)
        puzzle = with_unknowns(random, drawn, 0.4, unclued=0.2 * (format != "xml"))
        back = formats.parse(export(puzzle, format).data).puzzle
        assert (back.rows, back.columns) == (puzzle.rows, puzzle.columns)


@pytest.mark.parametrize("format", OTHERS)
def test_a_format_without_them_gets_the_true_lengths(format):
    written = export(BOTH, format)
    assert written.data == export(KNOWN, format).data
    assert "can't hold the ? and * in the clues; wrote the true lengths" in written.warnings[0]
    with pytest.raises(InputError, match="can't hold"):
        formats.write(BOTH, format)


def test_xml_keeps_the_blots_and_fills_in_only_the_unclued_lines():
    written = export(BOTH, "xml")
    assert formats.parse(written.data).puzzle == BLOTTED
    assert written.data.count(b">0</count>") == 3
    assert "can't hold the * in" in written.warnings[0]


@pytest.mark.parametrize(
    ("columns", "why"), [([[1], [1]], "several solutions"), ([[], []], "no solution")]
)
def test_lengths_that_are_not_known_are_not_made_up(columns, why):
    with pytest.raises(InputError, match=why):
        export(Puzzle([[None], [1]], columns), "nin")


def test_json_has_version_2_only_where_it_needs_it():
    assert formats.to_json(KNOWN)["version"] == 1
    data = json.loads(export(BOTH, "json").data)
    assert (data["version"], data["columns"][:2]) == (2, [[2, None], None])
    colored = Puzzle([[(None, "a")]], [None], colors={"a": "#ff0000"})
    assert formats.to_json(colored)["rows"] == [[[None, "a"]]]


@pytest.mark.parametrize(
    "text",
    [
        "Rows:\n1 ?\n?\n0\n2 1\nColumns:\n2 ?\n*\n2\n2 1",
        "1 ?\n?\n0\n2 1\n\n2 ?\n*\n2\n2 1",
        "Rows: 1 ? / ? / 0 / 2 1\nColumns: 2 ? / * / 2 / 2 1",
        "Rows: 1 ?/?/0/2 1 Columns 2 ?/*/2/2 1",
        "Rows: 1-? ? 0 2-1\nColumns: 2-? * 2 2-1",
        "Rows: 1 ？, ？, 0, 2 1\nColumns: 2 ？, ＊, 2, 2 1",
        "Rows:\n* 1 ?\n* ?\n* 0\n* 2 1\nColumns:\n* 2 ?\n* *\n* 2\n* 2 1",
        "What are the rows?\n1,?\n?\n0\n2,1\nAnd the columns?\n2,?\n*\n2\n2,1",
        "Row 1: 1 ?\nRow 2: ?\nRow 3: 0\nRow 4: 2 1\nCol 1: 2 ?\nCol 2: *\nCol 3: 2\nCol 4: 2 1",
        "rows = [[1, None], [None], [], [2, 1]]\ncols = [[2, '?'], ['*'], [2], [2, 1]]",
        '{"rows": [[1,null], [null], [], [2,1]], "columns": [[2,null], null, [2], [2,1]]}',
        '{"rows": ["1 ?", "?", "", "2 1"], "cols": [[2, "?"], "*", 2, [2, 1]]}',
        "2-?,*,2,2-1|1-?,?,0,2-1",
        "4 4\n1 ?\n?\n0\n2 1\n#\n2 ?\n*\n2\n2 1",
        "Rows,Columns\n1 ?,2 ?\n?,*\n0,2\n2 1,2 1",
    ],
)
def test_they_are_read_as_people_type_them(text):
    assert read(text).puzzle == BOTH


def test_a_star_is_not_taken_for_a_bullet_or_a_comment():
    assert read("Rows: * 2 1\nColumns: 3 1").puzzle.rows == (None, (Run(2),), (Run(1),))
    assert read("Rows: 1/*/2/*/1\nColumns: 5/1").puzzle.rows[1:4] == (None, (Run(2),), None)


def test_a_heading_needs_no_colon_before_them():
    assert read("Rows ? 1 / 1\nColumns * / 1 / 1").puzzle == Puzzle(
        [[None, 1], [1]], [None, [1], [1]]
    )


def test_a_colour_after_a_question_mark_is_no_heading():
    puzzle = read("Rows: ?r ?c / ?r\nColumns: 2r / ?c").puzzle
    assert puzzle.rows == ((Run(None, "r"), Run(None, "c")), (Run(None, "r"),))


@pytest.mark.parametrize(
    "text",
    [
        "Rows:\n1 *\n1\nColumns:\n1\n1",
        "width 1\nheight 1\nrows\n1?\ncolumns\n1",
        ",,1,1\n1,*,,\n,1,,\n",
    ],
)
def test_a_sign_out_of_place_is_refused(text):
    with pytest.raises(InputError, match=r"is not a run|stands for a whole clue"):
        read(text)


def test_stars_in_a_spreadsheet_s_field_are_marks():
    assert read(",2,1\n2,*,*\n1,*,\n").puzzle == Puzzle([[2], [1]], [[2], [1]])


def test_puzz_link_s_dot_is_a_question_mark():
    assert read("https://puzz.link/p?nonogram/2/2/1.11").puzzle.columns[1] == (Run(None),)


def xml(rows, columns):
    def side(kind, clues):
        lines = ("".join(f"<count>{run}</count>" for run in clue) for clue in clues)
        return f'<clues type="{kind}">{"".join(f"<line>{line}</line>" for line in lines)}</clues>'

    return f"<puzzle>{side('rows', rows)}{side('columns', columns)}</puzzle>"


def test_another_program_s_sign_for_an_empty_line_stays_that():
    empty = Puzzle([[1], []], [[1], []])
    assert read('{"rows": [[1], null], "columns": [[1], null]}').puzzle == empty
    parsed = read(xml([[1], [0]], [[1], [0]]))
    assert (parsed.puzzle, len(parsed.warnings)) == (empty, 1)
    assert read(xml([[2], [0]], [[2], [1]])).puzzle.rows[1] == (Run(None),)
