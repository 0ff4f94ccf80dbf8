"""Hints as a reply for a forum or a chat. Whatever gives something away is behind a spoiler."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nonoscan.errors import InputError
from nonoscan.render.hint.phrases import capitalized, in_one_line, percentage

if TYPE_CHECKING:
    from nonoscan.render.hint.record import Hint

SPOILERS = {"reddit": ">!{}!<", "discord": "||{}||"}
"""Markdown has no spoiler of its own. Neither of these reaches past the end of a paragraph."""

_LABELS = {"mistake": ("Where", "What", "Why"), "none": ("Answer", "Why", "Next")}


def reply(hints: Sequence["Hint"], spoilers: str = "reddit") -> str:
    """The state of the board, as the first hint has it, and then each hint."""
    if spoilers not in SPOILERS:
        raise InputError(f"there are no {spoilers!r} spoilers; use {' or '.join(SPOILERS)}")
    hide, first = SPOILERS[spoilers].format, hints[0]
    paragraphs = [_headline(first), *(f"{capitalized(each)}." for each in first.warnings)]
    for number, hint in enumerate(hints, 1):
        if hint.kind == "solved":
            paragraphs.append(hint.text)
            continue
        paragraphs += [f"**Step {number}**"] * (len(hints) > 1)
        labels = _LABELS.get(hint.kind, ("Where", "How", "Why"))
        parts = zip(labels, hint.text.split("\n", 2), strict=False)
        paragraphs.append(
            "\n".join(f"- {label}: {hide(in_one_line(part))}" for label, part in parts)
        )
    if first.open_lines:
        once = " once the wrong marks are gone" if first.kind == "mistake" else ""
        lines = ", ".join(map(hide, first.open_lines))
        paragraphs.append(f"A step is possible in these lines{once}, easiest first: {lines}")
    return "\n\n".join(paragraphs) + "\n"


def _headline(hint: "Hint") -> str:
    done = "" if hint.progress is None else f"**{percentage(hint.progress)} done.** "
    if hint.kind == "mistake":
        return f"{done}Something on the board is wrong."
    return f"{done}{'' if hint.warnings else 'No mistakes.'}".strip()
