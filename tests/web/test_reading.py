"""Read. Most readings are staged, so that each shows just the trouble that the test is about."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from nonoscan import Puzzle, formats
from tests.joining.cuts import cut
from tests.vision.drawn import draw
from tests.web.driving import (
    HOUSE,
    PUZZLE,
    choose,
    click,
    drag,
    field,
    go,
    misprinted_sheet,
    oval,
    png_of,
    puzzle_file,
    reopen,
    set_size,
    shown,
    stage,
)

ROW_4 = {"line": "row", "number": 4}
NOT_FOUND = {"status": "not found", "puzzle": None, "marks": None, "mesh": None, "strips": []}


@pytest.fixture
def doubtful(house):
    doubt = ROW_4 | {"reason": "it is hard to read", "suggested": [9]}
    strips = [strip | {"alternatives": []} for strip in house["strips"]]
    return house | {"status": "doubtful", "doubts": [doubt], "repairs": [], "strips": strips}


@pytest.fixture
def sure(house):
    clean = {"doubts": [], "repairs": [], "causes": [], "notes": [], "remarks": []}
    return house | clean | {"status": "sure", "puzzle": formats.to_json(HOUSE)}


def reading(page, answer):
    stage(page, answer)
    choose(page, misprinted_sheet())
    return page


def test_each_cause_has_a_remedy_for_its_kind_of_picture(visit, doubtful):
    page = visit()
    causes = [{"cause": "too-small"}, *({"cause": "cut-off", "side": s} for s in ("left", "top"))]
    for answer, photo, host in ((doubtful, True, "read"), (doubtful | NOT_FOUND, False, "corners")):
        reading(page, answer | {"causes": causes, "photo": photo})
        small, cut = (page.locator(f"#{host}-causes .cause").nth(at) for at in (0, 1))
        expect(small).to_contain_text("Move closer" if photo else "Zoom in before")
        expect(cut).to_contain_text("cut off at the left and top")
        expect(cut.get_by_role("button", name="Add more pictures")).to_be_visible()


def test_the_advice_stays_while_the_corners_are_set(visit, doubtful):
    page = reading(visit(), doubtful | {"causes": [{"cause": "blurred"}]})
    click(page, "Set corners")
    expect(page.locator("#corners")).to_contain_text("blurred")


def test_a_suggestion_has_a_button_and_a_wrong_edit_is_not_checked(visit, doubtful):
    page = reading(visit(), doubtful)
    field(page, "Correct row 4").fill("8")
    expect(page.locator("#review")).to_contain_text("No solution yet")
    expect(page.locator("#review")).not_to_contain_text("hecked")
    page.locator("#review").get_by_role("button", name="Use 9").click()
    expect(page.locator("#review")).to_contain_text("All checked")
    expect(field(page, "Row 4")).to_have_value("9")


def test_a_corrected_clue_has_the_rest_read_again(visit, doubtful, sure):
    puzzle = doubtful["puzzle"] | {"rows": [[7], *doubtful["puzzle"]["rows"][1:]]}
    also = {"line": "row", "number": 1, "reason": "it is hard to read"}
    page = reading(visit(), doubtful | {"puzzle": puzzle, "doubts": [*doubtful["doubts"], also]})
    queries = stage(page, sure)
    field(page, "Correct row 4").fill("9")
    expect(field(page, "Row 1")).to_have_value("1 1")
    expect(page.locator("#review .suspect")).to_have_count(1)
    expect(field(page, "Correct row 4")).to_be_focused()
    expect(page.locator("#read-recheck")).to_have_text("Your correction also changed row 1.")
    assert [query["fixes"] for query in queries] == ["row 4: 9"]


def test_a_correction_that_turns_the_reading_is_only_offered(visit, doubtful, sure):
    page = reading(visit(), doubtful)
    flipped = formats.to_json(Puzzle.from_grid(HOUSE.goal[::-1]))
    stage(page, sure | {"puzzle": flipped, "mesh": sure["mesh"][::-1]})
    field(page, "Correct row 4").fill("9")
    expect(page.locator("#read-recheck")).to_contain_text("reads otherwise")
    expect(field(page, "Row 1")).to_have_value("1 1")
    click(page, "Use that reading")
    expect(field(page, "Row 1")).to_have_value("10")


def test_no_mark_is_blamed_while_a_clue_is_in_doubt(visit, doubtful):
    page = reading(visit(), doubtful)
    go(page, "Play")
    drag(page, (4, 1), (4, 9))
    click(page, "Check")
    expect(page.locator("#advice")).to_contain_text("may have been misread")
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("Look at")
    click(page, "Export")
    expect(page.locator("#export-cautions")).to_contain_text("may be misread")


def test_a_cut_off_puzzle_gets_no_hint_until_the_user_vouches_for_it(visit, sure):
    causes = [{"cause": "cut-off", "side": "right"}]
    page = reading(visit(), sure | {"status": "doubtful", "causes": causes})
    go(page, "Play")
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("out of sight")
    go(page, "Read")
    click(page, "The clues are whole and right")
    expect(page.locator("#read-causes")).to_be_empty()
    go(page, "Play")
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("Look at")


def test_unsure_marks_are_shown_and_settled_by_a_tap(visit, sure):
    marks = ["x...#..#..", *["." * 10] * 7]
    unsure = [{"row": 1, "column": column} for column in (1, 5, 8)]
    page = reading(visit(), sure | {"marks": marks, "unsure_marks": unsure})
    expect(page.locator("#read-unsure")).to_contain_text("3 marks")
    for _ in range(2):
        page.locator(".ring").nth(1).click()
    expect(page.locator("#read-unsure")).to_contain_text("2 marks")
    go(page, "Play")
    assert shown(page)[0] == "....x....."
    assert page.locator("#play .flag.unsure").get_attribute("d").count("M") == 2
    drag(page, (1, 8))
    expect(page.locator("#play-unsure")).to_contain_text("1 mark ")
    click(page, "Take all as they seem")
    assert shown(page)[0] == "x...x..#.."
    expect(page.locator("#play .flag.unsure")).to_have_count(0)


def test_new_corners_keep_the_corrections_and_the_game(visit, doubtful):
    page = reading(visit(), doubtful)
    field(page, "Correct row 4").fill("9")
    go(page, "Play")
    drag(page, (8, 1), (8, 10))
    begun = shown(page)

    def read_again(answer):
        go(page, "Read")
        stage(page, answer)
        click(page, "Set corners")
        with page.expect_response("**/api/extract*corners*"):
            click(page, "Read again")
        expect(page.locator("#opening")).to_be_hidden()

    read_again(doubtful)
    expect(field(page, "Row 4")).to_have_value("9")
    go(page, "Play")
    assert shown(page) == begun
    other = formats.to_json(Puzzle.from_grid(HOUSE.goal[::-1], title="Other"))
    read_again(doubtful | {"puzzle": other})
    expect(page.locator("#toast")).to_contain_text("is in the library")
    field(page, "Title").fill("Upside down")
    reopen(page, "house.png")
    assert shown(page) == begun


def test_the_size_for_the_corners_belongs_to_one_picture(visit, doubtful):
    page = reading(visit(), doubtful | NOT_FOUND)
    page.locator("#corners-width").fill("7")
    with page.expect_response("**/api/extract*"):
        page.set_input_files("#file", oval())
    expect(page.locator("#corners-width")).to_have_value("")


def test_the_corners_of_a_mirrored_picture_go_clockwise(visit, sure):
    page = visit()
    sent = []
    for mesh in (sure["mesh"], [row[::-1] for row in sure["mesh"]]):
        queries = stage(reading(page, sure | {"mesh": mesh}), sure)
        click(page, "Set corners")
        with page.expect_response("**/api/extract*corners*"):
            click(page, "Read again")
        sent.append(queries[0]["corners"])
    assert sent[0] == sent[1]


def test_a_smaller_size_and_black_and_white_can_be_undone(visit):
    page = visit()
    colors = {"a": "#cc0000", "b": "#0000cc"}
    choose(page, puzzle_file(Puzzle.from_grid(["aab", ".b.", "b.a"], colors=colors)))
    go(page, "Play")
    drag(page, (3, 3))
    go(page, "Read")
    set_size(page, height=2)
    click(page, "Black and white")
    expect(field(page, "Row 1")).to_have_value("2 1")
    go(page, "Play")
    drag(page, (1, 1))
    go(page, "Read")
    page.reload()
    click(page, "Undo")
    expect(field(page, "Row 1")).to_have_value("2a 1b")
    page.keyboard.press("Control+z")
    expect(field(page, "Row 3")).to_have_value("1b 1a")
    go(page, "Play")
    assert shown(page) == ["#..", "...", "..#"]


def test_after_the_server_was_unreachable_each_job_can_be_tried_again(visit):
    page = visit(expected="ERR_FAILED")

    def fails_once(route, start, host):
        page.route(f"**/api/{route}*", lambda request: request.abort(), times=1)
        start()
        page.locator(host).get_by_role("button", name="Try again").click()

    page.route("**/api/solve*", lambda request: request.abort(), times=1)
    fails_once("extract", lambda: page.set_input_files("#file", puzzle_file(PUZZLE)), "#toast")
    page.locator("#read-verdict").get_by_role("button", name="Try again").click()
    expect(page.locator("#read-verdict")).to_contain_text("One solution")
    go(page, "Play")
    fails_once("hint", lambda: click(page, "Hint"), "#advice")
    expect(page.locator("#advice")).to_contain_text("Look at")
    fails_once("info", page.reload, "#toast")
    go(page, "Draw")
    fails_once("trace", lambda: page.set_input_files("#trace-file", oval()), "#trace-error")
    expect(page.locator("#trace")).to_be_visible()
    two = [puzzle_file(PUZZLE, "a.non"), puzzle_file(HOUSE, "b.non")]
    fails_once("extract", lambda: page.set_input_files("#file", two), "#batch")
    expect(page.locator("#batch-text")).to_contain_text("Added 2")


def test_a_cut_off_puzzle_takes_more_pictures_and_keeps_them(visit):
    tiles = cut(draw(), (1, 2), 4).values()
    top, bottom = (png_of("part.png", Image.fromarray(image)) for image, _ in tiles)
    page = visit()
    choose(page, top)
    with page.expect_file_chooser() as chooser:
        click(page, "Add more pictures")
    chooser.value.set_files(bottom)
    expect(page.locator("#read-status")).to_have_text("Sure")
    page.reload()
    expect(page.locator("#editor-rows input")).to_have_count(12)
    expect(page.locator("#read-corners")).to_be_hidden()


def test_undo_brings_unsure_marks_back(visit, sure):
    unsure = [{"row": 1, "column": column} for column in (1, 5, 8)]
    marks = ["x...#..#..", "...##.....", *["." * 10] * 6]
    page = reading(visit(), sure | {"marks": marks, "unsure_marks": unsure})
    for view, change in (
        ("read", lambda: page.locator(".ring").first.click()),
        ("read", lambda: click(page, "Take all as they seem")),
        ("play", lambda: drag(page, (1, 5))),
        ("play", lambda: click(page, "Take all as they seem")),
        ("play", lambda: click(page, "Leave all blank")),
        ("play", lambda: click(page, "Start over")),
    ):
        go(page, view.title())
        change()
        expect(page.locator(f"#{view}-unsure-count")).not_to_contain_text("3 marks")
        click(page, "Undo")
        expect(page.locator(f"#{view}-unsure-count")).to_contain_text("3 marks")
    assert shown(page) == ["." * 10, *marks[1:]]
