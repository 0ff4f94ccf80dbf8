"""How a record shows itself: in one line at the prompt, and as a picture in a notebook."""

from collections.abc import Callable, Sized
from importlib import import_module
from typing import Any, TypeVar

_LONGEST_TEXT = 60


class Shown:
    """A base for the public records, which must be declared with ``repr=False``.

    The drawing is in ``api.notebook``, which lies above every record and loads on first use.
    """

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {summary_of(self)}>"

    def _summary(self) -> list[str]:
        """The few facts that follow the class's name in the repr. Empty ones are left out."""
        return [_notebook().summary(self)]

    def _repr_png_(self) -> bytes | None:
        png: bytes | None = _painter().picture(self)
        return png

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        bundle: dict[str, str] = _painter().bundle(self)
        return bundle


Record = TypeVar("Record", bound=Shown)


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


def _notebook() -> Any:
    return import_module("nonoscan.api.notebook")


_painter: Callable[[], Any] = _notebook


def paint_with(painter: Callable[[], Any]) -> None:
    global _painter
    _painter = painter
