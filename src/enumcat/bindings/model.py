"""A check, format 1. These records are `check --format json`, field for field."""

from typing import Literal

from msgspec import Struct

from enumcat.catalogue.model import Notice, Value
from enumcat.changes.model import FindingKind, Level, Severity, reaches


class Pair(Struct, frozen=True, kw_only=True):
    """A constant in the user's code, and the upstream member that it mirrors."""

    file: str
    line: int
    name: str
    value: Value | None
    enum: str | None
    member: str
    expected: Value | None
    catalogue: str
    assumed: bool = False
    """`expected` is only a guess, or an assumed value."""
    why: str = ""
    """What speaks for the pair."""


class Unmirrored(Struct, frozen=True):
    """The constants of one group that mirror nothing, and so are not guarded."""

    file: str
    line: int
    group: str | None
    names: tuple[str, ...]


class Finding(Struct, frozen=True, kw_only=True):
    """One thing that is wrong or unsure. A missing member has no `name`, and its enum's line.

    An `unpaired` group, `unread-code` and an `unknown-member` have an empty `member`.
    """

    kind: FindingKind
    severity: Severity
    file: str
    line: int
    name: str | None
    value: Value | None
    enum: str | None
    member: str
    expected: Value | None
    catalogue: str
    assumed: bool = False
    """`expected` is only a guess, or an assumed value."""
    lacking: tuple[str, ...] = ()
    """The members that the code lacks where this shift begins."""
    surplus: tuple[str, ...] = ()
    """The constants there that upstream lacks."""
    renamed_to: str | None = None
    """A removed member's new name."""
    cause: str | None = None
    """Why a group is unpaired, or code unread."""
    remedy: str | None = None
    """What the user can do about it."""
    accepted: str | None = None
    """The reason in the `accept` entry that covers the finding."""
    unfixed: str | None = None
    """Why `--fix` left a wrong value."""


class Check(Struct, frozen=True, kw_only=True):
    """The user's code against one or more catalogues. Findings come worst first."""

    format: Literal[1] = 1
    pairs: tuple[Pair, ...]
    findings: tuple[Finding, ...]
    compared: int
    """How many pairs have a known value on both sides, or a member that is gone."""
    enums: int
    """How many enums those belong to."""
    unmirrored: int = 0
    """How many constants mirror nothing."""
    unguarded: tuple[Unmirrored, ...] = ()
    """Those constants, by their groups."""
    idle: tuple[str, ...] = ()
    """For each library of which nothing was compared, the reason."""
    fixed: tuple[Finding, ...] = ()
    """The wrong values that `--fix` has rewritten. They are not among the findings."""
    patch: str | None = None
    """Under `--diff` nothing is written, and the fixes stand here as a unified diff."""
    warnings: tuple[Notice, ...] = ()

    def fails(self, level: Level = "risky") -> bool:
        """Whether a finding that is not accepted reaches the level.

        A waiting patch and a library of which nothing was compared fail at any level but `never`.
        """
        if (self.patch or self.idle) and level != "never":
            return True
        return any(
            reaches(finding.severity, level) and not finding.accepted for finding in self.findings
        )
