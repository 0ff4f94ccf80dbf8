"""Trains one network on rendered shards, and writes it into the package.

``python -m training.train reader|layout FOLDER --steps N``
"""

import argparse
import copy
import math
import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn

from nonoscan.vision import network
from training import losses
from training.dataset import Examples
from training.dice import Dice
from training.models import Layout, Reader

WARM_UP = 150
REPORT_EVERY = 500
Loss = Callable[[nn.Module, dict[str, Examples], Dice], dict[str, torch.Tensor]]


class OneDirection(nn.Module):
    def __init__(self, reader: nn.Module, *, horizontal: bool) -> None:
        super().__init__()
        self.reader, self.horizontal = reader, horizontal

    def forward(self, strips: torch.Tensor) -> torch.Tensor:
        answer: torch.Tensor = self.reader(strips, self.horizontal)
        return answer


def export(model: nn.Module, folder: Path) -> None:
    model = copy.deepcopy(model).eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    breadth = network.STRIP_PIXELS
    graphs: dict[str, tuple[nn.Module, tuple[int, int], list[int]]] = {
        "rows": (OneDirection(model, horizontal=True), (breadth, 128), [0, 3]),
        "columns": (OneDirection(model, horizontal=False), (128, breadth), [0, 2]),
    }
    if isinstance(model, Layout):
        graphs = {"layout": (model, (240, 240), [2, 3])}
    folder.mkdir(exist_ok=True)
    for name, (graph, size, free) in graphs.items():
        unfinished = folder / f"{name}.part"
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                graph.eval(), (torch.zeros(1, 3, *size),), unfinished, input_names=["pictures"],
                dynamic_axes={"pictures": {axis: f"axis{axis}" for axis in free}},
                opset_version=13, dynamo=False,
            )  # fmt: skip
        unfinished.replace(folder / f"{name}.onnx")


def validate(model: nn.Module, loss: Loss, examples: dict[str, Examples]) -> str:
    dice = Dice("validation")
    model.eval()
    with torch.no_grad():
        results = [loss(model, examples, dice) for _ in range(30)]
    model.train()
    return "  ".join(
        f"{name} {sum(float(result[name]) for result in results) / len(results):.4f}"
        for name in results[0]
    )


def train(args: argparse.Namespace) -> None:
    torch.manual_seed(args.seed)
    dice = Dice(args.seed)
    reader = args.network == "reader"
    model: nn.Module = Reader() if reader else Layout()
    loss: Loss = losses.reader_loss if reader else losses.layout_loss
    if args.start:
        model.load_state_dict(torch.load(args.start))
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    lessons, held_out = (
        {name: Examples(args.folder, fonts, name) for name in ("rows", "columns", "layout")}
        for fonts in ("train", "held-out")
    )
    optimiser = torch.optim.AdamW(
        model.parameters(), args.rate, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min(
            (step + 1) / WARM_UP, 0.505 + 0.495 * math.cos(math.pi * step / args.steps)
        ),
    )
    for step in range(1, args.steps + 1):
        optimiser.zero_grad()
        loss(model, lessons, dice)["loss"].backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step()
        schedule.step()
        if step % REPORT_EVERY == 0 or step == args.steps:
            print(f"step {step}  {validate(model, loss, held_out)}", flush=True)
            torch.save(model.state_dict(), args.folder / f"{args.network}-{args.seed}.pt")
            export(model, args.output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["reader", "layout"])
    parser.add_argument("folder", type=Path, help="the shards; checkpoints go there too")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--output", type=Path, default=network.MODELS)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
