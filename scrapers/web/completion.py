"""Fetching what a Doxygen site's enums need: their details, listings, and the macros they use."""

from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Finding, Macro
from enumcat.languages.c.integers import standard_constant, type_named
from enumcat.languages.c.macros import Macros
from enumcat.languages.c.tokens import texts
from enumcat.parsers.doxygen.files import is_header_listing, is_listing_name, listing_of
from enumcat.parsers.doxygen.html import DoxygenHtml
from enumcat.resolve.site import Site
from enumcat.resolve.sources import Sources
from enumcat.scrapers.web.client import AT_ONCE
from enumcat.scrapers.web.crawl import Crawl, Lead, page_name
from enumcat.scrapers.web.indexes import Tags

_BUILT_IN = frozenset({"static_cast", "sizeof", "std", "numeric_limits", "min", "max", "lowest"})
_ENOUGH_TO_TELL = 3


class Completion:
    """The second half of a crawl, which asks only for what the first half shows to be missing."""

    def __init__(self, crawl: Crawl) -> None:
        self.listings: dict[str, None] = {}
        """The paths of the listings that pages link to, in the order met."""
        self.tags = Tags([], {}, [])
        self._crawl = crawl
        self._findings = crawl.intake.harvest.findings

    def run(self, *, listings_only: bool = False) -> None:
        """Go on until nothing more is missing, or nothing is left to look through."""
        self._read_related(listings_only=listings_only)
        site = Site(self._findings)
        enums = [enum for enum in site.enums if enum.source.parser == DoxygenHtml.name]
        if listings_only or not enums:
            return
        lacking = [
            enum for enum in enums if not site.sources.of(enum) and not self._is_dead_end(enum)
        ]
        while lacking and (found := self._look_further()) is not None:
            listings = Sources(
                each
                for each in found
                if isinstance(each, Declaration) and each.form == forms.LISTING
            )
            lacking = [enum for enum in lacking if not listings.of(enum)]
        self._read_macros()

    def _read_related(self, *, listings_only: bool) -> None:
        start = 0
        while start < len(self._findings):
            fresh, start = self._findings[start:], len(self._findings)
            pages = [
                page
                for each in fresh
                if isinstance(each, Declaration)
                for page in each.origin.related
            ]
            chosen = [page for page in pages if is_listing_name(page) or not listings_only]
            self._crawl.read(map(self._crawl.path_of, chosen), Lead.INDEX)

    def _is_dead_end(self, enum: Declaration) -> bool:
        """Whether the enum's page names its listing, and the site does not serve that."""
        named = [page for page in enum.origin.related if is_listing_name(page)]
        return bool(named) and not any(
            self._crawl.intake.harvest.formats.get(page) for page in named
        )

    def _read_macros(self) -> None:
        """A macro that is found may use others, so go round until a round asks for no page."""
        asked = -1
        while asked < (asked := len(self._crawl.seen)):
            site = Site(self._findings)
            macros = Macros(each for each in self._findings if isinstance(each, Macro))
            members = {entry.name for enum in site.enums for entry in enum.entries}
            used = _names_used(site, macros)
            self._read_definitions(macros, used, members)
            if len(self._crawl.seen) == asked:
                self._look_for({name for name in used - members if not macros.definitions(name)})

    def _read_definitions(self, macros: Macros, used: set[str], members: set[str]) -> None:
        crawl, headers = self._crawl, self._headers()
        pages = {page for name in used | members for page in self.tags.macro_pages.get(name, ())}
        crawl.read(map(crawl.path, sorted(pages)), Lead.INDEX)
        # Only a macro's listing shows that it has other definitions under other conditions.
        homes = {macro.page for name in used for macro in macros.definitions(name)}
        paths = (crawl.path_of(listing_of(page)) for page in sorted(homes))
        crawl.read((path for path in paths if path in headers), Lead.GUESS)

    def _look_for(self, macros: set[str]) -> None:
        while macros and (found := self._look_further()) is not None:
            macros -= {each.name for each in found if isinstance(each, Macro)}

    def _headers(self) -> dict[str, None]:
        guessed = (self._crawl.path(listing_of(page)) for page in self.tags.file_pages)
        return dict.fromkeys(
            path for path in (*self.listings, *guessed) if path and is_header_listing(path)
        )

    def _look_further(self) -> list[Finding] | None:
        """What the next few header listings hold, or None if none is left."""
        crawl, start = self._crawl, len(self._findings)
        served = any(map(is_listing_name, crawl.intake.harvest.formats))
        if not served and sum(map(is_listing_name, crawl.seen)) >= _ENOUGH_TO_TELL:
            return None  # The site has no listings, whatever its pages link to.
        unseen = list(filter(crawl.is_due, self._headers()))
        batch = unseen[: AT_ONCE if served else _ENOUGH_TO_TELL]
        crawl.read([path for path in batch if path in self.listings], Lead.INDEX)
        crawl.read(batch, Lead.GUESS)
        crawl.seen.update(map(page_name, batch))
        return self._findings[start:] if batch else None


def _names_used(site: Site, macros: Macros) -> set[str]:
    """The unqualified names in the enums' initialisers, and in the macros that those use."""
    enums = [each for enum in site.enums for each in (enum, *site.sources.of(enum))]
    entries = [entry for enum in enums if enum.language == "c" for entry in enum.entries]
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
