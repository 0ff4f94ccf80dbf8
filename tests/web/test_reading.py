"""Read. Most readings are staged, so that each shows just the trouble that the test is about."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from nonoscan import Puzzle, formats
from nonoscan.render.sheet import draw_sheet
from scenes.cuts import cut
from tests.vision.drawn import draw
from tests.web.driving import (
    HOUSE,
    PUZZLE,
    bring,
    choose,
    click,
    drag,
    field,
    file_of,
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
PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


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
        expect(small).to_contain_text(
            "a photo, move closer. For a screenshot, zoom in" if photo else "read.Zoom in"
        )
        expect(cut).to_contain_text("cut off at the left and top")
        expect(page.get_by_role("button", name="Add more pictures")).to_be_visible()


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

    # Not the reading that follows a correction, which may be sent at any moment.
    by_corners = re.compile(r"/api/extract(?!.*fixes).*corners")

    def read_again(answer):
        go(page, "Read")
        page.route(by_corners, lambda route: route.fulfill(json=answer))
        click(page, "Set corners")
        with page.expect_response(by_corners):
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


def test_a_typo_is_named_first_and_one_verdict_stands(visit):
    page = visit()
    choose(page, file_of("house.png", draw_sheet(HOUSE, "png"), "image/png"))
    verdict = page.locator("#read-verdict")
    field(page, "Row 2").fill("4")
    cards = page.locator("#review .suspect")
    expect(cards).to_have_text([re.compile("Row 2. It was typed as 4, but the picture shows 5")])
    expect(page.locator("#read-causes")).to_be_empty()
    cards.get_by_role("button", name="Use 5").click()
    expect(verdict).to_contain_text("One solution")
    field(page, "Column 3").fill("3 x")
    expect(verdict).to_have_text("Not checkedColumn 3 needs correcting.")
    expect(page.locator("#review")).not_to_contain_text("hecked")


def test_a_misprint_is_not_named_beside_a_solution(visit, doubtful):
    also = {"line": "row", "number": 1, "reason": "it is hard to read"}
    misprint = {"causes": [{"cause": "misprint"}], "doubts": [*doubtful["doubts"], also]}
    page = reading(visit(), doubtful | misprint)
    expect(page.locator("#read-causes")).to_contain_text("have no solution")
    field(page, "Correct row 4").fill("9")
    expect(page.locator("#read-verdict")).to_contain_text("One solution")
    expect(page.locator("#read-causes")).to_be_empty()


def test_pasted_clues_keep_to_their_side_and_may_grow_the_puzzle(visit):
    page = visit()
    page.click("#type")
    set_size(page, width=2, height=2)

    def paste(text):
        field(page, "Row 1").evaluate(PASTE, text)
        return page.locator("#editor-sides input").evaluate_all("(all) => all.map((i) => i.value)")

    assert paste("1\n2\n1\n1") == ["1", "2", "", ""]
    click(page, "Grow to 4 rows")
    expect(field(page, "Row 4")).to_have_value("1")
    expect(field(page, "Column 1")).to_have_value("")
    assert paste("1\n2\n1\n1\n4\n1") == ["1", "2", "1", "1", "4", "1"]


def test_messages_name_nothing_that_the_page_lacks(visit, doubtful):
    page = visit(expected="400")
    toast = page.locator("#toast")
    for text, words in (("hello", "no format"), ("2 3\n1\n1\n0\n1\n1\n", "the extension .nin")):
        bring(page, "paste", text=text)
        expect(toast).to_contain_text(words)
        expect(toast).not_to_contain_text("--")
    reading(page, doubtful | NOT_FOUND)
    for side in ("width", "height"):
        page.locator(f"#corners-{side}").fill("-2.5")
    click(page, "Read again")
    expect(toast).to_contain_text("whole numbers, from 1 to")


def test_parts_that_are_chosen_together_are_joined_listed_and_removed(visit, doubtful, sure):
    page = visit()
    names = page.locator("#parts-list span")
    cut_off = doubtful | {"causes": [{"cause": "cut-off", "side": "top"}]}
    stage(page, cut_off)
    page.set_input_files("#file", [oval() | {"name": name} for name in ("a.png", "b.png")])
    expect(page.locator("#batch-text")).to_contain_text("Added")
    queries = stage(page, sure)
    click(page, "Join them")
    expect(names).to_have_text(["a.png", "b.png"])
    assert "parts" in queries[0]
    stage(page, doubtful | NOT_FOUND | {"causes": [{"cause": "time"}]})
    click(page, "Remove a.png")
    expect(names).to_have_text(["b.png"])
    expect(page.locator("#corners-causes")).to_contain_text("set its corners")
    with page.expect_file_chooser() as chooser:
        click(page, "Add more pictures")
    chooser.value.set_files(oval())
    expect(names).to_have_text(["b.png", "oval.png"])
    expect(page.get_by_text(re.compile("corners")).locator("visible=true")).to_have_count(0)
    for _ in range(2):
        click(page, "Undo the last change of pictures")
    expect(names).to_have_text(["a.png", "b.png"])
    expect(page.locator("#read-status")).to_have_text("Sure")
