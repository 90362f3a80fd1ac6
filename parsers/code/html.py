"""Code blocks in HTML of any origin."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.code.blocks import read_blocks
from enumcat.parsers.code.pre import code_blocks, rest_of
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

# The keyword as a highlighter sets it, as a line starts with it, or before its brace.
_KEYWORD = re.compile(r"enum(?:(?<=[>\n]enum)\b|(?: class)? \w*+\s*+[{:])")


class CodeHtml(Generator):
    """A vendor's own pages, whose reference is the code that they quote."""

    name = "code-html"

    def detect(self, page: Page) -> Match | None:
        return Match(Strength.CODE) if page.has("enum", "Enum", "<pre") else None

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("enum", "Enum", "define"):
            return
        blocks = list(code_blocks(page.tree))
        in_blocks = sum(block.text.lower().count("enum") for block in blocks)
        if page.text.lower().count("enum") > in_blocks:
            blocks.append(rest_of(page.tree))
        yield from read_blocks(blocks, forms.CODE, Source(page.name, None, self.name))


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """What the code blocks in a generator's prose hold."""
    if page.has("<pre") and _KEYWORD.search(page.text):
        source = Source(page.name, None, parser)
        yield from read_blocks(code_blocks(page.tree), forms.EXAMPLE, source)
