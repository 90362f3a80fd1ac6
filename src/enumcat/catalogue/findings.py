"""What parsers report: the things that a page shows, before any merging or arithmetic."""

import enum
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self, TypeAlias, TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Notice, Source, Value


class Doubt(Struct, frozen=True):
    """Why a value cannot be known: a warning's code, and a clause for its message."""

    code: WarningCode
    reason: str


class Branch(Struct, frozen=True):
    """One arm of an `#if`. Arms of the same `#if` share its `group`."""

    group: int
    arm: int
    condition: str
    """The directive, for messages."""
    tests: tuple[str, ...] = ()
    """The expression of each arm up to this one. That of an `#else` is 1."""


class LiteralSpan(NamedTuple):
    """An integer literal with its sign, and where it stands. `column` counts bytes of UTF-8."""

    line: int
    column: int
    text: str


class Written(Struct, frozen=True):
    """How an entry stands in source code."""

    line: int
    literal: LiteralSpan | None = None
    """Set if the initialiser is one integer, with at most a cast or a wrapper around it."""
    type_name: str = ""
    is_public: bool = True
    is_conditional: bool = False
    """Only some builds or runs take it."""
    position: int = 0
    """Its place in its block, which Go calls `iota`."""
    carries: Value | None = None
    """What it stands for besides its value: its name on the wire, or a tuple's one number."""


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
    counts: bool = True
    """False if counting passes over the entry, as over one that is not compiled."""
    implicit: bool = False
    """The source has no initialiser, so one that a page shows must agree with counting."""
    unproven: bool = False
    """The entry's place or initialiser looks right, but nothing at hand proves it."""
    conditional: bool = False
    """The entry stands under a condition that is decided, maybe otherwise than by the generator."""
    written: Written | None = None

    def enriched(self, twin: "Entry") -> "Entry":
        """The entry with what its twin on another page adds. Two initialisers must agree later."""
        shown = (self.expression, *self.alternatives, twin.expression, *twin.alternatives)
        expressions = list(dict.fromkeys(text for text in shown if text))
        doubt = self.doubt
        if twin.expression and not self.expression:
            doubt = doubt or twin.doubt
        return replace(
            self,
            expression=next(iter(expressions), None),
            alternatives=tuple(expressions[1:]),
            description=self.description or twin.description,
            deprecated=self.deprecated or twin.deprecated,
            doubt=doubt,
        )


def gap(code: WarningCode, reason: str, branches: tuple[Branch, ...] = ()) -> Entry:
    """A stand-in for members that cannot be seen. Counting stops at it."""
    return Entry("", branches=branches, doubt=Doubt(code, reason), listed=False)


