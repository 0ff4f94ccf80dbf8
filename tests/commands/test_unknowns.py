"""Puzzles with ``?`` and ``*``, from the solver to the commands."""

import json
from pathlib import Path

import pytest

import nonoscan
from nonoscan import InputError, Line, Puzzle, Run
from nonoscan.api.fixes import parse_fixes
from nonoscan.api.scoring import score_log
from nonoscan.api.storing import export
from nonoscan.render.replay import draw_replay
from tests.formats.test_unknowns import BOTH

GRID = ("#.##", "####", "....", "##.#")


def test_they_are_solved_and_graded():
    outcome = nonoscan.solve(BOTH)
    assert (outcome.verdict, outcome.solutions) == ("unique", (GRID,))
    assert nonoscan.grade(BOTH).complete
    assert not BOTH.is_solution(("#.##", "##.#", "....", "##.#"))


@pytest.mark.parametrize("name", ["hidden.non", "hidden.xml", "unclued.txt"])
def test_the_shared_cases_are_solved(shared, name):
    path = shared / "cases/unknown" / name
    expected = tuple(path.with_suffix(".solution").read_text().split())
    assert nonoscan.solve(nonoscan.load(path)).solutions == (expected,)


def test_a_lone_question_mark_that_should_be_a_star_is_pointed_out():
    reason = nonoscan.solve(Puzzle([[None], [None]], [[2], [], [1]])).reason
    assert "a lone ? is exactly one run, and with * (no clue) in its place for row " in reason
    assert "*" not in nonoscan.solve(Puzzle([[None], [3]], [[2], [], [1]])).reason


def test_totals_allow_for_what_is_unknown():
    reason = nonoscan.solve(Puzzle([[None, 1], []], [[2]] * 4)).reason
    assert reason.endswith("5 or more: the rows add up to between 2 and 3 and the columns to 8")


def test_a_hint_counts_progress_by_the_solution_and_knows_an_unclued_line():
    marks = ["#x##", "....", "....", "...."]
    assert nonoscan.hint(BOTH, marks=marks).progress == 0.3
    advice = nonoscan.hint(BOTH, marks=marks, line="column 2")
    assert (advice.kind, "A * says nothing" in advice.text) == ("none", True)
    assert len(nonoscan.hint(clue="? 4", length=7).cells) == 3


def test_a_fix_may_have_them():
    fixes = parse_fixes(["row 5: 3 ?", "column 1: *", "r2: ?a,1b"])
    assert fixes == {
        Line("row", 4): (Run(3), Run(None)),
        Line("column", 0): None,
        Line("row", 1): (Run(None, "a"), Run(1, "b")),
    }
    with pytest.raises(InputError, match="not understood"):
        parse_fixes(["row 5: 3 *"])


def test_a_game_scores_as_on_the_puzzle_with_its_lengths():
    cells = [(x, y) for y, row in enumerate(GRID) for x, cell in enumerate(row) if cell == "#"]
    moves = [("F", 1, 0), ("C", 1, 0), *(("F", *cell) for cell in cells)]
    log = ",".join(f"{kind}-{x}-{y}-{1000 * at}" for at, (kind, x, y) in enumerate(moves))
    hidden, known = (
        score_log(log.encode(), puzzle, start=None, formula="manual", timeout=10)
        for puzzle in (BOTH, Puzzle.from_grid(GRID))
    )
    assert (hidden.session.is_solved, hidden.wrong) == (True, [0])
    assert hidden.score == known.score > 0
    assert draw_replay(hidden.session, [0]) != draw_replay(known.session, [0])


def test_a_sheet_draws_and_explains_them():
    sheet = export(BOTH, "svg").data.decode()
    assert (sheet.count('"#glyph-question"'), sheet.count('"#glyph-star"')) == (3, 1)
    assert "run of any length" in sheet


def test_the_library_keeps_them(tmp_path):
    library = nonoscan.Library(tmp_path / "library.sqlite")
    library.add(BOTH)
    library.export(path := Path(tmp_path, "kept.json"))
    assert json.loads(path.read_text())["columns"][:2] == [[2, None], None]
