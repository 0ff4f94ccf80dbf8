import numpy as np
import pytest

from nonoscan.vision import network
from nonoscan.vision.edges import _lattice_ends
from nonoscan.vision.geometry.lattice import Lattice
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import CellMap, Extent, Layout
from nonoscan.vision.resemblance import resemblance
from nonoscan.vision.ruling import is_featureless, rules_go_on

PITCH = 20


def layout_on(xs, ys, extent):
    lattice = Lattice(np.dstack(np.meshgrid(xs, ys)).astype(float))
    regions = np.zeros((4, lattice.rows, lattice.columns))
    return Layout(CellMap(lattice, regions, regions[:3]), extent)


@pytest.mark.parametrize(("box", "depth"), [(10, 2), (20, 4), (30, 6)])
@pytest.mark.parametrize(("quarters", "side"), [*enumerate(["left", "bottom", "right", "top"])])
def test_the_depth_of_clues_is_in_the_fields_cells(box, depth, quarters, side):
    xs = np.cumsum([0, *[box] * 6, *[PITCH] * 5])
    layout = layout_on(xs, np.arange(5) * PITCH, Extent(0, 6, 4, 11))
    layout.cells.regions[network.ROW_CLUE, :, 2:6] = 1
    assert layout.turned(quarters).depth(side) == depth


@pytest.mark.parametrize(("first", "expected"), [(0, False), (3, True)])
def test_a_field_cut_short_by_its_lattice_may_go_on(first, expected):
    lines = (first + np.arange(9)) * PITCH
    sampler = Sampler(np.zeros((15 * PITCH, 15 * PITCH, 3), np.uint8))
    layout = layout_on(lines, lines, Extent(0, 2, 5, 7))
    assert _lattice_ends(sampler, layout, "top") == expected
    assert not _lattice_ends(sampler, layout, "left")


def lanes(count):
    """Upright rules alone, from the second line of the lattice on, and a field five cells wide."""
    image = np.full((8 * PITCH, 16 * PITCH, 3), 255, np.uint8)
    image[:, PITCH : (count + 1) * PITCH + 1 : PITCH] = 0
    lines = np.arange(17) * PITCH
    return Sampler(image), layout_on(lines, lines[:9], Extent(1, 1, 7, 6))


@pytest.mark.parametrize(("count", "expected"), [(5, False), (6, True), (7, True), (14, False)])
def test_one_or_two_more_lanes_put_the_edge_in_doubt(count, expected):
    assert rules_go_on(*lanes(count), "right") == expected


@pytest.mark.parametrize(("count", "expected"), [(4, True), (5, False)])
def test_a_line_past_the_last_rule_is_featureless(count, expected):
    assert is_featureless(*lanes(count), "right") == expected


@pytest.mark.parametrize(
    ("count", "expected"), [(4, [0, 0, 0]), (5, [1, 0, 0]), (6, [1, 1, 0]), (9, [1, 1, 1])]
)
@pytest.mark.parametrize(("quarters", "side"), [*enumerate(["right", "top", "left", "bottom"])])
def test_ruled_lines_resemble_the_field_and_bare_ones_do_not(count, expected, quarters, side):
    sampler, layout = lanes(count)
    sampler.image[::PITCH, PITCH : (count + 1) * PITCH] = 0
    assert resemblance(sampler, layout.turned(quarters), side) == pytest.approx(expected, abs=0.1)
