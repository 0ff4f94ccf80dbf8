"""What each JSON route answers."""

import io
from base64 import b64decode

import pytest
from PIL import Image, ImageDraw

from nonoscan import Puzzle, formats
from tests.web.driving import png_of

GRID = ["####.", "#..#.", "#####"]
PUZZLE = Puzzle.from_grid(GRID)
DIAGONAL = Puzzle.from_grid(["#..", ".#."])
IMPOSSIBLE = Puzzle([[2], [1]], [[1], [1], []])


def png(image):
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def test_solve_gives_each_verdict(server):
    unique, multiple, none = (server.post("solve", p).body for p in (PUZZLE, DIAGONAL, IMPOSSIBLE))
    assert (unique["verdict"], unique["solutions"]) == ("unique", [GRID])
    assert multiple["verdict"] == "multiple"
    assert multiple["differing"] == [{"row": r, "column": c} for r in (1, 2) for c in (1, 2)]
    assert none["verdict"] == "none"
    assert "3" in none["reason"]


def test_grade(server, hard):
    assert server.post("grade?timeout=0.001", hard).body["level"] == "unknown"
    assert not server.post("grade?timeout=0.3", hard).body["complete"]
    assert server.post("grade", PUZZLE).body["level"] == "easy"
    assert server.post("grade", IMPOSSIBLE).status == 422


def test_a_hint_has_three_levels_and_true_cells(server):
    hint = server.post("hint", PUZZLE).body
    where, how, why = hint["texts"]
    assert hint["kind"] == "deduction"
    assert len(where) < len(how) < len(why)
    assert hint["cells"]
    for cell in hint["cells"]:
        assert cell["value"].replace("x", ".") == GRID[cell["row"] - 1][cell["column"] - 1]


def test_a_hint_goes_round_the_lines_in_doubt(server):
    misread, marks = Puzzle([[4], [1, 1], [1]], PUZZLE.columns), [".....", ".....", "#####"]
    hint = server.post("hint", misread, marks=marks, doubts=[{"line": "row", "number": 3}]).body
    assert hint["kind"] == "deduction"
    for cell in hint["cells"]:
        assert cell["value"].replace("x", ".") == GRID[cell["row"] - 1][cell["column"] - 1]
    assert server.post("hint", DIAGONAL, doubts=[{"line": "column", "number": 3}]).status == 422


def test_a_booklet_leaves_out_what_has_no_solution(server):
    puzzles = [formats.to_json(puzzle) for puzzle in (PUZZLE, IMPOSSIBLE)]
    booklet = server.post("booklet", PUZZLE, puzzles=puzzles).body
    assert b64decode(booklet["data"]).startswith(b"%PDF")
    (warning,) = booklet["warnings"]
    assert "input 2" in warning


def test_check_lists_every_mistake(server):
    wrong = server.post("check", PUZZLE, marks=["#...#", ".....", ".x..."]).body["mistakes"]
    assert wrong == [{"row": 1, "column": 5}, {"row": 3, "column": 2}]
    assert server.post("check", DIAGONAL, marks=[".#.", "#.."]).body["mistakes"] == []


def test_score(server):
    log = "F-2-0-1000,C-2-0-2000,F-0-0-3000,F-1-1-5000"
    game = server.post("score", DIAGONAL, log=log).body
    assert (game["solved"], game["seconds"], game["wrong_moves"]) == (True, 4, 1)
    assert 0 < game["score"] < 1


@pytest.mark.parametrize("method", ["edit", "givens"])
def test_make_keeps_the_size_and_gives_one_solution(server, method):
    made = server.post("make", DIAGONAL, unique=method).body
    puzzle = formats.from_json(made["puzzle"])
    assert (puzzle.width, puzzle.height) == (3, 2)
    assert (bool(made["edits"]), bool(puzzle.givens)) == (method == "edit", method == "givens")
    assert server.post("solve", puzzle).body["verdict"] == "unique"


def test_every_format_is_exported_and_puzzle_files_come_back(server):
    listed = server.request("GET", "/api/info").body["formats"]
    assert {entry["name"] for entry in listed} >= {*formats.FORMATS, "pdf", "svg", "png"}
    for entry in listed:
        data = b64decode(server.post("export", PUZZLE, format=entry["name"]).body["data"])
        assert data
        if entry["kind"] == "puzzle":
            read = server.request("POST", f"/api/extract?name=a{entry['extension']}", data).body
            assert read["puzzle"]["rows"] == [[4], [1, 1], [5]], entry
            assert "goal" not in read["puzzle"]


