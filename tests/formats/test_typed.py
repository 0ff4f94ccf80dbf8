"""Clues as people type them, and as programs hold them."""

import json

import pytest

from nonoscan import Puzzle

ROWS, COLUMNS = "1 2\n0\n2\n", "1 1\n1\n1\n1\n"
ROW_LIST, COLUMN_LIST = "[[1, 2], [], [2]]", "[[1, 1], [1], [1], [1]]"


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ("Rows:", "Columns:"),
        ("ROWS", "COLS"),
        ("Row clues", "Column clues"),
        ("## Rows", "## Columns"),
        ("**Rows:**", "**Columns:**"),
        ("[rows]", "[columns]"),
        ("// rows", "// columns"),
        ("--- rows ---", "--- columns ---"),
        ("Rows (top to bottom):", "Columns (left to right):"),
        ("Clues for each row, from the top", "Clues for each column, from the left"),
        ("Rows (3):", "Columns (4):"),
        ("3 rows:", "4 columns:"),
        ("Across", "Down"),
        ("Left:", "Top:"),
        ("R:", "C:"),
        ("Zeilen:", "Spalten:"),
        ("Строки", "Столбцы"),
        ("行：", "列："),
        ("Rows,,", "Columns,,"),
    ],
)
def test_headings_in_either_order(rows, columns, parse, small):
    blocks = [f"{rows}\n{ROWS}", f"{columns}\n{COLUMNS}"]
    for text in ("".join(blocks), "\n".join(reversed(blocks))):
        assert parse(text)[:3] == (small, "lists", ())


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ("1 2 / 0 / 2", "1 1 / 1 / 1 / 1"),
        ("1,2|0|2", "1,1|1|1|1"),
        ("1.2//2", "1.1/1/1/1"),
        ("1, 2; 0; 2;", "1, 1; 1; 1; 1;"),
        ("1 2, 0, 2", "1 1, 1, 1, 1"),
        ("1 2,0,2", "1 1,1,1,1"),
        ("1,2, 0, 2", "1,1, 1, 1, 1"),
        ("1,2 0 2", "1,1 1 1 1"),
        ("1-2,0,2", "1-1,1,1,1"),
        ("1-2 0 2", "1-1 1 1 1"),
        ("1 2\t0\t2", "1 1\t1\t1\t1"),
        ("1 2   0   2", "1 1   1   1   1"),
        ("(1,2) (0) (2)", "(1,1) (1) (1) (1)"),
        ("[1 2], [], [2]", "[1 1], [1], [1], [1]"),
        ('"1 2", "", "2"', '"1 1", "1", "1", "1"'),
        ("1 2 / - / 2", "1 1 / 1 /\n1 / 1"),
        ("1 2\n  empty\n  2", "1 1; 1; 1; 1"),
        ("\n1. 1 2\n2. 0\n3. 2", "\n1. 1 1\n2. 1\n3. 1\n4. 1"),
        ("\n0: 1, 2\n1:\n2: 2", "\nA) 1, 1\nB) 1\nC) 1\nD) 1"),
        ("\n- 1 2\n- 0\n- 2", "\n* 1 1\n* 1\n* 1\n* 1"),
        ("\n[1, 2]\n[]\n[2]", "\n[1, 1]\n[1]\n[1]\n[1]"),
        ("\n  - [1, 2]\n  - []\n  - [2]", "\n  - [1, 1]\n  - [1]\n  - [1]\n  - [1]"),
        ("\n1 2\n\n0\n\n2", "\n1 1\n\n1\n\n1\n\n1"),
        ("\n1+2\nx\n2", "\n1 + 1\n1\n1\n1"),
        ("\n> 1 2\n> (empty)\n> 2", "\n> 1 1\n> 1\n> 1\n> 1"),
        ("\n- - 1\n  - 2\n- []\n- - 2", "\n- - 1\n  - 1\n- - 1\n- - 1\n- - 1"),
        ("1 2, 0,\n2", "1 1, 1,\n1, 1"),
        ("1 2; 0\n2", "1 1; 1\n1; 1"),
        ("1\n2, 0, 2", "1 1, 1, 1, 1"),
    ],
)
def test_ways_to_write_a_side(rows, columns, parse, small):
    assert parse(f"Columns: {columns}\nRows: {rows}\n")[:3] == (small, "lists", ())


