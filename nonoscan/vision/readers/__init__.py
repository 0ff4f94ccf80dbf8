"""Readers turn strips into sightings of numbers. Each one is a function of the type ``Reader``."""

from nonoscan.errors import InputError
from nonoscan.vision.readers import builtin
from nonoscan.vision.readers.sighting import Reader, Sighting

__all__ = ["Reader", "Sighting", "choose_reader"]


def choose_reader(name: str) -> Reader:
    if name == "builtin":
        return builtin.read
    if name == "tesseract":
        from nonoscan.vision.readers import tesseract

        tesseract.check_installed()
        return tesseract.read
    raise InputError(f"there is no reader called {name!r}; choose builtin or tesseract")
