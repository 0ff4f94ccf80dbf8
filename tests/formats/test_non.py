import pytest

from nonoscan import Puzzle

SIZE = "width 4\nheight 3\n"
ROWS = "rows\n1,2\n0\n2\n"
COLUMNS = "columns\n1,1\n1\n1\n1\n"
CLUES = SIZE + ROWS + COLUMNS
GOAL = ("#.##", "....", "##..")


@pytest.mark.parametrize(
    "text",
    [
        "height 3\nwidth 4\n" + COLUMNS + ROWS,
        ROWS + COLUMNS + SIZE,
        SIZE + "rows\n1 2\n\n2\n\n\n" + COLUMNS + "\n\n",
        SIZE + "rows\n\n1, 2,\n\n0\n\n2\n\n" + COLUMNS,
        SIZE + "rows\n\n1,2\n\n2\n" + COLUMNS,
        "Width: 4\nHeight = 3\nRows:\n1;2\n0\n2\n" + COLUMNS,
        "rows 3\n1 2\n0\n2\ncolumns 4\n1 1\n1\n1\n1\n",
        'catalogue "x"\nmaxrule 9\n' + CLUES + "solution\n1011\n0000\n1100\n",
        CLUES + 'saved "1???????????"\nsaved\n1???\n????\n????\n',
        CLUES.replace("1,2", "1!,2*"),
        "color black 000000 X\n" + CLUES,
    ],
)
def test_dialects(text, parse, small):
    assert parse(text)[:3] == (small, "non", ())


@pytest.mark.parametrize(
    "goal",
    [
        ' "101100001100"',
        " 101100001100",
        "\n1011\n0000\n1100",
        ' "X0XX\n0000\nXX00"',
        ' "101001100100"',
    ],
)
def test_a_goal_is_read_by_row_or_else_by_column(goal, parse):
    assert parse(CLUES + "goal" + goal)[:3] == (Puzzle.from_grid(GOAL), "non", ())


@pytest.mark.parametrize(
    ("goal", "fault"), [("101100000110", "column 1"), ("111100001100", "row 1"), ("1011", "4x3")]
)
def test_a_wrong_goal_is_reported_and_the_clues_are_kept(goal, fault, parse, small):
    puzzle, _, (warning,), *_ = parse(f'{CLUES}goal "{goal}"')
    assert puzzle == small
    assert "goal contradicts" in warning and fault in warning


def test_a_goal_alone_gives_the_clues(parse):
    assert parse(SIZE + "goal 101100001100").puzzle == Puzzle.from_grid(GOAL)


@pytest.mark.parametrize("goal", ["\nr1\nr0", " 1110"])
def test_a_goal_in_colour(goal, parse):
    text = "width 2\nheight 2\ncolor r #f00\nrows\n1R,1\n1r\ncolumns\n2r\n1\ngoal" + goal
    puzzle = parse(text).puzzle
    assert (puzzle.goal, puzzle.colors) == (("ra", "r."), {"r": "#ff0000", "a": "#000000"})


def test_nonny_names_hold_to_the_end_of_the_line(parse):
    text = "color red FF0000 #\nrows 2\nred: 1 1 black 1\n1\ncolumns 4\nred 1\n1\nred 1\n1\n"
    puzzle = parse(text).puzzle
    assert puzzle.colors == {"a": "#ff0000", "b": "#000000"}
    assert puzzle.rows == (((1, "a"), (1, "a"), (1, "b")), ((1, "b"),))


def test_an_undefined_colour_is_chosen_and_x_is_renamed(parse):
    parsed = parse("width 2\nheight 1\ncolor x #000000\nrows\n1x,1a\ncolumns\n1x\n1a\n")
    assert parsed.puzzle.rows == (((1, "b"), (1, "a")),)
    assert len(set(parsed.puzzle.colors.values())) == 2
    assert "'a' is not defined" in parsed.warnings[0]


def test_credits(parse):
    head = 'title "A "B" #1"\nby Ann\ncopyright "&copy; R&copyright"\nlicense CC0-1.0\n'
    puzzle = parse(head + CLUES).puzzle
    credits = puzzle.title, puzzle.author, puzzle.copyright, puzzle.license
    assert credits == ('A "B" #1', "Ann", "© R&copyright", "CC0-1.0")


def test_givens(parse):
    assert parse(CLUES + 'givens "#X.........."').puzzle.givens == ("#x..", "....", "....")


def test_a_pack(parse, small):
    pack = f"width 1\nheight 1\nrows\n1\ncolumns\n1\n====\n{CLUES}====\n"
    assert parse(pack, page=2)[:3] == (small, "non", ())
    assert "holds 2 puzzles" in parse(pack).warnings[0]


def test_trimmed_empty_clues_are_restored_only_if_the_totals_agree(parse, refusal):
    parsed = parse("width 2\nheight 1\nrows\n1\ncolumns\n1\n")
    assert parsed.puzzle.columns == (((1, "#"),), ())
    assert "1 clue short" in parsed.warnings[0]
    assert "line 6: the file ends 1 clue short" in refusal(
        "width 2\nheight 1\nrows\n2\ncolumns\n1\n"
    )


def test_clues_that_do_not_fit_are_still_read(parse):
    assert parse(CLUES.replace("1,2", "9,9")).puzzle.rows[0] == ((9, "#"), (9, "#"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLUES.replace("1,2", "1.5"), "line 4: '1.5' is not a run"),
        (CLUES.replace("1,2", "-1"), "line 4: '-1' is not a run"),
        (CLUES.replace("\n0\n", "\n"), "line 3: the size calls for 3 rows, but 2 follow"),
        (CLUES + "1\n", "line 7: the size calls for 4 columns, but 5 follow"),
        (SIZE + "rows\n1\n\n\n\n2\n" + COLUMNS, "line 3: can't tell which blank lines"),
        (CLUES.replace("width 4\n", ""), "line 1: the width is missing"),
        (CLUES.replace("rows", "rows 4"), "line 3: 4 rows disagree with the height"),
        (CLUES.replace("width 4", "width four"), "line 1: 'four' is not a whole number"),
        (SIZE + ROWS, "line 6: the columns are missing"),
        (CLUES + CLUES, "line 14: rows was already given on line 3"),
        ("color a reddish\n" + CLUES, "line 1: 'reddish' is not a colour"),
        (CLUES + 'givens "#"', "line 12: givens has 1 cells"),
        (CLUES + 'givens "q..........."', "line 12: 'q' can't be a given"),
    ],
)
def test_errors_give_file_and_line(text, message, refusal):
    assert refusal(text, name="p.non").startswith(f"p.non: {message}")
