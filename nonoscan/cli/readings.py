"""What the commands say about a reading, in words and in JSON."""

from collections.abc import Iterable

from nonoscan.api.sources import Opened
from nonoscan.cli.failures import DOUBTFUL
from nonoscan.puzzle import FILLED, Cell, Clue, Line, clue_text
from nonoscan.vision.reading import Reading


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


def reading_keys(reading: Reading) -> dict[str, object]:
    """The JSON keys that an image adds to those of its puzzle."""
    return {
        "status": reading.status,
        "marks": reading.marks,
        "unsure_marks": cells_json(reading.unsure_marks),
        "repairs": [
            {**line_json(line), "read": _clue_json(read), "now": _clue_json(now)}
            for line, read, now in reading.repairs
        ],
        "doubts": [{**line_json(line), "reason": reason} for line, reason in reading.doubts],
        "notes": reading.notes,
    }


def cells_json(cells: Iterable[Cell]) -> list[dict[str, int]]:
    return [{"row": row + 1, "column": column + 1} for row, column in cells]


def line_json(line: Line) -> dict[str, object]:
    return {"line": line.kind, "number": line.number}


def _clue_json(clue: Clue) -> list[int | tuple[int, str]]:
    return [run.length if run.color == FILLED else run for run in clue]
