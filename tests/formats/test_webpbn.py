import pytest

from nonoscan import Puzzle

ROWS = (
    '<clues type="rows"><line><count>1</count><count>2</count></line><line/>'
    "<line><count>2</count></line></clues>"
)
COLUMNS = (
    '<clues type="columns"><line><count>1</count><count>1</count></line>'
    + "<line><count> 1 </count></line>" * 3
    + "</clues>"
)
GOAL = "<solution><image>|X.XX| |....|\n|XX..|</image></solution>"
PICTURE = Puzzle.from_grid(["#.##", "....", "##.."])


def xml(body, attributes=""):
    return f"<puzzleset>\n<puzzle {attributes}>\n{body}</puzzle></puzzleset>"


@pytest.mark.parametrize(
    "text",
    [
        xml(COLUMNS + ROWS + GOAL),
        xml(GOAL),
        xml(ROWS + COLUMNS + GOAL).upper(),
        f"<puzzle>{ROWS}<!-- <line/> -->{COLUMNS}{GOAL}</puzzle>",
        '\n<?xml version="1.0"?><!DOCTYPE pbn SYSTEM "absent.dtd">' + xml(GOAL),
        xml(ROWS + COLUMNS + '<solution type="saved"><image>|?[X.]|</image></solution>' + GOAL),
        xml(
            '<color name="white" char=" ">FFF</color>' + ROWS + COLUMNS + GOAL.replace(".", " "),
            'defaultcolor="white"',
        ),
    ],
)
def test_forms(text, parse):
    assert parse(text)[:3] == (PICTURE, "xml", ())


def test_a_puzzle_inherits_the_credits_of_its_set(parse):
    text = (
        "<puzzleset><title>Set</title><copyright>&copy; A &amp; B</copyright>"
        f"<puzzle>{GOAL}</puzzle><puzzle><title>Two</title>{GOAL}</puzzle></puzzleset>"
    )
    second = parse(text, page=2).puzzle
    assert (second.title, second.copyright) == ("Two", "© A & B")
    assert parse(text, page=1).puzzle.title == "Set"


def test_the_declared_encoding_is_honoured(parse):
    text = '<?xml version="1.0" encoding="windows-1251"?>' + xml(f"<title>Кот</title>{GOAL}")
    assert parse(text.encode("cp1251")).puzzle.title == "Кот"


def test_default_and_background_colours(parse):
    body = '<color name="red" char="%">f00</color><solution><image>|%X.|</image></solution>'
    puzzle = parse(xml(body, 'backgroundcolor="black" defaultcolor="red"')).puzzle
    assert (puzzle.goal, puzzle.background) == (("a.b",), "#000000")
    assert puzzle.colors == {"a": "#ff0000", "b": "#ffffff"}


@pytest.mark.parametrize("wrong", ["XXXX", "X.X", "X.X?"])
def test_a_wrong_goal_is_reported(wrong, parse, small):
    puzzle, _, (warning,), *_ = parse(xml(ROWS + COLUMNS + GOAL.replace("X.XX", wrong)))
    assert puzzle == small and "goal" in warning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (xml(ROWS + COLUMNS, 'type="triddler"'), "line 2: this is a 'triddler'"),
        (xml(ROWS), 'line 2: the puzzle has 0 <clues type="columns">'),
        (xml(COLUMNS + ROWS.replace("<count>2", '<count color="red">2')), "line 3: 'red' is not"),
        (xml(COLUMNS + ROWS.replace("<line/>", "<line>3</line>")), "line 3: a <line> holds only"),
        (xml(COLUMNS + ROWS.replace(">2<", ">two<")), "line 3: 'two' is not a whole number"),
        ("\n" + xml(ROWS)[:-5], "line 4: the XML is broken"),
        ('<?xml version="1.0"?><svg/>', "the file holds no puzzle"),
    ],
)
def test_refusals(text, message, refusal):
    assert refusal(text).startswith(message)
