"""The catalogue, format 1. These records are the JSON file, field for field."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

FORMAT = 1

Value: TypeAlias = bool | int | float | str
Basis: TypeAlias = Literal["stated", "computed", "counted", "pinned", "unknown"]


def _always_written(default: object) -> Any:
    """msgspec omits a default unless it comes from a factory, and format 1 has these fields."""
    return field(default_factory=lambda: default)


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One enumerator. `basis` says how its value is known; an unknown value is null."""

    name: str
    value: Value | None
    basis: Basis
    assumed: bool = False
    """No source code confirms the value, so it may be wrong. Left out of the file if false."""
    expression: str | None = _always_written(None)
    alias_of: str | None = _always_written(None)
    description: str | None = _always_written(None)
    notes: tuple[str, ...] = _always_written(())
    deprecated: str | None = _always_written(None)


class Source(Struct, frozen=True, omit_defaults=True):
    """Where an enum is documented, and the source listing that it was checked against, if any."""

    page: str
    anchor: str | None
    parser: str
    listing: str | None = None
    uses: tuple[str, ...] = ()
    """Other pages, with the macros and constants that the values rest on."""


class Enum(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One enum. What its pages do not say is null; `scope` is set on anonymous enums only."""

    name: str | None
    typedef: str | None = None
    """The other name of a C enum that has a tag. Left out of the file if there is none."""
    scope: str | None = _always_written(None)
    language: str | None = _always_written(None)
    bases: tuple[str, ...] = _always_written(())
    underlying_type: str | None = _always_written(None)
    scoped: bool | None = _always_written(None)
    flags: bool | None = _always_written(None)
    description: str | None = _always_written(None)
    deprecated: str | None = _always_written(None)
    ordered: bool = _always_written(False)
    source: Source | None = _always_written(None)
    members: tuple[Member, ...]


class Notice(Struct, frozen=True):
    """A warning: something that could not be read or settled, and what would settle it."""

    code: str
    page: str | None
    message: str


class Catalogue(Struct, frozen=True, kw_only=True):
    """Every enum in the documentation of one release of one library."""

    format: Literal[1] = 1
    library: str | None = None
    release: str | None = None
    generators: tuple[str, ...] = ()
    enums: tuple[Enum, ...]
    warnings: tuple[Notice, ...] = ()


def without_assumed(catalogue: Catalogue) -> Catalogue:
    """The catalogue with each assumed value unknown."""

    def judged(member: Member) -> Member:
        if not member.assumed:
            return member
        alias_of = member.alias_of if member.expression else None
        return replace(member, value=None, basis="unknown", assumed=False, alias_of=alias_of)

    enums = (replace(each, members=tuple(map(judged, each.members))) for each in catalogue.enums)
    return replace(catalogue, enums=tuple(enums))


def value_key(value: Value | None) -> tuple[bool, Value | None]:
    """A key under which values are equal only if they mean the same: `True` is not 1."""
    return isinstance(value, bool), value


def integer_of(value: object) -> int | None:
    """The value if it is an integer proper, which a boolean is not."""
    return value if isinstance(value, int) and not isinstance(value, bool) else None
