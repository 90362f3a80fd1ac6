"""Annotations for GitHub Actions, within its limits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enumcat.reports.escaping import annotation

LEVELS = {"breaking": "error", "risky": "warning"}
_MOST_OF_A_LEVEL = 10  # For each step. GitHub drops the rest without a word.


class Annotation(NamedTuple):
    """One message, which may belong to a line of a file."""

    level: str
    title: str
    text: str
    file: str | None = None
    line: int | None = None


def annotations(worst_first: Sequence[Annotation]) -> Iterator[str]:
    """The workflow commands. Where a level has too many, its last says how many more there are."""
    totals = Counter(found.level for found in worst_first)
    shown: Counter[str] = Counter()
    for found in worst_first:
        shown[found.level] += 1
        if shown[found.level] < _MOST_OF_A_LEVEL or totals[found.level] == _MOST_OF_A_LEVEL:
            yield _command(found)
        elif shown[found.level] == _MOST_OF_A_LEVEL:
            more = totals[found.level] - _MOST_OF_A_LEVEL + 1
            yield _command(
                Annotation(found.level, "enumcat", f"and {more:,} more; the text format shows all")
            )


def _command(item: Annotation) -> str:
    properties = {"file": item.file, "line": item.line, "title": item.title}
    written = (
        f"{name}={annotation(str(value), in_property=True)}"
        for name, value in properties.items()
        if value
    )
    return f"::{item.level} {','.join(written)}::{annotation(item.text)}"
