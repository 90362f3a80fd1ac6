"""What generators share that publish copies of source files."""

from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Details, Finding
from enumcat.catalogue.model import Source
from enumcat.languages.protocol import Code
from enumcat.languages.registry import language_named
from enumcat.parsers.page import Page


def read_listing(text: str, path: str, language: str, page: Page, parser: str) -> Iterator[Finding]:
    """What a copy of a source file holds."""
    code = Code(text, forms.LISTING, Source(page.name, None, parser), path=path)
    return language_named(language).read(code)


def flag_details(*, is_flags: bool | None) -> Details:
    """What marks an enum of Rust or C# as one of flags."""
    from enumcat.languages.treesitter.public import TreeDetails

    return TreeDetails(flags=is_flags)
