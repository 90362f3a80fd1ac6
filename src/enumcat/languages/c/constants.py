"""Integer constants and typedefs in source text, which initialisers may use."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry
from enumcat.catalogue.model import Source
from enumcat.languages.c.details import NAME, CDetails
from enumcat.languages.c.directives import Typedef
from enumcat.languages.c.tokens import code_tokens, spell

# As in `constexpr std::size_t kSize = 4;` or `const int kSize{4};`.
_CONSTANT = re.compile(
    r"""(?P<head>[\w\s:]{1,130}+)
        (?: = (?P<assigned>[^;{}]{1,2000}+) | \{ (?P<braced>[^;{}]{1,2000}+) \} \s*+ ) ;""",
    re.VERBOSE,
)
# What stands on the line before `const`. After a bracket or a comma it is a parameter.
_LEAD = re.compile(r"(?:^|[;{}]|(?<!:):(?!:)|\*/)([\w \t:]*+)$")
_SPECIFIERS = frozenset({"const", "constexpr", "static", "inline", "extern"})
_TYPEDEF = re.compile(r"typedef\s++([\w\s:]{1,80}+);|using\s++(\w++)\s*+=([\w\s:]{1,80}+);")
_LONGEST_LEAD = 80


def constant_at(text: str, keyword: int, source: Source) -> Declaration | None:
    """The variable whose `const` is at an offset, as an enum with that one member and its type."""
    line = text[max(keyword - _LONGEST_LEAD, 0) : keyword].rpartition("\n")[2]
    lead, found = _LEAD.search(line), _CONSTANT.match(text, keyword)
    if not lead or not found or "const" in lead[1]:
        return None
    words = [word for word in (lead[1] + found["head"]).split() if word not in _SPECIFIERS]
    initialiser = found["assigned"] or found["braced"]
    if (
        len(words) < 2
        or not words[-1].isidentifier()
        or initialiser.count("(") != initialiser.count(")")
    ):
        return None
    *type_words, name = words
    # An export macro may stand before the type.
    kind = " ".join([word for word in type_words[:-1] if not word.isupper()] + type_words[-1:])
    return Declaration(
        None,
        (Entry(name, spell(code_tokens(initialiser))),),
        forms.LISTING,
        source,
        NAME,
        underlying_type=None if kind == "auto" else kind,
        details=CDetails("c++", is_constant=True),
    )


def typedef_at(text: str, keyword: int) -> Iterator[Typedef]:
    """The plain `typedef` or `using` at an offset, if there is one."""
    found = _TYPEDEF.match(text, keyword)
    if not found:
        return
    words = (found[1] or f"{found[3]} {found[2]}").replace("std::", "").split()
    if len(words) > 1:
        yield Typedef(words[-1], tuple(words[:-1]))
