"""Code blocks in HTML of any origin."""

import re
from collections.abc import Iterator

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.languages.registry import by_label, by_suffix
from enumcat.parsers.common.code.blocks import Block, last_sentence
from enumcat.parsers.common.listings import read_listing
from enumcat.parsers.common.markup import (
    Element,
    Skip,
    has_class,
    is_hidden,
    is_struck,
    prose,
    raw_text,
)
from enumcat.parsers.common.prose.pages import may_have_tables, read_prose
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_KEYWORD = re.compile(r"enum\b|_(?:ENUM|OPTIONS)\b|#pragma once|#ifndef")
_PREFORMATTED = re.compile(r"<pre(?:[^<]++|<(?!/pre))*+")
_GUTTER = re.compile(r"lineno|line-?num(?:ber)?(?:s-rows)?$|gutter|^lnt?$|^blob-num|-ln-numbers")

_LABEL = re.compile(r"(?P<lead>language|lang|highlight|brush:)[- ]?(?P<label>[\w+#]+)")


class CodeHtml(Generator):
    """A vendor's own pages, whose reference is the code that they quote."""

    name = "code-html"

    def detect(self, page: Page) -> Match | None:
        may_hold_enums = page.has("enum", "Enum", "<pre", ">class ", ">class<") or may_have_tables(
            page
        )
        if not may_hold_enums:
            return None
        return Match(Strength.CODE)

    def parse(self, page: Page) -> Iterator[Finding]:
        blocks = []
        if page.has("enum", "Enum", "_ENUM", "_OPTIONS", "define"):
            blocks = list(code_blocks(page.tree))
            in_blocks = sum(block.text.lower().count("enum") for block in blocks)
            if page.text.lower().count("enum") > in_blocks:
                blocks.append(_rest_of(page.tree))
        yield from read_prose(page, blocks, forms.CODE, self.name)


def in_prose(page: Page, parser: str, skip: Skip | None = None) -> Iterator[Finding]:
    """What the code blocks and tables in a generator's prose hold. `skip` picks its reference."""
    has_code = any(map(_KEYWORD.search, _PREFORMATTED.findall(page.text)))
    return read_prose(page, code_blocks(page.tree) if has_code else (), forms.EXAMPLE, parser, skip)


def listing(page: Page, parser: str) -> Iterator[Finding]:
    """What the copy of a C or C++ file holds, under a heading that ends in the file's name."""
    heading = prose(page.tree.find(".//h1"), lambda part: has_class(part, "headerlink")) or ""
    path = heading.rpartition(" ")[2] or page.name
    text = max((block.text for block in code_blocks(page.tree)), key=len, default="")
    if by_suffix(path.rpartition(".")[2]) in (None, "c"):
        yield from read_listing(text, path, "c", page, parser)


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
        if not any(
            _is_gutter(holder) for holder in around(element)[1:] if holder.tag in ("td", "div")
        ):
            introduction = None if paragraph is None else last_sentence(raw_text(paragraph))
            yield Block(_code_in(element), label_of(element), introduction)
            paragraph = None


def _code_in(pre: Element) -> str:
    """A block's text without line numbers, footnote marks, and what is hidden or struck through."""
    for part in pre.xpath(".//del | .//s | .//strike | .//*[@hidden or @style]"):
        if "," in raw_text(part) and (is_struck(part) or is_hidden(part)):
            # It may be a member that is gone, or one that is only deprecated, so counting stops.
            part.clear(keep_tail=True)
            part.tag, part.text = "span", "\n...\n"
    return raw_text(pre, _is_no_code)


def _is_no_code(element: Element) -> bool:
    if element.tag in ("sup", "sub") or is_struck(element) or is_hidden(element):
        return True
    return _is_gutter(element)


def _is_gutter(element: Element) -> bool:
    """Whether the element holds line numbers. The same classes also mark code that has some."""
    if not any(map(_GUTTER.search, element.get("class", "").split())):
        return False
    return not any(character.isalpha() for text in element.itertext() for character in str(text))


def around(pre: Element) -> list[Element]:
    """A block, and the elements on which a highlighter may say something about it."""
    return [pre, *pre.findall("code"), *list(pre.iterancestors())[:6]]


def label_of(pre: Element) -> str:
    """The block's label, or nothing."""
    for element in around(pre):
        for found in _LABEL.finditer(element.get("class", "")):
            # Other classes start so too, as `highlighttable` and `lang-en` do.
            if found["lead"] == "language" or by_label(found["label"].lower()):
                return found["label"]
    return ""
