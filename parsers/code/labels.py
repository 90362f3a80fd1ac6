"""The language that a highlighter says a block of code is in."""

import re

from enumcat.languages.registry import by_label
from enumcat.parsers.markup import Element

_LABEL = re.compile(r"(?P<lead>language|lang|highlight|brush:)[- ]?(?P<label>[\w+#]+)")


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
