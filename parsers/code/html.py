"""Code blocks in HTML of any origin."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.parsers.code.blocks import Block, last_sentence, read_blocks
from enumcat.parsers.markup import Element, raw_text
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

# The keyword as a highlighter sets it, as a line starts with it, or before its brace.
_KEYWORD = re.compile(r"enum(?:(?<=[>\n]enum)\b|(?: class)? \w*+\s*+[{:])|#pragma once|#ifndef")
_GUTTER = re.compile(r"lineno|line-?num(?:ber)?(?:s-rows)?$|gutter|^lnt?$|^blob-num|-ln-numbers")
_LABEL = re.compile(r"(?:language|lang|highlight|brush:)[- ]?([\w+#]+)")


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
            blocks.append(_rest_of(page.tree))
        yield from read_blocks(blocks, forms.CODE, Source(page.name, None, self.name))


def examples(page: Page, parser: str) -> Iterator[Finding]:
    """What the code blocks in a generator's prose hold."""
    if page.has("<pre") and _KEYWORD.search(page.text):
        source = Source(page.name, None, parser)
        yield from read_blocks(code_blocks(page.tree), forms.EXAMPLE, source)


def _rest_of(root: Element) -> Block:
    """All that is in no `<pre>`. Some highlighters use a `<div>` or a table's row for each line."""
    return Block(
        raw_text(root, lambda element: element.tag == "pre" or _is_gutter(element)), bare=True
    )


def code_blocks(root: Element) -> Iterator[Block]:
    """Each `<pre>` that is not a column of line numbers."""
    paragraph = None
    for element in root.iter("p", "pre"):
        if element.tag == "p":
            paragraph = element
            continue
        around = [element, *element.findall("code"), *list(element.iterancestors())[:6]]
        if not any(_is_gutter(each) for each in around[1:] if each.tag in ("td", "div")):
            introduction = None if paragraph is None else last_sentence(raw_text(paragraph))
            yield Block(raw_text(element, _is_gutter), _label(around), introduction)
            paragraph = None


def _is_gutter(element: Element) -> bool:
    """Whether the element holds line numbers. The same classes also mark code that has some."""
    if not any(map(_GUTTER.search, element.get("class", "").split())):
        return False
    return not any(character.isalpha() for text in element.itertext() for character in str(text))


def _label(around: list[Element]) -> str:
    labels = (_LABEL.search(element.get("class", "")) for element in around)
    return next((label[1] for label in labels if label), "")
