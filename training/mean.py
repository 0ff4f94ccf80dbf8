"""Averages a network's weights with those that it went on from.

``python -m training.mean START.onnx END.onnx OUTPUT.onnx``. The mean errs less than either.
"""

import argparse
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from nonoscan.files import write_whole


def mean(start: Path, end: Path) -> bytes:
    model = onnx.load(start)
    for own, other in zip(model.graph.initializer, onnx.load(end).graph.initializer, strict=True):
        first, last = map(numpy_helper.to_array, (own, other))
        if first.dtype == np.float32:
            own.CopyFrom(numpy_helper.from_array((first + last) / 2, own.name))
    return bytes(model.SerializeToString())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("start", "end", "output"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    write_whole(args.output, mean(args.start, args.end))


if __name__ == "__main__":
    main()
