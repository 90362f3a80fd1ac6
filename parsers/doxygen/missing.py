"""What a Doxygen site's enums still need once its lists are read: listings, and macros."""

from collections.abc import Iterator, Sequence

from enumcat.catalogue.findings import Declaration, Finding
from enumcat.catalogue.forms import Role
from enumcat.languages.c.details import NAME
from enumcat.languages.c.integers import standard_constant, type_named
from enumcat.languages.c.macros import Macros
from enumcat.languages.c.tokens import texts
from enumcat.parsers.doxygen.files import is_header_listing, is_listing_name, listing_of
from enumcat.parsers.protocol import Crawled, Lead
from enumcat.resolve.site import Site
from enumcat.resolve.sources import Sources

_BUILT_IN = frozenset({"static_cast", "sizeof", "std", "numeric_limits", "min", "max", "lowest"})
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
        yield from search.for_macros()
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

    def for_macros(self) -> Iterator[list[Lead]]:
        findings = self._crawled.findings
        site, macros = Site(findings), Macros(findings)
        members = {entry.name for enum in site.enums for entry in enum.entries}
        used = _names_used(site, macros)
        if known := self._known_homes(used, members, macros):
            yield known
            return
        undefined = {name for name in used - members if not macros.definitions(name)}
        while undefined and (batch := self._next_headers()):
            start = len(self._crawled.findings)
            yield batch
            found = Macros(self._crawled.findings[start:])
            undefined = {name for name in undefined if not found.definitions(name)}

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
        served = [found for page, found in self._crawled.asked.items() if is_listing_name(page)]
        due = [lead for page, lead in self._headers.items() if self._crawled.is_due(page)]
        if any(served):
            return due[:_BATCH]
        # After a few misses the site has no listings, whatever its pages link to.
        return due[:_ENOUGH_TO_TELL] if len(served) < _ENOUGH_TO_TELL else []


def _listed_enums(findings: Sequence[Finding]) -> Iterator[Declaration]:
    declarations = (each for each in findings if isinstance(each, Declaration))
    return (each for each in declarations if each.form.role is Role.SOURCE)


def _names_used(site: Site, macros: Macros) -> set[str]:
    """The unqualified names in the enums' initialisers, and in the macros that those use."""
    enums = [each for enum in site.enums for each in (enum, *site.sources.of(enum))]
    entries = [entry for enum in enums if enum.language == NAME for entry in enum.entries]
    pending = [name for entry in entries for name in _names_in(entry.expression)]
    used: set[str] = set()
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            for macro in macros.definitions(name):
                pending += (n for n in _names_in(macro.body) if n not in (macro.parameters or ()))
    return used | {macro for entry in entries for macro in entry.suffix}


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
