"""Code in Markdown or plain text: fenced, bare, or flattened to one line."""

from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.page import Page


class CodeText:
    """A vendor's page as text or Markdown, or a header file itself."""

    name = "code-text"

    def detect(self, page: Page) -> bool:
        return not page.is_html and page.has(b"enum", b"Enum", b"Flag", b"#define")

    def generator(self, page: Page) -> str | None:
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        from enumcat.parsers.code.blocks import read_blocks
        from enumcat.parsers.code.fences import text_blocks

        yield from read_blocks(
            text_blocks(page.text), forms.CODE, Source(page.name, None, self.name)
        )