def test_an_export_holds_the_solution_when_asked(server):
    unsolved = Puzzle(DIAGONAL.rows, DIAGONAL.columns)
    exported = server.post("export", unsolved, solution=True).body
    assert unsolved.is_solution(formats.parse(b64decode(exported["data"])).puzzle.goal)
    assert exported["warnings"] == ["this is one of several solutions"]
    assert server.post("export", IMPOSSIBLE, solution=True).status == 422


def test_trace_follows_size_and_threshold(server):
    picture = Image.new("L", (400, 300), 255)
    ImageDraw.Draw(picture).ellipse((20, 20, 380, 280), fill=150)
    ImageDraw.Draw(picture).polygon([(200, 60), (300, 220), (100, 220)], fill=0)

    def filled(threshold):
        path = f"/api/trace?size=12x9&threshold={threshold}"
        grid = server.request("POST", path, png(picture)).body["grid"]
        assert (len(grid[0]), len(grid)) == (12, 9)
        return grid

    assert filled(80) != filled(200)


def test_an_image_comes_back_with_its_geometry(server, samples):
    read = server.request("POST", "/api/extract", (samples / "screenshot.png").read_bytes()).body
    assert read["status"] in ("sure", "repaired")
    assert (len(read["mesh"]), len(read["mesh"][0]), len(read["strips"])) == (16, 16, 30)
    assert [strip["clue"] for strip in read["strips"][:15]] == read["puzzle"]["rows"]
    assert Image.open(io.BytesIO(b64decode(read["image"]["data"]))).format == "JPEG"


def test_a_doubt_has_its_suggestion_and_a_cause_is_told_once(house):
    assert (house["doubts"][0]["number"], house["doubts"][0]["suggested"]) == (4, [9])
    assert house["causes"][0] == {"cause": "misprint"}
    assert house["notes"]
    assert house["remarks"] == []


def test_an_image_without_a_puzzle_comes_back_for_its_corners(server):
    read = server.request("POST", "/api/extract", png(Image.new("L", (300, 200), 255))).body
    assert (read["status"], read["puzzle"]) == ("not found", None)
    assert (read["image"]["width"], read["image"]["height"]) == (300, 200)


GOOD = '"puzzle": {"rows": [[1]], "columns": [[1]]}'


@pytest.mark.parametrize(
    ("route", "body", "named"),
    [
        ("solve", "", "JSON"),
        ("solve", "[" * 100_000, "JSON"),
        ("solve", "[]", "JSON"),
        ("solve", "{}", '"puzzle"'),
        ("solve", '{"puzzle": {"rows": [["a"]], "columns": [[1]]}}', "row 1"),
        ("solve?timeout=nan", f"{{{GOOD}}}", "timeout"),
        ("solve?timeout=9999", f"{{{GOOD}}}", "timeout"),
        ("hint", f'{{{GOOD}, "marks": "marks.txt"}}', '"marks"'),
        ("hint", f'{{{GOOD}, "doubts": [{{"line": "row", "number": 2}}]}}', '"doubts"'),
        ("booklet", '{"puzzles": []}', "needs a puzzle"),
        ("check", f'{{{GOOD}, "marks": [1]}}', "a string for each row"),
        ("check", f'{{{GOOD}, "marks": ["##"]}}', "marks"),
        ("score", f'{{{GOOD}, "log": "F-9-9-1"}}', "F-9-9-1"),
        ("make", f"{{{GOOD}}}", "goal"),
        ("export", f'{{{GOOD}, "format": "doc"}}', '"format"'),
        ("extract", "", "empty"),
        ("extract?name=notes.txt", "Dear diary", "notes.txt"),
        ("extract?page=one", "x", '"page"'),
        ("extract?size=9", "x", '"size"'),
        ("extract?parts=1,5", "xx", '"parts"'),
        ("extract?parts=1,1", "xx", "picture 1"),
        ("extract?corners=1,2,3", "x", '"corners"'),
        ("trace?invert=maybe", "x", '"invert"'),
        ("trace", "not a picture", "image"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_request_is_told_why(server, route, body, named):
    reply = server.request("POST", f"/api/{route}", body.encode())
    assert reply.status == 400
    assert named in reply.body["error"]


def test_jobs_are_posted(server):
    assert server.request("GET", "/api/solve").status == 405


def test_a_screenshot_of_little_more_than_the_column_clues_is_no_photo(server, samples):
    with Image.open(samples / "screenshot.png") as whole:
        top = png_of("top.png", whole.crop((0, 0, whole.width, round(0.36 * whole.height))))
    answer = server.request("POST", "/api/extract", top["buffer"]).body
    assert (answer["status"] != "sure", answer["photo"]) == (True, False)
