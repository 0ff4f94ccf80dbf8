"""What holds for all formats alike."""

import gzip
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonoscan import InputError, Puzzle, formats

EXAMPLES = {
    "non": "width 4\nheight 3\n\nrows\n1,2\n0\n2\n\ncolumns\n1,1\n1\n1\n1\n",
    "json": '{"version": 1, "width": 4, "height": 3, "colors": {}, "rows": [[1, 2], [], [2]], '
    '"columns": [[1, 1], [1], [1], [1]], "givens": null}\n',
    "g": ": rows\n1 2\n\n2\n: columns\n1 1\n1\n1\n1\n: end\n",
    "mk": "3 4\n1 2\n0\n2\n#\n1 1\n1\n1\n1\n",
    "nin": "4 3\n1 2\n0\n2\n1 1\n1\n1\n1\n",
    "cwd": "3\n4\n1 2\n0\n2\n\n1 1\n1\n1\n1\n",
    "txt": "3 4\n1 2\n0\n2\n1 1\n1\n1\n1\n",
    "clues": "1-1,1,1,1|1-2,0,2\n",
    "pattern": "4x3:1.1/1/1/1/1.2//2\n",
    "puzzlink": "https://puzz.link/p?nonogram/4/3/111g1g1g21h2g\n",
    "lists": "Rows:\n1 2\n0\n2\n\nColumns:\n1 1\n1\n1\n1\n",
    "csv": ",,1,,,\n,,1,1,1,1\n1,2,,,,\n,0,,,,\n,2,,,,\n",
    "art": "#.##\n....\n##..\n",
    "matrix": "1 0 1 1\n0 0 0 0\n1 1 0 0\n",
    "pbm": "P1\n4 3\n1011\n0000\n1100\n",
    "runs": "(0,1);(2,2)\n\n(0,2)\n",
}
PICTURE = Puzzle.from_grid(["#.##", "....", "##.."])
DETECTED = [name for name in formats.FORMATS if name != "characters"]
TEXTS = [name for name in DETECTED if name != "xlsx"]
SAVED_AS = {
    "as written": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no final line end": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: "".join("  " + line for line in text.splitlines(True)).encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
}


def clues(puzzle):
    """The clues with each colour's value, whatever its letter."""
    return [
        [[(run.length, puzzle.colors.get(run.color, "#000000")) for run in clue] for clue in side]
        for side in (puzzle.rows, puzzle.columns)
    ]


def text_of(name):
    return formats.write(PICTURE, name).data.decode()


def grids(cells):
    rows = st.integers(1, 30).map(lambda width: st.text(cells, min_size=width, max_size=width))
    return rows.flatmap(lambda row: st.lists(row, min_size=1, max_size=6))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_is_written_to_the_letter(name, small):
    puzzle = PICTURE if formats.FORMATS[name].is_picture else small
    assert formats.write(puzzle, name) == (EXAMPLES[name].encode(), ())


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", TEXTS)
def test_how_a_file_was_saved_makes_no_difference(name, way, parse):
    parsed = parse(SAVED_AS[way](text_of(name)), name="no-extension")
    assert (clues(parsed.puzzle), parsed.format, parsed.warnings) == (clues(PICTURE), name, ())


@pytest.mark.parametrize("name", [name for name in TEXTS if name not in ("xml", "art", "pbm")])
@pytest.mark.parametrize("comment", ["# 2 x 2", "// note", "; note", "```"])
def test_comments_make_no_difference(name, comment, parse):
    first, _, rest = text_of(name).partition("\n")
    parsed = parse(f"{comment}\n{first}\n{comment}\n{rest}{comment}\n")
    assert (clues(parsed.puzzle), parsed.warnings) == (clues(PICTURE), ())


@pytest.mark.parametrize("name", ["non", "g", "mk", "nin", "cwd", "txt", "matrix"])
def test_a_comment_may_end_a_clue(name, parse):
    text = EXAMPLES[name].replace("2\n", "2 # note 7\n").replace("0\n", "0 // note 7\n")
    assert clues(parse(text).puzzle) == clues(PICTURE)


@pytest.mark.parametrize("name", ["non", "g", "pattern", "puzzlink", "pbm"])
def test_letter_case_makes_no_difference(name, parse):
    assert clues(parse(text_of(name).swapcase()).puzzle) == clues(PICTURE)


@pytest.mark.parametrize("name", ["non", "g", "xml"])
def test_latin_1_is_read(name, parse):
    text = formats.write(replace(PICTURE, title="Café"), name).data.decode()
    assert parse(text.encode("latin-1")).puzzle.title == "Café"


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Кошка сидит на окне", "cp1251"),
        *((title, "cp1252") for title in ("créé", "Hääyö", "Mädchen mit Schirm", "José García")),
        *((title, "cp1252") for title in ("à la mer, 10×10", "5×5", "£5")),
        ("☒☐ ¿¡§¶", "utf-16-le"),
    ],
)
def test_other_encodings(title, encoding, parse):
    assert parse(f'title "{title}"\n{EXAMPLES["non"]}'.encode(encoding)).puzzle.title == title


