"""The code blocks in an HTML tree, less their line numbers."""

import re
from collections.abc import Iterator

from enumcat.parsers.code.blocks import Block, last_sentence
from enumcat.parsers.markup import Element, raw_text

_GUTTER = re.compile(r"lineno|line-?num(?:ber)?(?:s-rows)?$|gutter|^lnt?$|^blob-num|-ln-numbers")
_LABEL = re.compile(r"(?:language|lang|highlight|brush:)[- ]?([\w+#]+)")


def rest_of(root: Element) -> Block:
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
