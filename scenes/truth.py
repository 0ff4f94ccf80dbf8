"""Compares a reading with the puzzle that was drawn."""

from collections import Counter

from nonoscan.puzzle import Puzzle


def right_lines(read: Puzzle, truth: Puzzle) -> int:
    """Equal clues, with colours renamed one to one by best agreement."""
    pairs = [
        *zip(read.rows, truth.rows, strict=False),
        *zip(read.columns, truth.columns, strict=False),
    ]
    votes = Counter(
        (ours.color, theirs.color) for pair in pairs for ours, theirs in zip(*pair, strict=False)
    )
    names: dict[str, str] = {}
    for (ours, theirs), _ in votes.most_common():
        if ours not in names and theirs not in names.values():
            names[ours] = theirs
    return sum([(n, names.get(color)) for n, color in clue] == list(true) for clue, true in pairs)


def same_clues(read: Puzzle, truth: Puzzle) -> bool:
    same_size = (read.width, read.height) == (truth.width, truth.height)
    return same_size and right_lines(read, truth) == truth.width + truth.height
