"""Names for the array types that pass between stages, and quick order statistics."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]
"""An image: RGB of shape (height, width, 3), or grey of shape (height, width)."""

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def median(values: ArrayLike, axis: int | None = None) -> Any:
    """As numpy's, which is slow on few values, and loads ``numpy.ma`` when it is first used."""
    ordered = np.sort(values, axis)
    ordered = np.moveaxis(ordered, axis, 0) if axis else ordered
    return ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1].mean(axis=0)


def quantile(values: ArrayLike, share: float) -> float:
    """As numpy's, for the same reason."""
    ordered = np.sort(values, None)
    return float(np.interp(share * (len(ordered) - 1), np.arange(len(ordered)), ordered))
