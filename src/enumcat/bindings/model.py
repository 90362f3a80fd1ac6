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


class Finding(Struct, frozen=True, kw_only=True):
    """One thing that is wrong or unsure. A missing member has no `name`, and its enum's line."""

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
    fixed: tuple[Finding, ...] = ()
    """The wrong values that `--fix` has rewritten. They are not among the findings."""
    patch: str | None = None
    """Under `--diff` nothing is written, and the fixes stand here as a unified diff."""
    warnings: tuple[Notice, ...] = ()

    def fails(self, level: Level = "risky") -> bool:
        """Whether a finding that is not accepted reaches the level, or a patch is waiting."""
        if self.patch and level != "never":
            return True
        return any(
            reaches(finding.severity, level) and not finding.accepted for finding in self.findings
        )
