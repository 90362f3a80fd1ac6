"""The code on Doxygen's pages: documented macros, source listings and examples."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding, Form, Macro
from enumcat.catalogue.model import Source
from enumcat.parsers.code.blocks import Block, read_blocks, strip_numbers
from enumcat.parsers.code.c_source import read_c
from enumcat.parsers.encoding import decode
from enumcat.parsers.markup import Element, find_all, has_class, parse_html, raw_text
from enumcat.parsers.page import Page

_ROW = re.compile(r"\s*+(\w++)\s*+(?:\(([\w\s,.]*+)\))?(.*)", re.DOTALL)
_BODY_GAP = "\xa0" * 3
_ENUM_IN_CODE = re.compile(rb"keyword\"?>\s*+enum(?:[^{;(]{0,400}+)\{")


def macros(rows: list[bytes], page: Page) -> Iterator[Macro]:
    """The macros in the cells beside `#define`. Only these cells are parsed, not their page."""
    cells = decode(b"<p>" + b"<p>".join(rows), page.charset)
    for cell in parse_html(cells, page.name).iter("p"):
        text = "".join(map(str, cell.itertext()))
        head, gap, body = text.partition(_BODY_GAP)
        if row := _ROW.match(head):
            name, listed, rest = row.groups()
            # Editors turn the gap into plain spaces. Then `A (B)` has a body, and `A (B) C` too.
            if not gap and listed is not None and not rest.strip() and text[row.end(1)] != "(":
                listed, rest = None, f"({listed})"
            parameters = None if listed is None else tuple(listed.replace(",", " ").split())
            yield Macro(name, parameters, " ".join((body or rest).split()) or None, page.name)


def listing(page: Page, parser: str) -> Iterator[Finding]:
    """The enums and macros of a source listing."""
    if page.has(b"enum", b"define"):
        for fragment in _fragments(page.tree):
            yield from read_c(_text(fragment), Form.LISTING, Source(page.name, None, parser))


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """The enums in the code that a page's prose quotes."""
    if _ENUM_IN_CODE.search(page.data):
        blocks = (Block(_text(fragment)) for fragment in _fragments(page.tree))
        yield from read_blocks(blocks, Form.EXAMPLE, Source(page.name, None, parser))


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
