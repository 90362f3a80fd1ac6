"""Code blocks in HTML of any origin."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from enumcat.catalogue.findings import Finding, Form
from enumcat.catalogue.model import Source
from enumcat.parsers.code.blocks import Block, last_sentence, read_blocks
from enumcat.parsers.code.text import announced
from enumcat.parsers.page import Page

if TYPE_CHECKING:
    from enumcat.parsers.markup import Element

_GUTTER = re.compile(r"lineno|line-?num(?:ber)?(?:s-rows)?$|gutter|^lnt?$|^blob-num|-ln-numbers")
_LABEL = re.compile(r"(?:language|lang|highlight|brush:)[- ]?([\w+#]+)")


class CodeHtml:
    """A vendor's own pages, whose reference is the code that they quote."""

    name = "code-html"

    def detect(self, page: Page) -> bool:
        return page.is_html and page.has(b"enum", b"Enum", b"<pre")

    def generator(self, page: Page) -> str | None:
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        from enumcat.parsers.markup import raw_text

        if not page.has(b"enum", b"Enum", b"define"):
            return
        source = Source(page.name, None, self.name)
        # Some highlighters use a `<div>` or a table row for each line, and no `<pre>`.
        rest = raw_text(page.tree, lambda element: element.tag == "pre" or is_gutter(element))
        blocks = [*code_blocks(page.tree), Block(rest, bare=True)]
        yield from read_blocks(blocks, Form.CODE, source)
        yield from announced(rest, source)


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """What the code blocks in a generator's prose hold."""
    if page.has(b"<pre") and re.search(
        rb">\s*(?:typedef\s+)?enum\b|\nenum\b| enum \w* ?\{", page.data
    ):
        source = Source(page.name, None, parser)
        found = read_blocks(code_blocks(page.tree), Form.EXAMPLE, source)
        yield from (each for each in found if getattr(each, "language", None) != "python")


def code_blocks(root: "Element") -> Iterator[Block]:
    """Each `<pre>` that is not a column of line numbers."""
    from enumcat.parsers.markup import raw_text

    paragraph = None
    for element in root.iter("p", "pre"):
        if element.tag == "p":
            paragraph = element
            continue
        around = [element, *element.findall("code"), *list(element.iterancestors())[:6]]
        if not any(is_gutter(each) for each in around[1:] if each.tag in ("td", "div")):
            introduction = None if paragraph is None else last_sentence(raw_text(paragraph))
            yield Block(raw_text(element, is_gutter), _label(around), introduction)
            paragraph = None


def is_gutter(element: "Element") -> bool:
    """Whether the element holds line numbers. The same classes also mark code that has some."""
    if not any(map(_GUTTER.search, element.get("class", "").split())):
        return False
    return not any(character.isalpha() for text in element.itertext() for character in str(text))


def _label(around: "list[Element]") -> str:
    labels = (_LABEL.search(element.get("class", "")) for element in around)
    return next((label[1] for label in labels if label), "")
