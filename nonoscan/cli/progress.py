"""A progress bar on stderr, for work that turns out to be long."""

import sys
from _thread import allocate_lock
from typing import TYPE_CHECKING, Self

from nonoscan.cli.console import is_terminal

if TYPE_CHECKING:
    from threading import Timer

    from rich.progress import Progress

# Loading rich takes longer than most jobs do, and a bar that flashes by helps nobody.
QUIET_SECONDS = 0.7


class ProgressBar:
    """A context manager. It shows nothing unless stderr is a terminal, and leaves nothing.

    Until the first ``update`` the bar only pulses.
    """

    def __init__(self, description: str, *, enabled: bool = True) -> None:
        self._description = description
        self._enabled = enabled and is_terminal(sys.stderr)
        self._done: float = 0
        self._total: float | None = None
        self._lock = allocate_lock()
        self._timer: Timer | None = None
        self._bar: Progress | None = None
        self._hidden = False

    def __enter__(self) -> Self:
        if self._enabled:
            from threading import Timer

            self._timer = Timer(QUIET_SECONDS, self._appear)
            self._timer.daemon = True
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self.hide()

    def update(self, done: float, total: float = 1.0) -> None:
        with self._lock:
            self._done, self._total, self._hidden = done, total, False
            self._draw()

    def hide(self) -> None:
        """Clear the bar, so that something can be printed. The next update brings it back."""
        with self._lock:
            self._hidden = True
            if self._bar is not None and self._bar.live.is_started:
                self._bar.stop()

    def _appear(self) -> None:
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True, force_terminal=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        # A process that is killed could never bring a hidden cursor back.
        bar.console.show_cursor = lambda show=True: False  # type: ignore[method-assign]
        bar.add_task(self._description, total=None)
        with self._lock:
            self._bar = bar
            self._draw()

    def _draw(self) -> None:
        if self._bar is not None and not self._hidden:
            self._bar.update(self._bar.task_ids[0], completed=self._done, total=self._total)
            self._bar.start()
