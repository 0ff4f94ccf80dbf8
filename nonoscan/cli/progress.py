"""A progress bar on stderr, for work that turns out to be long."""

import sys
import time
from typing import TYPE_CHECKING, Self

from nonoscan.cli.console import is_terminal

if TYPE_CHECKING:
    from rich.progress import Progress

# Loading rich takes longer than most jobs do, and a bar that flashes by helps nobody.
QUIET_SECONDS = 0.5


class ProgressBar:
    """A context manager. It shows nothing unless stderr is a terminal, and leaves nothing."""

    def __init__(self, description: str, *, enabled: bool = True) -> None:
        self._description = description
        self._enabled = enabled and is_terminal(sys.stderr)
        self._shown_from = time.monotonic() + QUIET_SECONDS
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def update(self, done: float, total: float = 1.0) -> None:
        if not self._enabled or time.monotonic() < self._shown_from:
            return
        if self._bar is None:
            self._bar = self._new_bar()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        self._bar.start()

    def hide(self) -> None:
        """Clear the bar, so that something can be printed. The next update brings it back."""
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()

    def _new_bar(self) -> "Progress":
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(self._description)
        return bar
