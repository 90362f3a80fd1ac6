"""Generators that link each enum to a copy of its source file."""

from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Details, Finding, is_enum
from enumcat.catalogue.model import Source
from enumcat.languages.protocol import Code
from enumcat.languages.registry import language_named
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawled, Crawler, Lead, Need


class ListingCrawler(Crawler):
    """Fetches only those listings that an enum names."""

    def missing(self, site: Crawled) -> Iterator[list[Lead]]:
        enums = filter(is_enum, site.findings)
        named = {page for enum in enums for page in enum.origin.related if self.is_listing(page)}
        yield [Lead(page, Need.GUESS) for page in sorted(named) if site.is_due(page)]


def read_listing(text: str, path: str, language: str, page: Page, parser: str) -> Iterator[Finding]:
    """What a copy of a source file holds."""
    code = Code(text, forms.LISTING, Source(page.name, None, parser), path=path)
    return language_named(language).read(code)


def flag_details(*, is_flags: bool | None) -> Details:
    """What marks an enum of Rust or C# as one of flags."""
    from enumcat.languages.treesitter.public import Lookup

    return Lookup(flags=is_flags)
