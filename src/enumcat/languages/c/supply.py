"""What some enums' values depend on, and which files of `values_from` can hold it.

Only those files are read, since a large tree is slow to read whole.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Finding
from enumcat.languages.c.details import c_details, with_c_details
from enumcat.languages.c.preprocess.directives import Header, Macro
from enumcat.languages.c.preprocess.macros import IncludeIndex, Macros
from enumcat.languages.c.syntax.source import read_c
from enumcat.languages.c.syntax.tokens import texts
from enumcat.languages.c.values.integers import standard_constant, type_named
from enumcat.languages.protocol import Code
from enumcat.languages.registry import by_suffix

_ENUM_NAME = re.compile(r"enum\s++(?:class\s++|struct\s++)?(\w++)\s*+[:{]")
_TYPEDEF_NAME = re.compile(r"\}\s*+(\w++)\s*+;")
_MACRO_NAME = re.compile(r"define[ \t]++(\w++)")
_ROUNDS = 4

_TEST = re.compile(r"#\s*+(?:el)?if\w*+(.*)")
_BUILT_IN = frozenset({"static_cast", "sizeof", "std", "numeric_limits", "min", "max", "lowest"})

_ONLY_WORDS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else ord(" ")
    for byte in range(256)
)


def relevant_findings(files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[Finding]:
    """What the files that define the enums hold, and those that they include or lean on."""
    tree = _Tree(files)
    homes = list(_homes(tree.unread(), enums))
    tree.read(homes)
    users = _counterparts(tree.findings, homes, enums)
    # Some headers use macros that they expect their user to have included.
    searched: set[str] = set()
    replaceable: set[str] = set()
    for enum in filter(_is_conditional, users):
        replaceable |= enum.member_names
    for enum in enums:
        if c_details(enum).is_macros:
            replaceable |= enum.member_names
    for _ in range(_ROUNDS):
        lacking = (undefined_names([*enums, *users], tree.findings) | replaceable) - searched
        if not lacking:
            break
        searched |= lacking
        tree.read(tree.defining(lacking))
    macros = {finding.name for finding in tree.findings if isinstance(finding, Macro)}
    return (_with_macros_in_scope(finding, macros) for finding in tree.findings)


def _counterparts(
    findings: Sequence[Finding], homes: Sequence[Code], enums: Sequence[Declaration]
) -> list[Declaration]:
    """The declarations in some files that share a name or a member with one of the enums."""
    sources = {file.source for file in homes}
    wanted: set[str] = set()
    for enum in enums:
        wanted.update(enum.member_names, names.split(enum.name)[-1:])
    counterparts = []
    for finding in findings:
        if not isinstance(finding, Declaration) or finding.source not in sources:
            continue
        if names.last(finding.name) in wanted or wanted & finding.member_names:
            counterparts.append(finding)
    return counterparts


def _with_macros_in_scope(finding: Finding, macros: set[str]) -> Finding:
    """A macro may spell a namespace. Often only the build defines it, and its name tells."""
    if not isinstance(finding, Declaration):
        return finding
    spelled = frozenset(
        part
        for part in finding.enclosing_scope
        if part in macros or (part.isupper() and "NAMESPACE" in part)
    )
    if spelled:
        return with_c_details(finding, macros_in_scope=spelled)
    return finding


class _Tree:
    def __init__(self, files: Sequence[Code]) -> None:
        self.findings: list[Finding] = []
        self._unread = {file.file or "": file for file in files}
        self._index = IncludeIndex((key, file.path or "") for key, file in self._unread.items())

    def unread(self) -> list[Code]:
        """Those that may be C. Any other is read only if it is included."""
        return [file for file in self._unread.values() if _may_be_c(file.path or "")]

    def defining(self, macros: set[str]) -> Iterator[Code]:
        """The unread files that define any of some macros."""
        for file in self.unread():
            if not macros.isdisjoint(_MACRO_NAME.findall(file.text)):
                yield file

    def read(self, files: Iterable[Code]) -> None:
        """Read some files, and all that they include."""
        pending = [file.file for file in files]
        while pending:
            file = self._unread.pop(pending.pop() or "", None)
            if not file:
                continue
            for finding in read_c(file):
                self.findings.append(finding)
                if isinstance(finding, Header):
                    for include in finding.includes:
                        pending.append(self._index.find(include.target, finding.file))


def _is_conditional(enum: Declaration) -> bool:
    """Whether it stands under more than an include guard, so that macros may take its place."""
    place = c_details(enum).place
    branches = place.branches if place else ()
    return len(branches) > 1 or any(
        branch.arm or not branch.tests[0].startswith("!") for branch in branches
    )


def _may_be_c(path: str) -> bool:
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return not dot or by_suffix(suffix) == "c"


def _homes(files: list[Code], enums: Sequence[Declaration]) -> Iterator[Code]:
    """The files that name an enum where it is defined, or hold most members of one."""
    own_names = {names.last(enum.name) for enum in enums}
    holders: dict[str, list[set[str]]] = {}
    for enum in enums:
        members = enum.member_names
        for member in members:
            holders.setdefault(member, []).append(members)
    vocabulary = Vocabulary(set(holders))
    for file in files:
        if "enum" not in file.text:
            continue
        defined = _ENUM_NAME.findall(file.text) + _TYPEDEF_NAME.findall(file.text)
        if not own_names.isdisjoint(defined):
            yield file
            continue
        found = vocabulary.found_in(file.text)
        candidates = {id(members): members for word in found for members in holders[word]}
        if any(2 * len(found & members) > len(members) for members in candidates.values()):
            yield file


def names_used(enums: Sequence[Declaration], macros: Macros) -> set[str]:
    """The unqualified names in the enums' initialisers and conditions, and in their macros."""
    pending: list[str] = []
    for enum in enums:
        for entry in enum.entries:
            pending += *_names_in(entry.expression), *entry.suffix
        for test in _TEST.findall(c_details(enum).body or ""):
            pending += filter(macros.definitions, _names_in(test))
    used: set[str] = set()
    while pending:
        name = pending.pop()
        if name in used:
            continue
        used.add(name)
        for macro in macros.definitions(name):
            pending += set(_names_in(macro.body)).difference(macro.parameters or ())
    return used


def undefined_names(enums: Sequence[Declaration], findings: Sequence[Finding]) -> set[str]:
    """Those of the names used that are no macro, member, constant or type among the findings."""
    macros = Macros(findings)
    declarations = [*enums, *(finding for finding in findings if isinstance(finding, Declaration))]
    members = {entry.name for declaration in declarations for entry in declaration.entries}
    unknown = names_used(enums, macros) - members
    return {name for name in unknown if not (macros.definitions(name) or macros.integer_type(name))}


def _names_in(expression: str | None) -> Iterator[str]:
    if not expression:
        return
    tokens = ["", *texts(expression), ""]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.isidentifier() and "::" not in (before, after) and not _is_built_in(token):
            yield token


def _is_built_in(name: str) -> bool:
    if name in _BUILT_IN or name.startswith("__"):
        return True
    return bool(type_named([name]) or standard_constant(name))


class Vocabulary:
    """Some identifiers, to be looked for in many texts."""

    def __init__(self, words: set[str]) -> None:
        self._words = {word.encode(errors="replace") for word in words}

    def found_in(self, text: str) -> set[str]:
        """Those that stand in the text as whole words."""
        words = text.encode(errors="replace").translate(_ONLY_WORDS).split()
        return {word.decode() for word in self._words.intersection(words)}
