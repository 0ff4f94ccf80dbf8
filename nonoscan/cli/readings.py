"""What the commands say about a reading."""

from nonoscan.api.sources import Opened
from nonoscan.cli.failures import DOUBTFUL, with_flags
from nonoscan.puzzle import Clue, Line, clue_text
from nonoscan.vision.reader.records import Reading


def messages_of(opened: Opened) -> list[str]:
    """The lines for stderr: a file's warnings, or an image's notes, repairs and doubts."""
    reading = opened.reading
    if reading is None:
        return [f"warning: {warning}" for warning in opened.warnings]
    evidence = reading._evidence
    suggested = {strip.line: strip.suggested for strip in evidence.strips}
    messages = [
        f"{line}: read {clue_text(read)}, corrected to {clue_text(now)}"
        for line, read, now in reading.repairs
    ]
    for line, reason in reading.doubts:
        clue = suggested.get(line)
        messages.append(f"{line}: {reason}" + ("" if clue is None else f" ({_fix(line, clue)})"))
    messages += [with_flags(note) for note in reading.notes]
    if reading.status == "doubtful":
        lines = [line for line, _ in reading.doubts] or [Line("row", 0)]
        example = suggested.get(lines[0]) or reading.puzzle.clue(lines[0])
        messages.append(
            "the reading is doubtful; compare the clues with the image, and type a line as in "
            f"{_fix(lines[0], example)}, or correct it with 'nonoscan serve'"
        )
    return messages


def _fix(line: Line, clue: Clue | None) -> str:
    return f'--fix "{line}: {clue_text(clue)}"'


def givens_advice(reading: Reading) -> list[str]:
    """For a puzzle with several solutions."""
    from nonoscan.api.images import marks_settle_it

    advice = "the marks in the image leave just one; add --givens if they are part of the puzzle"
    return [advice] if marks_settle_it(reading) else []


def exit_code_of(opened: Opened) -> int:
    return DOUBTFUL if opened.reading and opened.reading.status == "doubtful" else 0
