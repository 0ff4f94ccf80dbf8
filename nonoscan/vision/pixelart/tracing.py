"""The stages in order: recover the cells or reduce the picture, then shade or paint, then trim."""

import math

import numpy as np

from nonoscan.puzzle import COLOR_LETTERS, EMPTY, FILLED, Grid
from nonoscan.puzzle.model import WHITE
from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels
from nonoscan.vision.colors import hex_of, rgb_rows
from nonoscan.vision.pixelart.cells import cells_on
from nonoscan.vision.pixelart.chequer import find_chequer
from nonoscan.vision.pixelart.color import perceived
from nonoscan.vision.pixelart.ground import Scene, picture_scene, sprite_scene
from nonoscan.vision.pixelart.images import busy, coverage, extent, shrunk
from nonoscan.vision.pixelart.palette import Painting, paint
from nonoscan.vision.pixelart.recipe import Recipe, Sprite, Tracing
from nonoscan.vision.pixelart.reduction import reduce_mask, thin_lines, without_specks
from nonoscan.vision.pixelart.shading import shade
from nonoscan.vision.pixelart.study import is_one_ink, study_of
from nonoscan.vision.pixelart.styles import renderings

_WORKING_SIDE = 640
_PIXELS_PER_CELL = 5
"""A picture is worked on at about this size, or with this many pixels to a cell if that is more."""
_PAD = 0.05
"""The share of margin that the first cut leaves, so that the ground can still be seen."""
_TRACE = 1e-3
"""Less coverage than this is rounding."""
_STRETCH = 1.3
"""A picture that is stretched by more than this looks wrong."""
_NO_SUBJECT = "no subject stands out, so the whole picture was used; --crop can choose a part"
_SIDES = np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]
_BLACK_ON_WHITE = np.array([[255] * 3, [0] * 3], np.uint8)


def trace(picture: Pixels | Sprite, recipe: Recipe) -> Tracing:
    if isinstance(picture, Sprite):
        return _trace_sprite(sprite_scene(*picture), recipe, is_art=True)
    cells = cells_on(picture, chequer := find_chequer(picture))
    if cells is None:
        return _trace_picture(chequer.cut_out() if chequer else picture, recipe)
    # Any small picture has a cell in each pixel, and one with no ground may be mere noise.
    scene = sprite_scene(cells)
    is_art = cells.shape != picture.shape or _has_ground(scene)
    return _trace_sprite(scene, recipe, is_art=is_art)


def _has_ground(scene: Scene) -> bool:
    """Whether a sprite leaves its corners free, or a whole side."""
    assert scene.subject is not None
    corners = np.s_[[0, 0, -1, -1], [0, -1, 0, -1]]
    return not all(scene.subject[place].any() for place in (corners, *_SIDES))


def _trace_sprite(scene: Scene, recipe: Recipe, *, is_art: bool) -> Tracing:
    """A sprite keeps its own shading, unless it must shrink or a style is asked for."""
    shown = scene if recipe.exact == scene.rgb.shape[1::-1] else _shown(scene, recipe)
    height, width = shown.rgb.shape[:2]
    size = recipe.size_for(width, height) if recipe.box else (width, height)
    if (recipe.style or math.prod(size) < width * height) and _has_styles(scene, recipe):
        return _styled(shown, size, recipe)
    tracing = _sized(_painted(scene, recipe, cell=1), recipe)
    return tracing._replace(is_exact=is_art and size[0] >= width and size[1] >= height)


def retrace(cells: Tracing, recipe: Recipe) -> Tracing:
    """Give a grid another size, or fewer colours."""
    colors = {EMPTY: cells.background, **(cells.colors or {FILLED: "#000000"})}
    labels = np.array([[list(colors).index(cell) for cell in row] for row in cells.grid])
    palette = rgb_rows(colors)
    painting = Painting(labels, palette)
    count = min(recipe.colors or len(colors), len(colors) - 1)
    if cells.colors and recipe.colors == 1:
        painting = Painting(np.minimum(labels, 1), _BLACK_ON_WHITE)
    elif count < len(colors) - 1:
        painting = paint(
            Scene(palette[labels], perceived(palette[labels]), palette[0], labels > 0), count
        )
    return _sized(painting, Recipe(recipe.size, count, trim=recipe.trim, fit=recipe.fit))


def _sized(painting: Painting, recipe: Recipe) -> Tracing:
    """For a painting in which each pixel is a cell."""
    if recipe.trim and recipe.exact != painting.labels.shape[::-1]:
        painting = _trimmed(painting)
    own = painting.labels.shape[::-1]
    if not recipe.box or recipe.size_for(*own) == own:
        return _lettered(painting, recipe)
    return _reduced(painting, recipe)


def _trimmed(painting: Painting) -> Painting:
    return painting._replace(labels=painting.labels[extent(painting.labels > 0)])


def _trace_picture(picture: Pixels, recipe: Recipe) -> Tracing:
    if recipe.trim and not recipe.invert:
        # Cut first, so that a small drawing on a large page isn't scaled down with the page.
        rows, columns = extent(content := busy(picture))
        picture = picture[extent(content, math.ceil(_PAD * max(content[rows, columns].shape)))]
    longest = max(_WORKING_SIDE, _PIXELS_PER_CELL * max(recipe.box or [0]))
    scene = picture_scene(shrunk(picture, longest))
    height, width = _shown(scene, recipe).rgb.shape[:2]
    size = recipe.size_for(width, height)
    cell = max(1, math.sqrt(width * height / math.prod(size)))
    if recipe.threshold == "otsu":
        scene = scene.smoothed(cell)
    if _has_styles(scene, recipe):
        tracing = _styled(_shown(scene, recipe), size, recipe)
    else:
        painting = _painted(scene, recipe, cell)
        tracing = _reduced(_trimmed(painting) if recipe.trim else painting, recipe, scene.is_photo)
    is_lost = scene.subject is None and recipe.threshold == "otsu"
    return tracing._replace(notes=tracing.notes + (_NO_SUBJECT,) * is_lost)


