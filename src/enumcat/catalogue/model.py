"""The catalogue, format 1. These records are the JSON file, field for field."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.errors import MissingError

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

    def member(self, name: str) -> Member:
        """The member of a name. Raises `InputError`, with the nearest match, if there is none."""
        for member in self.members:
            if member.name == name:
                return member
        hint = names.did_you_mean(name, (member.name for member in self.members))
        raise MissingError(f"{names.title(self.name, self.scope)} has no member {name}{hint}")

    def by_value(self, value: Value) -> Member:
        """The member that has a value, and not an alias of it. Raises `InputError` if none has."""
        found = [m for m in self.members if value_key(m.value) == value_key(value)]
        if found and value is not None:
            return min(found, key=lambda member: member.alias_of is not None)
        unknown = sum(member.value is None for member in self.members)
        doubt = f", but {unknown:,} of its values are unknown" if unknown else ""
        title = names.title(self.name, self.scope)
        raise MissingError(f"{title} has no member with the value {value!r}{doubt}")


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

    def enum(self, name: str) -> Enum:
        """The enum of a name or a typedef, whose leading scopes may be left off.

        Raises `InputError` if there are several, or with the nearest match if there is none.
        """
        wanted = names.split(name)
        paths = [(enum, path) for enum in self.enums for path in names.paths_of(enum)]
        found = [enum for enum, path in paths if path == wanted]
        found = found or [enum for enum, path in paths if wanted and names.ends_with(path, wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            raise MissingError(f"{name} could mean {', '.join(str(e.name) for e in found[:5])}")
        hint = names.did_you_mean(name, (enum.name for enum in self.enums if enum.name))
        raise MissingError(f"{self.library or 'the catalogue'} has no enum {name}{hint}")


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
