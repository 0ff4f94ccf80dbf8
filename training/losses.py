"""What each network is asked to get right, on one batch of examples."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader import network
from scenes.dice import Dice
from training.examples import Examples
from training.layout_lessons import WIDE_WINDOW, WINDOW
from training.lessons import IGNORE

STRIPS, WINDOWS, PICTURES = 32, 16, 12
"""Examples in a batch: strips of each direction, windows of cells, and parts of pictures."""
WINDOW_AREAS = {"layout": 1, "wide": (WIDE_WINDOW // WINDOW) ** 2}
HARD_STRIP, HARD_WINDOW = 4.0, 40.0
"""The summed loss of an example that is drawn as often as any."""
Terms = Mapping[str, tuple[float, Tensor, Tensor]]
"""Each has its share of the loss, its value at each place, and the places that count."""


def _recoloured(pictures: Pixels, dice: Dice, *, inverted: float) -> Tensor:
    """Shuffled channels, and some negatives: colours should carry no meaning of their own."""
    values = network.normalised(np.ascontiguousarray(pictures[..., dice.sample(range(3), 3)]))
    gains = [dice.scale(0.75, 1.3) * (-1 if dice.chance(inverted) else 1) for _ in values]
    values *= np.array(gains, np.float32)[:, None, None, None]
    return torch.from_numpy(values).permute(0, 3, 1, 2)


def _entropy(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(logits, labels, ignore_index=IGNORE, reduction="none")


def _binary_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    each = functional.binary_cross_entropy_with_logits(logits, labels.float(), reduction="none")
    return each * (labels != IGNORE)


def _divergence(logits: Tensor, shares: Tensor) -> Tensor:
    """The entropy beyond what shares between 0 and 1 have by themselves."""
    return _binary_entropy(logits, shares) - _binary_entropy(shares.logit(1e-6), shares)


def _mean(values: Tensor, counted: Tensor, weights: Tensor) -> Tensor:
    """Of the places that are ``counted``. Each example has its weight."""
    return values.flatten(1).sum(1) @ weights / (counted.flatten(1).sum(1) * weights).sum().clamp(1)


def reader_loss(model: nn.Module, examples: dict[str, Examples], dice: Dice) -> dict[str, Tensor]:
    batches = {name: examples[name].batch(dice, STRIPS) for name in ("rows", "columns")}
    answers = [
        model(_recoloured(batch.parts[0], dice, inverted=0.15), name == "rows")
        for name, batch in batches.items()
    ]
    labels, shapes, weights = (
        torch.from_numpy(np.concatenate(part))
        for part in zip(*[(*one.parts[1:], one.weights) for one in batches.values()], strict=True)
    )
    steps = torch.cat(answers).float().unflatten(1, (2, -1))
    answer = steps[:, :, :, 0].permute(0, 2, 3, 1).flatten(2)
    centre, value, turn, joins, kind, crossed = labels.long().unbind(1)
    legible, near = value != IGNORE, turn != IGNORE
    places = {100: network.HUNDREDS, 10: network.TENS, 1: network.UNITS}.items()
    digits = sum(_entropy(answer[:, part], value.clamp(0) // place % 10) for place, part in places)
    said = sum(answer[:, part].argmax(1) * place for place, part in places)
    terms = {
        "found": (1, _binary_entropy(answer[:, network.CENTRE], centre), centre == 1),
        "digits": (1, digits * legible, legible),
        "joins": (1, _binary_entropy(answer[:, network.JOINS], joins), joins != IGNORE),
        "kinds": (0.5, _entropy(answer[:, network.KINDS], kind), kind != IGNORE),
        "crossed": (0.3, _binary_entropy(answer[:, network.CROSSED], crossed), near),
        "turn": (0.3, _entropy(answer[:, network.POSE], turn), near),
        "shape": (0.5, (answer[:, network.SHAPE] - shapes).abs().sum(1) * near, near),
        "misread": (0, 1.0 * (said != value) * legible, legible),
    }
    if torch.is_grad_enabled():
        hardness = (_summed(terms, but="shape") / HARD_STRIP).split(STRIPS)
        for (name, batch), own in zip(batches.items(), hardness, strict=True):
            examples[name].remember(batch, own.numpy())
    return _means(terms, weights)


def _summed(terms: Terms, but: str = "") -> Tensor:
    """The loss of each example."""
    parts = [share * each for name, (share, each, _) in terms.items() if name != but]
    return torch.stack(parts).detach().sum(0).flatten(1).sum(1)


def _means(terms: Terms, weights: Tensor) -> dict[str, Tensor]:
    means = {name: _mean(each, counted, weights) for name, (_, each, counted) in terms.items()}
    return {"loss": sum(terms[name][0] * mean for name, mean in means.items()), **means}


def layout_loss(model: nn.Module, examples: dict[str, Examples], dice: Dice) -> dict[str, Tensor]:
    name = dice.pick(layout=4, wide=1)
    area = WINDOW_AREAS[name]
    batch = examples[name].batch(dice, WINDOWS // area)
    pictures, labels = batch.parts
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
    placed, marked = region != IGNORE, mark != IGNORE
    surprise, edge = _entropy(regions, region), _at_an_edge(region == network.FIELD) & placed
    terms = {
        "regions": (1, surprise, placed),
        "edges": (0.3, surprise * edge, edge),
        "marks": (0.6, _entropy(marks, mark), marked),
        "hidden": (1, _binary_entropy(answer[:, network.HIDDEN], hidden), hidden != IGNORE),
        "wrong regions": (0, 1.0 * (regions.argmax(1) != region) * placed, placed),
        "wrong marks": (0, 1.0 * (marks.argmax(1) != mark) * marked, marked),
    }
    if torch.is_grad_enabled():
        examples[name].remember(batch, _summed(terms).numpy() / HARD_WINDOW / area)
    return _means(terms, torch.from_numpy(batch.weights))


def _at_an_edge(field: Tensor) -> Tensor:
    """The lines on both sides of the field's edge. A reading turns on these."""
    within, without = (functional.max_pool2d(one.float(), 3, 1, 1) > 0 for one in (field, ~field))
    return within & without


