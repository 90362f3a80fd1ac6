"""What parsers report: the things that a page shows, before any merging or arithmetic."""

import enum
from typing import TypeAlias

from msgspec import Struct

from enumcat.catalogue import names
from enumcat.catalogue.model import Language, Notice, Source


class Form(enum.IntEnum):
    """How a page shows an enum, which decides how far it can be trusted. Higher is better."""

    LIST = enum.auto()
    """Members in any order, and maybe not all: written by hand, or sorted by a generator."""
    TABLE = enum.auto()
    """Members in declaration order, but maybe not all, and maybe without initialisers."""
    SUMMARY = enum.auto()
    """A generator's list of all members. It has their initialisers if the site prints any."""
    EXAMPLE = enum.auto()
    """Source code in a generator's prose. It supplies values, but documents no enum."""
    CODE = enum.auto()
    """Source code that is itself the documentation."""
    LISTING = enum.auto()
    """A generator's copy of a source file. It supplies values, but documents no enum."""


class Doubt(Struct, frozen=True):
    """Why a value cannot be known: a warning's code, and a clause for its message."""

    code: str
    reason: str


class Branch(Struct, frozen=True):
    """One arm of an `#if`. Arms of the same `#if` share its `group`."""

    group: int
    arm: int
    condition: str


class Entry(Struct, frozen=True):
    """One item between an enum's braces, or one attribute of a Python class."""

    name: str
    expression: str | None = None
    description: str | None = None
    deprecated: str | None = None
    suffix: tuple[str, ...] = ()
    """Macros that stand between the name and the initialiser."""
    branches: tuple[Branch, ...] = ()
    """The `#if` arms around the entry, outermost first."""
    alternatives: tuple[str, ...] = ()
    """Other initialisers that the site shows for this member."""
    doubt: Doubt | None = None
    """Set if the value is unknown, whatever the initialiser says."""
    listed: bool = True
    """False if the entry takes part in counting but stays out of the catalogue."""


def gap(code: str, reason: str, branches: tuple[Branch, ...] = ()) -> Entry:
    """A stand-in for members that cannot be seen. Counting stops at it."""
    return Entry("", branches=branches, doubt=Doubt(code, reason), listed=False)


class Declaration(Struct, frozen=True):
    """One sighting of a C or C++ enum, or of a Python class that may be an enum."""

    name: str | None
    entries: tuple[Entry, ...]
    form: Form
    source: Source
    language: Language | None = None
    """None where the page could be C or C++."""
    scope: str | None = None
    typedef: str | None = None
    underlying_type: str | None = None
    scoped: bool | None = None
    description: str | None = None
    deprecated: str | None = None
    identity: str | None = None
    """The generator's own id for the enum, the same on every page that shows it."""
    inherited: bool = False
    """The page shows a copy of a base class's enum."""
    drops_initialisers: bool = False
    """The generator leaves out, without a sign, an initialiser that spans lines."""
    related: tuple[str, ...] = ()
    """Pages that say more about the enum: its details, its source listing."""
    site: str = ""
    """Declarations of one site were made with the same settings of the same generator."""
    bases: tuple[str, ...] = ()
    """A Python class's bases, as qualified as the page allows."""
    overrides: tuple[str, ...] = ()
    """Which of `_value_` and `_generate_next_value_` a Python class is seen to redefine."""
    looks_like_enum: bool = False
    """A Python class has the signature or the members that only an enum has."""


def enclosing_scope(declaration: Declaration) -> names.Path:
    """The namespaces and classes around an enum, whether it has a name or not."""
    name = declaration.name
    return names.split(name)[:-1] if name else names.split(declaration.scope)


class Macro(Struct, frozen=True):
    """A `#define`. `parameters` is None for an object-like one, `body` None if not shown."""

    name: str
    parameters: tuple[str, ...] | None
    body: str | None
    page: str = ""


def parameter_names(listed: str | None) -> tuple[str, ...] | None:
    """A macro's `parameters`, from the text between its brackets if it has any."""
    return None if listed is None else tuple(listed.replace(",", " ").split())


class Note(Struct, frozen=True):
    """A sentence that introduces a block of member names."""

    page: str
    names: tuple[str, ...]
    text: str


Finding: TypeAlias = Declaration | Macro | Note | Notice
