"""Sphinx's pages as text: from its own text builder, or rendered from its HTML."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.common.code.blocks import read_blocks
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength
from enumcat.parsers.text import sphinx_c, sphinx_python
from enumcat.parsers.text.code import text_blocks

_TELLTALE = re.compile(
    r"^(?:enumerator [\w:.]++(?: ?=.*)?$"
    r"|class \w++(?:(?:\.\w++)++(?:\(.*)?|\((?:value|\*values)\b.*)(?<!:)$"
    r"|enum (?:class )?[\w:]++\n(?:[^{\n]*+\n){0,12}?(?:Constants|Values:)$)",
    re.MULTILINE,
)
_VERSION = re.compile(r"Sphinx (\d+\.\d+(?:\.\d+)?)")


class SphinxText(Generator):
    """The text builder and w3m indent what an object holds; other renderings are flat."""

    name = "sphinx-text"
    title = "Sphinx"

    def detect(self, page: Page) -> Match | None:
        if not page.has("enumerator", "Values", "Constants", "class"):
            return None
        if not _TELLTALE.search("\n".join(line.text for line in page.lines)):
            return None
        version = _VERSION.search(page.text[-1000:])
        return Match(Strength.MARKUP, f"Sphinx {version[1]}" if version else self.title)

    def parse(self, page: Page) -> Iterator[Finding]:
        source = Source(page.name, None, self.name)
        yield from sphinx_c.enums(page, source)
        yield from sphinx_python.classes(page.lines, source)
        yield from read_blocks(text_blocks(page.text), forms.EXAMPLE, source)
