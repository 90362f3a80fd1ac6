"""The HTML of MkDocs and Zensical."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.common.code.html import in_prose
from enumcat.parsers.common.inventory import InventoryCrawler
from enumcat.parsers.common.links import way_to_root
from enumcat.parsers.common.markup import has_class
from enumcat.parsers.generators.mkdocs.classes import classes
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

# As in `content="mkdocs-1.6.1, …"` or `MkDocs version : 1.6.1`, but not as prose would have it.
_SIGNED = re.compile(
    r"""(?:content=["']?|<!--\s*+)(mkdocs|zensical)(?:-| version : )(\d+(?:\.\d+)+)""", re.I
)
_OBJECT = re.compile(r"""class=["']?[\w -]*doc-object""")


class MkdocsCrawler(InventoryCrawler):
    """Its inventory names only the pages that mkdocstrings fills."""

    index_is_whole = False


class MkdocsHtml(Generator):
    """mkdocstrings' classes: attribute headings and signatures, docstring sections, source."""

    name = "mkdocs-html"
    title = "MkDocs"
    crawler = MkdocsCrawler()

    def detect(self, page: Page) -> Match | None:
        # Material signs in the head, and the built-in themes in a comment at the end.
        signed = _SIGNED.search(page.head) or _SIGNED.search(page.text[-2000:])
        root = way_to_root(page, "assets/")
        if signed:
            title = self.title if signed[1].lower() == "mkdocs" else "Zensical"
            return Match(Strength.MARKUP, f"{title} {signed[2]}", root)
        if page.has("_mkdocstrings.css") or (page.has("doc-object") and _OBJECT.search(page.text)):
            return Match(Strength.MARKUP, self.title, root)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        if page.has("doc-class"):
            yield from classes(page, self.name)
        yield from in_prose(page, self.name, lambda element: has_class(element, "doc-object"))
