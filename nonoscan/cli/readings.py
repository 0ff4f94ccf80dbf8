"""What the commands say about a reading."""

from nonoscan.api.sources import Opened
from nonoscan.cli.failures import DOUBTFUL
from nonoscan.puzzle import clue_text
from nonoscan.vision.records import Reading


def messages_of(opened: Opened) -> list[str]:
    """The lines for stderr: a file's warnings, or an image's notes, repairs and doubts."""
    reading = opened.reading
    if reading is None:
        return [f"warning: {warning}" for warning in opened.warnings]
    messages = [
        *(
            f"{line}: read {clue_text(read)}, corrected to {clue_text(now)}"
            for line, read, now in reading.repairs
        ),
        *(f"{line}: {reason}" for line, reason in reading.doubts),
        *reading.notes,
    ]
    if reading.status == "doubtful":
        messages.append(
            "the reading is doubtful; compare the clues with the image, "
            "or correct them on the page that 'nonoscan serve' opens"
        )
    return messages


def givens_advice(reading: Reading) -> list[str]:
    """For a puzzle with several solutions."""
    from nonoscan.api.images import marks_settle_it

    advice = "the marks in the image leave just one; add --givens if they are part of the puzzle"
    return [advice] if marks_settle_it(reading) else []


def exit_code_of(opened: Opened) -> int:
    return DOUBTFUL if opened.reading and opened.reading.status == "doubtful" else 0
