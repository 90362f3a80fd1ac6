"""Descriptions: one line each, with nothing in them that a terminal would act on."""

import re
from collections.abc import Iterable

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_DEPRECATED = re.compile(r"(?:^|(?<=[.!] ))Deprecated\b[:.]?\s*(.*)|[@\\]deprecated\b\s*(.*)")


def tidy(text: str | None) -> str | None:
    """The text on one line, or None if there is none."""
    line = " ".join((text or "").split())
    if not line.isprintable():
        line = " ".join(_CONTROLS.sub("", text or "").split())
    return line or None


def joined(lines: Iterable[str]) -> str | None:
    """Lines of a description as one."""
    return tidy(" ".join(lines))


def deprecation_in(description: str | None) -> str | None:
    """What follows `Deprecated` or `@deprecated`, where no markup sets it apart."""
    if description and "eprecated" in description and (found := _DEPRECATED.search(description)):
        return found[1] or found[2] or "deprecated"
    return None
