"""What each network is asked to get right, on one batch of examples."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from nonoscan.vision.reader import network
from scenes.dice import Dice
from training.examples import Examples
from training.layout_lessons import WIDE_WINDOW, WINDOW
from training.lessons import IGNORE
from training.variety import recoloured, some

STRIPS, WINDOWS, PICTURES = 32, 16, 12
"""Examples in a batch: strips of each direction, windows of cells, and parts of pictures.
A loss takes ``scale`` times as many."""
WINDOW_AREAS = {"layout": 1, "wide": (WIDE_WINDOW // WINDOW) ** 2}
HARD_STRIP, HARD_WINDOW = 4.0, 40.0
"""The summed loss of an example that is drawn as often as any."""
Terms = Mapping[str, tuple[float, Tensor, Tensor]]
"""Each has its share of the loss, its value at each place, and the places that count."""
Tables = Mapping[str, Examples]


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


def reader_loss(model: nn.Module, examples: Tables, dice: Dice, scale: int) -> dict[str, Tensor]:
    batches = {name: examples[name].batch(STRIPS * scale) for name in ("rows", "columns")}
    answers = [
        model(recoloured(batch.parts[0], dice, inverted=0.15), name == "rows")
        for name, batch in batches.items()
    ]
    labels, shapes = (
        torch.cat([one.parts[at].float() for one in batches.values()]) for at in (1, 2)
    )
    weights = torch.cat([one.weights for one in batches.values()])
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
        hardness = (_summed(terms, but="shape") / HARD_STRIP).chunk(2)
        for (name, batch), own in zip(batches.items(), hardness, strict=True):
            examples[name].remember(batch, own)
    return _means(terms, weights)


def _summed(terms: Terms, but: str = "") -> Tensor:
    """The loss of each example."""
    parts = [share * each for name, (share, each, _) in terms.items() if name != but]
    return torch.stack(parts).detach().sum(0).flatten(1).sum(1)


def _means(terms: Terms, weights: Tensor) -> dict[str, Tensor]:
    means = {name: _mean(each, counted, weights) for name, (_, each, counted) in terms.items()}
    return {"loss": sum(terms[name][0] * mean for name, mean in means.items()), **means}


def layout_loss(model: nn.Module, examples: Tables, dice: Dice, scale: int) -> dict[str, Tensor]:
    name = dice.pick(layout=4, wide=1)
    area = WINDOW_AREAS[name]
    batch = examples[name].batch(WINDOWS * scale // area)
    pictures, labels = batch.parts
    part = some(len(pictures), 0.25, dice)
    _transpose(pictures[part], labels[part])
    kinds = labels[part, 0]
    kinds[:] = kinds.where(kinds < network.ROW_CLUE, network.ROW_CLUE + network.COLUMN_CLUE - kinds)
    for axis in (1, 2):
        part = some(len(pictures), 0.2, dice)
        pictures[part], labels[part] = pictures[part].flip(axis), labels[part].flip(axis + 1)
    answer = model(recoloured(pictures, dice, inverted=0.03)).float()
    region, mark, hidden = labels.long().unbind(1)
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
        examples[name].remember(batch, _summed(terms) / HARD_WINDOW / area)
    return _means(terms, batch.weights)


def _transpose(pictures: Tensor, labels: Tensor) -> None:
    pictures[:], labels[:] = pictures.transpose(1, 2).clone(), labels.transpose(2, 3).clone()


def _at_an_edge(field: Tensor) -> Tensor:
    """The lines on both sides of the field's edge. A reading turns on these."""
    within, without = (functional.max_pool2d(one.float(), 3, 1, 1) > 0 for one in (field, ~field))
    return within & without


def centres_loss(model: nn.Module, examples: Tables, dice: Dice, scale: int) -> dict[str, Tensor]:
    batch = examples["centres"].batch(PICTURES * scale)
    pictures, labels = batch.parts
    part = some(len(pictures), 0.3, dice)
    _transpose(pictures[part], labels[part])
    for pair in (network.OFFSET, network.LENGTHS, network.TURNS):
        labels[part, pair] = labels[part, pair].flip(1)
    labels[part, network.TURNS] *= -1
    part = some(len(pictures), 0.3, dice)
    pictures[part], labels[part] = pictures[part].flip(2), labels[part].flip(3)
    labels[part, network.OFFSET.start] *= -1
    labels[part, network.TURNS] *= -1
    answer, truth = model(recoloured(pictures, dice, inverted=0.15)).float(), labels.float()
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
    return _means(terms, batch.weights)
