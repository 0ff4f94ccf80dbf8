"""Puzzles from pictures."""

from collections.abc import Callable
from dataclasses import replace

from nonoscan.api.pictures import Crop, Picture, PictureSource, open_picture, tiles_of
from nonoscan.api.sources import name_of, naming, warn
from nonoscan.errors import InputError, TimeLimitError
from nonoscan.formats.registry import CREDITS
from nonoscan.maker.budget import Budget
from nonoscan.maker.grids import check_not_plain, inverted, trimmed
from nonoscan.maker.legibility import flaw_of
from nonoscan.maker.making import Made, Unique, check_choices, colors_in, make_unique
from nonoscan.maker.steering import Level
from nonoscan.puzzle import Puzzle
from nonoscan.puzzle.model import WHITE
from nonoscan.vision.pixelart.recipe import Recipe, Style, Threshold, Tracing

_SIDES = {"easy": 16, "medium": 25, "hard": 36}
"""Size decides much of the difficulty, so the level sets it where the user doesn't."""


def make(
    picture: PictureSource,
    *,
    size: int | tuple[int, int] | None = None,
    fit: tuple[int, int] | None = None,
    crop: Crop | None = None,
    colors: int | None = None,
    style: Style | None = None,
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

    The picture is an image, an SVG or a text picture (a path, bytes or an array), a grid, or a
    ``Puzzle`` with a goal, which may be in colour. Each keyword is the flag of ``nonoscan make``
    with that name; ``size`` is the longer side or (width, height), ``crop`` is (left, top, width,
    height), and ``format`` is ``--from``. ``progress`` is called with the share of the work that is
    done, from 0 to 1.
    """
    recipe = Recipe(size, colors, threshold, invert, trim, fit, style)
    with naming(name := name_of(picture)):
        opened = open_picture(picture, name=name, format=format, page=page, crop=crop)
        made = make_from(opened, recipe, unique, difficulty, Budget(timeout, progress))
    return _credited(made, title, author)


def make_tiles(
    sheet: PictureSource,
    tiles: tuple[int, int],
    *,
    size: int | tuple[int, int] | None = None,
    fit: tuple[int, int] | None = None,
    crop: Crop | None = None,
    colors: int | None = None,
    style: Style | None = None,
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
) -> list[Made]:
    """A puzzle for each sprite of a sheet, row by row. ``tiles`` is their size in art pixels.

    The keywords are those of ``make``, and ``timeout`` is for each sprite. One that gives no puzzle
    is left out, with a ``NonoscanWarning``.
    """
    recipe = Recipe(size, colors, threshold, invert, trim, fit, style)
    check_choices(unique, difficulty)
    made, left_out = [], []
    with naming(name := name_of(sheet)):
        opened = open_picture(sheet, name=name, format=format, page=page, crop=crop)
        for number, tile in enumerate(tiles_of(opened, tiles), 1):
            try:
                made.append(make_from(tile, recipe, unique, difficulty, Budget(timeout, None)))
            except (InputError, TimeLimitError) as error:
                left_out.append((number, error))
        if not made:
            raise left_out[0][1]
    warn(f"sprite {number} was left out: {error}" for number, error in left_out)
    return [_credited(each, title, author) for each in made]


def _credited(made: Made, title: str | None, author: str | None) -> Made:
    puzzle = replace(
        made.puzzle,
        title=made.puzzle.title if title is None else title,
        author=made.puzzle.author if author is None else author,
    )
    return replace(made, puzzle=puzzle)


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
    notes = tracing.notes + advice_on(tracing, is_text=isinstance(picture, Puzzle)) + made.notes
    return replace(made, notes=notes, style=tracing.style, _styles=tracing.styles)


def advice_on(tracing: Tracing, *, is_text: bool = False) -> tuple[str, ...]:
    """What to try if the picture won't be recognised. Typed cells are meant as they are."""
    flaw = None if is_text else flaw_of(tracing.grid)
    if flaw == "solid":
        other = "--style tones" if tracing.style == "outline" else "--style outline"
        ways = "more --colors" if tracing.colors else f"{other}, --colors 4"
        return (f"the picture came out nearly solid; try {ways} or a larger --size",)
    if flaw == "specks":
        ways = "fewer --colors" if tracing.colors else "--style solid"
        return (f"the picture came out as mostly specks; try --crop, {ways} or a larger --size",)
    return ()


def _cells_of(picture: Puzzle, recipe: Recipe) -> Tracing:
    """A picture that is cells already keeps its colours, unless it is told otherwise."""
    grid, colors = picture.goal or (), dict(picture.colors)
    if recipe.threshold != "otsu":
        raise InputError("a text picture has no greys; leave out --threshold")
    if recipe.style:
        raise InputError("a text picture has no shading to draw; leave out --style")
    if recipe.invert:
        grid, colors = inverted(grid), {}
    tracing = Tracing(grid, colors, picture.background if colors else WHITE)
    too_many = (
        recipe.colors is not None
        and colors
        and (not recipe.in_color or len(colors) > recipe.colors)
    )
    if too_many or (recipe.box and recipe.exact != (picture.width, picture.height)):
        from nonoscan.vision.pixelart.tracing import retrace

        return retrace(tracing, recipe)
    return tracing._replace(grid=trimmed(grid)) if recipe.trim and not recipe.size else tracing
