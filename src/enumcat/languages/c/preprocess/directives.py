"""The preprocessor's directives, as records."""

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from enumcat.catalogue.findings import Branch, Evidence
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.languages import registry
from enumcat.languages.c.syntax.tokens import code_tokens, spell

_DIRECTIVE = re.compile(r"\s*#\s*(\w*)(.*)", re.DOTALL)
_DEFINITION = re.compile(r"(\w+)(?:\(([^()]*)\))?(.*)", re.DOTALL)


class Place(Struct, frozen=True):
    """Where something stands in source code. That decides which macros it sees."""

    file: str
    offset: int = 0
    branches: tuple[Branch, ...] = ()


class MacroListing(Struct, frozen=True):
    """How a macro is documented."""

    source: Source
    form: Form
    description: str | None = None
    group: str | None = None
    """The generator's own name for the group that it stands in."""
    hides_body: bool = False
    """The page may not show a body that the macro has."""


class Macro(Evidence, frozen=True):
    """A `#define`. `parameters` is None for an object-like one, and `body` if it is not shown."""

    name: str
    parameters: tuple[str, ...] | None
    body: str | None
    page: str = ""
    place: Place | None = None
    """None for one that is only documented."""
    listing: "MacroListing | None" = None
    """Set if its page or file documents it, so that it may be catalogued as a constant."""

    @property
    def constant_language(self) -> str | None:
        if self.listing and self.parameters is None:
            return registry.C
        return None


class Undefinition(Evidence, frozen=True):
    """An `#undef`."""

    name: str
    place: Place


class ShelvedMacros(Evidence, frozen=True):
    """Macros whose page is parsed only if one of them proves to matter. Hardly any does."""

    names: frozenset[str]
    read: Callable[[], Mapping[str, Sequence[Macro]]]
    """The macros by name. Only the first call parses."""

    @property
    def constant_language(self) -> str | None:
        return registry.C


class Typedef(Evidence, frozen=True):
    """Another name for what may be an integer type."""

    name: str
    words: tuple[str, ...]


class Overload(Evidence, frozen=True):
    """A `constexpr` operator for a type, which may do anything."""

    sign: str
    type_name: str


class Include(Struct, frozen=True):
    """An `#include`. `target` keeps its quotes or angle brackets."""

    target: str
    place: Place


class Header(Evidence, frozen=True):
    """A whole source file, which others may include."""

    file: str
    path: str
    text: str
    includes: tuple[Include, ...]


def split_directive(text: str) -> tuple[str, str]:
    """`# if A /* b */` gives (if, A)."""
    match = _DIRECTIVE.match(text)
    if not match:
        return "", ""
    word, rest = match.groups()
    if "/" in rest or "\\" in rest:
        rest = spell(code_tokens("; " + rest.replace("\\\n", ""))[1:])
    return word, rest.strip()


def macro_in(definition: str, page: str = "", place: Place | None = None) -> Macro | None:
    """The macro in what follows `#define`."""
    found = _DEFINITION.match(definition)
    if not found:
        return None
    return Macro(found[1], parameter_names(found[2]), found[3].strip(), page, place)


def parameter_names(listed: str | None) -> tuple[str, ...] | None:
    """A macro's `parameters`, from the text between its brackets if it has any."""
    if listed is None:
        return None
    return tuple(listed.replace(",", " ").split())


def test_of(word: str, argument: str) -> str:
    """A conditional directive as the expression that it tests."""
    if word == "else":
        return "1"
    if word.endswith("ndef"):
        return f"!defined({argument})"
    if word.endswith("def"):
        return f"defined({argument})"
    return argument


def branches_after(
    branches: tuple[Branch, ...], word: str, argument: str, offset: int
) -> tuple[Branch, ...] | None:
    """The open arms after a directive, or None if it is no conditional or belongs to none."""
    if word.startswith("if"):
        return (*branches, Branch(offset, 0, f"#{word} {argument}", (test_of(word, argument),)))
    if not branches:
        return None
    *outer, last = branches
    if word.startswith("el"):
        condition = last.condition if word == "else" else f"#{word} {argument}"
        tests = (*last.tests, test_of(word, argument))
        return (*outer, Branch(last.group, last.arm + 1, condition, tests))
    if word != "endif":
        return None
    return tuple(outer)
