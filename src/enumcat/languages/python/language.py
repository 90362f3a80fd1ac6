"""The plug-in for Python."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Entry, Finding, Shape, is_enum
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Enum
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code, Language, Resolver, Ruling, SourceOf
from enumcat.languages.python.classes import (
    Classes,
    checked,
    only_members,
    with_source_details,
    without_descriptors,
    without_inherited,
)
from enumcat.languages.python.details import NAME, class_details
from enumcat.languages.python.enums import resolve_python
from enumcat.languages.python.modules import ModuleFile
from enumcat.languages.python.source import read_python

_IMPORTED_AS = re.compile(r"\b(_?[A-Z]\w*+) as (\w++)")
_CLASS_NAME = re.compile(r"class[ \t]++(\w++)")


class Python(Language):
    """Classes that derive from the standard library's `Enum`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        # A generator documents its Python enums itself. One in its prose is only an illustration.
        if code.form.role is not Role.EXAMPLE:
            yield from read_python(code)

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Resolver(findings)

    def supply(self, files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[Finding]:
        """The modules that define a class of the name of an enum, or of one of its ancestors."""
        paths = {file.path for file in files}
        homes: dict[str, list[Code]] = {}
        for file in files:
            path = file.path or ""
            if path.endswith(".py") or (path.endswith(".pyi") and path[:-1] not in paths):
                for name in _CLASS_NAME.findall(file.text):
                    homes.setdefault(name, []).append(file)
        # After `import ModeV2 as Mode`, a class `Mode` is not the enum of that name.
        misleading = set(_given_to_other_classes(files, enums))
        pending = [names.last(enum.name) for enum in enums]
        read: dict[str | None, list[Finding]] = {}
        while pending:
            name = pending.pop()
            for file in homes.pop(name, ()):
                if file.file not in read:
                    read[file.file] = list(_without(misleading, self.read(file)))
                    yield from read[file.file]
                for finding in read[file.file]:
                    if isinstance(finding, Declaration) and names.last(finding.name) == name:
                        pending += map(names.last, class_details(finding).bases)


class _Resolver(Resolver):
    def __init__(self, findings: Sequence[Finding]) -> None:
        self._declared = [
            found for found in findings if isinstance(found, Declaration) and found.language == NAME
        ]
        self._modules = [found.module for found in findings if isinstance(found, ModuleFile)]
        self._in_source = [
            found
            for found in self._declared
            if found.form.role is Role.SOURCE and found.shape is Shape.ENUM
        ]
        self._classes = Classes(())

    def enums_among(
        self, merged: Sequence[Declaration], source_of: SourceOf
    ) -> Sequence[Declaration]:
        classes = [_completed(enum, source_of(enum)) for enum in merged]
        self._classes = Classes([*classes, *self._in_source])
        enums = (
            only_members(without_inherited(declaration, self._classes.lineage(declaration)))
            for declaration in classes
            if self._classes.is_enum(declaration)
        )
        return [enum for enum in enums if enum.member_names or not self._may_be_base(enum)]

    def possible_enums(self, others: Sequence[Declaration]) -> Sequence[Declaration]:
        return list(filter(self._classes.may_be_enum, others))

    def checked(self, enum: Declaration, source: Declaration | None, ruling: Ruling) -> Declaration:
        if source:
            enum = checked(enum, source)
        if class_details(enum).evaluated:
            return enum
        lineage = self._classes.lineage(enum)
        enum = without_descriptors(enum, lineage)
        if lineage.keeps_initialisers:
            return enum
        return replace(enum, entries=tuple(replace(entry, unproven=True) for entry in enum.entries))

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        return resolve_python(enums, rulings, self._classes, self._modules)

    def constants(self) -> Sequence[Declaration]:
        groups = []
        for found in self._declared:
            if found.in_file and not (found.shape is Shape.ENUM and self._classes.is_enum(found)):
                shape = Shape.CONSTANTS if found.shape is Shape.ENUM else found.shape
                entries = tuple(entry for entry in found.entries if _may_be_constant(entry))
                groups.append(replace(found, entries=entries, shape=shape))
        return groups

    def described(self, record: Enum, enum: Declaration) -> Enum:
        lineage = self._classes.lineage(enum)
        traits, own = lineage.traits, {enum.source.page, enum.source.listing}
        return replace(
            record,
            source=replace(enum.source, uses=tuple(sorted(lineage.pages - own))),
            bases=tuple(map(_unqualified, class_details(enum).bases)),
            flags="Flag" in traits if "Enum" in traits else None,
        )

    def _may_be_base(self, enum: Declaration) -> bool:
        """An enum without members is normal in Python, as the base of others."""
        details = class_details(enum)
        is_announced = details.bases or details.is_called_enum
        return enum.form.is_code or not is_announced or self._classes.is_base(enum)


def _given_to_other_classes(files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[str]:
    """The names of the enums whose own module imports another class under that name."""
    documented = {names.split(enum.name)[-2:] for enum in enums}
    modules = {path[0] for path in documented if len(path) == 2}
    for file in files:
        module = PurePosixPath((file.path or "").removesuffix("/__init__.py")).stem
        if module not in modules:
            continue
        for original, alias in _IMPORTED_AS.findall(file.text):
            if original != alias and (module, alias) in documented:
                yield alias


def _without(classes: set[str], findings: Iterator[Finding]) -> Iterator[Finding]:
    for finding in findings:
        if not (is_enum(finding) and names.last(finding.name) in classes):
            yield finding


def _completed(shown: Declaration, source: Declaration | None) -> Declaration:
    """The source that a class links to is part of its entry. It has the bases, and the members."""
    if source is None:
        return shown
    if not only_members(shown).entries:
        shown = replace(
            shown, entries=source.entries, form=replace(source.form, role=Role.REFERENCE)
        )
    return with_source_details(shown, source)


def _may_be_constant(entry: Entry) -> bool:
    return bool(entry.written) and not (entry.name.startswith("_") and entry.name.endswith("_"))


def _unqualified(base: str) -> str:
    if "[" in base:
        return base
    return base.rpartition(".")[2]
