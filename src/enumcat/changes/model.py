"""A diff, format 1. These records are `diff --format json`, field for field."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Notice, Value

Severity: TypeAlias = Literal["breaking", "risky", "compatible", "docs"]
Level: TypeAlias = Literal["breaking", "risky", "compatible", "docs", "never"]
Kind: TypeAlias = Literal[
    "enum-removed",
    "enum-renamed",
    "type-changed",
    "member-removed",
    "member-renamed",
    "value-changed",
    "value-reused",
    "position-changed",
    "expression-changed",
    "value-hidden",
    "enum-added",
    "member-added",
    "deprecated",
    "value-revealed",
    "description-changed",
]

FindingKind: TypeAlias = Literal[
    "wrong-value",
    "removed-member",
    "missing-member",
    "unverified",
    "unpaired",
    "unknown-member",
    "unread-code",
]
"""What `check` reports. An `accept` entry may name these too."""

FINDING_KINDS: tuple[FindingKind, ...] = get_args(FindingKind)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
SEVERITY_OF: dict[Kind, Severity] = {
    "enum-removed": "breaking",
    "enum-renamed": "breaking",
    "type-changed": "breaking",
    "member-removed": "breaking",
    "member-renamed": "breaking",
    "value-changed": "breaking",
    "value-reused": "risky",
    "position-changed": "risky",
    "expression-changed": "risky",
    "value-hidden": "risky",
    "enum-added": "compatible",
    "member-added": "compatible",
    "deprecated": "compatible",
    "value-revealed": "docs",
    "description-changed": "docs",
}


def reaches(severity: Severity, level: Level) -> bool:
    """Whether something of a severity fails a run."""
    if level not in get_args(Level):
        raise InputError(f"the level must be one of {', '.join(get_args(Level))}, not {level!r}")
    return level != "never" and SEVERITIES.index(severity) <= SEVERITIES.index(level)


class Neighbours(Struct, frozen=True):
    """The members that came or went right before a shifted one."""

    state: Literal["new", "removed"]
    names: tuple[str, ...]
    more: int = 0
    """How many there are beyond those named."""


def cause_in_words(after: Sequence[Neighbours]) -> Iterator[tuple[str, bool]]:
    """The pieces of "after the new A, B", each with whether it is quoted from the pages."""
    for index, group in enumerate(after):
        yield f"{' and' if index else 'after'} the {group.state} ", False
        yield ", ".join(group.names), True
        if group.more:
            yield f" and {group.more} more", False


class Change(Struct, frozen=True, kw_only=True):
    """One difference. `enum` and `member` are the new names where there are any."""

    kind: Kind
    severity: Severity
    enum: str | None
    member: str | None = None
    old: Value | list[str] | None = None
    new: Value | list[str] | None = None
    scope: str | None = None
    """The scope of an anonymous enum."""
    counted: bool = False
    """The change depends on a value that was counted, not read."""
    assumed: bool = False
    """The change depends on a guess, even one that `assume` has taken for a value."""
    cause: str | None = None
    """The additions and removals that a shifted member comes after."""
    after: tuple[Neighbours, ...] = ()
    """The same, as data."""
    accepted: str | None = None
    """The reason in the `accept` entry that covers the change."""
    watched: bool = True


def is_settled(change: Change) -> bool:
    """Whether the change is accepted or not watched, so that it fails no run."""
    return bool(change.accepted) or not change.watched


class Side(Struct, frozen=True):
    """One of the two catalogues."""

    library: str | None
    release: str | None
    label: str
    enums: int
    members: int


class Diff(Struct, frozen=True, kw_only=True):
    """All changes between two catalogues, worst first."""

    format: Literal[1] = 1
    old: Side
    new: Side
    changes: tuple[Change, ...]
    uncompared: int = 0
    """How many members are on both sides, but have neither a value nor a guess on one."""
    warnings: tuple[Notice, ...] = ()
    assumed: int = 0
    """How many members were compared by a guess or an assumed value on either side."""
    unguarded: bool = False
    """`watch`, `only` and `ignore` leave no member on either side, so that no change could fail."""
    other_differences: tuple[str, ...] = ()
    """Why `refresh` writes a file though there are no changes, such as `the warnings`."""

    def fails(self, level: Level = "risky") -> bool:
        """Whether a watched change that is not accepted reaches the level, or none ever could."""
        if self.unguarded:
            return level != "never"
        return any(
            reaches(change.severity, level) and not is_settled(change) for change in self.changes
        )
