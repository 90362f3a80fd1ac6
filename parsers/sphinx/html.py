"""Sphinx's HTML, in any theme."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.code.html import examples
from enumcat.parsers.page import Page

_MARKERS = (b"sig-name", b"descname", b"documentation_options", b"doctools.js", b"sphinx-doc.org")
_VERSION = re.compile(rb"Sphinx(?:\s*</a>)?\s+(\d+\.\d+(?:\.\d+)?)")
_WORTH_PARSING = re.compile(rb"""class=["']?(?:(?:c|cpp|py) )?(?:enum|class|attribute|flag|type)""")


class SphinxHtml:
    """Sphinx's C, C++ and Python domains, Breathe included. Themes leave their markup alone."""

    name = "sphinx-html"

    def detect(self, page: Page) -> bool:
        return page.is_html and page.has(*_MARKERS) and not page.has(b"doc-object")

    def generator(self, page: Page) -> str | None:
        version = _VERSION.search(page.data[-8000:])
        return f"Sphinx {version[1].decode()}" if version else "Sphinx"

    def parse(self, page: Page) -> Iterator[Finding]:
        if _WORTH_PARSING.search(page.data):
            from enumcat.parsers.sphinx import c_domain, python_domain

            yield from c_domain.enums(page, self.name)
            yield from python_domain.classes(page, self.name)
        yield from examples(page, self.name)
