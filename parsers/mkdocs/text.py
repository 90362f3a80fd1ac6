"""mkdocstrings' pages as text."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.mkdocs.text_classes import classes
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_SOURCE_TITLE = re.compile(r"Source code in\W+\S+\.pyi?\b")
_SPHINX_CLASS = re.compile(r"(?:final )?class [\w.]++(?:\(.*)?(?<!:)$")


class MkdocsText(Generator):
    """Flat text, in which a class runs from its heading to the next one."""

    name = "mkdocs-text"
    title = "MkDocs"

    def detect(self, page: Page) -> Match | None:
        labelled = page.has("class-attribute") or _SOURCE_TITLE.search(page.text)
        if labelled or (page.has("Bases:") and not _has_sphinx_class(page)):
            return Match(Strength.MARKUP, self.title)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        yield from classes(page.lines, Source(page.name, None, self.name))


def _has_sphinx_class(page: Page) -> bool:
    return any(_SPHINX_CLASS.match(line.text) for line in page.lines)
