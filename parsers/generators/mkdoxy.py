"""MkDoxy, which turns Doxygen's XML into pages for MkDocs."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.common.code.html import listing
from enumcat.parsers.common.markup import prose
from enumcat.parsers.generators.mkdocs.html import MkdocsCrawler, MkdocsHtml
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Match, Strength

_LISTING = re.compile(r"(?:^|/)\w[\w-]*_8\w+_source(?:/|/index\.html|\.html)$")
_MARKUP = re.compile(r"""id=["']?(?:public|protected|private)-types-documentation""")
_LINK_IN_LISTING = "Go to the documentation of this file"


class _Crawler(MkdocsCrawler):
    def is_listing(self, name: str) -> bool:
        return "_source" in name and bool(_LISTING.search(name))


class MkdoxyHtml(MkdocsHtml):
    """An enum is a heading over a block of code, and a file's page links to its source."""

    name = "mkdoxy-html"
    title = "MkDoxy"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        """The built-in themes of MkDocs sign only the home page."""
        has_types = page.has("types-documentation") and _MARKUP.search(page.text)
        is_listing = page.has(_LINK_IN_LISTING) and page.has("<pre><code", "<pre><span")
        if not (has_types or is_listing):
            return None
        mkdocs = super().detect(page)
        return Match(Strength.SIGNATURE, self.title, mkdocs.root if mkdocs else None)

    def parse(self, page: Page) -> Iterator[Finding]:
        if self.crawler.is_listing(page.name):
            yield from listing(page, self.name)
            return
        from enumcat.parsers.common.prose.outline import sections_of
        from enumcat.parsers.common.summaries import summaries

        for section in sections_of(page.tree):
            if section.text.startswith("enum "):
                source = Source(page.name, section.anchor, self.name)
                # A rule ends the entry, and the page's footer follows the last.
                own = (
                    paragraph
                    for paragraph in section.paragraphs
                    if not paragraph.xpath("preceding-sibling::*[1][self::hr]")
                )
                description = next(map(prose, own), None)
                for enum in summaries(section.code[:1], section, source):
                    yield replace(enum, description=description)
