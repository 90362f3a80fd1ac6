"""Where a page points."""

import html
import re
from collections.abc import Iterator

from enumcat.parsers.page import Page

_VALUE = rb"""\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))"""
_LINK = re.compile(rb"<(?:a|area|i?frame)\s(?:[^<>\s]*+\s++){0,20}?(?:href|src)" + _VALUE, re.I)
_MARKDOWN_LINK = re.compile(rb"\]\(([^\s()]++)")
_META = re.compile(rb"<meta\s[^<>]{0,1000}+>", re.IGNORECASE)
_REFRESH = re.compile(
    rb"""content\s*=\s*["']?[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['"]?([^"'>\s]+)""", re.I
)
_CANONICAL = re.compile(rb"""<link\s[^<>]{0,200}?canonical[^<>]{0,200}?href""" + _VALUE)


def links(page: Page) -> Iterator[str]:
    """Each link's target once, without its fragment."""
    found = _LINK.findall(page.data) if page.is_html else _MARKDOWN_LINK.findall(page.data)
    targets = (each if isinstance(each, bytes) else b"".join(each) for each in found)
    return map(_text, dict.fromkeys(target.partition(b"#")[0] for target in targets))


def refresh_target(page: Page) -> str | None:
    """Where a `<meta http-equiv="refresh">` sends the reader."""
    for tag in _META.findall(page.head) if b"refresh" in page.head.lower() else ():
        if b"refresh" in tag.lower() and (target := _REFRESH.search(tag)):
            return _text(target[1])
    return None


def canonical(page: Page) -> str | None:
    """The URL that the page gives as its own."""
    found = _CANONICAL.search(page.head)
    return _text(b"".join(found.groups(b""))) if found else None


def _text(target: bytes) -> str:
    return html.unescape(target.decode(errors="replace")).strip()
