"""Moves weights between a PyTorch model and the ONNX files that ship."""

import copy
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from nonoscan.vision.reader import network
from training.models import Centres, Drawing, Layout


class OneDirection(nn.Module):
    def __init__(self, reader: nn.Module, *, horizontal: bool) -> None:
        super().__init__()
        self.reader, self.horizontal = reader, horizontal

    def forward(self, strips: Tensor) -> Tensor:
        answer: Tensor = self.reader(strips, self.horizontal)
        return answer


class Graph(NamedTuple):
    module: nn.Module
    example: Tensor
    free_axes: list[int]


def _graphs(model: nn.Module) -> dict[str, Graph]:
    if isinstance(model, Layout):
        return {"layout": Graph(model, torch.zeros(1, 3, 240, 240), [2, 3])}
    if isinstance(model, Centres):
        # OpenCV 4 can't load its sums with free axes, and runs it at any size all the same.
        return {"centres": Graph(model, torch.zeros(1, 3, 160, 160), [])}
    if isinstance(model, Drawing):
        return {"drawing": Graph(model, torch.zeros(1, 3, 17, 17), [0])}
    strip = torch.zeros(1, 3, network.STRIP_PIXELS, 128)
    return {
        "rows": Graph(OneDirection(model, horizontal=True), strip, [0, 3]),
        "columns": Graph(OneDirection(model, horizontal=False), strip.transpose(2, 3), [0, 2]),
    }


def export(model: nn.Module, folder: Path) -> None:
    model = copy.deepcopy(model).to("cpu", memory_format=torch.contiguous_format)
    folder.mkdir(parents=True, exist_ok=True)
    for name, (module, example, free_axes) in _graphs(model).items():
        unfinished = folder / f"{name}.part"
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                module.eval(), (example,), unfinished, input_names=["pictures"],
                dynamic_axes={"pictures": {axis: f"axis{axis}" for axis in free_axes}},
                opset_version=13, dynamo=False,
            )  # fmt: skip
        unfinished.replace(folder / f"{name}.onnx")


def restore(model: nn.Module, folder: Path) -> None:
    """Makes the model, in evaluation mode, give the answers of the ONNX files in the folder.

    Export folds each batch norm into its convolution, so the norms come back as a bias alone.
    Call ``unfold`` before training on.
    """
    for name, (module, example, _) in _graphs(model.eval()).items():
        layers = iter(_in_running_order(module, example))
        for weight, bias in _convolutions(folder / f"{name}.onnx"):
            convolution = next(layers)
            convolution.weight.data.copy_(weight)
            biased = next(layers) if convolution.bias is None else convolution
            biased.bias.data.copy_(bias)


def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """A hook that gives a restored norm the statistics of its input, and keeps its answers."""
    variance, mean = torch.var_mean(inputs[0].detach(), dim=(0, 2, 3))
    gain = norm.weight.data / (norm.running_var + norm.eps).sqrt()
    norm.bias.data += gain * (mean - norm.running_mean)
    norm.weight.data = gain * (variance + norm.eps).sqrt()
    norm.running_mean, norm.running_var = mean, variance


def _in_running_order(module: nn.Module, example: Tensor) -> list[nn.Module]:
    layers: list[nn.Module] = []
    hooks = [
        layer.register_forward_pre_hook(lambda layer, _: layers.append(layer))
        for layer in module.modules()
        if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)
    ]
    module(example)
    for hook in hooks:
        hook.remove()
    return layers


def _convolutions(path: Path) -> Iterator[list[Tensor]]:
    graph = onnx.load(path).graph
    values = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}
    for node in graph.node:
        if node.op_type == "Conv":
            yield [values[name] for name in node.input[1:]]
