"""Puzzles from pictures."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias, cast

from nonoscan import formats
from nonoscan.api.sources import ImageSource, content_of, is_image, name_of, naming
from nonoscan.errors import InputError
from nonoscan.formats.registry import CREDITS
from nonoscan.maker.budget import Budget
from nonoscan.maker.grids import check_not_plain, inverted, trimmed
from nonoscan.maker.making import Made, Unique, check_choices, colors_in, make_unique
from nonoscan.maker.steering import Level
from nonoscan.puzzle import Puzzle
from nonoscan.puzzle.model import WHITE
from nonoscan.vision.pixelart.recipe import Recipe, Threshold, Tracing

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

PictureSource: TypeAlias = "ImageSource | Puzzle | Sequence[str]"
Picture: TypeAlias = "Pixels | Puzzle"
"""RGBA pixels, or cells as a puzzle's goal."""

_SIDES = {"easy": 16, "medium": 25, "hard": 36}
"""Size decides much of the difficulty, so the level sets it where the user doesn't."""


def make(
    picture: PictureSource,
    *,
    size: tuple[int, int] | None = None,
    colors: int | None = None,
    threshold: Threshold = "otsu",
    invert: bool = False,
    trim: bool = True,
    unique: Unique = "edit",
    difficulty: Level | None = None,
    title: str | None = None,
    author: str | None = None,
    format: str | None = None,
    page: int | None = None,
    timeout: float | None = 60,
    progress: Callable[[float], None] | None = None,
) -> Made:
    """A puzzle with one solution, made from a picture.

    The picture is an image or a text picture (a path, bytes or an array), a list of strings of
    ``#`` and ``.``, or a ``Puzzle`` with a goal, which may be in colour. Each keyword is the flag
    of ``nonoscan make`` with that name; ``size`` is (width, height), and ``format`` is ``--from``.
    ``progress`` is called with the share of the work that is done, from 0 to 1.
    """
    recipe = Recipe(size, colors, threshold, invert, trim)
    with naming(name_of(picture)):
        opened = open_picture(picture, name=name_of(picture), format=format, page=page)
        made = make_from(opened, recipe, unique, difficulty, Budget(timeout, progress))
    puzzle = replace(
        made.puzzle,
        title=made.puzzle.title if title is None else title,
        author=made.puzzle.author if author is None else author,
    )
    return replace(made, puzzle=puzzle)


def open_picture(
    source: PictureSource, *, name: str, format: str | None, page: int | None
) -> Picture:
    if isinstance(source, Puzzle):
        if source.goal is None:
            raise InputError("the puzzle has no goal; give a picture, or solve the puzzle first")
        return source
    if isinstance(source, list | tuple):
        if not all(isinstance(row, str) for row in source):
            raise InputError("a grid is a list of strings, such as ['#.', '##']; or give an array")
        return Puzzle.from_grid(source)
    content = content_of(cast("ImageSource", source))
    if isinstance(content, bytes) and not is_image(content):
        return formats.parse_picture(content, name=name, format=format, characters=True)
    from nonoscan.vision.load import load_rgba

    return load_rgba(content, page=page)


def make_from(
    picture: Picture, recipe: Recipe, unique: Unique, level: Level | None, budget: Budget
) -> Made:
    check_choices(unique, level)
    if level:
        recipe = replace(recipe, usual_side=_SIDES[level])
    credits = {}
    if isinstance(picture, Puzzle):
        tracing = _cells_of(picture, recipe)
        credits = {name: getattr(picture, name) for name in CREDITS}
    else:
        from nonoscan.vision.pixelart.tracing import trace

        tracing = trace(picture, recipe)
    check_not_plain(tracing.grid, is_image=not isinstance(picture, Puzzle))
    colors = colors_in(tracing.grid, tracing.colors)
    puzzle = Puzzle.from_grid(tracing.grid, colors=colors, background=tracing.background, **credits)
    made = make_unique(puzzle, unique, level, budget, tracing.firmness)
    return replace(made, notes=tracing.notes + made.notes)


def _cells_of(picture: Puzzle, recipe: Recipe) -> Tracing:
    """A picture that is cells already keeps its colours, unless it is told otherwise."""
    grid, colors = picture.goal or (), dict(picture.colors)
    if recipe.threshold != "otsu":
        raise InputError("a text picture has no greys; leave out --threshold")
    if recipe.invert:
        grid, colors = inverted(grid), {}
    tracing = Tracing(grid, colors, picture.background if colors else WHITE)
    too_many = (
        recipe.colors is not None
        and colors
        and (not recipe.in_color or len(colors) > recipe.colors)
    )
    if too_many or recipe.size not in (None, (picture.width, picture.height)):
        from nonoscan.vision.pixelart.tracing import retrace

        return retrace(tracing, recipe)
    return tracing._replace(grid=trimmed(grid)) if recipe.trim and not recipe.size else tracing
