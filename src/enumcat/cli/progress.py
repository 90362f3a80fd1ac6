"""The progress bar. It appears only once a run proves slow enough to need one."""

import time
from typing import TYPE_CHECKING

from enumcat.reports.escaping import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 0.2


class ProgressBar:
    """One bar for whichever location is being read."""

    def __init__(self) -> None:
        self._shown_after = time.monotonic() + _PATIENCE_SECONDS
        self._bar: Progress | None = None

    def update(self, location: str, done: int, total: int) -> None:
        """Show how many pages of a location are read."""
        if self._bar is None and time.monotonic() > self._shown_after:
            self._bar = _started()
        if self._bar:
            self._bar.update(
                self._bar.task_ids[0], description=printable(location), completed=done, total=total
            )

    def clear(self) -> None:
        """Take the bar off the screen."""
        if self._bar:
            self._bar.stop()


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
