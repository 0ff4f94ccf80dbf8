"""Puzzles from pictures."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from nonoscan.api.pictures import Crop, Picture, PictureSource, open_picture, tiles_of
from nonoscan.api.sources import name_of, naming, warn
from nonoscan.errors import InputError, TimeLimitError
from nonoscan.formats.registry import CREDITS
from nonoscan.limits import MAX_TILES
from nonoscan.maker.budget import Budget
from nonoscan.maker.grids import check_not_plain, inverted, trimmed
from nonoscan.maker.legibility import flaw_of
from nonoscan.maker.making import Made, Unique, check_choices, colors_in, make_unique
from nonoscan.maker.mosaics import laid_together, pad_grid, padded, redrawn
from nonoscan.maker.steering import Level
from nonoscan.puzzle import Puzzle
from nonoscan.puzzle.model import WHITE
from nonoscan.vision.pixelart.recipe import Recipe, Style, Threshold, Tracing, is_size

_SIDES = {"easy": 16, "medium": 25, "hard": 36}
"""Size decides much of the difficulty, so the level sets it where the user doesn't."""
_HARM = 4.0
"""What edits count against a style's score, which is about the share of the edges that it keeps."""
_BLANK_TILE = "this tile is blank; --crop the picture, or choose larger --tiles"


class Mosaic(NamedTuple):
    """A finished picture, and the puzzles that it is cut into. An ordinary one is its only tile."""

    whole: Made
    tiles: list[Made]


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
    pad: int | None = None,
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
    recipe = Recipe(size, colors, threshold, invert, trim, fit, style, pad)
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
    pad: int | None = None,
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
    is left out, with a ``NonoscanWarning``. With a ``size`` of (width, height) that is larger than
    a tile, the picture is drawn at that size and cut into a mosaic.
    """
    recipe = Recipe(size, colors, threshold, invert, trim, fit, style, pad)
    check_choices(unique, difficulty)
    made, left_out = [], []
    with naming(name := name_of(sheet)):
        opened = open_picture(sheet, name=name, format=format, page=page, crop=crop)
        if is_mosaic(recipe, tiles):
            mosaic = make_mosaic(opened, recipe, tiles, unique, difficulty, timeout, None)
            return [_credited(each, title, author) for each in mosaic.tiles]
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

    def finish(tracing: Tracing) -> Mosaic:
        made = make_unique(_puzzle_of(tracing, picture), unique, level, budget, tracing.firmness)
        return Mosaic(made, [made])

    (made,) = _best_finished(picture, recipe, finish).tiles
    return padded(made, (recipe.pad, recipe.pad)) if recipe.pad else made


def is_mosaic(recipe: Recipe, tile: tuple[int, int]) -> bool:
    """A size that is no larger than a tile is that of each sprite of a sheet."""
    size = recipe.exact
    return size is not None and is_size(tile) and (size[0] > tile[0] or size[1] > tile[1])


def make_mosaic(
    picture: Picture,
    recipe: Recipe,
    tile: tuple[int, int],
    unique: Unique,
    level: Level | None,
    timeout: float | None,
    progress: Callable[[float], None] | None,
) -> Mosaic:
    """Every tile has the same size, with empty lines round the picture if they must."""
    assert recipe.exact is not None
    width, height = tile
    across, down = math.ceil(recipe.exact[0] / width), math.ceil(recipe.exact[1] / height)
    if recipe.pad:
        raise InputError("the tiles of a mosaic must meet; leave out --pad")
    if across * down > MAX_TILES:
        raise InputError(f"a mosaic can have {MAX_TILES} tiles; choose larger --tiles")

    def finish(tracing: Tracing) -> Mosaic:
        whole = redrawn(_puzzle_of(tracing, picture), grid := pad_grid(tracing.grid, tile))
        firmness = tracing.firmness if grid == tracing.grid else None
        tiles = []
        for top, left in product(range(0, whole.height, height), range(0, whole.width, width)):
            part = redrawn(whole, tuple(row[left : left + width] for row in grid[top:][:height]))
            firm = firmness and [row[left : left + width] for row in firmness[top:][:height]]
            tiles.append(make_unique(part, unique, level, Budget(timeout), firm))
            if progress:
                progress(len(tiles) / (across * down))
        return Mosaic(laid_together(tiles, whole), tiles)

    whole, tiles = _best_finished(picture, recipe, finish)
    return Mosaic(
        whole,
        [
            replace(
                each,
                notes=each.notes + (_BLANK_TILE,) * (not any(each.puzzle.rows)),
                _tile=(whole.puzzle, *divmod(number, across)),
            )
            for number, each in enumerate(tiles)
        ],
    )


def _best_finished(picture: Picture, recipe: Recipe, finish: Callable[[Tracing], Mosaic]) -> Mosaic:
    """In the style that holds most of the picture once its edits are counted against it."""
    if isinstance(picture, Puzzle):
        tracing = _cells_of(picture, recipe)
    else:
        from nonoscan.vision.pixelart.tracing import trace

        tracing = trace(picture, recipe)
    check_not_plain(tracing.grid, is_image=not isinstance(picture, Puzzle))
    kept, best = tracing, finish(tracing)
    for rival in sorted(() if recipe.style else tracing.styles, key=lambda each: -each.score):
        worth = kept.score - _HARM * best.whole._harm
        shows_something = len({*"".join(rival.grid)}) > 1 and not flaw_of(rival.grid)
        if rival.style != tracing.style and rival.score > worth and shows_something:
            with suppress(TimeLimitError):
                other = finish(rival)
                if rival.score - _HARM * other.whole._harm > worth:
                    kept, best = rival, other
    styles = tuple((each.style or "", each.grid) for each in tracing.styles)
    whole, first, *rest = (
        replace(each, style=kept.style, _styles=styles) for each in (best.whole, *best.tiles)
    )
    notes = tracing.notes + advice_on(kept, is_text=isinstance(picture, Puzzle))
    return Mosaic(whole, [replace(first, notes=notes + first.notes), *rest])


def _puzzle_of(tracing: Tracing, picture: Picture) -> Puzzle:
    named = CREDITS if isinstance(picture, Puzzle) else ()
    credits = {name: getattr(picture, name) for name in named}
    colors = colors_in(tracing.grid, tracing.colors)
    return Puzzle.from_grid(tracing.grid, colors=colors, background=tracing.background, **credits)


def advice_on(tracing: Tracing, *, is_text: bool = False) -> tuple[str, ...]:
    """What to try if the picture won't be recognised. Typed cells are meant as they are."""
    flaw = None if is_text else flaw_of(tracing.grid)
    if flaw == "solid":
        other = "--style tones" if tracing.style == "outline" else "--style outline"
        ways = "more --colors" if tracing.colors else f"{other}, --colors 4"
        return (f"the picture came out nearly solid; try {ways} or a larger --size",)
    if flaw == "specks" and not tracing.is_exact:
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
