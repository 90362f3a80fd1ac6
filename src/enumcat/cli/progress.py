"""The progress bar. It appears only once a run proves slow enough to need one."""

import sys
import time
from typing import TYPE_CHECKING, Self

from enumcat.cli import console
from enumcat.project.session import Observer
from enumcat.reports.escaping import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 0.2


class Display(Observer):
    """One bar for whichever location is being read, on a terminal only."""

    def __init__(self) -> None:
        self._shown_after = time.monotonic() + _PATIENCE_SECONDS
        self._is_terminal = sys.stderr.isatty()
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def tell(self, message: str) -> None:
        self._clear()
        console.say(f"note: {message}")

    def progress(self, location: str, done: int, total: int) -> None:
        if self._bar is None and self._is_terminal and time.monotonic() > self._shown_after:
            self._bar = _started()
        if self._bar:
            self._bar.update(
                self._bar.task_ids[0], description=printable(location), completed=done, total=total
            )

    def _clear(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None


def _started() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        "pages",
    )
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    bar.start()
    return bar
