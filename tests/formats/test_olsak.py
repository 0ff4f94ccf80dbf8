import pytest

from nonoscan.formats.x11 import x11_color

TABLE = "Flag\n#Deklarace\n  0:   ivory\n  1:*  black\n  g:#  green  zelena\n  G:%  #123456\n"


def test_a_colour_table(parse):
    puzzle = parse(TABLE + ":radky\n  1g 1G 1\n:sloupce\n1g\n1G\n1\n:konec\nmore text\n").puzzle
    assert [puzzle.colors[run.color] for run in puzzle.rows[0]] == ["#00ff00", "#123456", "#000000"]
    assert (puzzle.title, puzzle.background) == ("Flag", "#fffff0")


def test_each_blank_line_is_an_empty_clue(parse):
    puzzle = parse(":\n\n1\n\n:\n0\n1\n:\n\n\n").puzzle
    assert (puzzle.rows, puzzle.columns) == (((), ((1, "#"),), ()), ((), ((1, "#"),)))


def test_blank_lines_at_an_open_end_are_pointed_out(parse):
    parsed = parse(":\n1\n:\n1\n\n")
    assert parsed.puzzle.width == 2 and "empty columns" in parsed.warnings[0]


@pytest.mark.parametrize("comment", ["# the end", "#drawn by me", "#taken from a book"])
def test_a_comment_is_no_table_and_no_triddler_without_their_content(comment, parse):
    assert parse(f"{comment}\n:\n1\n:\n1\n:\n").puzzle.rows == (((1, "#"),),)


@pytest.mark.parametrize(
    ("name", "rgb"),
    [("DarkGreen", "#006400"), ("grey", "#bebebe"), ("gray40", "#666666"), ("red3", "#cd0000")],
)
def test_x11_names(name, rgb):
    assert x11_color(name) == rgb


def test_an_unknown_colour_name_is_replaced(parse):
    parsed = parse("#d\n q:q quince\n:\n1q\n:\n1q\n")
    assert list(parsed.puzzle.colors) == ["q"] and "'q' is not defined" in parsed.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#t\n:\n1\n:\n1\n", "line 1: this is a triddler"),
        ("#T six sides\n:\n1\n:\n1\n:\n1\n:\n1\n:\n1\n:\n1\n", "line 1: this is a triddler"),
        ("#d\n a:a white/black\n:\n1a\n:\n1a\n", "line 2: this colour is a triangle"),
        ("#d\n r:r red\n:\n1\n:\n1r\n", "line 4: the colour table has no entry '1'"),
        (":\n<1\n:\n1\n", "line 2: '<1' is not a run"),
        (":\n1\n", "the rows and the columns each need"),
    ],
)
def test_refusals(text, message, refusal):
    assert refusal(text).startswith(message)
