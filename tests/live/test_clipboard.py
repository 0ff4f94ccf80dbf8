"""One copy in several forms, on stand-ins for each system's clipboard."""

import sys
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image

from nonoscan.live import clipboard, desktop

CELLS = "\t1\t2\t1\r\n3\t\t\t\r\n1\t\t\t\r\n"


@pytest.fixture(params=["wayland", "mac", "windows"])
def copy(request, monkeypatch):
    system = request.param
    monkeypatch.setattr(desktop, "is_mac", lambda: system == "mac")
    monkeypatch.setattr(desktop, "is_unix", lambda: system == "wayland")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setattr("shutil.which", lambda name: name)

    def copy(text, image=None, file=None):
        offers = {"text/plain": text.encode()}
        if image:
            image.save(png := BytesIO(), "PNG")
            offers["image/png"] = png.getvalue()
        if file:
            offers["text/uri-list"] = f"{file.as_uri()}\r\n".encode()

        def output_of(command):
            if command[0] == "osascript":
                return f"{file}\n".encode() if file else b""
            return "\n".join(offers).encode() if "--list-types" in command else offers[command[-1]]

        grabbed = [str(file)] if file and system == "windows" else image
        monkeypatch.setattr(clipboard, "_output_of", output_of)
        monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: grabbed)
        monkeypatch.setitem(sys.modules, "pyperclip", SimpleNamespace(paste=lambda: text))

    return copy


def test_a_file_comes_before_its_icon_and_its_name(copy, tmp_path):
    (file := tmp_path / "my café.non").write_bytes(b"1|1")
    copy(file.name, Image.new("RGB", (3, 2)), file)
    assert clipboard.paste() == b"1|1"


def test_cells_come_before_their_picture_unless_only_a_picture_will_do(copy):
    copy(CELLS, Image.new("RGB", (3, 2)))
    assert clipboard.paste() == CELLS.encode()
    assert clipboard.paste(image_only=True).startswith(b"\x89PNG")


@pytest.mark.parametrize("text", ["", "x", "https://example.org/10x10.png", "Puzzle 12\nby Ann"])
def test_a_picture_comes_before_other_text(copy, text):
    copy(text, Image.new("RGB", (3, 2)))
    assert Image.open(BytesIO(clipboard.paste())).size == (3, 2)


@pytest.mark.parametrize("text", ["1|1", "Rows: 1 l"])
def test_text_alone_is_passed_on_to_be_judged(copy, text):
    copy(text)
    assert clipboard.paste() == text.encode()
