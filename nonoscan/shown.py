"""How a record shows itself: in one line at the prompt, and as a picture in a notebook."""

from collections.abc import Callable, Sized
from typing import Any, Protocol, TypeVar

_LONGEST_TEXT = 60


class Shown:
    """A base for the public records, which must be declared with ``repr=False``."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {summary_of(self)}>"

    def _summary(self) -> list[str]:
        """The few facts that follow the class's name in the repr. Empty ones are left out."""
        raise NotImplementedError

    def _repr_png_(self) -> bytes | None:
        return _load_painter().picture(self) if _load_painter else None

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return _load_painter().bundle(self) if _load_painter else {}


class Painter(Protocol):
    """What draws records. It lies above them all, so it is handed down to them."""

    def picture(self, record: Shown) -> bytes | None: ...

    def bundle(self, record: Shown) -> dict[str, str]: ...


_load_painter: Callable[[], Painter] | None = None
Record = TypeVar("Record", bound=Shown)


def paint_with(load_painter: Callable[[], Painter]) -> None:
    global _load_painter
    _load_painter = load_painter


def summary_of(record: Shown) -> str:
    return ", ".join(filter(None, record._summary()))


def counted(things: Sized, noun: str) -> str:
    """Such as ``2 doubts``, and nothing for none."""
    return f"{len(things)} {noun}{'s' * (len(things) > 1)}" if things else ""


def quoted(text: str) -> str:
    return text and repr(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "...")


def with_scene(record: Record, *scene: object) -> Record:
    """Give a record what its picture needs besides its fields, such as an outcome's puzzle."""
    vars(record)["_scene"] = scene
    return record


def scene_of(record: Shown) -> tuple[Any, ...]:
    """Empty for a record that was made or copied by hand."""
    scene: tuple[Any, ...] = vars(record).get("_scene", ())
    return scene
