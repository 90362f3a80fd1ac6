"""What a Doxygen site's enums still need once its lists are read: listings, and macros."""

import posixpath
from collections.abc import Iterator, Sequence

from enumcat.catalogue.findings import Declaration, Finding, is_enum
from enumcat.catalogue.forms import Role
from enumcat.languages.c.public import NAME, Header, Macros, c_details, names_used, undefined_names
from enumcat.parsers.generators.doxygen.files import (
    is_header_listing,
    is_listing_name,
    listed_file_name,
    listing_of,
)
from enumcat.parsers.protocol import Crawled, Lead
from enumcat.resolve.site import Site
from enumcat.resolve.sources import Sources

_BATCH = 8
_ENOUGH_TO_TELL = 3


def listings_and_macros(crawled: Crawled, parser: str) -> Iterator[list[Lead]]:
    """Go on until nothing more is missing, or nothing is left to look through."""
    site = Site(crawled.findings)
    enums = [enum for enum in site.enums if enum.source.parser == parser and enum.language == NAME]
    if not enums:
        return
    search = _Search(crawled)
    yield from search.for_listings([enum for enum in enums if not site.sources.of(enum)])
    # A macro that is found may use others, so go round until a round asks for no page.
    while True:
        asked = len(crawled.asked)
        yield from search.for_definitions()
        if len(crawled.asked) == asked:
            return


class _Search:
    def __init__(self, crawled: Crawled) -> None:
        self._crawled = crawled
        self._headers = {
            lead.target: lead for lead in crawled.spare if is_header_listing(lead.target)
        }

    def for_listings(self, enums: list[Declaration]) -> Iterator[list[Lead]]:
        lacking = [enum for enum in enums if not self._is_dead_end(enum)]
        while lacking and (batch := self._next_headers()):
            start = len(self._crawled.findings)
            yield batch
            sources = Sources(_listed_enums(self._crawled.findings[start:]))
            lacking = [enum for enum in lacking if not sources.of(enum)]

    def for_definitions(self) -> Iterator[list[Lead]]:
        findings = self._crawled.findings
        site, macros = Site(findings), Macros(findings)
        documented = [enum for enum in site.enums if enum.language == NAME]
        enums = [*documented, *(source for enum in documented for source in site.sources.of(enum))]
        members = {name for enum in documented for name in enum.member_names}
        known = self._known_homes(names_used(enums, macros), members, macros)
        if known := known or self._included(enums):
            yield known
            return
        undefined = undefined_names(enums, findings)
        while undefined and (batch := self._next_headers()):
            yield batch
            undefined &= undefined_names(enums, self._crawled.findings)

    def _included(self, enums: list[Declaration]) -> list[Lead]:
        """An enum with directives between its braces may need any file that its own includes."""
        headers = {}
        for finding in self._crawled.findings:
            if isinstance(finding, Header):
                headers[finding.file] = finding
        listings: dict[str, list[Lead]] = {}
        for lead in self._crawled.spare:
            listings.setdefault(listed_file_name(lead.target), []).append(lead)
        pending = [enum.source.page for enum in enums if "#" in (c_details(enum).body or "")]
        leads: dict[str, Lead] = {}
        while pending:
            header = headers.pop(pending.pop(), None)
            if not header:
                continue
            for include in header.includes:
                name = posixpath.basename(include.target.strip('"<>')).lower()
                leads |= {lead.target: lead for lead in listings.get(name, ())}
                pending += (lead.target for lead in listings.get(name, ()))
        return [lead for page, lead in leads.items() if self._crawled.is_due(page)]

    def _known_homes(self, used: set[str], members: set[str], macros: Macros) -> list[Lead]:
        wanted = used | members
        leads = [lead for lead in self._crawled.spare if lead.defines in wanted]
        # Only a macro's listing shows that it has other definitions under other conditions.
        listings = {listing_of(macro.page) for name in used for macro in macros.definitions(name)}
        leads += [self._headers[page] for page in sorted(listings & self._headers.keys())]
        return [lead for lead in leads if self._crawled.is_due(lead.target)]

    def _is_dead_end(self, enum: Declaration) -> bool:
        """Whether the enum's page names its listing, and the site does not serve that."""
        named = [page for page in enum.origin.related if is_listing_name(page)]
        return bool(named) and not any(map(self._crawled.asked.get, named))

    def _next_headers(self) -> list[Lead]:
        if not self._crawled.may_search:
            return []
        served = [found for page, found in self._crawled.asked.items() if is_listing_name(page)]
        due = [lead for page, lead in self._headers.items() if self._crawled.is_due(page)]
        if any(served):
            return due[:_BATCH]
        # After a few misses the site has no listings, whatever its pages link to.
        if len(served) < _ENOUGH_TO_TELL:
            return due[:_ENOUGH_TO_TELL]
        return []


def _listed_enums(findings: Sequence[Finding]) -> Iterator[Declaration]:
    declarations = (finding for finding in findings if is_enum(finding))
    return (declaration for declaration in declarations if declaration.form.role is Role.SOURCE)
