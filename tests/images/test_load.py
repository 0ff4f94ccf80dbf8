import os
import struct
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Barrier

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw, ImageFile

from nonoscan.api.sources import is_image
from nonoscan.errors import InputError
from nonoscan.limits import MAX_PDF_PAGES
from nonoscan.vision.images import load_image, load_rgba, page_count
from nonoscan.vision.signatures import image_kind
from tests.images.encoded import ORIENTATION, assert_like, picture, png_chunk, saved

FORMATS = ["PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "HEIF", "AVIF", "PPM"]

pillow_heif.register_heif_opener()


@pytest.mark.parametrize(
    ("format", "mode"),
    [(format, "RGB") for format in FORMATS]
    + [("PNG", mode) for mode in ("1", "L", "LA", "P", "RGBA")]
    + [("JPEG", "L"), ("JPEG", "CMYK"), ("TIFF", "CMYK"), ("TIFF", "RGBA"), ("BMP", "P")],
)
def test_every_format_and_colour_model(format, mode):
    image = picture().convert(mode, palette=Image.Palette.ADAPTIVE)
    assert_like(load_image(saved(image, format)), image)


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
@pytest.mark.parametrize("white", [255, 4095, 65535])
def test_deep_grey_is_scaled_by_the_bits_in_use(format, white):
    grey = picture().convert("L")
    deep = Image.fromarray((np.asarray(grey) / 255 * white).astype(np.uint16))
    assert_like(load_image(saved(deep, format)), grey)


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGB")]
)
@pytest.mark.parametrize(
    ("orientation", "turn"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270")],
)
def test_exif_turns_the_image_upright(format, mode, orientation, turn):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    stored = picture().convert(mode).transpose(Image.Transpose[turn])
    assert_like(load_image(saved(stored, format, exif=exif)), picture())


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
@pytest.mark.parametrize("inks", [(0,), (255,), (0, 255), (20, 200), (40, 128, 250)])
def test_ink_on_a_transparent_ground_stays_legible(mode, inks):
    image = Image.new("RGBA", (90, 30))
    for place, ink in enumerate(inks):
        ImageDraw.Draw(image).rectangle((10 + 20 * place, 5, 13 + 20 * place, 25), (ink,) * 3)
    pixels = load_image(saved(image.convert(mode), "PNG")).astype(int)
    for place in range(len(inks)):
        assert abs(pixels[15, 11 + 20 * place, 0] - pixels[0, 0, 0]) >= 48


def test_dark_ink_gets_a_white_ground_and_half_transparency_blends():
    image = Image.new("RGBA", (20, 10))
    image.paste((0, 0, 0, 128), (5, 0, 10, 10))
    data = saved(image, "PNG")
    assert load_image(data)[5, [0, 7], 0].tolist() == [255, 127]
    assert np.array_equal(load_rgba(data), image)


@pytest.mark.parametrize(
    "change",
    [
        lambda rgb: rgb,
        lambda rgb: rgb / 255,
        lambda rgb: rgb.astype(np.float32),
        lambda rgb: rgb.astype(np.uint16) * 257,
        lambda rgb: rgb.astype(np.int64),
        np.asfortranarray,
        lambda rgb: np.dstack([rgb, np.full(rgb.shape[:2], 255, np.uint8)]),
        lambda rgb: Image.fromarray(rgb).convert("CMYK"),
    ],
)
def test_arrays_as_libraries_give_them(change):
    assert_like(load_image(change(np.asarray(picture()))), picture())


def test_an_array_is_copied():
    rgb = np.array(picture())
    assert not np.shares_memory(load_image(rgb), rgb)


@pytest.mark.parametrize(
    "array", [np.zeros(5), np.zeros((0, 4)), np.zeros((4, 4, 7)), np.array([["a"]])]
)
def test_other_arrays_are_refused(array):
    with pytest.raises(InputError):
        load_image(array)


@pytest.mark.parametrize("format", [*FORMATS, "PDF"])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_cut_file_is_refused_with_no_noise(format, share, capfd):
    noise = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
    options = {"compression": "tiff_lzw"} if format == "TIFF" else {}
    data = saved(Image.fromarray(noise), format, **options)
    with pytest.raises(InputError, match="damaged or cut short"):
        load_image(data[: int(len(data) * share)])
    assert capfd.readouterr() == ("", "")


def test_a_harmless_flaw_makes_no_noise(capfd):
    png = saved(picture(), "PNG")
    assert_like(load_image(png[:33] + png_chunk(b"iCCP", b"x\0\0bad") + png[33:]), picture())
    jpeg = saved(picture(), "JPEG")
    assert_like(load_image(jpeg[:-2] + b"\0" * 40 + jpeg[-2:] + b"a phone's video"), picture())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_the_header_alone_refuses_a_huge_image(side):
    png, jpeg, bmp, gif = (saved(picture(), format) for format in ("PNG", "JPEG", "BMP", "GIF"))
    frame = jpeg.index(b"\xff\xc0") + 5
    for data in (
        png[:8] + png_chunk(b"IHDR", struct.pack(">II", side, side) + png[24:29]) + png[33:],
        jpeg[:frame] + struct.pack(">HH", side, side) + jpeg[frame + 4 :],
        bmp[:18] + struct.pack("<II", side, side) + bmp[26:],
        gif[:6] + struct.pack("<HH", side, side) + gif[10:],
    ):
        with pytest.raises(InputError, match="limit is 100 megapixels"):
            load_image(data)


def test_a_chunk_that_declares_gigabytes_is_refused():
    png = saved(picture().convert("P"), "PNG")
    length = png.index(b"PLTE") - 4
    with pytest.raises(InputError, match="damaged"):
        load_image(png[:length] + struct.pack(">I", 2_700_000_000) + png[length + 4 :])


def test_a_scrolling_screenshot_longer_than_opencv_can_warp_is_refused():
    with pytest.raises(InputError, match="crop it"):
        load_image(saved(Image.new("L", (4, 33_000)), "PNG"))


@settings(max_examples=150)
@given(
    data=st.sampled_from([saved(picture(), format) for format in FORMATS]),
    changes=st.lists(st.tuples(st.integers(0, 250), st.integers(0, 255)), min_size=1, max_size=4),
)
def test_a_changed_header_gives_pixels_or_a_refusal(data, changes):
    changed = bytearray(data)
    for place, value in changes:
        changed[place % len(data)] = value
    try:
        assert load_image(bytes(changed)).shape[2] == 3
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("format", ["PDF", "TIFF", "GIF", "PNG", "WEBP"])
def test_pages(format):
    data = saved(Image.new("RGB", (96, 64)), format, save_all=True, append_images=[picture()])
    assert (page_count(data), page_count(saved(picture(), format))) == (2, 1)
    assert load_image(data).mean() < 5
    assert np.allclose(load_image(data, page=2)[10, 10], (220, 30, 30), atol=10)
    with pytest.raises(InputError, match="no page 3; choose from 1 to 2"):
        load_image(data, page=3)


def blank_pdf(pages, width, height):
    file = BytesIO()
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(pages):
            document.new_page(width, height)
        document.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("points", "longer"), [((595, 842), 3509), ((60, 80), 1200), ((14400, 200), 5000)]
)
def test_a_page_gets_300_dpi_within_bounds(points, longer):
    assert max(load_image(blank_pdf(1, *points)).shape) == pytest.approx(longer, abs=1)


