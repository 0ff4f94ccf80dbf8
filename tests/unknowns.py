"""Clues and puzzles with some of their numbers hidden."""

from nonoscan.puzzle import Run


def blotted(random, clue, share):
    return tuple(Run(None, run.color) if random.random() < share else run for run in clue)


def with_unknowns(random, puzzle, share=0.3, unclued=0.08):
    """``share`` of the runs become ``?``, and ``unclued`` of the lines ``*``."""
    return puzzle.with_clues(
        {
            line: None if random.random() < unclued else blotted(random, puzzle.clue(line), share)
            for line in puzzle.lines()
        }
    )
