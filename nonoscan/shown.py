"""How a record shows itself: in one line at the prompt, and as a picture in a notebook."""

from importlib import import_module
from typing import Any, TypeVar


class Shown:
    """A base for the public records, which must be declared with ``repr=False``.

    The drawing is in ``api.notebook``, which lies above every record and loads on first use.
    """

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {_notebook().summary(self)}>"

    def _repr_png_(self) -> bytes | None:
        png: bytes | None = _notebook().picture(self)
        return png

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        bundle: dict[str, str] = _notebook().bundle(self)
        return bundle


Record = TypeVar("Record", bound=Shown)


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
