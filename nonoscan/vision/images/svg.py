"""SVG to pixels, drawn by resvg."""

import re
from typing import Literal
from xml.etree import ElementTree

import resvg_py

from nonoscan.errors import InputError
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images import raster
from nonoscan.vision.images.checks import damaged

_SIDE, _PAGE_SIDE = 1280, 2800
_NAMESPACE = "http://www.w3.org/2000/svg"
_CSS_DPI = 96


def render_page(data: bytes) -> Pixels:
    """RGBA, fine enough to read a sheet's clues."""
    return render_svg(data, _PAGE_SIDE, "geometric_precision")[0]


def render_svg(
    data: bytes,
    side: int = _SIDE,
    edges: Literal["crisp_edges", "geometric_precision"] = "crisp_edges",
) -> tuple[Pixels, float]:
    """RGBA, and its pixels to each of those that a browser shows."""
    try:
        root = ElementTree.fromstring(data.lstrip())
        _check_links(root)
        if root.tag == "svg":  # Cut from a web page, where it needs no namespace.
            root.set("xmlns", _NAMESPACE)
        # Smoothed edges would leave seams between the squares of pixel art.
        png = resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=side,
            height=side,
            dpi=_CSS_DPI,
            shape_rendering=edges,
            image_rendering="optimize_speed",
            skip_system_fonts=root.find(".//{*}text") is None,
        )
    except InputError:
        raise
    except (ElementTree.ParseError, LookupError, RecursionError, ValueError):
        raise damaged("SVG") from None
    pixels = raster.decode(png, "PNG", 1)
    return pixels, pixels.shape[1] / (_width(root) or pixels.shape[1])


def _check_links(root: ElementTree.Element) -> None:
    """resvg would open whatever file a drawing names."""
    for image in (*root.iterfind(".//{*}image"), *root.iterfind(".//{*}feImage")):
        for key, link in image.items():
            is_own = link.startswith("data:") or (link[:1] == "#" and "feImage" in image.tag)
            if key.endswith("href") and not is_own:
                raise InputError(
                    f"the SVG links to the image {link[:60]!r}; embed that, or export a PNG"
                )


def _width(root: ElementTree.Element) -> float:
    """In CSS pixels, or 0 if the file doesn't say."""
    units = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16}
    number = r"\d*\.?\d+"
    if found := re.fullmatch(rf"\s*({number})({'|'.join(units)})\s*", root.get("width", "")):
        return float(found[1]) * units[found[2]]
    box = re.findall(number, root.get("viewBox", ""))
    return float(box[2]) if len(box) == 4 else 0
