"""Changes to a batch of pictures that leave its answers as they are."""

import torch
from torch import Tensor

from nonoscan.vision.reader import network
from scenes.dice import Dice

GAIN, GAMMA = 1.3, 1.5
"""The most by which contrast is scaled, and by which the grey levels are bent, either way."""
BENT = 0.3
"""The share of the pictures whose grey levels are bent."""


def some(count: int, share: float, dice: Dice) -> slice:
    """A batch is in random order, so any stretch of it is a fair choice."""
    chosen = int(count * share + dice.random())
    start = dice.randint(0, count - chosen)
    return slice(start, start + chosen)


def normalised(values: Tensor) -> Tensor:
    """As ``network.normalised``, for (count, 3, height, width) values from 0 to 255."""
    spread, mean = torch.std_mean(values, (2, 3), correction=0, keepdim=True)
    return (values - mean) / (spread.mean(1, keepdim=True) + network.NOISE_FLOOR)


def recoloured(pictures: Tensor, dice: Dice, *, inverted: float) -> Tensor:
    """Shuffled channels, and some negatives: colours should carry no meaning of their own."""
    values = torch.stack([pictures[..., at] for at in dice.sample(range(3), 3)], 3).float()
    bent = some(len(values), BENT, dice)
    values[bent] = 255 * (values[bent] / 255) ** dice.scale(1 / GAMMA, GAMMA)
    gains = GAIN ** torch.linspace(-1, 1, len(values), device=values.device)
    gains = gains.roll(dice.randrange(len(values)))
    gains[some(len(values), inverted, dice)] *= -1
    return normalised(values.permute(0, 3, 1, 2)) * gains[:, None, None, None]