def one_per_name(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Entries of which a page shows some twice, as in a docstring and again below it."""
    merged: dict[str, Entry] = {}
    for entry in entries:
        if entry.name in merged:
            merged[entry.name] = merged[entry.name].enriched(entry)
        else:
            merged[entry.name] = entry
    return tuple(merged.values())


def interleaved(
    entries: Sequence[Entry], order: Sequence[Entry], extra: set[str]
) -> tuple[Entry, ...]:
    """The entries, with each `extra` one of `order` behind the one that it follows there."""
    known = {entry.name for entry in entries if entry.name}
    followers: dict[str | None, list[Entry]] = {}
    before = None
    for entry in order:
        if entry.name in extra:
            followers.setdefault(before, []).append(entry)
        elif entry.name in known:
            before = entry.name
    result = followers.pop(None, [])
    for entry in entries:
        result += [entry, *followers.pop(entry.name, [])]
    return tuple(result)


class Details(Struct, frozen=True):
    """What only one language has to say about an enum. A language subclasses this."""

    @property
    def alias(self) -> str | None:
        """Another name that the enum goes by in its scope."""
        return None

    @property
    def may_be_reexported(self) -> bool:
        """Whether the enum may be documented under another scope than the one that defines it."""
        return False

    @property
    def is_scope_declared(self) -> bool:
        """Whether the code spells out the very scope that its documentation shows."""
        return False

    @property
    def scopes_by_macro(self) -> frozenset[str]:
        """The parts of its scope that the compiler, and so the documentation, spells otherwise."""
        return frozenset()

    def called_an_enum(self) -> Self:
        """These details, for something that its page calls an enum."""
        return self

    def merged(self, others: Sequence["Details"]) -> Self:
        """These details, filled in from those of less complete sightings."""
        return self


class Origin(Struct, frozen=True):
    """What only the generator has to say about a sighting."""

    identity: str | None = None
    """The generator's own id for the enum, the same on every page that shows it."""
    fingerprint: str | None = None
    """What the copies of an enum share under other scopes: its file, or a digest of its name."""
    inherited: bool = False
    """The page shows a copy: of a base class's enum, or of one that a module re-exports."""
    related: tuple[str, ...] = ()
    """Pages that say more about the enum: its details, its source listing."""
    lines: range | None = None
    """Where its listing defines it, if the generator links to lines. Empty without a link."""
    folder: names.Path = ()
    """That of its package's files, where several packages may have one name."""
    language_is_guess: bool = False
    """The page does not name the language, so the site's source files may tell better."""
    has_heading: bool = False
    """It stands in prose, but under a heading that names it."""
    may_lack_scope: bool = False
    """The generator may have left the enum's namespace off."""
    disowned: frozenset[str] = frozenset()
    """Members of a namesake, which the generator has mixed in."""
    group: str | None = None
    """The generator's own name for the group in which some constants stand."""


class Shape(enum.IntEnum):
    """What holds some named values together."""

    ENUM = enum.auto()
    CONSTANTS = enum.auto()
    """A file, a class or a type's constants, which may stand for several enums."""
    TABLE = enum.auto()
    """A dict or an object, from names to values."""
    NAMES = enum.auto()
    """A list of names, or a map from numbers to names. Each name's number is its value."""
    STRINGS = enum.auto()
    """A type whose values are some strings, such as a `Literal`."""


class InFile(Struct, frozen=True):
    """How a declaration stands in source code."""

    file: str
    line: int
    module: names.Path = ()
    """The start of its name that comes from its file's place or package."""
    is_public: bool = True
    is_unnumbered: bool = False
    """It writes no number and asks for no layout, so its code may go by the names alone."""


class Declaration(Struct, frozen=True):
    """One sighting of an enum, of a class that may prove to be one, or of some constants."""

    name: str | None
    entries: tuple[Entry, ...]
    form: Form
    source: Source
    language: str
    """A name in `languages/registry.py`."""
    scope: str | None = None
    """What an anonymous enum stands in."""
    underlying_type: str | None = None
    description: str | None = None
    deprecated: str | None = None
    details: Details = Details()
    origin: Origin = Origin()
    site: str = ""
    """Declarations of one site were made with the same settings of the same generator."""
    shape: Shape = Shape.ENUM
    in_file: InFile | None = None

    @property
    def member_names(self) -> set[str]:
        """The names that the sighting shows."""
        return {entry.name for entry in self.entries if entry.name}

    @property
    def enclosing_scope(self) -> names.Path:
        """The namespaces and classes around the enum, whether it has a name or not."""
        if self.name:
            return names.split(self.name)[:-1]
        return names.split(self.scope)


class SourceFile(Struct, frozen=True):
    """A sign that a site documents code in this language."""

    language: str
    site: str = ""


class Evidence(Struct, frozen=True):
    """Something besides enums that values may depend on. A language subclasses this."""

    @property
    def constant_language(self) -> str | None:
        """The name of its language, if it may be a documented constant itself."""
        return None


class Extent(Evidence, frozen=True):
    """The lines of a definition, which a comment may head."""

    first: int
    last: int


class Unparsed(Evidence, frozen=True):
    """A syntax error that may cost a member or a constant."""

    page: str
    line: int


class Neighbour(Evidence, frozen=True):
    """A file that some code imports or includes, by its path from that code's folder."""

    path: str


class Embedded(Evidence, frozen=True):
    """Code of another language within a string. All else in its file is blanked."""

    language: str
    text: str


class Setting(Evidence, frozen=True):
    """One entry of the user's `define`. `value` is None for a name that is not defined."""

    name: str
    value: str | None


class Note(Struct, frozen=True):
    """A sentence that introduces a block of member names."""

    page: str
    names: tuple[str, ...]
    text: str


Finding: TypeAlias = Declaration | SourceFile | Evidence | Note | Notice


def is_enum(finding: Finding) -> TypeGuard[Declaration]:
    """Whether a finding is the sighting of an enum, or of a class that may prove to be one."""
    return isinstance(finding, Declaration) and finding.shape is Shape.ENUM
