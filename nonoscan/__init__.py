"""Read nonograms from screenshots and photos, solve them, and make new ones.

Each name is loaded on first use, so that a program pays only for the parts it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from nonoscan.api.books import BookPage, extract_book, save_booklet
    from nonoscan.api.clicking import Clicked, click
    from nonoscan.api.extracting import extract, extract_all
    from nonoscan.api.generating import generate
    from nonoscan.api.hinting import Difficulty, Hint, grade, hint
    from nonoscan.api.joining import join
    from nonoscan.api.library import Added, Library, LibraryItem
    from nonoscan.api.making import make, make_tiles
    from nonoscan.api.solving import solve
    from nonoscan.api.storing import load, save
    from nonoscan.api.watching import watch
    from nonoscan.errors import (
        Cause,
        DoubtfulReadingError,
        InputError,
        NonoscanError,
        NonoscanWarning,
        NoPuzzleError,
        NoSolutionError,
        OutputError,
        TimeLimitError,
    )
    from nonoscan.live.devices import Phone, Screen
    from nonoscan.maker.making import Made
    from nonoscan.puzzle import Cell, Line, Puzzle, Run
    from nonoscan.solver import Outcome
    from nonoscan.vision.reader.records import Reading

__all__ = [
    "Added",
    "BookPage",
    "Cause",
    "Cell",
    "Clicked",
    "Difficulty",
    "DoubtfulReadingError",
    "Hint",
    "InputError",
    "Library",
    "LibraryItem",
    "Line",
    "Made",
    "NoPuzzleError",
    "NoSolutionError",
    "NonoscanError",
    "NonoscanWarning",
    "Outcome",
    "OutputError",
    "Phone",
    "Puzzle",
    "Reading",
    "Run",
    "Screen",
    "TimeLimitError",
    "click",
    "extract",
    "extract_all",
    "extract_book",
    "generate",
    "grade",
    "hint",
    "join",
    "load",
    "make",
    "make_tiles",
    "save",
    "save_booklet",
    "solve",
    "watch",
]

_HOMES = {
    "api.books": ("BookPage", "extract_book", "save_booklet"),
    "api.clicking": ("Clicked", "click"),
    "api.extracting": ("extract", "extract_all"),
    "api.generating": ("generate",),
    "api.hinting": ("Difficulty", "Hint", "grade", "hint"),
    "api.joining": ("join",),
    "api.library": ("Added", "Library", "LibraryItem"),
    "api.making": ("make", "make_tiles"),
    "api.solving": ("solve",),
    "api.storing": ("load", "save"),
    "api.watching": ("watch",),
    "errors": (
        "Cause",
        "DoubtfulReadingError",
        "InputError",
        "NoPuzzleError",
        "NoSolutionError",
        "NonoscanError",
        "NonoscanWarning",
        "OutputError",
        "TimeLimitError",
    ),
    "live.devices": ("Phone", "Screen"),
    "maker.making": ("Made",),
    "puzzle": ("Cell", "Line", "Puzzle", "Run"),
    "solver": ("Outcome",),
    "vision.reader.records": ("Reading",),
}


if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                # Records lie below the code that draws them, so they are handed it from here.
                from nonoscan.shown import paint_with

                paint_with(lambda: import_module(f"{__name__}.api.notebook"))
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