@pytest.mark.parametrize(
    "text",
    [
        f"rows = {ROW_LIST}\ncols = {COLUMN_LIST}\n",
        "row=[[1,2],[0],[2]];column=[[1,1],[1],[1],[1]];",
        f"const colClues = {COLUMN_LIST};\nlet rowClues: number[][] = {ROW_LIST};",
        f"n_rows = 3\nn_cols = 4\nROW_HINTS = {ROW_LIST}\nCOL_HINTS = {COLUMN_LIST}\n"
        "for row in solve(ROW_HINTS, COL_HINTS):\n    print(row[0])\n",
        "rows = [\n  [1, 2],  # row 1\n  [],\n  [2],\n]\n"
        "cols = [ // 4 of them\n  [1, 1], /* 2 */ [1],\n  [1], [1]\n]",
        "rows = ((1, 2), (), (2,))\ncols = ((1, 1), 1, (1), (1,))",
        "rows = ['1 2', '', '2']\ncols = ['1,1', '1', '1', '1']",
        f"solve(cols={COLUMN_LIST}, rows={ROW_LIST})",
        f"export default {{ rows: {ROW_LIST}, columns: {COLUMN_LIST} }};",
        f"{{'rows': {ROW_LIST}, 'cols': {COLUMN_LIST}}}",
        f'{{"rows": {ROW_LIST}, "cols": {COLUMN_LIST},}}',
        f"self.rows: list[list[int]] = {ROW_LIST}\nself.cols = np.array({COLUMN_LIST})",
        "int[][] rows = new int[][] {{1,2},{},{2}};\nint[][] cols = {{1,1},{1},{1},{1}};",
        "Row 1: 1 2\nRow 2: 0\nRow 3: 2\nCol 1: 1 1\nCol 2: 1\nCol 3: 1\nCol 4: 1\n",
        "Rows\nR1: 1,2\nR2:\nR3: 2\nColumns\nC1: 1,1\nC2: 1\nC3: 1\nC4: 1\n",
        "R1 1 2\nR2 0\nR3 2\nC1 1 1\nC2 1\nC3 1\nC4 1\n",
        "Row #1: 1 2\nRow #2:\nRow #3: 2\nColumn A: 1 1\nColumn B: 1\nColumn C: 1\nColumn D: 1\n",
        "row[0] = [1, 2]\nrow[1] = []\nrow[2] = [2]\n"
        "col[0] = [1, 1]\ncol[1] = [1]\ncol[2] = [1]\ncol[3] = [1]",
        "side,line,clue\nrow,1,1 2\nrow,2,0\nrow,3,2\ncol,1,1 1\ncol,2,1\ncol,3,1\ncol,4,1\n",
        f"rows1 = {ROW_LIST}\ncols_4x3 = {COLUMN_LIST}",
        "int rows[3][2] = {{1,2},{0},{2}};\nint cols[4][2] = {{1,1},{1},{1},{1}};",
        f'rows = """\n{ROWS}"""\ncols = `\n{COLUMNS}`',
        f"Top hat, 4x3\n2020\n\nRows:\n{ROWS}\nColumns:\n{COLUMNS}\nThanks for any help!\n",
        "Width: 4\nHeight: 3\nRows:1 2 / 0 / 2 Columns: 1 1 / 1 / 1 / 1",
        f"4x3:\nrows\n{ROWS}columns\n{COLUMNS}",
    ],
)
def test_programs_and_posts(text, parse, small):
    assert parse(text)[:3] == (small, "lists", ())


