import json
from datetime import UTC, datetime, timedelta, timezone
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonoscan import NoSolutionError, Puzzle, TimeLimitError, play
from nonoscan.play import NonogramAction, NonogramClues, NonogramSession, calculate_nonogram_score
from nonoscan.play.clues import side_of
from nonoscan.play.mistakes import wrong_moves

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The game in the manual of nonogram-analysis, with its times counted from the start.
DOCUMENTED = (
    "F-0-0-3359,F-0-1-4341,M-0-1-4517,F-0-2-6427,F-1-2-7110,"
    "F-2-2-7763,F-1-0-9787,F-1-1-10686,M-1-1-10857,F-2-1-13625"
)


def game(clues, log, start=EPOCH):
    actions = NonogramAction.from_strings(log)
    return NonogramSession(None, start, NonogramClues.from_string(clues), actions)


def test_the_documented_game():
    session = game("1-1,1-1,2|2,1,3", DOCUMENTED)
    assert (str(session), session.is_solved, session.size) == ("XX.\n..X\nXXX", True, (3, 3))
    assert calculate_nonogram_score(session) == 0.5152905198776758
    assert calculate_nonogram_score(session, formula="release") == 0.5902905198776758
    assert play.calculate_nonogram_effective_action_number(session) == 8
    assert play.calculate_nonogram_effective_action_number(session, toggle_mode=True) == 6
    assert play.calculate_nonogram_optimal_action_number(session) == 6
    assert play.calculate_nonogram_effective_duration(session) == 13625
    assert play.calculate_nonogram_optimal_duration(session, 800) == pytest.approx(17600 / 3)
    assert wrong_moves(session, timeout=10) == [1, 7]


def test_the_shared_vectors(shared):
    vectors = json.loads((shared / "specs" / "play-log-vectors.json").read_text())
    assert len(vectors) >= 12
    for vector in vectors:
        start = datetime.fromisoformat(vector["start_time"])
        session = game(vector["clues"], vector["actions"], start)
        assert (str(session), session.is_solved) == (vector["grid"], vector["is_solved"])
        scores = [calculate_nonogram_score(session, formula=name) for name in ("manual", "release")]
        expected = [min(1, vector["score"]), vector["score_release_1_0_1"]]
        assert scores == pytest.approx(expected, abs=1e-12), vector["note"]


def test_clues():
    clues = NonogramClues.from_string(" 1 - 1,0 |1, 0,1")
    assert (clues.column_clues, clues.row_clues) == (((1, 1), (0,)), ((1,), (0,), (1,)))
    assert clues == NonogramClues([[1, 1], []], [[1], (), [1]])
    assert str(clues) == "1-1,0|1,0,1"
    assert play.convert_nonogram_clues_string_to_tuples("9|1,2") == (((9,),), ((1,), (2,)))
    assert play.split_lines_clues("1-2,0") == ((1, 2), (0,))
    assert play.flatten_list([[1, [2]], [3]]) == [1, [2], 3]
    assert play.calculate_weighted_average([(3, 1), (1, 5)]) == 2


@pytest.mark.parametrize("text", ["", "1,|1", "a|1", "1", "1|1|1", "1--1|1"])
def test_bad_clue_strings(text):
    with pytest.raises(ValueError, match=r"\||number"):
        NonogramClues.from_string(text)


@pytest.mark.parametrize("read", [NonogramClues.from_string, NonogramAction.from_strings])
def test_only_strings_are_read(read):
    with pytest.raises(TypeError):
        read(None)


def test_an_action():
    action = NonogramAction.from_string("F-5-3-1586485456389")
    time = datetime(2020, 4, 10, 4, 24, 16, 389000, timezone(timedelta(hours=2)))
    assert action == NonogramAction(NonogramAction.ActionType.F, 5, 3, time)
    assert (action.type.value, action.x, action.y, action.time.hour) == (1, 5, 3, 2)
    assert str(NonogramAction.from_string("C-0-0-1001")) == "C-0-0-1001"


def test_empty_items_are_skipped():
    assert NonogramAction.from_strings("") == []
    assert list(map(str, NonogramAction.from_strings(",F-0-0-1 ,,\r\nM-0-0-2,"))) == [
        "F-0-0-1",
        "M-0-0-2",
    ]


@pytest.mark.parametrize("bad", ["Q-0-0-1", "f-0-0-1", "F-0-0", "F--1-0-1", "F-0-0-" + "9" * 18])
def test_a_malformed_action_is_refused_with_its_position(bad):
    with pytest.raises(ValueError, match="action 3, at line 2, character 9"):
        NonogramAction.from_strings(f"F-0-0-1\nF-0-0-2,{bad}")


def test_actions_replay_by_time_and_then_in_log_order():
    assert game("1,1|2", "F-1-0-9,C-1-0-5,F-0-0-7,M-0-0-7").cells == [[False, True]]


def test_faulty_games_are_refused():
    with pytest.raises(ValueError, match="action 2, F-0-1-2, is off the 2x1 grid"):
        game("1,1|2", "F-0-0-3,F-0-1-2")
    with pytest.raises(ValueError, match="no zone"):
        game("1|1", "", datetime(2020, 1, 1))
    with pytest.raises(ValueError, match="before the start"):
        calculate_nonogram_score(game("1|1", "F-0-0-5", EPOCH + timedelta(seconds=1)))
    with pytest.raises(ValueError, match="not solved"):
        play.calculate_nonogram_optimal_action_number(game("1|1", ""))
    with pytest.raises(ValueError, match="not a formula"):
        calculate_nonogram_score(game("1|1", ""), formula="mine")


@pytest.mark.parametrize(
    ("clues", "log", "score"),
    [
        ("1|1", "", 0),
        ("0|0", "", 1),
        ("1|1", "F-0-0-0", 1),
        ("1|1", "F-0-0-1", 1),
        ("1|1", "F-0-0-172800000", (1 + 800 / 172_800_000) / 2),
        # Width 4 lies between 3 and 5, and takes the constants of 3.
        ("1,1,1,1|4", "F-0-0-1,F-1-0-2,F-2-0-3,F-3-0-6400", (1 + 3200 / 6400) / 2),
    ],
)
def test_scores_at_the_edges(clues, log, score):
    assert calculate_nonogram_score(game(clues, log)) == pytest.approx(score, abs=1e-12)


@settings(max_examples=30)
@given(st.text("#.", min_size=8, max_size=8))
def test_a_move_is_wrong_when_no_solution_allows_it(cells):
    puzzle = Puzzle.from_grid([cells[:4], cells[4:]])
    grids = [("".join(all_[:4]), "".join(all_[4:])) for all_ in product("#.", repeat=8)]
    solutions = list(filter(puzzle.is_solution, grids))
    moves = list(product("FMC", range(4), range(2)))
    clues = NonogramClues(side_of(puzzle.columns), side_of(puzzle.rows))
    session = NonogramSession(None, EPOCH, clues, [NonogramAction(*move, 0) for move in moves])
    allowed = {"F": "#", "M": ".", "C": "#."}
    assert wrong_moves(session, timeout=60) == [
        position
        for position, (kind, x, y) in enumerate(moves)
        if not any(grid[y][x] in allowed[kind] for grid in solutions)
    ]


def test_moves_cannot_always_be_judged():
    with pytest.raises(NoSolutionError):
        wrong_moves(game("2|1", ""), timeout=10)
    with pytest.raises(TimeLimitError):
        wrong_moves(game("1|1", ""), timeout=0)
