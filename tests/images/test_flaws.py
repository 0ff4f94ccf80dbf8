"""Files with a flaw that viewers overlook, and files whose flaw needs its true name."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from nonoscan.errors import InputError
from nonoscan.vision.images import load_image
from tests.images.encoded import ORIENTATION, assert_like, picture, png_chunk, saved

SHORT, LONG = 3, 4
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))


def directory(order, *entries):
    """A TIFF header, and tags that each hold a type, a count and four bytes."""
    tags = b"".join(struct.pack(f"{order}HHI4s", *entry) for entry in sorted(entries))
    mark = b"II" if order == "<" else b"MM"
    return mark + struct.pack(f"{order}HIH", 42, 8, len(entries)) + tags + bytes(4)


@pytest.mark.parametrize("tag", [0x011A, 0x0128, 0x0213, 0x8769, 0x8825])
def test_an_exif_tag_of_any_type_leaves_the_picture_upright(tag):
    stored = picture().transpose(Image.Transpose.ROTATE_90)
    for kind in range(14):
        for count in (1, 2):
            entries = (ORIENTATION, SHORT, 1, b"\6"), (tag, kind, count, b"\x70\x11\1")
            exif = b"Exif\0\0" + directory("<", *entries)
            assert_like(load_image(saved(stored, "JPEG", exif=exif)), picture())


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_needs_no_end_marker_but_all_its_pixels(options):
    whole = saved(NOISE, "JPEG", **options)
    for data in (whole[:-2], whole[:-1], whole[:-2] + bytes(99)):
        assert np.array_equal(load_image(data), load_image(whole))
    for lost in (20, 500, 2000):
        with pytest.raises(InputError, match="cut short"):
            load_image(whole[:-lost])


@pytest.mark.parametrize(
    ("kind", "head"), [(b"zTXt", b"a\0\0"), (b"iTXt", b"a\0\1\0\0\0"), (b"iCCP", b"a\0\0")]
)
def test_a_png_may_hold_megabytes_of_metadata(kind, head, monkeypatch):
    png = saved(picture(), "PNG")
    data = png[:33] + png_chunk(kind, head + zlib.compress(b"a" * 3_000_000)) + png[33:]
    assert_like(load_image(data), picture())
    monkeypatch.setattr(PngImagePlugin, "MAX_TEXT_CHUNK", 2 << 20)
    monkeypatch.setattr(PngImagePlugin, "MAX_TEXT_MEMORY", 2 << 20)
    with pytest.raises(InputError, match="over 2 MB of text or profile"):
        load_image(data)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("bits", [8, 16])
def test_a_tiff_in_which_white_is_zero(order, bits):
    grey = picture().convert("L")
    ink = (255 - np.asarray(grey, int)) * (2**bits - 1) // 255
    body = ink.astype(f"{order}u{bits // 8}").tobytes()
    tags = {256: 96, 257: 64, 258: bits, 262: 0, 273: 200, 278: 64, 279: len(body)}
    entries = ((tag, LONG, 1, struct.pack(f"{order}I", value)) for tag, value in tags.items())
    assert_like(load_image(directory(order, *entries).ljust(200, b"\0") + body), grey)


@pytest.mark.parametrize(
    ("handler", "cause"), [(b"Adobe.PubSec", "certificate"), (b"Standard", "needs a password")]
)
def test_a_locked_pdf_is_not_called_damaged(handler, cause):
    keys = b"/O (%s) /U (%s)" % (b"o" * 32, b"u" * 32)
    lock = b"/Encrypt << /Filter /%s /V 1 /R 2 /P -4 %s >> /Root" % (handler, keys)
    with pytest.raises(InputError, match=cause):
        load_image(saved(picture(), "PDF").replace(b"/Root", lock))


def test_a_full_disk_leaves_no_half_of_a_debug_picture(cli, samples, tmp_path):
    resource = pytest.importorskip("resource")
    ended = cli(
        *("extract", samples / "screenshot.png", "--debug", "stages"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 2 and "can't write" in line
    assert not list((tmp_path / "stages").iterdir())