def test_the_limit_on_pages():
    assert page_count(blank_pdf(MAX_PDF_PAGES, 10, 10)) == MAX_PDF_PAGES
    with pytest.raises(InputError, match="pages, and the limit"):
        load_image(blank_pdf(MAX_PDF_PAGES + 1, 10, 10))


def test_a_huge_image_inside_a_pdf_is_refused():
    data = saved(picture(), "PDF").replace(b"/Width 96\n/Height 64", b"/Width 60000\n/Height 60000")
    with pytest.raises(InputError, match="60000x60000"):
        load_image(data)


def test_heic_without_its_extra_gives_the_install_command(monkeypatch):
    data = saved(picture(), "HEIF")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match="pip install pillow-heif"):
        load_image(data)


@pytest.mark.parametrize("text", [b"BMW roadster, by someone\n: rows\n", b"GIFT"])
def test_text_is_no_image(text):
    assert image_kind(text) is None


@pytest.mark.parametrize("title", ['title "About %PDF-1.4"', "# %PDF-1.7 1 0 obj", "P2\n#d"])
def test_a_title_that_mentions_a_signature_is_no_image(title):
    assert image_kind(f"{title}\nwidth 1\nheight 1\n".encode()) is None


def test_a_pdf_may_have_rubbish_before_its_header():
    assert page_count(b"HTTP/1.1 200 OK\r\n\r\n" + blank_pdf(2, 10, 10)) == 2


def test_rarer_signatures():
    assert_like(load_image(saved(picture(), "TIFF", big_tiff=True)), picture())
    assert image_kind(b"\0\0\0\x18ftypheix\0\0\0\0mif1heix") == "HEIF"
    frames = saved(picture(), "AVIF", save_all=True, append_images=[picture().rotate(180)])
    assert page_count(frames) == 2
    assert image_kind(b"\0\0\0\x18ftypisom\0\0\0\0isomavc1") is None