def centres_loss(model: nn.Module, examples: dict[str, Examples], dice: Dice) -> dict[str, Tensor]:
    batch = examples["centres"].batch(dice, PICTURES)
    pictures, labels = batch.parts
    for picture, label in zip(pictures, labels, strict=True):
        if dice.chance(0.3):
            picture[:], label[:] = picture.swapaxes(0, 1), label.swapaxes(1, 2)
            for pair in (network.OFFSET, network.LENGTHS, network.TURNS):
                label[pair] = label[pair][::-1]
            label[network.TURNS] *= -1
        if dice.chance(0.3):
            picture[:], label[:] = picture[:, ::-1], label[..., ::-1]
            label[network.OFFSET.start] *= -1
            label[network.TURNS] *= -1
    answer = model(_recoloured(pictures, dice, inverted=0.15)).float()
    truth = torch.from_numpy(labels).float()
    heat, misses = truth[:, network.HEAT], (answer - truth).abs()
    region = truth[:, network.REGION]
    lost = heat * (heat > 0.8) * (answer[:, network.HEAT] < 0)
    terms = {
        "heat": (1, _divergence(answer[:, network.HEAT], heat), heat),
        "offsets": (3, misses[:, network.OFFSET].sum(1) * heat, heat),
        "lengths": (1, misses[:, network.LENGTHS].mean(1) * heat, heat),
        # Squared: most lattices are upright, and would hold an absolute miss at no turn at all.
        "turns": (10, misses[:, network.TURNS].square().mean(1) * heat, heat),
        "region": (0.5, _divergence(answer[:, network.REGION], region), region),
        "lost": (0, lost, heat * (heat > 0.8)),
    }
    return _means(terms, torch.from_numpy(batch.weights))
