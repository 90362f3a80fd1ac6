"""The catalogue, format 2. These records are the JSON file, field for field."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.errors import MissingError

FORMAT = 2


class Bytes(Struct, frozen=True):
    """A Python `bytes` value. In JSON it is an object, so that nothing takes it for a string."""

    hex: Annotated[str, Meta(pattern="^(?:[0-9a-f]{2})*$")]

    def __repr__(self) -> str:
        return repr(bytes.fromhex(self.hex))


Value: TypeAlias = bool | int | float | str | Bytes
Basis: TypeAlias = Literal["stated", "computed", "counted", "pinned", "unknown"]


class Member(Struct, frozen=True, kw_only=True):
    """One enumerator. Its `value` is confirmed or null, and `basis` says how it is known."""

    name: str
    value: Value | None
    basis: Basis
    guess: Value | None = None
    """The likely value, where none is confirmed."""
    assumed: bool = False
    """The value is a guess that the user has asked to take, with `assume`."""
    expression: str | None = None
    alias_of: str | None = None
    description: str | None = None
    notes: tuple[str, ...] = ()
    deprecated: str | None = None

    @property
    def value_or_guess(self) -> Value | None:
        """What there is to compare or to show. Never write it into code."""
        if self.value is None:
            return self.guess
        return self.value

    @property
    def is_unproven(self) -> bool:
        """Whether `value_or_guess` is a guess, even one that the user has asked to take."""
        return self.guess is not None or self.assumed

    @property
    def is_counted(self) -> bool:
        """Whether the value or the guess comes from counting."""
        return self.basis == "counted" or (self.guess is not None and not self.expression)

    def as_guess(self) -> "Member":
        """The member with an assumed value taken back."""
        if not self.assumed:
            return self
        alias_of = self.alias_of if self.expression else None  # Only equal values made it one.
        return replace(
            self, value=None, basis="unknown", guess=self.value, assumed=False, alias_of=alias_of
        )

    def as_assumed(self) -> "Member":
        """The member with its guess taken for its value."""
        if self.guess is None:
            return self
        basis: Basis = "counted" if self.is_counted else "computed"
        return replace(self, value=self.guess, basis=basis, guess=None, assumed=True)


class Source(Struct, frozen=True):
    """Where an enum is documented, and the source listing that it was checked against, if any."""

    page: str
    anchor: str | None
    parser: str
    listing: str | None = None
    uses: tuple[str, ...] = ()
    """Other pages, with the macros and constants that the values depend on."""


class Enum(Struct, frozen=True, kw_only=True):
    """One enum, or one group of constants. What its pages do not say is null.

    `scope` is what an anonymous enum or some constants stand in.
    """

    name: str | None
    kind: Literal["enum", "constants"] = "enum"
    typedef: str | None = None
    """The other name of a C enum that has a tag."""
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

    def member(self, name: str) -> Member:
        """The member of a name. Raises `InputError`, with the nearest match, if there is none."""
        for member in self.members:
            if member.name == name:
                return member
        hint = names.did_you_mean(name, (member.name for member in self.members))
        raise MissingError(f"{names.title(self.name, self.scope)} has no member {name}{hint}")

    def by_value(self, value: Value) -> Member:
        """The member that has a value, and not an alias of it. Raises `InputError` if none has."""
        found = [member for member in self.members if value_key(member.value) == value_key(value)]
        if found and value is not None:
            return min(found, key=lambda member: member.alias_of is not None)
        unknown = sum(member.value is None for member in self.members)
        doubt = f", but {unknown:,} of its values are unknown" if unknown else ""
        title = names.title(self.name, self.scope)
        raise MissingError(f"{title} has no member with the value {value!r}{doubt}")


class Notice(Struct, frozen=True):
    """A warning: something that could not be read or worked out, and what to do about it."""

    code: str
    page: str | None
    message: str


class Catalogue(Struct, frozen=True, kw_only=True):
    """Every enum in the documentation of one release of one library."""

    format: Literal[2] = 2
    library: str | None = None
    release: str | None = None
    settings: str | None = None
    """A digest of the settings that made the catalogue. Format 1 had none."""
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
            raise MissingError(
                f"{name} could mean {', '.join(str(enum.name) for enum in found[:5])}"
            )
        hint = names.did_you_mean(name, (enum.name for enum in self.enums if enum.name))
        raise MissingError(f"{self.library or 'the catalogue'} has no enum {name}{hint}")


def map_members(catalogue: Catalogue, change: Callable[[Member], Member]) -> Catalogue:
    """The catalogue with each of its members changed."""
    enums = [replace(enum, members=tuple(map(change, enum.members))) for enum in catalogue.enums]
    return replace(catalogue, enums=tuple(enums))


def value_key(value: Value | None) -> tuple[bool, Value | None]:
    """A key under which values are equal only if they mean the same: `True` is not 1."""
    return isinstance(value, bool), value


def integer_of(value: object) -> int | None:
    """The value if it is an integer proper, which a boolean is not."""
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    return None


class Tally(NamedTuple):
    """How many members some enums have, and how many of those lack a confirmed value."""

    members: int
    unknown: int
    """These have no guess either."""
    guesses: int
    assumed: int

    @classmethod
    def of(cls, enums: Iterable[Enum]) -> "Tally":
        """Count the members of some enums."""
        members = [member for enum in enums for member in enum.members]
        return cls(
            members=len(members),
            unknown=sum(member.value_or_guess is None for member in members),
            guesses=sum(member.guess is not None for member in members),
            assumed=sum(member.assumed for member in members),
        )
