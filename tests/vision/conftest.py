import pytest

from scenes.browser.chromium import Chromium


@pytest.fixture(scope="module")
def browser(program, held_out_fonts):
    program("chromium")
    with Chromium() as opened:
        yield opened
