import pytest

from nonoscan import OutputError
from nonoscan.textpictures import column_hints, hint, issolution, line, nonogram, row_hints, width

LETTERS = ["1A", "2B", "3C", "4D", "3E", "2F", "1G"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ABBCCCDDDDEEEFFG", LETTERS),
        (" A  BB   CCC    DDDD    EEE   FF  G ", LETTERS),
        (
            '          .      . "####"###"####"  .                       ',
            ["1.", "1.", '1"', "4#", '1"', "3#", '1"', "4#", '1"', "1."],
        ),
        (
            ".. .. ..................O000O........................ ......",
            ["2.", "2.", "18.", "1O", "30", "1O", "24.", "6."],
        ),
        ("1" * 11 + "xx", ["111", "2x"]),
        ("", []),
    ],
)
def test_hint(text, expected):
    assert hint(text) == expected


def test_hints_of_a_file(tmp_path):
    path = tmp_path / "picture.txt"
    path.write_bytes("\ufeff#é0\r\n#\r\n   \r\n;é\r\n".encode())
    rows = [["1#", "1é", "10"], ["1#"], [], ["1;", "1é"]]
    columns = [["2#", "1;"], ["1é", "1é"], ["10"]]
    assert (row_hints(path), column_hints(str(path))) == (rows, columns)
    assert issolution(path, rows, tuple(map(tuple, columns))) is True
    assert issolution(path, columns, rows) is False
    assert issolution(path, rows, columns[:2]) is False


def test_there_is_no_limit_on_colours_or_sides(tmp_path):
    path = tmp_path / "picture.txt"
    path.write_text("".join(map(chr, range(0x100, 0x100 + 300))), encoding="utf-8")
    assert len(column_hints(path)) == 300


@pytest.mark.parametrize(
    ("row", "n", "needed", "drawn"),
    [
        ([(2, 12)], None, 14, "  ############"),
        (((1, 3), (7, 2), (12, 3)), 20, 15, " ###   ##   ###     "),
        ({(10, 5), (1, 2), (5, 3)}, None, 15, " ##  ###  #####"),
        ([(0, 2), (1, 2), (5, 0)], None, 5, "###  "),
        ([], None, 0, ""),
    ],
)
def test_width_and_line(row, n, needed, drawn):
    assert (width(row), line(row, n)) == (needed, drawn)


@pytest.mark.parametrize(
    ("row", "n"),
    [([(2, 2)], 3), ([(-1, 2)], None), ([(1, -1)], 5), ([], -1), ([(10**12, 1)], None)],
)
def test_lines_that_cannot_be_drawn(row, n):
    with pytest.raises(ValueError, match=r"fit|negative|limit"):
        line(row, n)


def test_nonogram_pads_every_line(tmp_path):
    (tmp_path / "in").write_text("(1,2)\n\n ( 4 ,1) ;(0, 1);\n")
    assert nonogram(tmp_path / "in", tmp_path / "out") is None
    assert (tmp_path / "out").read_bytes() == b" ##  \n     \n#   #\n"


@pytest.mark.parametrize("bad", ["(1 2,3)", "(-1,2)", "(1,2)(4,1)", "(1,2);;", "1,2"])
def test_bad_syntax_gives_its_line_and_writes_nothing(bad, tmp_path):
    (tmp_path / "in").write_text(f"(1,2)\n{bad}\n")
    with pytest.raises(ValueError, match="in: line 2"):
        nonogram(tmp_path / "in", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "in").write_text("(1,2)\n")
    with pytest.raises(OutputError):
        nonogram(tmp_path / "in", tmp_path / "in")
    assert (tmp_path / "in").read_text() == "(1,2)\n"
