"""Files as other programs save them, and what those programs need in ours."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from nonoscan import Puzzle, formats

GRID = ("#.##", "....", "##..")
COLORED = Puzzle.from_grid(["ab.", "b.b"], colors={"a": "#ff0000", "b": "#000000"})
GNO = "[Dimensions]\n3\n4\n[Row clues]\n1, 2\n0\n2\n[Column clues]\n1, 1\n1\n1\n1\n"
PZPR = "pzprv3\nnonogram\n3\n4\n. . c1 . . . \n. . 1 1 1 1 \n"
PZPR += "1 2 # + . . \n. . . . . . \n. 2 . . . . \n"


def saved_game(*moves, position=None, description="1.1/1/1/1/1.2//2", game="Pattern"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *{"VERSION": "1", "GAME": game, "PARAMS": "15x15", "CPARAMS": "4x3"}.items(),
        *{"SEED": "12", "DESC": description, "NSTATES": str(len(moves) + 1)}.items(),
        ("STATEPOS", str(position or len(moves) + 1)),
        *(move.split() for move in moves),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


@pytest.mark.parametrize(
    ("game", "marks"),
    [
        (saved_game(), None),
        (saved_game("MOVE F2,0,2,1"), ("..##", "....", "....")),
        (saved_game("MOVE E0,0,2,3", "MOVE U1,1,1,1"), ("xx..", "x...", "xx..")),
        (saved_game("MOVE F0,0,1,1", "MOVE F1,1,1,1", position=2), ("#...", "....", "....")),
        (saved_game("MOVE F0,0,1,1", "RESTART 1", "MOVE E3,2,1,1"), ("....", "....", "...x")),
        (saved_game("SOLVE S101100001100"), ("#x##", "xxxx", "##xx")),
    ],
)
def test_patterns_moves_are_the_marks(game, marks, parse, small):
    assert parse(game)[:4] == (small, "sav", (), marks)


def test_no_move_changes_a_given(parse):
    parsed = parse(saved_game("MOVE E0,0,2,1", description="1.1/1/1/1/1.2//2,Al"))
    assert (parsed.puzzle.givens[0], parsed.marks[0]) == ("#...", ".x..")


def test_gnonograms(parse):
    parsed = parse(
        "[Description]\nA%20cat\nAnn\n2021-12-05T15:41:27+0000\n4\n[License]\nCC0\n"
        + GNO
        + "[Solution grid]\n2 1 2 2 \n1 1 1 1 \n2 2 1 1 \n[Locked]\ntrue\n"
        + "[Working grid]\n2 1 0 0\n0 0 0 0\n0 0 0 0\n[State]\nGNONOGRAMS_GAME_STATE_SOLVING\n"
    )
    puzzle = Puzzle.from_grid(GRID, title="A cat", author="Ann", license="CC0")
    assert parsed[:4] == (puzzle, "gno", (), ("#x..", "....", "...."))


@pytest.mark.parametrize("title", ["[Row] 100%", "#1", "// x", "width 9", "; é", "```"])
def test_a_title_survives_gnonograms(title, small, parse):
    puzzle = replace(small, title=title)
    assert parse(formats.write(puzzle, "gno").data).puzzle == puzzle


@pytest.mark.parametrize("text", [PZPR + "history:{\n}\n", PZPR.replace("\n", "/")])
def test_pzprv3(text, parse, small):
    assert parse(text)[:4] == (small, "pzprv3", (), ("#x..", "....", "...."))


def test_nonogrid_ends_a_clue_at_a_comma_and_has_three_kinds_of_colour(parse):
    parsed = parse(
        "[colors]\ndefs = ['r = (red) %', 'g = (0, 128, 1) *', 'sky = (0000FF) &']\n"
        '[clues]  # a flag\ncolumns = """\n  1r, "1g",  ; two\n\n  1sky, 1B\n"""\n'
        'rows = "1r 1g 1sky 1"\n'
    )
    colors = [parsed.puzzle.colors[run.color] for run in parsed.puzzle.rows[0]]
    assert colors == ["#ff0000", "#008001", "#0000ff", "#000000"]
    assert (parsed.puzzle.width, parsed.warnings) == (4, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (saved_game(game="Mines"), "line 3: this is a game of 'Mines'"),
        (saved_game("MOVE F3,0,2,1"), "line 10: 'F3,0,2,1' is no move"),
        (saved_game(position=3), "line 9: the save file ends before this move"),
        (GNO.replace("\n0\n", "\n"), "line 4: the size calls for 3 rows, but 2"),
        (GNO.partition("[Col")[0], "the section [Column clues] is missing"),
        (PZPR.replace("nonogram", "sudoku"), "line 2: this is a 'sudoku' puzzle"),
        (PZPR[:-14], "line 8: the board needs 5 lines"),
        ('[clues]\nrows = """\n1\n?\n"""\ncolumns = "1"', "line 4: '?' is not a run"),
        ('[clues]\nrows = "1\ncolumns = "1"', "line 2: the TOML is broken"),
    ],
    ids=range(9),
)
def test_refusals(text, message, refusal):
    assert refusal(text).startswith(message)


def test_nonnys_background(parse):
    text = (
        "width 1\nheight 1\ncolor black 000000 X\ncolor background 102030 .\nrows\n1\ncolumns\n1\n"
    )
    assert parse(text).puzzle == Puzzle([[1]], [[1]], background="#102030")


def test_nonnys_black_and_white(parse):
    text = "Dot\nby Ann\n#d\n   0:   #FFFFFF   background\n   b:X  #000000   black\n:\n1b\n:\n1b\n"
    assert parse(text).puzzle == Puzzle([[1]], [[1]], title="Dot", author="Ann")


def test_sizes_may_stand_apart_from_the_clues(parse):
    text = 'rows 1\ncolumns 2\ngivens "#."\nrows\n1\ncolumns\n1\n0\n'
    assert parse(text).puzzle == Puzzle([[1]], [[1], []], givens=["#."])


def test_nonny_gets_a_name_for_each_colour():
    lines = formats.write(COLORED, "g").data.decode().splitlines()
    table = [line.split() for line in lines[1 : lines.index(": rows")]]
    assert len({name for _, _, name in table}) == len(table) == 3


@pytest.mark.parametrize("puzzle", [Puzzle.from_grid(GRID), COLORED])
def test_number_loom_gets_a_colour_on_every_run_and_the_background_as_default(puzzle):
    (element,) = ElementTree.fromstring(formats.write(puzzle, "xml").data)
    colors = {color.get("name"): color.text for color in element.iter("color")}
    assert colors.pop(element.get("defaultcolor")) == "ffffff"
    assert {count.get("color") for count in element.iter("count")} == set(colors)


@pytest.mark.parametrize(
    ("width", "height", "opens"), [(5, 54, True), (4, 5, False), (5, 55, False)]
)
def test_a_size_that_gnonograms_refuses_is_pointed_out(width, height, opens):
    warnings = formats.write(Puzzle.from_grid(["#" * width] * height), "gno").warnings
    assert ["5 to 54" in warning for warning in warnings] == [True] * (not opens)
