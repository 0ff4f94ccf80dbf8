"""The networks. ``nonoscan.vision.reader.network`` says what their channels mean."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from nonoscan.vision.reader import network
from nonoscan.vision.reader.marks.states import STATES

Pair = tuple[int, int]


def _layer(
    inputs: int, outputs: int, kernel: int | Pair, stride: int = 1,
    padding: int | Pair = 1, dilation: int | Pair = 1,
) -> nn.Sequential:  # fmt: skip
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class StripHead(nn.Module):
    """Folds a strip's breadth away, then looks along it, since spacing tells 11 from 1 1.

    It works on horizontal strips; a column's features are transposed for it.
    """

    def __init__(self, features: int, width: int = 96) -> None:
        super().__init__()
        self.fold = _layer(features, width, (network.STRIP_PIXELS // 4, 1), padding=0)
        self.context = nn.ModuleList(
            _layer(width, width, (1, 3), padding=(0, reach), dilation=(1, reach))
            for reach in (1, 1, 3, 7, 2, 5)
        )
        self.answer = nn.Conv2d(width, 2 * network.STEP_CHANNELS, 1)

    def forward(self, features: Tensor) -> Tensor:
        along = self.fold(features)
        for layer in self.context:
            along = along + layer(along)
        answer: Tensor = self.answer(along)
        return answer


class Reader(nn.Module):
    """Rows and columns are both seen upright, so they share the layers that know the digits."""

    def __init__(self) -> None:
        super().__init__()
        self.digits = nn.Sequential(
            _layer(3, 32, 4, 2), _layer(32, 32, 3), _layer(32, 48, 4, 2), _layer(48, 64, 3)
        )
        self.rows, self.columns = StripHead(64), StripHead(64)

    def forward(self, strips: Tensor, horizontal: bool) -> Tensor:
        """Shape (count, 2 × channels, 1, length / 4): two steps to each place."""
        features = self.digits(strips)
        answer: Tensor = (
            self.rows(features) if horizontal else self.columns(features.transpose(2, 3))
        )
        return answer


def _most(cells: Tensor, axis: int) -> Tensor:
    """Pooling trains faster, but has no form in ONNX for an axis of any length."""
    if torch.onnx.is_in_onnx_export():
        return cells.amax(axis, keepdim=True)
    size = [1, cells.shape[3]] if axis == 3 else [cells.shape[2], 1]
    return nn.functional.max_pool2d(cells, size)


class Surroundings(nn.Module):
    """Tells each cell what its whole row and column hold: a field lies where clues point."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.near = _layer(width, width, 3)
        self.row, self.column = nn.Conv2d(width, width, 1), nn.Conv2d(width, width, 1)
        self.board = nn.Conv2d(width, width, 1)
        self.mix = _layer(width, width, 1, padding=0)

    def forward(self, cells: Tensor) -> Tensor:
        near = self.near(cells)
        rows, columns = _most(near, 3), _most(near, 2)
        # Subtracted, not added: OpenCV fuses a convolution with a sum, and then can't broadcast.
        far = self.column(columns) - self.board(_most(rows, 2))
        mixed: Tensor = cells + self.mix(torch.relu(near - self.row(rows) - far))
        return mixed


class Layout(nn.Module):
    def __init__(self, width: int = 48) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 16, 4, 2), _layer(16, 32, 3, 2), _layer(32, width, 5, 3),
            *(Surroundings(width) for _ in range(6)),
            nn.Conv2d(width, network.HIDDEN + 1, 1),
        )  # fmt: skip

    def forward(self, cells: Tensor) -> Tensor:
        answer: Tensor = self.layers(cells)
        return answer


class Drawing(nn.Sequential):
    """From a cell's close-up, 17 px wide, to its state."""

    def __init__(self) -> None:
        super().__init__(
            _layer(3, 16, 3), _layer(16, 32, 3, 2), _layer(32, 32, 3), _layer(32, 48, 3, 2),
            _layer(48, 48, 3, 2), nn.Conv2d(48, len(STATES), 3),
        )  # fmt: skip


def _enlarged(features: Tensor, factor: int) -> Tensor:
    larger: Tensor = nn.functional.interpolate(features, scale_factor=factor)
    return larger


class Centres(nn.Module):
    """A small U-Net. Its coarse levels carry the lattice across cells that show no rules.

    They add to the answer directly too: through the narrow last layer alone, it learnt no turns.
    """

    def __init__(self, widths: tuple[int, ...] = (16, 32, 48, 64)) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            nn.Sequential(_layer(inputs, outputs, 4, 2), _layer(outputs, outputs, 3))
            for inputs, outputs in pairwise((3, *widths))
        )
        self.wide = _layer(widths[-1], widths[-1], 3, padding=2, dilation=2)
        self.narrow = nn.ModuleList(
            _layer(inputs, outputs, 1, padding=0) for inputs, outputs in pairwise(widths[::-1])
        )
        self.up = nn.ModuleList(_layer(width, width, 3) for width in widths[-2::-1])
        self.answer = nn.Conv2d(widths[0], network.REGION + 1, 1)
        self.broad = nn.Sequential(
            _layer(sum(widths[-2:]), 32, 3), nn.Conv2d(32, network.REGION + 1, 1)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        levels = [pictures]
        for layer in self.down:
            levels.append(layer(levels[-1]))
        seen = self.wide(levels.pop())
        broad = self.broad(torch.cat([levels[-1], _enlarged(seen, 2)], 1))
        for narrow, up in zip(self.narrow, self.up, strict=True):
            seen = up(levels.pop() + _enlarged(narrow(seen), 2))
        answer: Tensor = self.answer(seen) + _enlarged(broad, 4)
        return answer
