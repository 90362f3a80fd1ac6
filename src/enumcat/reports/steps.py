"""A diff as data for the script that draws it, in the report or on a page of its own."""

from collections.abc import Callable
from typing import TypeAlias

from enumcat.changes.model import Diff
from enumcat.reports.wording import ChangeRow, rows, verdict

Json: TypeAlias = dict[str, object]
Locator: TypeAlias = Callable[[ChangeRow], object]
"""Gives the place in the report at which a row's subject is shown."""


def step(diff: Diff, old: str, new: str, locate: Locator = lambda row: None) -> Json:
    """The changes from one release to another, under the names that the page gives the two."""
    return {
        "old": old,
        "new": new,
        "verdict": verdict(diff),
        "count": len(diff.changes),
        "rows": [_change(row, locate) for row in rows(diff)],
    }


def _change(row: ChangeRow, locate: Locator) -> Json:
    return {
        "severity": row.severity,
        "kind": row.kind,
        "spans": row.spans,
        "settled": row.is_excused,
        "place": locate(row),
        "parts": [_change(part, locate) for part in row.parts],
    }