@pytest.mark.parametrize(
    ("text", "is_drawing"),
    [
        ('\ufeff<?xml version="1.0"?><!-- a --><!DOCTYPE svg [<!ENTITY a "b">]><svg/>', True),
        ('\n<s:svg xmlns:s="http://www.w3.org/2000/svg"><g', True),
        ("<puzzleset><title>svg</title><svg/></puzzleset>", False),
        ('title "<svg>"', False),
    ],
)
def test_only_the_root_makes_an_svg(text, is_drawing):
    assert is_image(text.encode()) == is_drawing


def test_a_phones_second_picture_is_no_page():
    assert page_count(saved(picture(), "MPO", save_all=True, append_images=[picture()])) == 1


def test_a_pbm_is_cells_up_to_the_largest_puzzle_and_a_scan_beyond(samples):
    assert not is_image(saved(Image.new("1", (250, 250)), "PPM"))
    assert is_image(b"P1 # a scan\n251 3\n" + b"0" * 753)
    with Image.open(samples / "screenshot.png") as image:
        page = image.convert("L").point(lambda grey: 255 * (grey > 128)).convert("1")
    assert is_image(saved(page, "PPM"))
    assert_like(load_image(saved(page, "PPM")), page)


def display_p3():
    """The sRGB profile with the primaries of Display P3, adapted to D50 as profiles state them."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("HEIF", "RGB")],
)
def test_a_colour_profile_is_applied(format, mode):
    # sRGB's pure red, as Display P3 writes it.
    image = Image.new("RGB", (64, 64), (234, 51, 35)).convert(mode, palette=Image.Palette.ADAPTIVE)
    data = saved(image, format, icc_profile=display_p3())
    for source in (data, Image.open(BytesIO(data))):
        assert np.allclose(load_image(source), (255, 0, 0), atol=12)


def test_a_profile_keeps_transparency():
    data = saved(Image.new("RGBA", (4, 4), (234, 51, 35, 99)), "PNG", icc_profile=display_p3())
    assert load_rgba(data)[0, 0, 3] == 99


@pytest.mark.parametrize(("mode", "profile"), [("RGB", b"broken"), ("L", display_p3())], ids=[0, 1])
def test_a_profile_that_cannot_serve_is_ignored(mode, profile):
    image = picture().convert(mode)
    assert_like(load_image(saved(image, "PNG", icc_profile=profile)), image)


def test_a_tiff_with_damaged_data_makes_no_noise(capfd):
    noise = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
    data = saved(Image.fromarray(noise), "TIFF", compression="tiff_adobe_deflate")
    with pytest.raises(InputError, match="damaged"):
        load_image(data[:8] + bytes(200) + data[208:])
    assert capfd.readouterr() == ("", "")


def test_threads_decode_side_by_side_and_keep_stderr(monkeypatch, capfd):
    both_decoding, load = Barrier(2, timeout=60), ImageFile.ImageFile.load

    def meet_and_load(image):
        if image.tile:
            both_decoding.wait()
            os.write(2, b"!")
        return load(image)

    data, filters = saved(picture(), "PNG"), list(warnings.filters)
    monkeypatch.setattr(ImageFile.ImageFile, "load", meet_and_load)
    with ThreadPoolExecutor(2) as pool:
        for pixels in pool.map(load_image, [data, data]):
            assert_like(pixels, picture())
    assert (capfd.readouterr().err, warnings.filters) == ("!!", filters)


@pytest.mark.parametrize(
    ("module", "words"),
    [
        ("", "missing or broken"),
        ("raise ImportError('libGL.so.1: cannot open shared object file')", "libGL"),
        ("__version__ = '4.5.5'", "is 4.5.5"),
    ],
)
@pytest.mark.parametrize("command", ["extract", "make"])
def test_a_broken_opencv_gets_its_cure(command, module, words, samples, tmp_path):
    (tmp_path / "cv2.py").write_text(module)
    ended = subprocess.run(
        [sys.executable, "-m", "nonoscan", command, samples / "sprite.png"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 2 and words in line and "--force-reinstall" in line


def test_drawing_on_a_puzzle_file_gets_the_cure_too(samples, tmp_path, cli):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1')")
    assert "--force-reinstall" in cli("hint", samples / "heart.non", "-o", "hint.png").stderr


def test_an_opencv_for_numpy_1_is_refused_without_its_noise(samples, tmp_path, cli):
    (tmp_path / "cv2.py").write_text(
        "import sys; sys.stderr.write('Traceback\\n')\n"
        "raise ImportError('numpy.core.multiarray failed to import')"
    )
    (line,) = cli("extract", samples / "sprite.png").stderr.splitlines()
    assert "numpy.core.multiarray" in line and "--force-reinstall" in line
