"""Code blocks in HTML of any origin."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.page import Page

# The keyword as a highlighter sets it, as a line starts with it, or before its brace.
_KEYWORD = re.compile(rb"enum(?:(?<=[>\n]enum)\b|(?: class)? \w*+\s*+[{:])")


class CodeHtml:
    """A vendor's own pages, whose reference is the code that they quote."""

    name = "code-html"

    def detect(self, page: Page) -> bool:
        return page.is_html and page.has(b"enum", b"Enum", b"<pre")

    def generator(self, page: Page) -> str | None:
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        from enumcat.parsers.code.blocks import read_blocks
        from enumcat.parsers.code.pre import code_blocks, rest_of

        if page.has(b"enum", b"Enum", b"define"):
            blocks = list(code_blocks(page.tree))
            if page.data.lower().count(b"enum") > sum(b.text.lower().count("enum") for b in blocks):
                blocks.append(rest_of(page.tree))
            yield from read_blocks(blocks, forms.CODE, Source(page.name, None, self.name))


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """What the code blocks in a generator's prose hold."""
    if page.has(b"<pre") and _KEYWORD.search(page.data):
        from enumcat.parsers.code.blocks import read_blocks
        from enumcat.parsers.code.pre import code_blocks

        yield from read_blocks(
            code_blocks(page.tree), forms.EXAMPLE, Source(page.name, None, parser)
        )