@pytest.mark.parametrize(
    "text",
    [
        f"{ROWS}\n{COLUMNS}",
        f"{ROWS}---\n{COLUMNS}",
        f"A cat\n2020\n4 x 3\n\n{ROWS}\n\n{COLUMNS}\n",
        f"sorok\n{ROWS}oszlopok\n{COLUMNS}",
        ROWS + COLUMNS,
        f"1 2\n\n2\n\n{COLUMNS}",
        "1 2 / 0 / 2\n1 1 / 1 / 1 / 1\n",
        "1-2,0,2\n1-1,1,1,1\n",
        f"{ROW_LIST}\n{COLUMN_LIST}",
        f"[{ROW_LIST}, {COLUMN_LIST}]",
        f"solve({ROW_LIST}, {COLUMN_LIST})",
        f'{{"clues": [{ROW_LIST}, {COLUMN_LIST}]}}',
    ],
)
def test_with_no_headings_the_rows_come_first_and_a_warning_says_so(text, parse, small):
    parsed = parse(text)
    assert parsed.puzzle == small and "the first list for the rows" in parsed.warnings[-1]


def test_two_blocks_whose_first_clues_could_be_a_size(parse):
    puzzle = Puzzle.from_grid(["###..", "#####", "#.#.#", "##...", "#...."])
    text = "3\n5\n1 1 1\n2\n1\n\n5\n2 1\n3\n1\n2\n"
    assert (parse(text).puzzle.rows, parse(text).puzzle.columns) == (puzzle.rows, puzzle.columns)
    assert parse(text, name="p.cwd").puzzle.height == 3


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        (f"Horizontal\n{ROWS}Vertical\n{COLUMNS}", "'Horizontal' for the rows"),
        (f'{{"ver": {COLUMN_LIST}, "hor": {ROW_LIST}}}', "'hor' for the rows"),
        (f"Rows\n1 2\n\n2\nColumns\n{COLUMNS}", "blank lines among the rows"),
    ],
)
def test_what_was_assumed_is_said(text, assumed, parse, small):
    puzzle, _, (warning,), *_ = parse(text)
    assert puzzle == small and assumed in warning


def test_groups_of_five_are_no_empty_lines(parse):
    ones = "1\n" * 5
    assert parse(f"Rows\n{ones}\n{ones}Columns\n10\n")[:3] == (
        Puzzle([[1]] * 10, [[10]]),
        "lists",
        (),
    )


def test_single_runs_on_one_line(parse):
    assert parse("rows: 2 1\ncols: 2 1").puzzle == Puzzle([[2], [1]], [[2], [1]])
    assert parse("rows = [2, 1]\ncols = [2, 1]").puzzle == Puzzle([[2], [1]], [[2], [1]])


def test_a_slip_in_the_numbers_is_left_to_the_solver(parse):
    assert parse(f"Rows\n1 9\n0\n2\nColumns\n{COLUMNS}").puzzle.rows[0][1].length == 9
    assert parse(f"1 9\n0\n2\n\n{COLUMNS}").puzzle.rows[0][1].length == 9


def test_several_puzzles(parse, small):
    parsed = parse(f"Rows\n2\n0\nColumns\n1\n1\n\nRows\n{ROWS}Columns\n{COLUMNS}", page=2)
    assert (parsed.puzzle, parsed.pages) == (small, 2)


