"""Each cause in words, with a remedy that fits the kind of picture."""

from nonoscan.errors import Cause, CauseName

_REMEDIES: dict[CauseName, tuple[str, str, str]] = {
    "cut-off": (
        "the puzzle is cut off at the {side}, or nearly",
        "zoom out or scroll, and capture all of it",
        "step back, and take in all of it",
    ),
    "covered": (
        "something covers {part}",
        "close or move it, and capture the screen again",
        "move it away, and take the picture again",
    ),
    "too-small": (
        "the digits are too small to read",
        "zoom in, or use the screenshot at its full size",
        "move closer",
    ),
    "blurred": (
        "the digits are blurred",
        "use the screenshot as it was taken, not a resized or compressed copy",
        "hold the camera still in good light, and let it focus",
    ),
    "misprint": (
        "the clues are plain to read, and have no solution",
        "one may be misprinted",
        "one may be misprinted",
    ),
    "other-puzzle": (
        "this grid doesn't look like a nonogram",
        "a nonogram has run lengths beside its rows and above its columns",
        "a nonogram has run lengths beside its rows and above its columns",
    ),
    "time": ("the time ran out before the picture was read", "allow more", "allow more"),
}
"""What is wrong, and what to do about a screenshot and about a photo."""
_NOTHING = "show the whole field and its clues, or give the field's corners and size"


def remedies(causes: tuple[Cause, ...], *, is_photo: bool) -> tuple[str, ...]:
    """One sentence for each cause that has anything to say."""
    sentences = []
    for cause, side in causes:
        if cause in _REMEDIES:
            fault, *cures = _REMEDIES[cause]
            part = f"the puzzle's {side} edge" if side else "some of the clues"
            sentences.append(f"{fault.format(side=side, part=part)}: {cures[is_photo]}")
    return tuple(sentences)


def refusal(causes: tuple[Cause, ...], *, is_photo: bool) -> str:
    return f"no nonogram found; {(*remedies(causes, is_photo=is_photo), _NOTHING)[0]}"
