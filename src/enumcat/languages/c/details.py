"""What a sighting says about a C or C++ enum, and would not about any other."""

import re
from collections.abc import Sequence
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from enumcat.catalogue.findings import Declaration, Details
from enumcat.languages import registry
from enumcat.languages.c.preprocess.directives import Place

# A base clause, a `using`, or an inline namespace.
_BORROWS = re.compile(
    r"""(?<!enum\s) \b(?:class|struct)\s[^;{}()]{1,200}?(?<!:):(?!:)
      | \busing\s++(?:namespace|enum)\b | \binline\s++namespace\b""",
    re.VERBOSE,
)
_CLASS_HEAD = re.compile(r"[^;{}]{0,2000}?\b(?:class|struct)\s[\w\s]{1,200}+:(?!:)([\w\s:,]++)\{")
# What stands before a name that is being declared: a type, a comma, `using a::` or `MACRO(`.
_BEFORE_A_DECLARED_NAME = re.compile(
    r"(?: (?<!\w)(?!(?:return|case|else|sizeof)\b)\w++\s | , | using\s[\w:\s]*:: | [A-Z]\( ) \s* $",
    re.VERBOSE,
)

NAME = registry.C

Dialect: TypeAlias = Literal["c", "c++"]


class EnclosingCode(Struct, frozen=True):
    """The text up to an enum, and where each scope around it begins, outermost first."""

    text: str
    starts: tuple[int, ...]
    end: int

    def may_declare(self, name: str, depth: int) -> bool:
        """Whether the scopes below a depth seem to have a name of their own like this."""
        pattern = re.compile(rf"{re.escape(name)}\s*+[=({{;,>]")
        for found in pattern.finditer(self.text, self._start(depth), self.end):
            line = self.text[max(found.start() - 80, 0) : found.start()].rpartition("\n")[2]
            if "//" not in line and _BEFORE_A_DECLARED_NAME.search(line):
                return True
        return False

    def has_parameter(self, name: str) -> bool:
        """Whether a template around the enum has a type parameter of this name."""
        pattern = re.compile(rf"\b(?:class|typename)\s++{re.escape(name)}\s*+[,>=]")
        return bool(pattern.search(self.text, self._start(0), self.end))

    def may_borrow(self, depth: int) -> bool:
        """Whether those scopes take in the names of others."""
        return bool(_BORROWS.search(self.text, self._start(depth), self.end))

    def bases(self, depth: int) -> list[str]:
        """The base classes of the scope at a depth. None are given if any is a template."""
        head = _CLASS_HEAD.match(self.text, self._start(depth - 1), self.end)
        if head is None or "template" in head[0]:
            return []
        return [base.split()[-1] for base in head[1].split(",") if base.strip()]

    def _start(self, depth: int) -> int:
        if depth < len(self.starts):
            return self.starts[depth]
        return self.end


class CDetails(Details, frozen=True):
    """Each field is None where the page does not say."""

    dialect: Dialect | None = None
    typedef: str | None = None
    scoped: bool | None = None
    flags: bool | None = None
    place: Place | None = None
    body: str | None = None
    """The source between the braces."""
    is_whole: bool = False
    """It stands in a whole file, not in an excerpt that may be abridged."""
    enclosing_code: EnclosingCode | None = None
    arguments: str = ""
    """The template arguments of the specialisation that it stands in."""
    is_variable: bool = False
    """It stands for a `const` or `constexpr` declaration, whose variables are its members."""
    drops_initialisers: bool = False
    """The generator leaves out, without a sign, an initialiser that spans lines."""
    members_are_in_source: bool = False
    """The generator shows no member of such an enum, so all those of its source are listed."""
    is_macros: bool = False
    """Its members are macros."""
    macros_in_scope: frozenset[str] = frozenset()

    @property
    def scopes_by_macro(self) -> frozenset[str]:
        return self.macros_in_scope

    @property
    def alias(self) -> str | None:
        return self.typedef

    def merged(self, others: Sequence[Details]) -> Self:
        sightings: list[CDetails] = [
            self,
            *(other for other in others if isinstance(other, CDetails)),
        ]
        return replace(
            self,
            dialect=max(
                (sighting.dialect for sighting in sightings if sighting.dialect), default=None
            ),
            flags=any(sighting.flags for sighting in sightings) or None,
            typedef=next((sighting.typedef for sighting in sightings if sighting.typedef), None),
            scoped=max(
                (sighting.scoped for sighting in sightings if sighting.scoped is not None),
                default=None,
            ),
        )


def c_details(enum: Declaration) -> CDetails:
    """The details of a C or C++ enum."""
    if isinstance(enum.details, CDetails):
        return enum.details
    return CDetails()


def with_c_details(enum: Declaration, **changes: object) -> Declaration:
    """The enum with some of its details replaced."""
    return replace(enum, details=replace(c_details(enum), **changes))
