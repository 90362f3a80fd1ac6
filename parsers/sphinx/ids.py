"""Qualified names from the ids that Sphinx gives its C and C++ objects."""

import re

_PART = re.compile(r"(Ut)?(\d+)_?|St")


def path_in_id(identifier: str) -> list[str] | None:
    """`_CPPv4N2ns4ModeE` and `c.ns.Mode` give [ns, Mode]. An anonymous part is empty."""
    if identifier.startswith("c."):
        return ["" if part.startswith("@") else part for part in identifier[2:].split(".")]
    if not re.match(r"_CPPv\d", identifier):
        return None
    text = identifier[6:]
    if text.startswith("N"):
        text = text[1:].removesuffix("E")
    parts, at = [], 0
    while at < len(text):
        part = _PART.match(text, at)
        if part is None:
            return None  # A template, whose mangling is not worth undoing: the page nests it too.
        start = part.end() if part[1] or not part[2] else part.end(2)
        at = start + int(part[2] or 0)
        parts.append("" if part[1] else text[start:at] or "std")
    return parts
