"""What is read, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from nonoscan.files import AnyPath

if TYPE_CHECKING:
    from numpy.typing import NDArray

Content: TypeAlias = "bytes | NDArray[Any]"


class Part(NamedTuple):
    """One of several pictures of a puzzle. Messages call it by its name."""

    content: Content
    name: str
    page: int | None = None


@dataclass(frozen=True)
class Parts:
    """Pictures to join, which stand in for one image."""

    each: tuple[Part, ...]


class Options(NamedTuple):
    """How to get a puzzle from a source. Each is a command-line flag too."""

    format: str | None = None
    page: int | None = None
    size: tuple[int, int] | None = None
    corners: Sequence[tuple[float, float]] | None = None
    ocr: str = "builtin"
    debug: AnyPath | None = None
    givens: bool = False
    timeout: float | None = None
    fixes: Sequence[str] = ()
    """Lines to take as typed, such as ``row 13: 11``."""
