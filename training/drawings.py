"""Trains the network that tells a drawn cross or fill from a counter, a star or a pointer.

``python -m training.drawings --output FOLDER``. It reports on boards in held-out fonts.
"""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from nonoscan.vision.arrays import Ints, Pixels
from nonoscan.vision.reader import network
from nonoscan.vision.reader.marks.drawings import pictures_of
from training import weights
from training.models import Drawing
from training.played import Played, fit_and_report

STEPS, BATCH, RATE, WEIGHT_DECAY = 12_000, 128, 5e-3, 0.05
MOST_LOOKS = 14
"""Of one board."""


def lessons_of(board: Played) -> tuple[Pixels, Ints]:
    """One cell of each look, so that a stray thing counts as much as a mark.

    None is read as a mistake: ``mistake`` must learn from answers that were not known by heart.
    """
    cells, dice = board.read(), board.dice
    each = [group[dice.randrange(len(group))] for group in cells.looks.groups]
    chosen = np.array(dice.sample(each, min(len(each), MOST_LOOKS)))
    kept = ~cells.wrong[chosen]
    return pictures_of(cells, chosen)[kept], board.states[chosen][kept]


def _examples(boards: Iterable[Played]) -> tuple[Tensor, Tensor]:
    pictures, states = map(np.concatenate, zip(*map(lessons_of, boards), strict=True))
    return torch.from_numpy(network.normalised(pictures)), torch.from_numpy(states)


def fitted(boards: Iterable[Played]) -> Drawing:
    torch.manual_seed(0)
    (pictures, states), model = _examples(boards), Drawing()
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=WEIGHT_DECAY)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, STEPS)
    for step in range(STEPS):
        batch = torch.randint(len(pictures), (BATCH,))
        mirrored = pictures[batch].flip(3) if step % 2 else pictures[batch]
        optimiser.zero_grad()
        nn.functional.cross_entropy(model(mirrored).flatten(1), states[batch]).backward()
        optimiser.step()
        rates.step()
    model.eval()
    return model


def outcomes(model: Drawing, boards: Iterable[Played]) -> str:
    pictures, states = _examples(boards)
    with torch.no_grad():
        answers = torch.cat([model(some).flatten(1) for some in pictures.split(BATCH)])
    right, loss = (answers.argmax(1) == states).sum(), nn.functional.cross_entropy(answers, states)
    return f"{right} of {len(states)} cells right, loss {loss:.3f}"


if __name__ == "__main__":
    fit_and_report(__doc__, fitted, weights.export, outcomes)
