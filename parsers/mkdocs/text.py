"""mkdocstrings' pages as text."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.page import Page

_SPHINX_CLASS = re.compile(r"(?:final )?class [\w.]++(?:\(.*)?(?<!:)$")


class MkdocsText:
    """Flat text, in which a class runs from its heading to the next one."""

    name = "mkdocs-text"

    def detect(self, page: Page) -> bool:
        if page.is_html:
            return False
        if page.has(b"class-attribute") or re.search(rb"Source code in\W+\S+\.pyi?\b", page.data):
            return True
        return page.has(b"Bases:") and not any(
            _SPHINX_CLASS.match(line.text) for line in page.lines
        )

    def generator(self, page: Page) -> str | None:
        return "MkDocs"

    def parse(self, page: Page) -> Iterator[Finding]:
        from enumcat.parsers.mkdocs.text_classes import classes

        yield from classes(page.lines, Source(page.name, None, self.name))
