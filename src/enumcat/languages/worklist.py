"""Tasks that wait for one another, in chains that may be longer than Python's own stack."""

from collections.abc import Callable, Iterable


class NeededFirstError(Exception):
    """Raised by a task to have another one run, after which it is called again."""

    def __init__(self, task: Callable[[], None]) -> None:
        self.task = task


def run_all(tasks: Iterable[Callable[[], None]]) -> None:
    """Run each task to its end. A task that meets a cycle must not wait."""
    for first in tasks:
        stack = [first]
        while stack:
            try:
                stack[-1]()
                stack.pop()
            except NeededFirstError as needed:
                stack.append(needed.task)
