"""Text pictures as formats, and a player's marks."""

import io

import pytest
from PIL import Image

from nonoscan import InputError, Puzzle, formats

GRID = ("#.##", "....", "##..")


def picture(text, **options):
    return formats.parse_picture(text.encode(), characters=True, **options)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("X XX\n    \nXX  \n\n", "art"),
        ("X XX\n\nXX\n", "art"),
        ("☒☐☒☒\n☐☐☐☐\n☒☒☐☐", "art"),
        ("\n█_██\n____\n██__\n\n", "art"),
        ("1011\n0000\n1100\n", "matrix"),
        ("1,0,1,1\n,,,\n0,0,0,0\n\n1,1,0,0\n", "matrix"),
        (" ( 2 ,2) ;(0, 1);\n  \n(0,1);(0,2)", "runs"),
        ("P1 # one\n4 # two\n3 101\n100001 1 0 0\nP1 1 1 1", "pbm"),
    ],
)
def test_two_tone_pictures(text, format, parse):
    assert parse(text)[:3] == (Puzzle.from_grid(GRID), format, ())
    assert picture(text).goal == GRID


def test_solid_blocks_come_in_pairs(parse):
    text = "██  ████\n        \n████    \n"
    assert parse(text).puzzle.goal == GRID and "pair" in parse(text).warnings[0]
    assert parse(text, format="art").puzzle.width == 8


def test_raw_pbm_is_binary(parse):
    grid = parse(b"P4\n# note\n9 2\n \x80#\nP4\n1 1\n\x80").puzzle.goal
    assert grid == ("..#.....#", "..#...##.")


def test_pillow_agrees_on_pbm(parse):
    image = Image.open(io.BytesIO(formats.write(Puzzle.from_grid(GRID), "pbm").data))
    assert (image.getpixel((0, 0)), image.getpixel((1, 0))) == (0, 255)
    raw = io.BytesIO()
    image.save(raw, "PPM")
    assert parse(raw.getvalue()).puzzle.goal == GRID


@pytest.mark.parametrize("text", ["(0,1)\n\n", "X\n\n"])
def test_blank_lines_at_the_end_are_rows_and_pointed_out(text, parse):
    parsed = parse(text)
    assert parsed.puzzle.goal == ("#", ".") and "empty rows" in parsed.warnings[0]


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("O0 .\n x", ("ab.c", ".d..")),
        ("12\n21\n", ("ab", "ba")),
        (":::\n:o:\n", ("aaa", "aoa")),
        (" #.\n#. \n", (".ab", "ab.")),
        ("#0\n10\n", ("ab", "cb")),
        ("oo\n o\n", ("##", ".#")),
    ],
)
def test_each_character_is_a_colour(text, grid):
    puzzle = picture(text)
    assert puzzle.goal == grid
    assert len(set(puzzle.colors.values())) == len(set("".join(grid)) - set("#."))


def test_characters_are_read_only_on_request(refusal):
    assert "--from" in refusal("ab\nba\n")
    assert picture("#.\n.#\n", format="characters").goal == ("ab", "ba")


def test_characters_round_trip():
    puzzle = picture("ab \n cb\n")
    assert formats.write(puzzle, "characters").data == b"ab \n cb\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("abcdefghijklmnopqrstuvwxyz", "26 colours"),
        ("a\tb", r"line 1: '\\t' can't be a colour"),
        ("#..\n#.\n", "line 2: the row has 2 cells"),
        ("(0,1)\n(1 2,3)\n", "line 2: .* is not a run"),
        ("P1 2 2 101", "4 cells"),
        ("P4 9 2 abc", "18 cells"),
        ("1,1|2", "no picture in it"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        picture(text)


@pytest.mark.parametrize(
    "data",
    [
        b"#x..\n....\n#...\n",
        b"\xef\xbb\xbf# X . .\r\n....\r\n\r\n#...",
        b'{"marks": ["#x..", "....", "#..."]}',
    ],
)
def test_marks(data, small):
    assert formats.parse_marks(data, small) == ("#x..", "....", "#...")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"....\n", "1 rows"), (b"....\n...\n....", "line 2: the row has 3"), (b"a...\n.\n.", "'a'")],
)
def test_marks_that_are_not_of_this_puzzle(data, message, small):
    with pytest.raises(InputError, match=f"m.txt: .*{message}"):
        formats.parse_marks(data, small, name="m.txt")
