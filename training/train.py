"""Trains one network on rendered shards.

``python -m training.train reader|layout|centres SHARDS --steps N --output FOLDER``

The folder gets the ONNX files and a checkpoint. The same command goes on from that checkpoint.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import torch
from torch import nn

from scenes.dice import Dice
from training import losses, weights
from training.examples import Examples
from training.models import Centres, Layout, Reader
from training.muon import Muon

WARM_UP = 150
REPORT_EVERY, VALIDATION_BATCHES = 1000, 100
WEIGHT_DECAY = 0.05
COOLING = 0.7
"""The share of the steps over which the rate falls to nothing."""
SETTLING = 0.25
"""The last share of the steps, with the norms frozen as they ship. Batches are small, so their
statistics are noisy."""
Loss = Callable[[nn.Module, losses.Tables, Dice, int], dict[str, torch.Tensor]]
Stateful: TypeAlias = nn.Module | torch.optim.Optimizer | Examples
NETWORKS: dict[str, tuple[Callable[[], nn.Module], Loss, list[str]]] = {
    "reader": (Reader, losses.reader_loss, ["rows", "columns"]),
    "layout": (Layout, losses.layout_loss, ["layout", "wide"]),
    "centres": (Centres, losses.centres_loss, ["centres"]),
}
"""Each with its loss, and the examples that it learns from."""


def validate(model: nn.Module, loss: Loss, examples: losses.Tables, scale: int) -> str:
    dice = Dice("validation")
    for one in examples.values():
        one.generator.manual_seed(0)
    model.eval()
    with torch.no_grad():
        results = [loss(model, examples, dice, scale) for _ in range(VALIDATION_BATCHES)]
    return "  ".join(
        f"{name} {sum(float(result[name]) for result in results) / len(results):.4f}"
        for name in results[0]
    )


def resume(model: nn.Module, folder: Path, one_batch: Callable[[], object]) -> None:
    weights.restore(model, folder)
    hooks = [
        layer.register_forward_pre_hook(weights.unfold)
        for layer in model.modules()
        if isinstance(layer, nn.BatchNorm2d)
    ]
    one_batch()
    for hook in hooks:
        hook.remove()


def optimisers(model: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the inner convolutions, where it learns faster than Adam; Adam for the rest."""
    inner = {
        layer.weight: None
        for layer in model.modules()
        if isinstance(layer, nn.Conv2d) and layer.bias is None and layer.in_channels > 3
    }
    rest = [weight for weight in model.parameters() if weight not in inner]
    return [
        Muon(list(inner), rate, weight_decay=WEIGHT_DECAY),
        torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=0),
    ]


def train(args: argparse.Namespace) -> None:
    torch.manual_seed(args.seed)
    dice = Dice(args.seed)
    build, loss, tables = NETWORKS[args.network]
    model = build()
    lessons, held_out = (
        {name: Examples(args.folder, fonts, name, room, args.device) for name in tables}
        for fonts, room in (("train", args.memory * 1e9 / len(tables)), ("held-out", None))
    )
    if args.start:
        resume(model, args.start, lambda: loss(model.to(args.device), lessons, dice, args.scale))
        print(f"start  {validate(model, loss, held_out, args.scale)}", flush=True)
    model.to(args.device, memory_format=torch.channels_last)
    teachers = optimisers(model, args.rate)
    checkpoint = args.output / f"{args.network}.checkpoint"
    parts = [model, *teachers, *lessons.values()]
    done = _restore(checkpoint, parts, dice) if checkpoint.exists() else 0
    for step in range(done + 1, args.steps + 1):
        over = step / args.steps
        model.train(over < 1 - SETTLING)
        model.zero_grad()
        with torch.autocast(args.device, torch.bfloat16, enabled=args.bfloat16):
            total = loss(model, lessons, dice, args.scale)["loss"]
        total.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        share = min(step / WARM_UP, 1, (1 - over) / COOLING)
        for optimiser in teachers:
            optimiser.param_groups[0]["lr"] = args.rate * share
            optimiser.step()
        if step % REPORT_EVERY == 0 or step == args.steps:
            print(f"step {step}  {validate(model, loss, held_out, args.scale)}", flush=True)
            weights.export(model, args.output)
            _save(checkpoint, step, parts, dice)


def _save(path: Path, step: int, parts: list[Stateful], dice: Dice) -> None:
    unfinished = path.with_suffix(".part")
    torch.save((step, [part.state_dict() for part in parts], dice.getstate()), unfinished)
    unfinished.replace(path)


def _restore(path: Path, parts: list[Stateful], dice: Dice) -> int:
    """Returns how many steps were done. Shards may have been added since."""
    step, states, dice_state = torch.load(path)
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    dice.setstate(dice_state)
    return int(step)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("folder", type=Path, help="the shards")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a folder of ONNX files to go on from")
    parser.add_argument("--bfloat16", action="store_true", help="faster with AVX-512 BF16 or a GPU")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--scale", type=int, default=1, help="for batches so many times as large")
    parser.add_argument("--memory", type=float, default=6, help="GB of examples to hold")
    parser.add_argument("--output", type=Path, required=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    train(parser.parse_args())


if __name__ == "__main__":
    main()
