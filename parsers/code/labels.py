"""The language that a highlighter says a block of code is in."""

import re

from enumcat.parsers.markup import Element

_LABEL = re.compile(r"(?:language|lang|highlight|brush:)[- ]?([\w+#]+)")


def around(pre: Element) -> list[Element]:
    """A block, and the elements on which a highlighter may say something about it."""
    return [pre, *pre.findall("code"), *list(pre.iterancestors())[:6]]


def label_of(pre: Element) -> str:
    """The block's label, or nothing."""
    labels = (_LABEL.search(element.get("class", "")) for element in around(pre))
    return next((label[1] for label in labels if label), "")
