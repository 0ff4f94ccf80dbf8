"""The answer to a player who asks about one line."""

from typing import NamedTuple

from nonoscan.puzzle import CROSSED, UNTOUCHED, Cell, Line, Puzzle
from nonoscan.solver import solve_line
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.chains import Chain, Lines
from nonoscan.solver.hints.choice import best_offer
from nonoscan.solver.hints.explaining import all_steps
from nonoscan.solver.hints.mistakes import Mistakes
from nonoscan.solver.hints.offers import offer_of
from nonoscan.solver.hints.places import arranged
from nonoscan.solver.hints.steps import Deduction, Disproof
from nonoscan.solver.hints.view import LineView, with_changes

LONE_LINE = Line("row", 0)


class NoStep(NamedTuple):
    """A line's clue and marks settle no cell."""

    line: Line
    cells: str
    helpers: tuple[Line, ...] = ()
    """The lines across that can settle one of its cells now."""
    elsewhere: Line | None = None
    """The best of the lines that have a step."""


def about_line(puzzle: Puzzle, board: Board, line: Line) -> Deduction | NoStep:
    """What a line yields on a board with no mistake."""
    cells = line.of(board.marks)
    if offer := offer_of(line, puzzle.clue(line), cells):
        return Deduction(all_steps(offer))
    offers = board.offers()
    across = (offer for offer in offers if offer.line.kind != line.kind)
    helpers = tuple(offer.line for offer in across if line.position in offer.changes)
    return NoStep(line, cells, helpers, best_offer(board, offers).line if offers else None)


def about_lone_line(puzzle: Puzzle, cells: str) -> Deduction | NoStep | Mistakes:
    """The same for a puzzle that is only a row, whose clue fits and whose columns say nothing."""
    if solve_line(puzzle.rows[0], cells) is None:
        return _mistakes_in(puzzle, cells)
    offer = offer_of(LONE_LINE, puzzle.rows[0], cells)
    return Deduction(all_steps(offer)) if offer else NoStep(LONE_LINE, cells)


def _mistakes_in(puzzle: Puzzle, cells: str) -> Mistakes:
    """The marks that no arrangement has; if there are none, those that clash with earlier ones."""
    clue, bare = puzzle.rows[0], UNTOUCHED * len(cells)
    assert clue is not None
    made = {at: mark for at, mark in enumerate(cells) if mark != UNTOUCHED}
    impossible = [at for at in made if not solve_line(clue, with_changes(bare, {at: made[at]}))]
    sound = bare
    for at, mark in made.items():
        if solve_line(clue, more := with_changes(sound, {at: mark})):
            sound = more
    wrong = impossible or [at for at in made if sound[at] == UNTOUCHED]
    way = arranged(sound.replace(UNTOUCHED, CROSSED), clue, LineView(clue, sound).pushed.earliest)
    first, lines = Cell(0, wrong[0]), Lines(puzzle)
    chain = Chain(lines, lines.states((bare if impossible else sound,)))
    chain = chain.supposing(first, cells[first.column])
    chain.advance()
    refutation = chain.refutation(cells[first.column], most_links=0)
    assert refutation is not None
    rivals = () if impossible else tuple(Cell(0, at) for at in made if at not in wrong)
    return Mistakes(
        {Cell(0, at): way[at] for at in wrong},
        (cells,),
        (LONE_LINE,),
        (sound,),
        rivals,
        (Disproof(first, (refutation,)),),
    )