@pytest.mark.parametrize(
    "data",
    [
        {"rowHints": [[1, 2], [], [2]], "colHints": [[1, 1], [1], [1], [1]], "rows": 3, "cols": 4},
        {"Rows": [[1, 2], [0], [2]], "Cols": [[1, 1], 1, 1, 1], "version": "2.1"},
        {"clues": {"row_clues": ["1,2", None, "2"], "column_clues": ["1,1", "1", "1", "1"]}},
        {"rows": "1 2 / 0 / 2", "columns": "1 1 / 1 / 1 / 1"},
        {"rows": [[1, 2], [], [2]], "columns": [[1, 1], [1], [1], [1]], "version": "1.0"},
        {"lines": [[1, 2], [], [2]], "cols": [[1, 1], 1, 1, 1], "width": "4", "author": {"id": 7}},
        {"left": [["1", "2"], [], ["2"]], "top": [[{"count": 1}] * 2, [1], [1], [1]]},
    ],
)
def test_json_from_other_programs(data, parse):
    wanted = Puzzle([[1, 2], [], [2]], [[1, 1], [1], [1], [1]], title="T")
    assert parse(json.dumps(data | {"title": "T"}))[:3] == (wanted, "json", ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear all,\nsee you soon.\n", '"Rows: 1 2 / 0 / 2"'),
        ("2020\n1\n7 3\n", '"Rows: 1 2 / 0 / 2"'),
        (f"Rows:\n{ROWS}", "line 1: the columns are missing"),
        (f"Rows:\n1 2\nO\n2\nColumns:\n{COLUMNS}", "line 3: 'o' is not a run"),
        (f"Rows:\n1 2\nnil\n2\nColumns:\n{COLUMNS}", "line 3: 'nil' is no clue"),
        (f"Rows (4):\n{ROWS}Columns:\n{COLUMNS}", "calls for 4 rows, but 3"),
        ("Row 1: 1\nRow 3: 1\nCol 1: 1 1\n", "line 2: the lines are not numbered in order"),
        ("rows = [[1]] * 3\ncols = [[3]]", "line 1: '* 3' is code"),
        ("rows = [[1], [len('ab')]]\ncols = [[2], [1]]", "a clue is a list of numbers"),
        ("rows = [[1+1]]\ncols = [[1], [1]]", "'1+1' is not a run"),
        ("rows = [[1], [1]\ncols = [[2]]", "line 1: this bracket is never closed"),
        ("rows = " + "[" * 9000 + "\ncols = [[1]]", "nested too deeply"),
        ("rows: " + "1/" * 9000 + "\ncols: 1", "1 to 250"),
        ('{"version": 1, "rows": [[1]], "columns": [[1]], "giv', "the JSON is broken"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, message, refusal):
    assert message in refusal(text)


def test_a_collection_in_json(parse, small):
    levels = [{"rows": [[1]], "cols": [[1]]}, {"rows": "1 2/0/2", "cols": "1 1/1/1/1"}]
    parsed = parse(json.dumps({"name": "Pack", "levels": levels}), page=2)
    assert (parsed.puzzle, parsed.pages) == (small, 2)


def test_the_shared_cases(shared, parse, small):
    cases = sorted((shared / "cases/text").iterdir())
    assert len(cases) >= 17
    for case in cases:
        puzzle = parse(case.read_bytes(), name=case.name).puzzle
        assert (puzzle.rows, puzzle.columns) == (small.rows, small.columns), case.name


def test_the_separator_that_gives_a_usual_size_is_taken(parse):
    parsed = parse("Rows: 3,1 1 1,1 1,2 1,1\nColumns: 1 1,1 1,1,1 1,1 1,3")
    assert parsed.puzzle.width == 5 and "took the spaces" in parsed.warnings[0]


@pytest.mark.parametrize(
    "keys", ['"y": {}, "x": {}', '"width": 4, "height": 3, "ver": {}, "hor": {}']
)
def test_vague_keys_go_by_the_stated_size_and_are_reported(keys, parse, small):
    parsed = parse("{" + keys.format([[1, 2], [], [2]], [[1, 1], [1], [1], [1]]) + "}")
    assert parsed.puzzle == small and "for the rows" in parsed.warnings[0]


def test_a_long_text_is_not_searched_for_lists(refusal):
    text = "Left: 1\nTop: 1\n" + "and so on, and so forth\n" * 50_000
    assert "limited to 1000000 characters" in refusal(text)


def test_runs_do_not_become_clues_to_make_a_list_fit(parse):
    """An empty column was forgotten. Taken as a wrapped line, the commas would make a 3x3."""
    puzzle = parse("Rows\n1, 1\n1\nColumns\n1, 1\n1\n").puzzle
    assert (puzzle.width, puzzle.height) == (2, 2)
