"""What a language plug-in is. The defaults suit a language that has no evaluator."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeAlias

from msgspec import Struct

from enumcat.catalogue.findings import Declaration, Finding
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Enum, Source, Value
from enumcat.languages.outcome import Outcome, pinned


class Code(Struct, frozen=True):
    """Source text, and what its page says about it."""

    text: str
    form: Form
    source: Source
    label: str = ""
    """The page's word for the language, in lower case."""
    bare: bool = False
    """Nothing marks the text as code, so prose may surround it."""
    file: str | None = None
    """What tells the text from any other, where its page's name does not."""
    path: str | None = None
    """Where the text lies in its project, if it is a whole file."""


class Ruling(Struct):
    """What the user's rules say about one enum."""

    may_count: bool = True
    vouched: bool = False
    omitted: bool = False
    dropped: set[str] = set()
    pins: dict[str, Value] = {}

    def over(self, member: str, outcome: Outcome) -> Outcome:
        """A member's outcome, or its pin if it has one."""
        if member in self.pins:
            return pinned(self.pins[member], outcome)
        return outcome


SourceOf: TypeAlias = Callable[[Declaration], Declaration | None]


class Resolver(Protocol):
    """One language's rules, at work on one catalogue. The methods are called in this order."""

    def is_compiled(self, sighting: Declaration) -> bool:
        """False if the sighting stands under a condition that is known not to hold."""
        return True

    def decide_ifs(self, sighting: Declaration) -> Declaration:
        """A sighting without its conditions."""
        return sighting

    def enums_among(
        self, merged: Sequence[Declaration], source_of: SourceOf
    ) -> Sequence[Declaration]:
        """Those of the declarations that are enums, with only those entries that can be members."""
        return merged

    def possible_enums(self, others: Sequence[Declaration]) -> Sequence[Declaration]:
        """Those that are not known to be enums, but look like one and may be."""
        return ()

    def checked(self, enum: Declaration, source: Declaration | None, ruling: Ruling) -> Declaration:
        """A documented enum, corrected by its source code or else by what it gives away itself."""
        return enum

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        """An outcome for each entry of each enum."""

    def constants(self) -> Sequence[Declaration]:
        """The constants, tables and lists of names in the findings. They go to `outcomes` too."""
        return ()

    def placed(self, declaration: Declaration) -> Declaration:
        """The declaration with `written` for each entry, where reading has left that for later."""
        return declaration

    def settings_used(self) -> set[str]:
        """The names in the user's `define` that any source has asked about."""
        return set()

    def described(self, record: Enum, enum: Declaration) -> Enum:
        """The enum's record, with the fields that only this language can fill."""
        return record


class Language(Protocol):
    """A language whose enums can be read. The registry makes it, and gives it its name."""

    name: str
    long_suffix: str = ""
    """What a literal needs to be wider than 32 bits."""

    def read(self, code: Code) -> Iterator[Finding]:
        """The enums in source text, and whatever else their values may depend on."""

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        """The language's rules, with all that the pages of one catalogue show."""

    def supply(self, files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[Finding]:
        """What the files of `values_from` hold for some enums. Read only those that can matter."""
        return iter(())
