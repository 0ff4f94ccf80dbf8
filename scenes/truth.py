"""Compares a reading with the puzzle that was drawn."""

from collections import Counter

from nonoscan.puzzle import Clue, Line, Puzzle
from scenes.scene import Scene


def as_printed(scene: Scene) -> Puzzle:
    """With ``?`` wherever the page has one, or a blot."""
    if all(one.kind != "unknown" for one in scene.page.numbers):
        return scene.puzzle

    def clue(line: Line) -> Clue:
        side = scene.sides[line.kind == "column"][0]
        own = (
            one for one in scene.page.numbers if (one.side, one.position) == (side, line.position)
        )
        return tuple(
            run._replace(length=None) if one.kind == "unknown" else run
            for run, one in zip(scene.puzzle.clue(line) or (), own, strict=False)
        )

    clues, height = list(map(clue, scene.puzzle.lines())), scene.puzzle.height
    return Puzzle(clues[:height], clues[height:], colors=scene.puzzle.colors)


def right_lines(read: Puzzle, truth: Puzzle) -> int:
    """Equal clues, with colours renamed one to one by best agreement."""
    pairs = [
        (ours or (), theirs or ())
        for own, true in ((read.rows, truth.rows), (read.columns, truth.columns))
        for ours, theirs in zip(own, true, strict=False)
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
