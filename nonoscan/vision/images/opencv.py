"""Importing this checks that OpenCV works.

``opencv-python`` and ``opencv-python-headless`` own the same ``cv2`` folder. The one installed last
overwrites the other, and removing either removes the files of both, while pip sees nothing amiss.
"""

from contextlib import redirect_stderr
from io import StringIO

from nonoscan.errors import NonoscanError

OLDEST = (4, 11)
_CURE = "pip install --upgrade --force-reinstall --no-deps --prefer-binary opencv-python-headless"


def _fault() -> str:
    try:
        with redirect_stderr(StringIO()):  # A build for numpy 1 makes numpy print a traceback.
            import cv2
        version = cv2.__version__
    except (ImportError, AttributeError) as error:
        if "failed to map segment" in str(error):  # That is a lack of memory.
            raise
        return f"is missing or broken ({str(error).strip().partition(chr(10))[0][:80]})"
    if tuple(map(int, version.split(".")[:2])) < OLDEST:
        return f"is {version}, and nonoscan needs {OLDEST[0]}.{OLDEST[1]}"
    return ""


if fault := _fault():
    raise NonoscanError(f"OpenCV {fault}; run: {_CURE}")
