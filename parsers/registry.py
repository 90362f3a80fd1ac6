"""The parsers, in the order in which they are offered a page."""

from collections.abc import Iterator
from typing import Protocol

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.names import did_you_mean
from enumcat.parsers.code.html import CodeHtml
from enumcat.parsers.code.text import CodeText
from enumcat.parsers.doxygen.html import DoxygenHtml
from enumcat.parsers.doxygen.text import DoxygenText
from enumcat.parsers.mkdocs.html import MkdocsHtml
from enumcat.parsers.mkdocs.text import MkdocsText
from enumcat.parsers.page import Page
from enumcat.parsers.sphinx.html import SphinxHtml
from enumcat.parsers.sphinx.text import SphinxText


class Parser(Protocol):
    """Reads one generator's pages, as HTML or as text."""

    name: str

    def detect(self, page: Page) -> bool:
        """Whether the page is this parser's to read. It is asked of every page, so scan bytes."""

    def generator(self, page: Page) -> str | None:
        """The generator's name, with its version if the page gives one."""

    def parse(self, page: Page) -> Iterator[Finding]:
        """What the page shows."""


PARSERS: tuple[Parser, ...] = (
    DoxygenHtml(),
    SphinxHtml(),
    MkdocsHtml(),
    CodeHtml(),
    MkdocsText(),
    SphinxText(),
    DoxygenText(),
    CodeText(),
)


def parser_for(page: Page) -> Parser | None:
    """The first parser that recognises the page's content."""
    return next((parser for parser in PARSERS if parser.detect(page)), None)


def parser_named(name: str) -> Parser:
    """The parser that a user asks for."""
    known = {parser.name: parser for parser in PARSERS}
    if name not in known:
        hint = did_you_mean(name, known) or "."
        raise InputError(f"there is no parser {name}{hint} The parsers are {', '.join(known)}")
    return known[name]
