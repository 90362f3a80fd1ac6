"""Code in Markdown or plain text: fenced, bare, or flattened to one line."""

from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.code.blocks import read_blocks
from enumcat.parsers.code.fences import text_blocks
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength


class CodeText(Generator):
    """A vendor's page as text or Markdown, or a header file itself."""

    name = "code-text"

    def detect(self, page: Page) -> Match | None:
        return Match(Strength.CODE) if page.has("enum", "Enum", "Flag", "#define") else None

    def parse(self, page: Page) -> Iterator[Finding]:
        yield from read_blocks(
            text_blocks(page.text), forms.CODE, Source(page.name, None, self.name)
        )
