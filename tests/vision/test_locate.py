"""Draw a known lattice, distort it, and find it again."""

from itertools import islice, product

import cv2
import numpy as np
import pytest

from nonoscan.errors import InputError
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.locate import Locator, centres, lattice_from_corners, methods
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.mesh import lay_mesh
from nonoscan.vision.reader.locate.series import best_series
from tests.vision.drawn import draw, scene

TOLERANCE = 0.12
WIDTH, HEIGHT = 15, 10
INK, PAPER = (20, 20, 20), (250, 250, 250)


def places(start, count, pitch, block_gap=0):
    lines = np.arange(count + 1)
    return start + lines * pitch + block_gap * (lines // 5 + (lines % 5 > 0) / 2)


def crossings(xs, ys):
    return np.dstack(np.meshgrid(xs, ys)).astype(float)


def blank(width=640, height=480):
    return np.full((height, width, 3), PAPER, np.uint8)


def rule(image, xs, ys, colour=INK, every=1):
    xs, ys = np.round(xs).astype(int), np.round(ys).astype(int)
    image[ys[0] : ys[-1] + 1, xs[::every]] = colour
    image[ys[::every], xs[0] : xs[-1] + 1] = colour


def write(image, text, x, y):
    mask = np.zeros((40, 60), np.uint8)
    cv2.putText(mask, text, (5, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.5, 255)
    rows, columns = np.nonzero(mask > 100)
    rows += round(y - (rows.min() + rows.max()) / 2)
    columns += round(x - (columns.min() + columns.max()) / 2)
    image[rows, columns] = INK


def write_clues(image, xs, ys):
    random = np.random.default_rng(1)
    for x in (xs[1:] + xs[:-1]) / 2:
        for slot in range(random.integers(1, 4)):
            write(image, str(random.integers(1, 13)), x, ys[0] - 14 - 19 * slot)
    for y in (ys[1:] + ys[:-1]) / 2:
        for slot in range(random.integers(1, 4)):
            write(image, str(random.integers(1, 13)), xs[0] - 16 - 27 * slot, y)


def cell_boxes(xs, ys):
    xs, ys = np.round(xs).astype(int).tolist(), np.round(ys).astype(int).tolist()
    for row, column in product(range(len(ys) - 1), range(len(xs) - 1)):
        yield row, column, xs[column], ys[row], xs[column + 1], ys[row + 1]


def board(style, pitch=(28, 28), block_gap=0):
    """A puzzle drawn in one of several ways, and its field's crossings."""
    image = blank()
    xs, ys = places(130, WIDTH, pitch[0], block_gap), places(110, HEIGHT, pitch[1], block_gap)
    write_clues(image, xs, ys)
    colours = {"faint": (241, 241, 241), "colour-only": (255, 252, 225)}
    if style in ("ruled", "solved", "fifths", *colours):
        rule(image, xs, ys, colours.get(style, INK), every=5 if style == "fifths" else 1)
    for row, column, left, top, right, bottom in cell_boxes(xs, ys):
        if style == "tiles":
            image[top + 3 : bottom - 2, left + 3 : right - 2] = (90, 140, 200)
        elif style == "discs":
            cv2.circle(image, ((left + right) // 2, (top + bottom) // 2), 11, (90, 140, 200), -1)
        elif style == "chequered" and (row + column) % 2:
            image[top:bottom, left:right] = (220, 230, 220)
        elif style == "dotted":
            image[top:bottom:4, [left, right]] = image[[top, bottom], left:right:4] = INK
        elif style == "solved" and np.sin(row * 0.9) + np.cos(column * 0.7) > 0:
            image[top:bottom, left:right] = INK
        elif style == "solved":
            cv2.line(image, (left, top), (right, bottom), INK)
            cv2.line(image, (left, bottom), (right, top), INK)
    return image, crossings(xs, ys)


def photograph(image, truth, turn, curl=0):
    """Turned, in perspective, curled, shaded, blurred and noisy."""
    size = 820
    view = np.vstack([cv2.getRotationMatrix2D((320, 240), turn, 1), [0, 0, 1]])
    view[:2, 2] += (90, 170)
    view = np.array([[1.2, 0, 0], [0, 1.2, 0], [0.0003, 0.0002, 1]]) @ view

    def sag(x):
        return curl * np.exp(-np.clip(x, 0, None) / 200)

    page = cv2.perspectiveTransform(crossings(range(size), range(size)), np.linalg.inv(view))
    page[..., 1] -= sag(page[..., 0])
    shot = cv2.remap(image, page.astype(np.float32), None, cv2.INTER_LINEAR, borderValue=(90,) * 3)
    light = np.linspace(0.5, 0.9, size, dtype=np.float32)[:, None]
    noise = np.random.default_rng(2).normal(0, 3, (size, size, 1))
    shot = np.clip(cv2.GaussianBlur(shot, (0, 0), 0.9) * light + noise, 0, 255).astype(np.uint8)
    sagged = truth + sag(truth[..., :1]) * (0, 1)
    return shot, cv2.perspectiveTransform(sagged, view)


def error(lattice, truth):
    """The worst miss of a true crossing, in cells, in the lattice's best turn."""
    errors = [np.inf]
    for quarters in range(4):
        mesh = lattice.turned(quarters).crossings
        distances = np.linalg.norm(mesh - truth[0, 0], axis=2)
        top, left = np.unravel_index(distances.argmin(), distances.shape)
        part = mesh[top : top + truth.shape[0], left : left + truth.shape[1]]
        if part.shape == truth.shape:
            errors.append(np.abs(part - truth).max() / min(Lattice(truth).pitch))
    return min(errors)


def find_lattices(image):
    return Locator(image).lattices()


def is_found(image, truth, among=1):
    candidates = islice(find_lattices(image), among)
    return any(error(candidate, truth) < TOLERANCE for candidate in candidates)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("style", ["ruled", "faint", "colour-only", "tiles", "discs", "chequered"])
def test_closed_cells_are_the_first_candidate(style, dark):
    image, truth = board(style)
    assert is_found(255 - image if dark else image, truth)


@pytest.mark.parametrize("style", ["dotted", "solved", "fifths", "bare"])
def test_a_field_without_closed_cells_is_among_the_first(style):
    assert is_found(*board(style), among=4)


@pytest.mark.parametrize("style", ["ruled", "tiles"])
def test_gaps_between_blocks_are_followed(style):
    assert is_found(*board(style, block_gap=8))


def test_oblong_cells():
    assert is_found(*board("ruled", pitch=(32, 19)))


def test_cells_that_are_lost_in_reducing_a_large_picture():
    xs, ys = places(300, 60, 14), places(200, 50, 14)
    image = blank(4000, 5000)
    rule(image, xs, ys, (120, 120, 120))
    rule(image, xs + 1, ys + 1, every=5)
    assert next(Locator(image).lattices()).pitch == pytest.approx((14, 14), abs=0.3)


@pytest.mark.parametrize(("width", "height", "pitch"), [(3, 3, 200), (100, 70, 6), (4, 40, 12)])
def test_extreme_sizes(width, height, pitch):
    xs, ys = places(40, width, pitch), places(30, height, pitch)
    image = blank(700, 680)
    rule(image, xs, ys)
    assert is_found(image, crossings(xs, ys))


def test_ruled_clues_behind_a_gap_do_not_shift_the_field():
    xs, ys = places(200, WIDTH, 24), places(170, HEIGHT, 24)
    image = blank()
    rule(image, xs, ys)
    rule(image, places(200 - 9 - 4 * 24, 4, 24), ys)
    rule(image, xs, places(170 - 9 - 3 * 24, 3, 24))
    assert is_found(image, crossings(xs, ys))


@pytest.mark.parametrize(("turn", "curl"), [(7, 0), (44, 0), (95, 25), (183, 40)])
def test_photos(turn, curl):
    assert is_found(*photograph(*board("ruled"), turn, curl))


def test_a_solved_sheet_on_a_curled_page():
    assert is_found(*photograph(*board("solved"), turn=-12, curl=30), among=4)


def test_a_turned_field_with_no_lines():
    image, truth = board("bare")
    turn = cv2.getRotationMatrix2D((320, 240), 7, 1)
    turned = cv2.warpAffine(image, turn, (640, 480), borderValue=PAPER)
    assert is_found(turned, cv2.transform(truth, turn), among=6)


def test_the_mesh_is_upright_and_has_room_for_clues_within_the_image():
    image, _ = board("ruled")
    candidate = next(find_lattices(image))
    first, last = candidate.crossings[0, 0], candidate.crossings[-1, -1]
    assert np.all((first <= 0) & (first > -2 * 28))
    assert np.all((last >= (639, 479)) & (last < np.add((640, 480), 2 * 28)))


def test_each_puzzle_on_a_page_gets_a_candidate_largest_first():
    image = blank(900, 600)
    fields = [(places(40, 30, 16), places(60, 25, 16)), (places(710, 6, 16), places(300, 5, 16))]
    for xs, ys in fields:
        rule(image, xs, ys)
    for candidate, (xs, ys) in zip(islice(find_lattices(image), 2), fields, strict=True):
        assert error(candidate, crossings(xs, ys)) < TOLERANCE


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (19, 19), (18, 3000), (300, 200)])
def test_pictures_of_nothing_end_the_search(shape):
    assert list(find_lattices(np.full((*shape, 3), 200, np.uint8))) == []
    noise = np.random.default_rng(3).integers(0, 256, (*shape, 3), np.uint8)
    assert all(np.isfinite(one.crossings).all() for one in find_lattices(noise))


def test_a_series_bridges_holes_and_passes_over_strays():
    values = np.array([3, 50, 70, 90, 97, 110, 150, 170, 400.0])
    best = best_series(values, least_step=5)
    assert best.evened() == pytest.approx([50, 70, 90, 110, 130, 150, 170])


def corners_of(truth):
    return truth[[0, 0, -1, -1], [0, -1, -1, 0]]


@pytest.mark.parametrize("size", [None, (WIDTH, HEIGHT)])
def test_rough_corners_give_the_field_along_its_curl(size):
    image, truth = photograph(*board("ruled"), turn=183, curl=40)
    rough = corners_of(truth) + np.array([[4, -3], [-4, 2], [3, 4], [-2, -4]])
    field = next(lattice_from_corners(image, rough, size))
    assert np.abs(field.crossings - truth).max() < TOLERANCE * min(field.pitch)


def test_cells_are_counted_between_corners_when_the_search_finds_nothing(monkeypatch):
    monkeypatch.setattr("nonoscan.vision.reader.locate.corners.MOST_CANDIDATES", 0)
    image, truth = board("ruled")
    field = next(lattice_from_corners(image, corners_of(truth)))
    assert (field.columns, field.rows) == (WIDTH, HEIGHT)


def test_corners_and_a_size_need_no_evidence():
    truth = crossings(places(100, 7, 30), places(80, 4, 40))
    (field,) = lattice_from_corners(blank(), corners_of(truth), (7, 4))
    assert np.allclose(field.crossings, truth, atol=0.01)


@pytest.mark.parametrize("order", [[0, 3, 2, 1], [0, 2, 1, 3], [0, 0, 0, 0], [0, 1, 2]])
def test_corners_that_outline_no_field_are_refused(order):
    corners = corners_of(crossings([10, 200], [10, 150]))[order]
    with pytest.raises(InputError, match="clockwise"):
        next(lattice_from_corners(blank(), corners))


@pytest.mark.parametrize("pitch", [9, 20, 60])
def test_the_network_finds_the_cells_at_any_scale(pitch):
    image = cv2.resize(
        draw().image, None, fx=pitch / 30, fy=pitch / 30, interpolation=cv2.INTER_AREA
    )
    truth = (scene().field.crossings + 0.5) * pitch / 30 - 0.5
    copy = Copy(image, 1)
    best, *_ = methods.by_centres(copy, centres.at_each_scale(copy))
    assert error(lay_mesh(best).lattice, truth) < TOLERANCE


@pytest.mark.parametrize(("pitch", "turn"), [((28, 28), 0), ((28, 28), 20), ((32, 21), 0)])
def test_the_network_gives_the_steps_and_the_region(pitch, turn):
    image, truth = board("ruled", pitch)
    moving = cv2.getRotationMatrix2D((320, 240), turn, 0.5)
    image = cv2.warpAffine(cv2.blur(image, (2, 2)), moving, (640, 480), borderValue=PAPER)
    answer = next(centres.at_each_scale(Copy(image, 1))).answer
    field = np.zeros(answer.shape[1:], np.uint8)
    corners = cv2.transform(corners_of(truth)[None], moving) / network.CENTRE_STRIDE
    cv2.fillPoly(field, corners.round().astype(np.int32), 1)
    region, field = answer[network.REGION] > 0, field > 0
    assert (region & field).sum() > 0.85 * (region | field).sum()
    own = np.median(answer[:, field & (answer[network.HEAT] > 0)], axis=1)
    lengths = network.CELL_PIXELS * np.exp(own[network.LENGTHS])
    assert lengths == pytest.approx(np.divide(pitch, 2), rel=0.15)
    assert np.degrees(own[network.TURNS]) == pytest.approx((-turn, -turn), abs=6)


@pytest.mark.parametrize("flush", [False, True])
def test_a_blank_field_with_fifth_rules_is_divided_by_its_region(flush):
    image, truth = board("fifths")
    right, bottom = truth[-1, -1].astype(int) + 1
    copy = Copy(np.ascontiguousarray(image[:bottom, :right]) if flush else image, 1)
    (best,) = methods.by_region(copy, centres.at_each_scale(copy))
    assert best.seen.shape == (HEIGHT, WIDTH)
    assert best.surface.mesh(best.xs, best.ys) == pytest.approx(truth, abs=7)


@pytest.mark.parametrize(
    "rows", [[*range(9), 9.4, 9.75, *range(10, 14)], [*range(9), *range(10, 14)]]
)
def test_a_line_that_the_network_saw_twice_or_missed_is_counted_again(rows):
    lines = methods._evenly(20 * np.array(rows, float))
    assert lines == pytest.approx(20 * np.arange(14))
