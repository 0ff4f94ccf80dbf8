"""Each cause in words, with a remedy that fits the kind of picture."""

from typing import NamedTuple

from nonoscan.errors import Cause, CauseName


class Wording(NamedTuple):
    """What is wrong, and what to do about a screenshot and about a photo. The page says it too."""

    fault: str
    screenshot: str
    camera: str
    at_side: str | None = None
    """The fault, where its ``{side}`` is known."""


_RUN_LENGTHS = "a nonogram has run lengths beside its rows and above its columns"
WORDINGS: dict[CauseName, Wording] = {
    "cut-off": Wording(
        "the puzzle is cut off",
        "zoom out or scroll, and capture all of it",
        "step back, and take in all of it",
        "the puzzle is cut off at the {side}, or nearly",
    ),
    "covered": Wording(
        "something covers some of the clues",
        "close or move it, and capture the screen again",
        "move it away, and take the picture again",
        "something covers the puzzle's {side} edge",
    ),
    "too-small": Wording(
        "the digits are too small to read",
        "zoom in, or use the screenshot at its full size",
        "move closer",
    ),
    "blurred": Wording(
        "the digits are blurred",
        "use the screenshot as it was taken, not a resized or compressed copy",
        "hold the camera still in good light, and let it focus",
    ),
    "misprint": Wording(
        "the clues are plain to read, and have no solution",
        "one may be misprinted",
        "one may be misprinted",
    ),
    "other-puzzle": Wording("this grid doesn't look like a nonogram", _RUN_LENGTHS, _RUN_LENGTHS),
    "time": Wording("the time ran out before the picture was read", "allow more", "allow more"),
    "unclear": Wording(
        "the puzzle couldn't be read surely",
        "capture all of it, large and uncovered",
        "take all of it, sharply and from straight above",
    ),
}
_NOTHING = "show the whole field and its clues, or give the field's corners and size"


def remedies(causes: tuple[Cause, ...], *, is_photo: bool) -> tuple[str, ...]:
    """One sentence for each cause. An unclear reading has only its doubts to tell."""
    sentences = []
    for one in causes:
        if one.variant:
            sentences.append(f"this puzzle has {one.variant}: only whole, square cells can be read")
        elif one.cause != "unclear":
            fault, screenshot, camera, at_side = WORDINGS[one.cause]
            fault = at_side.format(side=one.side) if one.side and at_side else fault
            sentences.append(f"{fault}: {camera if is_photo else screenshot}")
    return tuple(sentences)


def refusal(causes: tuple[Cause, ...], *, is_photo: bool) -> str:
    return f"no nonogram found; {(*remedies(causes, is_photo=is_photo), _NOTHING)[0]}"
