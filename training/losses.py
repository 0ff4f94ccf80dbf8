"""What each network is asked to get right, on one batch of examples."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader import network
from scenes.dice import Dice
from training.dataset import Examples
from training.lessons import IGNORE

STRIPS, WINDOWS = 16, 8
"""Examples in a batch: strips of each direction, and windows of cells."""


def _recoloured(pictures: Pixels, dice: Dice, *, inverted: float) -> Tensor:
    """Shuffled channels, and some negatives: colours should carry no meaning of their own."""
    values = network.normalised(np.ascontiguousarray(pictures[..., dice.sample(range(3), 3)]))
    gains = [dice.scale(0.75, 1.3) * (-1 if dice.chance(inverted) else 1) for _ in values]
    values *= np.array(gains, np.float32)[:, None, None, None]
    return torch.from_numpy(values).permute(0, 3, 1, 2)


def _entropy(logits: Tensor, labels: Tensor) -> Tensor:
    total = functional.cross_entropy(logits, labels, ignore_index=IGNORE, reduction="sum")
    return total / (labels != IGNORE).sum().clamp(min=1)


def _binary_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    known = labels != IGNORE
    total = functional.binary_cross_entropy_with_logits(
        logits[known], labels[known].float(), reduction="sum"
    )
    return total / known.sum().clamp(min=1)


def reader_loss(model: nn.Module, examples: dict[str, Examples], dice: Dice) -> dict[str, Tensor]:
    answers, truths, true_shapes = [], [], []
    for name in ("rows", "columns"):
        pictures, labels, shapes = examples[name].batch(dice, STRIPS)
        answers.append(model(_recoloured(pictures, dice, inverted=0.15), name == "rows"))
        truths.append(torch.from_numpy(labels).long())
        true_shapes.append(torch.from_numpy(shapes).float())
    steps = torch.cat(answers).float().unflatten(1, (2, -1))
    answer = steps[:, :, :, 0].permute(0, 2, 3, 1).flatten(2)
    centre, value, turn, joins, kind, crossed = torch.cat(truths).unbind(1)
    judged, legible, near = centre != IGNORE, value != IGNORE, turn != IGNORE
    found = functional.binary_cross_entropy_with_logits(
        answer[:, network.CENTRE][judged], centre[judged].float(), reduction="sum"
    ) / (centre == 1).sum().clamp(min=1)
    read, value = answer.transpose(1, 2)[legible], value[legible]
    places = {100: network.HUNDREDS, 10: network.TENS, 1: network.UNITS}.items()
    digits = sum(_entropy(read[:, part], value // place % 10) for place, part in places)
    said = torch.stack([read[:, part].argmax(1) * place for place, part in places]).sum(0)
    shape = (answer[:, network.SHAPE] - torch.cat(true_shapes)).abs().sum(1)[near].mean()
    turned = _entropy(answer[:, network.POSE], turn)
    joined = _binary_entropy(answer[:, network.JOINS], joins)
    kinds = _entropy(answer[:, network.KINDS], kind)
    struck = _binary_entropy(answer[:, network.CROSSED], crossed)
    return {
        "loss": found + digits + joined + 0.3 * (turned + struck) + 0.5 * (shape + kinds),
        "found": found,
        "digits": digits,
        "joins": joined,
        "kinds": kinds,
        "crossed": struck,
        "shape": shape,
        "turn": turned,
        "misread": (said != value).float().mean(),
    }


def layout_loss(model: nn.Module, examples: dict[str, Examples], dice: Dice) -> dict[str, Tensor]:
    pictures, labels = examples["layout"].batch(dice, WINDOWS)
    swapped = np.array(
        [network.OTHER, network.FIELD, network.COLUMN_CLUE, network.ROW_CLUE, IGNORE]
    )
    for picture, label in zip(pictures, labels, strict=True):
        if dice.chance(0.25):
            picture[:], label[:] = picture.swapaxes(0, 1), label.swapaxes(1, 2)
            label[0] = swapped[label[0]]
        for axis in (0, 1):
            if dice.chance(0.2):
                picture[:], label[:] = np.flip(picture, axis), np.flip(label, axis + 1)
    answer = model(_recoloured(pictures, dice, inverted=0.03)).float()
    region, mark, hidden = torch.from_numpy(labels).long().unbind(1)
    regions, marks = answer[:, network.REGIONS], answer[:, network.MARKS]
    covers = _binary_entropy(answer[:, network.HIDDEN], hidden)
    return {
        "loss": _entropy(regions, region) + 0.3 * _entropy(marks, mark) + covers,
        "hidden": covers,
        "wrong regions": (regions.argmax(1) != region)[region != IGNORE].float().mean(),
        "wrong marks": (marks.argmax(1) != mark)[mark != IGNORE].float().mean(),
    }
