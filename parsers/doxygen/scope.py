"""The class or namespace that a Doxygen page documents."""

import re

from enumcat.catalogue import names
from enumcat.parsers.doxygen.files import scope_in_name
from enumcat.parsers.markup import Element, find, prose

_ENGLISH_TITLE = re.compile(
    r"([A-Za-z_][\w:]*+(?:<.*>(?:::\w++)*+)?) "
    r"(?:Class|Struct|Union|Namespace)(?: Template)? Reference"
)


def scope_of(page_name: str, root: Element) -> str | None:
    """None for a file, a group or any other page whose enums carry their own qualifiers."""
    heading = find(root, "div", "title")
    heading = next(root.iter("h1"), None) if heading is None else heading
    title = prose(heading, _is_label) or root.findtext(".//title") or ""
    # The file's name says it in any language, and even under HIDE_SCOPE_NAMES. But a saved
    # page may have any name, so the title must bear it out.
    encoded = scope_in_name(page_name)
    if encoded and re.search(rf"\b{re.escape(names.last(encoded))}\b", title, re.ASCII):
        return encoded
    return english_scope(title.rpartition(": ")[2])


def english_scope(title: str) -> str | None:
    """The name in `ns::Box Class Reference`."""
    english = _ENGLISH_TITLE.match(title[:2000]) if " Reference" in title else None
    return "::".join(names.split(english[1])) if english else None


def _is_label(element: Element) -> bool:
    return element.get("class") in ("mlabels", "ingroups")
