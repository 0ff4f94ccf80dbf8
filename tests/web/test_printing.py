"""A random puzzle on the page, and the choices for printing it."""

import pypdfium2
from playwright.sync_api import expect

from tests.web.driving import PHONE, click, downloaded, fits_the_screen, go


def pages_of(path):
    with pypdfium2.PdfDocument(path) as document:
        return [(page.get_size(), page.get_textpage().get_text_range()) for page in document]


def test_a_random_puzzle_is_played_exported_and_bound(visit, tmp_path):
    page = visit(expected="400", **PHONE)
    page.click("#random")
    page.fill("#random-width", "3")
    page.fill("#random-height", "3")
    page.select_option("#random-difficulty", "hard")
    page.click("#random-play")
    expect(page.locator("#random-notes")).to_contain_text("too small to be hard")
    page.fill("#random-width", "12")
    page.fill("#random-height", "10")
    page.press("#random-height", "Enter")
    expect(page.locator("#play .field")).to_have_attribute("viewBox", "0 0 12 10")

    page.click("#export")
    page.select_option("#export-format", "pdf")
    page.select_option("#export-paper", label="Other")
    page.fill("#export-size", "5x7in")
    assert fits_the_screen(page)
    ((size, text),) = pages_of(downloaded(page, "#export-download", tmp_path))
    assert sorted(size) == [360, 504] and text.startswith("Random hard puzzle")

    go(page, "Library")
    page.get_by_role("checkbox", name="Select all").check()
    click(page, "Booklet")
    page.select_option("#booklet-paper", "6x9in")
    page.select_option("#booklet-per-page", "auto")
    for name, value in (("author", "Zoë"), ("gutter", "8mm"), ("cell", "5")):
        page.fill(f"#booklet-{name}", value)
    for name in ("front", "sort"):
        page.check(f"#booklet-{name}")
    sizes, texts = zip(*pages_of(downloaded(page, "#booklet-download", tmp_path)), strict=True)
    assert set(sizes) == {(432, 648)} and "Zoë" in texts[0] and texts[3].startswith("Hard")
