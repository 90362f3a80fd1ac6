"""The code on Doxygen's pages: source listings and examples."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.languages.c.details import NAME
from enumcat.languages.c.source import read_c
from enumcat.parsers.code.blocks import Block, read_blocks
from enumcat.parsers.code.numbering import strip_numbers
from enumcat.parsers.doxygen.languages import language_of
from enumcat.parsers.markup import Element, find_all, has_class, raw_text
from enumcat.parsers.page import Page

_ENUM_IN_CODE = re.compile(r"keyword\"?>\s*+enum(?:[^{;(]{0,400}+)\{")


def listing(page: Page, parser: str) -> Iterator[Finding]:
    """The enums and macros of a source listing."""
    if page.has("enum", "define") and language_of(page) in (None, NAME):
        for fragment in _fragments(page.tree):
            yield from read_c(_text(fragment), forms.LISTING, Source(page.name, None, parser))


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """The enums in the code that a page's prose quotes."""
    if _ENUM_IN_CODE.search(page.text):
        blocks = (Block(_text(fragment)) for fragment in _fragments(page.tree))
        yield from read_blocks(blocks, forms.EXAMPLE, Source(page.name, None, parser))


def _fragments(root: Element) -> list[Element]:
    """Before 1.8, a `<pre>` within the `<div>` has the same class."""
    found = [element for element in root.iter("div", "pre") if has_class(element, "fragment")]
    return [each for each in found if not any(child in found for child in each.iterchildren("pre"))]


def _text(fragment: Element) -> str:
    if fragment.tag == "pre":
        return "\n".join(strip_numbers(raw_text(fragment).split("\n")))
    return "\n".join(map(_line, find_all(fragment, "div", "line")))


def _line(line: Element) -> str:
    pieces = [line.text or ""]
    for child in line:
        if child.get("class") != "lineno":
            pieces += map(str, child.itertext()) if len(child) else [child.text or ""]
        pieces.append(child.tail or "")
    return "".join(pieces).replace("\n", " ").replace("\xa0", " ").rstrip()
