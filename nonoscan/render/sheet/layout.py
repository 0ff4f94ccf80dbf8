"""Where everything goes on a single sheet."""

from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.board import Window
from nonoscan.render.sheet.figure import LARGEST_PITCH, Figure
from nonoscan.render.sheet.plan import PENCIL_MM, Length, Plan
from nonoscan.render.sheet.shapes import Area, Page
from nonoscan.render.sheet.spreading import WORTH_TURNING, spread
from nonoscan.render.sheet.words import credits_of, printable, title_of

_TITLE_SIZE, _CREDIT_SIZE = 22.0, 11.0
_GROWTH = 1.02


def lay_out(puzzle: Puzzle, paper: str, solution: Grid | None, cell: Length = PENCIL_MM) -> Page:
    """One page. It lies on its side for a wide puzzle, and outgrows the paper if the cells must."""
    plan, figure = Plan(paper=paper, cell=cell), _figure(puzzle, solution)
    least, margin = plan.least_pitch, plan.margin

    def body(width: float, height: float) -> Area:
        return Area(0, 0, width, height).inset(margin)

    def pitch_on(width: float, height: float) -> float:
        return min(max(LARGEST_PITCH, least), figure.pitch_in(body(width, height)))

    width, height = plan.size
    upright, turned = pitch_on(width, height), pitch_on(height, width)
    if turned > upright * WORTH_TURNING or turned >= least > upright:
        width, height = height, width
    while (pitch := pitch_on(width, height)) < least:
        width, height = width * _GROWTH, height * _GROWTH
    page = _blank(puzzle, width, height)._replace(pitch=pitch)
    return page.plus(figure.drawn(body(width, height), pitch))


def lay_out_pages(puzzle: Puzzle, plan: Plan, solution: Grid | None) -> list[Page]:
    """Pages of the paper's size: one if that keeps the cells large enough, or else several."""
    parts = spread(_figure(puzzle, solution), plan.body(1), plan.least_pitch)
    if not parts.figures[1:]:
        return [lay_out(puzzle, plan.paper, solution, plan.cell)]
    width, height = plan.size[:: -1 if parts.is_turned else 1]
    body = Area(0, 0, width, height).inset(plan.margin)
    blank = _blank(puzzle, width, height)
    return [blank.plus(figure.drawn(body, parts.pitch)) for figure in parts.figures]


def _figure(puzzle: Puzzle, solution: Grid | None) -> Figure:
    title, details = title_of(puzzle.title), (credits_of(puzzle),)
    return Figure(puzzle, Window.whole(puzzle), title, details, _TITLE_SIZE, _CREDIT_SIZE, solution)


def _blank(puzzle: Puzzle, width: float, height: float) -> Page:
    return Page(width, height, title=title_of(puzzle.title), author=printable(puzzle.author))
