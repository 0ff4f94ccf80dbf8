import numpy as np
import pytest

from nonoscan.vision.reader import network
from nonoscan.vision.reader.clues import poses
from nonoscan.vision.reader.field.resemblance import resemblance, rules
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import SIDES, CellMap, Extent
from nonoscan.vision.reader.layout.field import Layout

PITCH = 20


def layout_on(xs, ys, extent, image=None):
    lattice = Lattice(np.dstack(np.meshgrid(xs, ys)).astype(float))
    regions = np.zeros((4, lattice.rows, lattice.columns))
    view = Rectified(
        Sampler(np.zeros((200, 200, 3), np.uint8) if image is None else image), lattice
    )
    return Layout(CellMap(view, regions, regions[:3], regions[0]), extent)


@pytest.mark.parametrize(("box", "depth"), [(10, 2), (20, 4), (30, 6)])
@pytest.mark.parametrize(("quarters", "side"), [*enumerate(["left", "bottom", "right", "top"])])
def test_the_depth_of_clues_is_in_the_fields_cells(box, depth, quarters, side):
    xs = np.cumsum([0, *[box] * 6, *[PITCH] * 5])
    layout = layout_on(xs, np.arange(5) * PITCH, Extent(0, 6, 4, 11))
    layout.cells.regions[network.ROW_CLUE, :, 2:6] = 1
    assert layout.turned(quarters).depth(side) == depth


def test_the_room_past_each_edge_is_in_cells():
    lines = np.arange(12) * PITCH
    layout = layout_on(lines, lines, Extent(1, 0, 7, 11))
    rooms = [layout.room(side) for side in ("top", "left", "bottom", "right")]
    assert rooms == pytest.approx([1, 0, 2, -1], abs=0.15)


@pytest.mark.parametrize("pose", poses.POSES)
@pytest.mark.parametrize("side", SIDES)
def test_a_side_keeps_its_cells_in_every_pose(pose, side):
    lines = np.arange(10) * PITCH
    layout = layout_on(lines, lines, Extent(1, 2, 5, 8))
    layout.cells.hidden[layout.extent.line(side).cells] = 1
    upright = poses.upright(layout, pose)
    assert upright.outer_line(upright.cells.hidden, poses.upright_side(side, pose), 0).all()


def lanes(count):
    """Upright rules alone, from the second line of the lattice on, and a field five cells wide."""
    image = np.full((8 * PITCH, 16 * PITCH, 3), 255, np.uint8)
    image[:, PITCH : (count + 1) * PITCH + 1 : PITCH] = 0
    lines = np.arange(17) * PITCH
    return layout_on(lines, lines[:9], Extent(1, 1, 7, 6), image)


@pytest.mark.parametrize(
    ("count", "expected"), [(4, [0, 0, 0]), (5, [1, 0, 0]), (6, [1, 1, 0]), (9, [1, 1, 1])]
)
@pytest.mark.parametrize(("quarters", "side"), [*enumerate(["right", "top", "left", "bottom"])])
def test_ruled_lines_resemble_the_field_and_bare_ones_do_not(count, expected, quarters, side):
    layout = lanes(count)
    layout.view.image[::PITCH, PITCH : (count + 1) * PITCH] = 0
    assert resemblance(layout.turned(quarters), side) == pytest.approx([1, *expected], abs=0.1)


def test_a_heavy_frame_stands_out_on_squared_paper():
    layout = lanes(9)
    layout.view.image[:, 6 * PITCH - 2 : 6 * PITCH + 3] = 0
    usual, inner, frame, outer = rules(layout, "right")
    assert [inner, outer] == pytest.approx([usual, usual], rel=0.1)
    assert frame > usual + 1