@pytest.mark.parametrize("name", formats.FORMATS)
@settings(max_examples=25)
@given(grid=grids("#."))
def test_any_picture_round_trips(name, grid):
    puzzle = Puzzle.from_grid(grid)
    again = formats.parse(formats.write(puzzle, name).data, format=name).puzzle
    assert again == (
        puzzle if "goal" in formats.FORMATS[name].holds else replace(puzzle, goal=None)
    )


@settings(max_examples=60)
@given(grid=grids("#."), name=st.sampled_from(DETECTED))
def test_our_own_files_are_recognised(grid, name):
    puzzle = Puzzle.from_grid(grid)
    file = "puzzle" + formats.FORMATS[name].extensions[0]
    assert clues(formats.parse(formats.write(puzzle, name).data, name=file).puzzle) == clues(puzzle)


@pytest.mark.parametrize("name", DETECTED)
def test_the_largest_puzzle_round_trips(name, parse):
    puzzle = Puzzle.from_grid(["#" * 250, "#." * 125, *["#" + "." * 249] * 247])
    assert clues(parse(formats.write(puzzle, name).data).puzzle) == clues(puzzle)


@pytest.mark.parametrize("name", ["non", "json", "xml", "g"])
@pytest.mark.parametrize(
    "text",
    ['<b>"Zoë"</b> &amp; R&D', ": rows", "#d", "====", "width 9", "4x3:1", "P1", "Author: x", "漢"],
)
def test_details_survive(name, text, parse):
    puzzle = Puzzle.from_grid(
        ["rb.", "b.b"],
        colors={"r": "#ff0000", "b": "#000000"},
        background="#eeeedd",
        givens=["r.x", "..."],
        **dict.fromkeys(("title", "author", "copyright", "license"), text),
    )
    expected = replace(puzzle, goal=None, givens=None) if name == "g" else puzzle
    assert parse(formats.write(puzzle, name).data)[:3] == (expected, name, ())


@pytest.mark.parametrize("name", ["non", "json", "xml", "g"])
def test_control_characters_are_never_written(name, small, parse):
    data = formats.write(replace(small, title="a\x1b[2J\nrows\0\ud800"), name).data
    assert parse(data).puzzle == replace(small, title="a [2J rows")


def test_a_warning_names_what_is_left_out():
    puzzle = replace(PICTURE, title="T", license="MIT", givens=["#...", "....", "...."])
    assert formats.write(puzzle, "mk").warnings == (
        "left out what the mk format can't hold: title, licence, givens, goal",
        "without its givens, the puzzle may have several solutions",
    )


def test_without_colours_touching_runs_merge():
    puzzle = Puzzle.from_grid(["ab.", "a.b"], colors={"a": "#ff0000", "b": "#0000ff"})
    written = formats.write(puzzle, "clues")
    assert written.data == b"2,1,1|2,1-1\n"
    assert "colours" in written.warnings[0]
    assert "no solution" in formats.write(replace(puzzle, goal=None), "clues").warnings[1]


def test_a_picture_needs_a_goal(small):
    with pytest.raises(InputError, match="solve it first"):
        formats.write(small, "pbm")


@pytest.mark.parametrize("name", ["json", "clues", "pattern", "puzzlink"])
def test_page_picks_one_line_of_several(name, parse, refusal):
    both = formats.write(Puzzle([[1]], [[1]]), name).data.decode() + text_of(name)
    assert clues(parse(both, page=2).puzzle) == clues(PICTURE)
    assert (formats.count(both.encode()), formats.count(b"prose")) == (2, 1)
    assert "holds 2 puzzles" in parse(both).warnings[0]
    assert "--page 1 to 2" in refusal(both, page=3)


def test_a_single_puzzle_has_one_page(parse, refusal, small):
    assert parse(EXAMPLES["mk"], page=1).puzzle == small
    assert "no puzzle 2" in refusal(EXAMPLES["mk"], page=2)


def test_the_content_outranks_the_extension(parse):
    assert parse(EXAMPLES["mk"], name="puzzle.xml").format == "mk"


def test_unknown_formats_and_extensions(refusal):
    assert "use one of: non, json" in refusal("1|1", format="doc")
    assert [formats.for_extension(suffix) for suffix in (".NON", "g", ".doc")] == ["non", "g", None]


def test_the_shared_samples_read_as_expected(shared, parse):
    expectations = sorted((shared / "formats").glob("*.expected.non"))
    assert len(expectations) >= 37
    for expected in expectations:
        sample = expected.with_name(expected.name.removesuffix(".expected.non"))
        parsed = parse(sample.read_bytes())
        assert clues(parsed.puzzle) == clues(parse(expected.read_bytes()).puzzle), sample.name
        assert parsed.warnings == (), sample.name


def test_reading_a_non_file_loads_no_other_format():
    data = EXAMPLES["non"].encode()
    script = f"import sys, nonoscan.formats as f; f.parse({data}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "nonoscan.formats.non" in loaded
    assert not {
        "chardet",
        "json",
        "html",
        "gzip",
        "pyexpat",
        "PIL",
        "nonoscan.formats.shapes",
    } & set(loaded)
