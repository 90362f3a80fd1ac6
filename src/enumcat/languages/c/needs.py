"""The names that some enums' values rest on, for whoever can fetch or read their definitions."""

import re
from collections.abc import Iterator, Sequence

from enumcat.catalogue.findings import Declaration, Finding
from enumcat.languages.c.details import c_details
from enumcat.languages.c.integers import standard_constant, type_named
from enumcat.languages.c.macros import Macros
from enumcat.languages.c.tokens import texts

_TEST = re.compile(r"#\s*+(?:el)?if\w*+(.*)")
_BUILT_IN = frozenset({"static_cast", "sizeof", "std", "numeric_limits", "min", "max", "lowest"})


def names_used(enums: Sequence[Declaration], macros: Macros) -> set[str]:
    """The unqualified names in the enums' initialisers and conditions, and in their macros."""
    entries = [entry for enum in enums for entry in enum.entries]
    pending = [name for entry in entries for name in (*_names_in(entry.expression), *entry.suffix)]
    for enum in enums:
        for test in _TEST.findall(c_details(enum).body or ""):
            pending += (name for name in _names_in(test) if macros.definitions(name))
    used: set[str] = set()
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            for macro in macros.definitions(name):
                pending += (n for n in _names_in(macro.body) if n not in (macro.parameters or ()))
    return used


def undefined_names(enums: Sequence[Declaration], findings: Sequence[Finding]) -> set[str]:
    """Those of the names used that are no macro, member, constant or type among the findings."""
    macros = Macros(findings)
    declarations = [*enums, *(each for each in findings if isinstance(each, Declaration))]
    members = {entry.name for each in declarations for entry in each.entries}
    unknown = names_used(enums, macros) - members
    return {name for name in unknown if not (macros.definitions(name) or macros.integer_type(name))}


def _names_in(expression: str | None) -> Iterator[str]:
    tokens = ["", *texts(expression or ""), ""]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        known = (
            token in _BUILT_IN
            or token.startswith("__")
            or type_named([token])
            or standard_constant(token)
        )
        if token.isidentifier() and "::" not in (before, after) and not known:
            yield token
