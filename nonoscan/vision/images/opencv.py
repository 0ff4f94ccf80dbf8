"""Importing this checks that OpenCV works.

``opencv-python`` and ``opencv-python-headless`` own the same ``cv2`` folder. The one installed last
overwrites the other, and removing either removes the files of both, while pip sees nothing amiss.
"""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from nonoscan.errors import NonoscanError

OLDEST = (4, 11)
_CURE = "run: pip install --upgrade --force-reinstall --no-deps opencv-python-headless"


def _fault() -> str:
    if fault := _too_old(_stated_version()):
        return fault
    try:
        import cv2

        return _too_old(cv2.__version__)
    except (ImportError, AttributeError) as error:
        if "failed to map segment" in str(error):  # That is a lack of memory.
            raise
        return f"is missing or broken ({str(error).strip().partition(chr(10))[0][:80]})"


def _stated_version() -> str:
    """Read, not imported: importing a build for numpy 1 makes numpy print a traceback."""
    with suppress(OSError, ValueError):
        if (spec := find_spec("cv2")) and spec.origin:
            text = Path(spec.origin).with_name("version.py").read_text(encoding="utf-8")
            return "".join(re.findall(r'opencv_version = "([\d.]+)"', text))
    return ""


def _too_old(version: str) -> str:
    if version and tuple(map(int, re.findall(r"\d+", version))) < OLDEST:
        return f"is {version}, and nonoscan needs {OLDEST[0]}.{OLDEST[1]}"
    return ""


if fault := _fault():
    raise NonoscanError(f"OpenCV {fault}; {_CURE}")
