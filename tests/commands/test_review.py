"""The advice on a doubtful reading agrees with what is written, and blames a typo first."""

from dataclasses import replace

import pytest

import nonoscan
from nonoscan import Puzzle, Run
from nonoscan.api.review import reviewed
from nonoscan.api.sources import Opened
from nonoscan.cli.readings import messages_of
from nonoscan.puzzle import Line
from nonoscan.render.sheet import draw_sheet
from nonoscan.vision.reader.records import Doubt

BOAT = Puzzle.from_grid(["...#....", "..##....", ".###.#..", "...#.##.", "########", ".######."])
SHEET = draw_sheet(BOAT, "png")


@pytest.fixture(scope="module")
def sure():
    return nonoscan.extract(SHEET)


def test_a_typo_is_named_with_what_the_picture_shows():
    reading = nonoscan.extract(SHEET, fix=["row 2: 2", "row 1: 2"])
    assert (reading.status, reading.puzzle.rows) == ("doubtful", ((Run(2),), *BOAT.rows[1:]))
    first, *others = messages_of(Opened(reading.puzzle, reading))
    assert first == 'row 1: it was typed as 2, but the picture shows 1 (--fix "row 1: 1")'
    assert len(reading.doubts) == 1
    assert "misprint" not in " ".join(others)


def advice_for(reading, suggested):
    lines = {Line("row", row - 1): (Run(length),) for row, length in suggested.items()}
    strips = [one._replace(suggested=lines.get(one.line)) for one in reading._evidence.strips]
    doubtful = replace(
        reading,
        status="doubtful",
        doubts=tuple(Doubt(line, "it may be otherwise") for line in lines),
        _evidence=replace(reading._evidence, strips=tuple(strips)),
    )
    return " ".join(messages_of(Opened(BOAT, reviewed(doubtful, {}, None))))


def test_no_fix_is_advised_that_would_spoil_the_clues_as_written(sure):
    alone = advice_for(sure, {6: 3})
    assert "row 6: 3" not in alone
    assert "6 fits the other clues" in alone
    together = advice_for(sure, {1: 2, 2: 1})
    assert '--fix "row 1: 2"' in together
    assert '--fix "row 2: 1"' in together
