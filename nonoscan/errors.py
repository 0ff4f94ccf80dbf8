"""The errors that nonoscan raises. Each carries the exit code that the command line gives for it.

A message is one line that names the cause and a remedy.
"""

from typing import Literal, NamedTuple, TypeAlias

Side: TypeAlias = Literal["left", "top", "right", "bottom"]
CauseName: TypeAlias = Literal[
    "cut-off", "covered", "too-small", "blurred", "misprint", "other-puzzle", "time", "unclear"
]


class Cause(NamedTuple):
    """Why a reading is doubtful or an image is refused. ``side`` is as the image is shown."""

    cause: CauseName
    side: Side | None = None

    @property
    def variant(self) -> str | None:
        """For ``other-puzzle``, the kind of game, where the picture tells it."""
        return None


class Triangles(Cause):
    """A nonogram with half-filled cells, whose clues have triangles among the numbers."""

    @property
    def variant(self) -> str:
        return "triangles"


class Hexagons(Cause):
    """A board of hexagonal cells."""

    @property
    def variant(self) -> str:
        return "hexagons"


class NonoscanError(Exception):
    """Base of every error that nonoscan raises on purpose."""

    exit_code = 2


class InputError(NonoscanError, ValueError):
    """Bad usage, or input that is unreadable or over a limit."""


class OutputError(NonoscanError):
    """The result can't be written."""


class NoSolutionError(NonoscanError):
    """The job needs a solution, and the puzzle has none."""

    exit_code = 1


class DoubtfulReadingError(NonoscanError):
    """The clues may have been misread, and no advice stands without them."""

    exit_code = 3


class NoPuzzleError(NonoscanError):
    """The image opens, and holds no puzzle. ``causes`` says why, the likeliest first."""

    exit_code = 4
    causes: tuple[Cause, ...] = ()
    is_photo = False


class TimeLimitError(NonoscanError):
    """The time limit was reached before there was any result."""

    exit_code = 5


class NonoscanWarning(UserWarning):
    """Something that the command line would say on stderr, and that the result doesn't hold."""
