"""The markup that all members share, whatever their kind: a summary row and a block of details."""

import re
from functools import lru_cache

from enumcat.parsers.common.markup import Element, find, has_class, prose
from enumcat.parsers.page import Page

_LONGEST_ROW = 2000  # Up to the end of the name in it.
_INCLUDE = re.compile(r"""#(?:include|import) ?[<"][^<>"]*+[>"]""")


@lru_cache(maxsize=1)
def summary_markup(page: Page) -> str:
    """The part of a page's text that holds its summary rows, which is far less to search."""
    start = page.text.find("memItemLeft")
    if start < 0:
        return ""
    return page.text[start : page.text.rfind("memItemLeft") + _LONGEST_ROW]


def row_anchor(row: Element) -> str | None:
    """Since 1.8, a row's class names its anchor. That is the only trace of an anonymous enum's."""
    found = re.search(r"memitem:(\w+)", row.get("class", ""))
    if not found:
        return None
    return found[1]


def anchor_of(block: Element) -> str | None:
    """The anchor above a block of details."""
    for before in block.itersiblings(preceding=True):
        if before.tag == "div":
            break
        for element in reversed(list(before.iter("a"))):
            if anchor := element.get("id") or element.get("name"):
                return anchor
    return None


def details_block(cell: Element) -> Element | None:
    """The block of details in which a signature stands."""
    for ancestor in cell.iterancestors("div"):
        if has_class(ancestor, "memitem"):
            return ancestor
    return None


def details_body(block: Element | None) -> Element | None:
    """The text below the signature in a block of details."""
    if block is None:
        return None
    return find(block, "div", "memdoc")


def brief_of(row: Element) -> str | None:
    """The description below a summary row."""
    below = row.getnext()
    cell = None if below is None else find(below, "td", "mdescRight")
    if cell is None:
        return None
    # The last link is "More..." in the site's language, if nothing but space follows it.
    links = [link for link in cell.findall("a") if link.get("class") is None][-1:]
    return prose(cell, lambda element: element in links and not (element.tail or "").strip())


def is_aside(element: Element) -> bool:
    """An `#include`, "Definition at line 12" and the like describe nothing."""
    if element.tag == "p":
        if not element.text and _INCLUDE.fullmatch(prose(element) or ""):
            return True
        return has_class(element, "definition") or any(map(_leads_to_a_line, element))
    return has_class(element, "examples") or has_class(element, "fragment")


def _leads_to_a_line(element: Element) -> bool:
    target = element.get("href", "")
    return "source" in target and "#l" in target