def _shown(scene: Scene, recipe: Recipe) -> Scene:
    """The part that the cells are to cover. Inverted, the margin is filled, and stays."""
    if scene.subject is None or not recipe.trim or recipe.invert:
        return scene
    return scene.part(extent(scene.subject))


def _has_styles(scene: Scene, recipe: Recipe) -> bool:
    """A drawing in one ink is black and white already."""
    if recipe.in_color or recipe.threshold != "otsu":
        return False
    if scene.subject is not None and not scene.subject.any():
        return False
    return bool(recipe.style) or scene.is_photo or not is_one_ink(scene)


def _styled(scene: Scene, size: tuple[int, int], recipe: Recipe) -> Tracing:
    """Every style is drawn. The one that holds most of the picture is kept, unless one is named."""
    tried = renderings(study_of(scene, size))
    notes = _stretch_notes(scene.rgb.shape[1], len(scene.rgb), size)
    styles = {}
    for name, cells, firmness, score in tried.values():
        grid = _grid_of(cells ^ recipe.invert)
        styles[name] = Tracing(grid, {}, WHITE, firmness.tolist(), notes, name, score=score)
    style = recipe.style or max(tried, key=lambda style: tried[style].score)
    return styles[style]._replace(styles=tuple(styles.values()))


def _grid_of(filled: Mask) -> Grid:
    return tuple(map("".join, np.where(filled, FILLED, EMPTY).tolist()))


def _painted(scene: Scene, recipe: Recipe, cell: float) -> Painting:
    if recipe.colors is not None and recipe.in_color:
        return paint(scene, recipe.colors)
    filled = shade(scene, recipe.threshold, cell) ^ recipe.invert
    return Painting(filled.astype(np.intp), _BLACK_ON_WHITE)


def _reduced(painting: Painting, recipe: Recipe, is_photo: bool = False) -> Tracing:
    height, width = painting.labels.shape
    size = across, down = recipe.size_for(width, height)
    zoom = [
        math.ceil(_PIXELS_PER_CELL * cells / side)
        for cells, side in ((down, height), (across, width))
    ]
    labels = painting.labels.astype(np.uint8).repeat(zoom[0], axis=0).repeat(zoom[1], axis=1)
    shares = np.stack([coverage(labels == label, size) for label in range(len(painting.colors))])
    filled = reduce_mask(labels > 0, size)
    if recipe.trim:
        _reach_edges(filled, 1 - shares[0])
    cells = _colored(filled, labels, shares, painting.colors)
    if is_photo and recipe.in_color:
        cells = without_specks(cells, shares)
    own = np.take_along_axis(shares, cells[None], axis=0)[0]
    # A cell that holds a thin line is mostly blank, and yet the picture needs it.
    firmness = np.where(own < 0.5, 1, 2 * own - 1)
    tracing = _lettered(Painting(cells, painting.colors), recipe)
    return tracing._replace(firmness=firmness.tolist(), notes=_stretch_notes(width, height, size))


def _colored(filled: Mask, labels: Pixels, shares: Floats, colors: Pixels) -> Ints:
    """Each filled cell takes the colour that covers most of it, unless a dark line crosses it."""
    if len(colors) <= 2:
        return filled.astype(np.intp)
    cells: Ints = (shares[1:].argmax(axis=0) + 1) * filled
    # Lines inside a drawing are in its darkest colour. Other thin colours are blends at edges.
    darkest = perceived(colors[1:])[:, 0].argmin() + 1
    cells[thin_lines(labels == darkest, cells == darkest) & filled] = darkest
    return cells


def _reach_edges(filled: Mask, covered: Floats) -> None:
    """The subject touches all four sides, if only with a tip too small to fill a cell."""
    for edge in _SIDES:
        if not filled[edge].any():
            filled[edge][covered[edge].argmax()] = covered[edge].max() > _TRACE


def _stretch_notes(width: int, height: int, size: tuple[int, int]) -> tuple[str, ...]:
    scale = math.sqrt(size[0] * size[1] / (width * height))
    better = max(1, round(width * scale)), max(1, round(height * scale))
    stretch = (size[0] / size[1]) / (better[0] / better[1])
    if max(stretch, 1 / stretch) < _STRETCH:
        return ()
    return (f"the picture was stretched to fit; --size {better[0]}x{better[1]} keeps its shape",)


def _lettered(painting: Painting, recipe: Recipe) -> Tracing:
    """Colours get their letters in order of area."""
    areas = np.bincount(painting.labels.ravel(), minlength=len(painting.colors))
    used = [label for label in np.argsort(-areas, kind="stable") if label and areas[label]]
    letters = dict(zip(used, COLOR_LETTERS if recipe.in_color else FILLED, strict=False))
    grid = tuple(
        "".join(letters.get(label, EMPTY) for label in row) for row in painting.labels.tolist()
    )
    colors = {letter: hex_of(painting.colors[label]) for label, letter in letters.items()}
    return Tracing(grid, colors if recipe.in_color else {}, hex_of(painting.colors[0]))
