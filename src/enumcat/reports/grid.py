"""One enum's members across releases: the grid, and what became of each member."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enumcat.catalogue.model import integer_of, value_key
from enumcat.changes.history import MemberHistory
from enumcat.reports.values import cells_of, spelled

_MARKS = {
    "value-changed": "changed",
    "position-changed": "moved",
    "removed": "removed",
    "renamed": "renamed",
    "added": "added",
    "value-hidden": "hidden",
}


class Cell(NamedTuple):
    """A member in one release."""

    value: str
    mark: str
    """What happened to it there."""
    note: str


def cells(member: MemberHistory, releases: Sequence[str]) -> Iterator[Cell]:
    """A member's row of the grid."""
    for release in releases:
        events = {event.kind: event for event in member.events if event.release == release}
        kind = next((kind for kind in _MARKS if kind in events), "")
        note = ""
        if kind in ("value-changed", "position-changed"):
            old, new = integer_of(events[kind].old), integer_of(events[kind].new)
            note = "" if old is None or new is None else f"{new - old:+}"
        elif kind == "renamed":
            note = f"was {events[kind].old}"
        value = spelled(member.value_or_guess(release)) if release in member.values else ""
        if release in member.assumed:
            value += "?"
        yield Cell(value, _MARKS.get(kind, ""), note)


def names_of(member: MemberHistory) -> dict[str, str]:
    """What a member is called in each release that has it."""
    renames = {event.release: str(event.old) for event in member.events if event.kind == "renamed"}
    called, name = {}, member.member
    for release in reversed(member.values):
        called[release] = name
        name = renames.get(release, name)
    return called


def fate(member: MemberHistory, release: str, name: str, newest: str) -> str:
    """How the newest release differs from an older one, as in `now 9`. Empty if it does not."""
    if newest not in member.values:
        removals = [event.release for event in member.events if event.kind == "removed"]
        return f"removed in {''.join(removals[-1:]) or newest}"
    now = [member.member] if member.member != name else []
    if value_key(member.value_or_guess(newest)) != value_key(member.value_or_guess(release)):
        now.append(cells_of(member.value_or_guess(newest), is_guess=newest in member.guesses)[0])
    if not now:
        return ""
    return f"now {' = '.join(now)}"


def is_uncompared(member: MemberHistory) -> bool:
    """Whether the member is in several releases, and its value in any of them is unknown."""
    return len(member.values) > 1 and None in map(member.value_or_guess, member.values)
