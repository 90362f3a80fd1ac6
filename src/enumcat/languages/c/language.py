"""The plug-in for C and C++."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Doubt, Entry, Finding, Shape, interleaved
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Enum, Source
from enumcat.languages.c.constants import Places, macro_groups, name_tables
from enumcat.languages.c.details import NAME, c_details
from enumcat.languages.c.documented import checked, with_uses_last
from enumcat.languages.c.preprocess.bodies import preprocessed, with_gaps_at_conditions
from enumcat.languages.c.preprocess.directives import Header
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.summaries import (
    without_inner_defines,
    without_macros,
    without_placeholder,
    without_squeezed_tags,
)
from enumcat.languages.c.supply import names_used, relevant_findings
from enumcat.languages.c.syntax.members import read_entries
from enumcat.languages.c.syntax.source import read_c
from enumcat.languages.c.syntax.tokens import tokenize
from enumcat.languages.c.values.enums import resolve_c
from enumcat.languages.c.values.scopes import home_of_members
from enumcat.languages.outcome import Outcome
from enumcat.languages.protocol import Code, Language, Resolver, Ruling, SourceOf


class C(Language):
    """C and C++ are one plug-in, since pages seldom say which of the two they show."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, code: Code) -> Iterator[Finding]:
        return read_c(code)

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return _Resolver(findings)

    def supply(self, files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[Finding]:
        return relevant_findings(files, enums)


class _Resolver(Resolver):
    def __init__(self, findings: Sequence[Finding]) -> None:
        sightings = []
        for finding in findings:
            if isinstance(finding, Declaration) and finding.language == NAME:
                sightings.append(finding)
        self._cpp_sites = {
            sighting.site
            for sighting in sightings
            if sighting.form.role is not Role.SOURCE
            and sighting.shape is Shape.ENUM
            and sighting.entries
            and c_details(sighting).dialect == "c++"
        }
        self._macros = Macros(findings, is_cpp=bool(self._cpp_sites))
        self._sightings = sightings
        self._headers = {found.file: found for found in findings if isinstance(found, Header)}
        self._places: dict[str, Places] = {}
        self._helper_pages: dict[str, list[str]] = {}
        self._in_source = [
            sighting
            for sighting in sightings
            if sighting.form.role is Role.SOURCE or sighting.shape is not Shape.ENUM
        ]

    def is_compiled(self, sighting: Declaration) -> bool:
        place = c_details(sighting).place
        return place is None or self._macros.is_compiled(place) is not False

    def decide_ifs(self, sighting: Declaration) -> Declaration:
        entries = with_gaps_at_conditions(self._preprocessed(sighting))
        if self._may_be_a_stand_in(sighting):
            entries = tuple(replace(entry, unproven=True) for entry in entries)
        return replace(sighting, entries=entries)

    def enums_among(
        self, merged: Sequence[Declaration], source_of: SourceOf
    ) -> Sequence[Declaration]:
        return [_completed(enum, source_of) for enum in merged]

    def checked(self, enum: Declaration, source: Declaration | None, ruling: Ruling) -> Declaration:
        enum = without_squeezed_tags(enum)
        if source:
            return checked(enum, source, self._macros)
        if not enum.form.ordered and not ruling.vouched:
            enum = with_uses_last(enum)
        enum = without_placeholder(enum, self._macros, vouched=ruling.vouched)
        enum = without_macros(enum, self._macros)
        if ruling.vouched:
            return enum
        return without_inner_defines(enum, self._macros)

    def outcomes(
        self, enums: Sequence[Declaration], rulings: Sequence[Ruling]
    ) -> list[list[Outcome]]:
        taken = {c_details(enum).place for enum in enums}
        helpers = []
        for sighting in self._in_source:
            if c_details(sighting).place not in taken and self.is_compiled(sighting):
                helpers.append(without_macros(self.decide_ifs(sighting), self._macros))
        for helper in helpers:
            for name in helper.member_names:
                self._helper_pages.setdefault(name, []).append(helper.source.page)
        return resolve_c(enums, rulings, helpers, self._macros)

    def constants(self) -> Sequence[Declaration]:
        variables = []
        for found in self._sightings:
            if found.shape is Shape.CONSTANTS and self.is_compiled(found):
                variables.append(found)
        groups = [*macro_groups(self._macros), *variables]
        for header in self._headers.values():
            groups += name_tables(header, Source(header.file, None, ""))
        return groups

    def placed(self, declaration: Declaration) -> Declaration:
        place = c_details(declaration).place
        if place is None or place.file not in self._headers:
            return declaration
        if place.file not in self._places:
            self._places[place.file] = Places(self._headers[place.file].text)
        return self._places[place.file].placed(declaration, self._macros)

    def settings_used(self) -> set[str]:
        return self._macros.settings_used

    def described(self, record: Enum, enum: Declaration) -> Enum:
        details = c_details(enum)
        usual = "c++" if enum.site in self._cpp_sites else "c"
        own = names.last(enum.name)
        typedef = details.typedef or self._macros.typedef_of(own)
        return replace(
            record,
            language=details.dialect or usual,
            scoped=details.scoped,
            flags=details.flags,
            typedef=None if typedef == own else typedef,
            source=replace(enum.source, uses=self._pages_used(enum)),
        )

    def _pages_used(self, enum: Declaration) -> tuple[str, ...]:
        homes = set()
        for name in names_used([enum], self._macros) - enum.member_names:
            pages = [macro.page for macro in self._macros.definitions(name)]
            homes.add(min(pages or self._helper_pages.get(name, []), default=""))
        return tuple(sorted(homes - {"", enum.source.page, enum.source.listing or ""}))

    def _preprocessed(self, enum: Declaration) -> tuple[Entry, ...]:
        details = c_details(enum)
        if details.body is None or details.place is None:
            return enum.entries
        if "#" not in details.body and not any(map(self._may_hide_a_macro, enum.entries)):
            return enum.entries
        text, is_proven = preprocessed(details.body, details.place, self._macros)
        entries = read_entries(list(tokenize(text)), text, is_whole=details.is_whole)
        guarded = {entry.name: entry for entry in enum.entries if entry.name and entry.branches}
        compiled = list(_with_marks(entries, enum, guarded, is_proven=is_proven))
        return self._with_absent(compiled, enum, guarded)

    def _with_absent(
        self, compiled: list[Entry], enum: Declaration, guarded: dict[str, Entry]
    ) -> tuple[Entry, ...]:
        """A member that this platform lacks is still listed, unless it is switched off for all."""
        absent = {}
        for name in guarded.keys() - {entry.name for entry in compiled}:
            if not self._macros.definitions(name) and not _is_disabled(guarded[name]):
                absent[name] = _not_compiled(guarded[name])
        order = {entry.name: absent.get(entry.name, entry) for entry in enum.entries}
        return interleaved(compiled, list(order.values()), set(absent))

    def _may_be_a_stand_in(self, enum: Declaration) -> bool:
        """Whether the compiler may take other code in its place, as under `#ifdef DOXYGEN`."""
        place = c_details(enum).place
        is_compiled = self._macros.is_compiled(place) if place else True
        if is_compiled is not None:
            return not is_compiled
        for name in enum.member_names:
            for other in self._declarers.get((home_of_members(enum), name), ()):
                if _is_rival(other, enum):
                    return True
        return False

    @cached_property
    def _declarers(self) -> dict[tuple[names.Path, str], list[Declaration]]:
        """For each name in a scope, the enums and constants in source code that declare it."""
        found: dict[tuple[names.Path, str], list[Declaration]] = {}
        for enum in self._sightings:
            if c_details(enum).place and self.is_compiled(enum):
                for name in enum.member_names:
                    found.setdefault((home_of_members(enum), name), []).append(enum)
        return found

    def _may_hide_a_macro(self, entry: Entry) -> bool:
        return not entry.name or bool(entry.suffix or self._macros.definitions(entry.name))


def _with_marks(
    entries: Sequence[Entry], raw: Declaration, guarded: Container[str], *, is_proven: bool
) -> Iterator[Entry]:
    """The entries of a preprocessed body, with what was known of them before."""
    descriptions = {entry.name: entry.description for entry in raw.entries if entry.name}
    unproven = {entry.name for entry in raw.entries if entry.unproven}
    for entry in entries:
        is_spelled_out = entry.name in descriptions and bool(entry.expression)
        yield replace(
            entry,
            description=entry.description or descriptions.get(entry.name),
            conditional=entry.name in guarded and not entry.branches,
            unproven=entry.name in unproven or not (is_proven or is_spelled_out),
        )


def _completed(enum: Declaration, source_of: SourceOf) -> Declaration:
    if enum.entries or not c_details(enum).members_are_in_source:
        return enum
    source = source_of(enum)
    if source is None:
        return enum
    named = (
        Entry(entry.name, description=entry.description) for entry in source.entries if entry.name
    )
    return replace(enum, entries=tuple(named))


def _is_rival(other: Declaration, enum: Declaration) -> bool:
    """Whether other code of the same origin is no mere copy of the enum."""
    if (other.site, other.source.parser) != (enum.site, enum.source.parser):
        return False
    ours = [(entry.name, entry.expression) for entry in enum.entries]
    return ours != [(entry.name, entry.expression) for entry in other.entries]


def _is_disabled(entry: Entry) -> bool:
    return any(branch.tests[-1] == "0" or "1" in branch.tests[:-1] for branch in entry.branches)


def _not_compiled(entry: Entry) -> Entry:
    reason = f"`{entry.branches[-1].condition}` leaves {entry.name} out on this platform"
    return replace(entry, branches=(), doubt=Doubt(WarningCode.NOT_COMPILED, reason), counts=False)
