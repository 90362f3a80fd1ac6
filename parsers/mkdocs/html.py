"""The HTML of MkDocs and Zensical."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.code.html import examples
from enumcat.parsers.page import Page

_SIGNED = re.compile(rb"(mkdocs|zensical)(?:-| version : )(\d+(?:\.\d+)+)", re.IGNORECASE)


class MkdocsHtml:
    """mkdocstrings' classes: attribute headings and signatures, docstring sections, source."""

    name = "mkdocs-html"

    def detect(self, page: Page) -> bool:
        return page.is_html and (
            page.has(b"doc-object", b"_mkdocstrings.css") or bool(_signature(page))
        )

    def generator(self, page: Page) -> str | None:
        signed = _signature(page)
        if not signed:
            return "MkDocs"
        return f"{'MkDocs' if signed[1].lower() == b'mkdocs' else 'Zensical'} {signed[2].decode()}"

    def parse(self, page: Page) -> Iterator[Finding]:
        if page.has(b"doc-class"):
            from enumcat.parsers.mkdocs.classes import classes

            yield from classes(page, self.name)
        yield from examples(page, self.name)


def _signature(page: Page) -> re.Match[bytes] | None:
    """Material signs in the head, and the built-in themes in a comment at the end."""
    return _SIGNED.search(page.head) or _SIGNED.search(page.data[-2000:])
