"""The catalogue, format 1. These records are the JSON file, field for field."""

from typing import Literal, TypeAlias

from msgspec import Struct

FORMAT = 1

Value: TypeAlias = bool | int | float | str
Basis: TypeAlias = Literal["stated", "computed", "counted", "pinned", "unknown"]


class Member(Struct, frozen=True, kw_only=True):
    """One enumerator. `basis` says how its value is known; an unknown value is null."""

    name: str
    value: Value | None
    basis: Basis
    expression: str | None = None
    alias_of: str | None = None
    description: str | None = None
    notes: tuple[str, ...] = ()
    deprecated: str | None = None


class Source(Struct, frozen=True, omit_defaults=True):
    """Where an enum is documented, and the source listing that it was checked against, if any."""

    page: str
    anchor: str | None
    parser: str
    listing: str | None = None


class Enum(Struct, frozen=True, kw_only=True):
    """One enum. What its pages do not say is null; `scope` is set on anonymous enums only."""

    name: str | None
    scope: str | None = None
    language: str | None = None
    bases: tuple[str, ...] = ()
    underlying_type: str | None = None
    scoped: bool | None = None
    flags: bool | None = None
    description: str | None = None
    deprecated: str | None = None
    ordered: bool = False
    source: Source | None = None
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


def value_key(value: Value | None) -> tuple[bool, Value | None]:
    """A key under which values are equal only if they mean the same: `True` is not 1."""
    return isinstance(value, bool), value


def integer_of(value: object) -> int | None:
    """The value if it is an integer proper, which a boolean is not."""
    return value if isinstance(value, int) and not isinstance(value, bool) else None
