"""All findings of a source, sorted by what they are good for."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import compress
from typing import TypeVar

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import (
    Declaration,
    Evidence,
    Finding,
    Note,
    Shape,
    SourceFile,
    Unparsed,
    is_enum,
)
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Notice, Source
from enumcat.languages.registry import UNKNOWN, language_named
from enumcat.resolve.combining import combine
from enumcat.resolve.grouping import merge_sightings
from enumcat.resolve.sources import Sources, best_fits

_Kind = TypeVar("_Kind")


class Site:
    """The documented enums, each once, and everything else that bears on their values."""

    def __init__(self, findings: Iterable[Finding], *, constants: bool = False) -> None:
        found = list(findings)
        self.notes = _all_of(Note, found)
        self.unparsed = _all_of(Unparsed, found)
        self.notices = _all_of(Notice, found)

        declared = _all_of(Declaration, found)
        sightings = [item for item in declared if item.shape is Shape.ENUM]
        groups = [item for item in declared if item.shape is not Shape.ENUM]
        files = _all_of(SourceFile, found)
        sightings = _with_examples_judged(_with_languages_judged(sightings, files))
        documented = [sighting for sighting in sightings if sighting.form.documents]
        languages = {enum.language for enum in documented}
        self._languages = sorted(languages | (constant_languages(found) if constants else set()))
        self._take([*sightings, *groups, *_all_of(Evidence, found)])

        decided = [
            self.resolvers[sighting.language].decide_ifs(sighting)
            for sighting in self._compiled(documented)
        ]
        self._merged = _with_summaries_judged(merge_sightings(decided), documented)
        announced = self._announced()
        self.enums = [enum for enum in announced if _has_content(enum)]
        self.unreadable = _unreadable(announced, self.enums)
        self.possible = list(self._possible(announced))
        self._has_constants = constants

    def with_source(self, supplied: Sequence[Finding]) -> "Site":
        """The site with more source code to go by."""
        site = copy(self)
        site._take([*self._findings, *supplied])
        # A resolver learns of the documented classes here, and may now see an enum in one.
        doubted = {found.name for found in self.possible}
        proven = [enum for enum in site._announced() if enum.name in doubted and _has_content(enum)]
        site.enums = [*self.enums, *proven]
        site.possible = list(site._possible([*site.enums, *self.unreadable]))
        return site

    def with_enums_of(self, with_source: "Site") -> "Site":
        """The pages alone, but with the classes that source code has shown to be enums."""
        site = copy(self)
        site.enums, site.possible = with_source.enums, with_source.possible
        return site

    def documented_constants(self) -> Iterator[Declaration]:
        """The constants, by their files or pages. Source code may show that some are none."""
        if not self._has_constants:
            return
        for resolver in self.resolvers.values():
            for group in resolver.constants():
                if group.shape is Shape.CONSTANTS and group.form.documents:
                    yield group

    def source_of(self, enum: Declaration) -> Declaration | None:
        """The source code of a documented enum, if any is at hand."""
        resolver = self.resolvers[enum.language]
        candidates = self._compiled(self.sources.candidates(enum))
        candidates = [resolver.decide_ifs(candidate) for candidate in candidates]
        chosen = best_fits(enum, candidates)
        if not chosen:
            return None
        source = combine(chosen)
        rivals = [
            candidate
            for candidate in candidates
            if _definition(candidate) == _definition(chosen[0])
        ]
        # One file may define it twice, under a condition that only the documentation decides.
        is_undecided = enum.name and any(rival not in chosen for rival in rivals)
        if is_undecided or _are_of_rival_packages(chosen):
            entries = tuple(replace(entry, unproven=True) for entry in source.entries)
            return replace(source, entries=entries)
        return source

    def _take(self, findings: list[Finding]) -> None:
        self._findings = findings
        self.sources = Sources(filter(is_enum, findings))
        self.resolvers = {name: language_named(name).resolver(findings) for name in self._languages}

    def _announced(self) -> list[Declaration]:
        announced: list[Declaration] = []
        for name, resolver in self.resolvers.items():
            own = [enum for enum in self._merged if enum.language == name]
            announced += resolver.enums_among(own, self.source_of)
        return announced

    def _possible(self, announced: list[Declaration]) -> Iterator[Declaration]:
        known = names.Known(enum.name for enum in announced)
        for name, resolver in self.resolvers.items():
            own = [found for found in self._merged if found.language == name]
            yield from resolver.possible_enums(
                [found_class for found_class in own if found_class.name not in known]
            )

    def _compiled(self, sightings: list[Declaration]) -> list[Declaration]:
        """Without a definition that is switched off, where its file has another one."""
        is_compiled = [
            self.resolvers[sighting.language].is_compiled(sighting) for sighting in sightings
        ]
        live = {_definition(live_one) for live_one in compress(sightings, is_compiled)}
        return [
            sighting
            for sighting, is_live in zip(sightings, is_compiled, strict=True)
            if is_live or _definition(sighting) not in live
        ]


def constant_languages(findings: Iterable[Finding]) -> set[str]:
    """The languages in which some findings may document constants. This reads no page again."""
    languages = set()
    for finding in findings:
        if isinstance(finding, Evidence) and finding.constant_language:
            languages.add(finding.constant_language)
        elif isinstance(finding, Declaration) and finding.shape is Shape.CONSTANTS:
            languages.update([finding.language] if finding.form.documents else [])
    return languages


def _all_of(kind: type[_Kind], findings: Sequence[Finding]) -> list[_Kind]:
    return [finding for finding in findings if isinstance(finding, kind)]


def _definition(sighting: Declaration) -> tuple[Source, str | None, str | None]:
    own = sighting.name or min(sighting.member_names, default=None)
    return sighting.source, sighting.scope, own


def _with_languages_judged(
    sightings: list[Declaration], files: Sequence[SourceFile]
) -> list[Declaration]:
    """A page's guess gives way to another page of the same enum, or to the site's source files."""
    of_site: dict[str, set[str]] = {}
    for file in files:
        of_site.setdefault(file.site, set()).add(file.language)
    of_enum = {
        sighting.origin.identity: sighting.language
        for sighting in sightings
        if sighting.origin.identity and not sighting.origin.language_is_guess
    }

    def judged(sighting: Declaration) -> str:
        if sighting.origin.identity in of_enum:
            return of_enum[sighting.origin.identity]
        known = of_site.get(sighting.site)
        if not known or sighting.language in known:
            return sighting.language
        if len(known) == 1:
            return min(known)
        return UNKNOWN

    return [
        replace(sighting, language=judged(sighting))
        if sighting.origin.language_is_guess
        else sighting
        for sighting in sightings
    ]


def _with_examples_judged(sightings: list[Declaration]) -> list[Declaration]:
    """Prose documents an enum on a site with no API reference, or under the enum's own heading."""
    with_reference = {sighting.site for sighting in sightings if sighting.form.documents}
    documented: dict[str, set[names.Path]] = {}
    for sighting in sightings:
        if sighting.form.documents and sighting.member_names:
            documented.setdefault(names.last(sighting.name), set()).add(names.split(sighting.name))

    def is_reference(example: Declaration) -> bool:
        if example.site not in with_reference:
            return True
        path = names.split(example.name)
        return example.origin.has_heading and not any(
            names.ends_with(other, path) or names.ends_with(path, other)
            for other in documented.get(names.last(example.name), ())
        )

    judged = []
    for sighting in sightings:
        if sighting.form.role is Role.EXAMPLE and is_reference(sighting):
            judged.append(replace(sighting, form=replace(sighting.form, role=Role.REFERENCE)))
        elif sighting.form.role is not Role.EXAMPLE or sighting.form.is_code:
            judged.append(sighting)
    return judged


def _with_summaries_judged(
    enums: list[Declaration], sightings: list[Declaration]
) -> list[Declaration]:
    """A site that prints no initialiser at all is set to hide them."""
    summaries = (sighting for sighting in sightings if sighting.form == forms.SUMMARY)
    shown = set()
    for summary in summaries:
        if any(entry.expression for entry in summary.entries):
            shown.add(summary.site)
    return [
        replace(enum, form=forms.TABLE)
        if enum.form == forms.SUMMARY and enum.site not in shown
        else enum
        for enum in enums
    ]


def _are_of_rival_packages(sources: Sequence[Declaration]) -> bool:
    """Parts of one definition share an identity. Mere copies have the same entries."""
    identities = {source.origin.identity for source in sources}
    return len(identities) > 1 and any(source.entries != sources[0].entries for source in sources)


def _has_content(enum: Declaration) -> bool:
    """An enum needs members, unless its source shows that it truly has none."""
    return bool(enum.member_names) or (enum.form.is_code and not enum.entries)


def _unreadable(announced: list[Declaration], read: list[Declaration]) -> list[Declaration]:
    known = names.Known(name for enum in read for name in (enum.name, enum.details.alias))
    return [enum for enum in announced if not _has_content(enum) and enum.name not in known]
