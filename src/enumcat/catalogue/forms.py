"""How a page shows an enum, which decides how far that sighting can be trusted."""

import enum

from msgspec import Struct


class Role(enum.Enum):
    """What a sighting is good for."""

    REFERENCE = enum.auto()
    """It documents the enum, so the enum is in the catalogue."""
    EXAMPLE = enum.auto()
    """It is code in prose. It supplies values, and documents only on a site with no reference."""
    SOURCE = enum.auto()
    """It is a copy of a source file. It supplies values, and documents nothing."""


class Completeness(enum.IntEnum):
    """How much of the enum a sighting shows. Higher is more."""

    SOME_MEMBERS = enum.auto()
    """Members and initialisers may be left out."""
    ALL_MEMBERS = enum.auto()
    """A generator lists every member that it saw, with initialisers if the site prints any."""
    VERBATIM = enum.auto()
    """It is the source code."""


class Form(Struct, frozen=True):
    """The three things that a parser says about a sighting."""

    role: Role
    ordered: bool
    """The members stand in source order."""
    completeness: Completeness

    @property
    def documents(self) -> bool:
        """Whether the sighting puts its enum in the catalogue."""
        return self.role is Role.REFERENCE

    @property
    def is_countable(self) -> bool:
        """Whether each member stands right after the one that it follows in the source."""
        return self.ordered and self.completeness >= Completeness.ALL_MEMBERS

    @property
    def is_code(self) -> bool:
        """Whether the sighting is source code, not a generator's or a writer's account of it."""
        return self.completeness is Completeness.VERBATIM


LIST = Form(Role.REFERENCE, ordered=False, completeness=Completeness.SOME_MEMBERS)
TABLE = Form(Role.REFERENCE, ordered=True, completeness=Completeness.SOME_MEMBERS)
SUMMARY = Form(Role.REFERENCE, ordered=True, completeness=Completeness.ALL_MEMBERS)
CODE = Form(Role.REFERENCE, ordered=True, completeness=Completeness.VERBATIM)
EXAMPLE = Form(Role.EXAMPLE, ordered=True, completeness=Completeness.VERBATIM)
LISTING = Form(Role.SOURCE, ordered=True, completeness=Completeness.VERBATIM)
