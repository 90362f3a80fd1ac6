"""`objects.inv`, which Sphinx and mkdocstrings both write."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from enumcat.catalogue import names
from enumcat.parsers.common.packed import inflated
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Lead, Need

_LINE = re.compile(r"(?<=\s)(\w++:[\w-]++) ++-?\d++ (.*)")
INVENTORY = "objects.inv"

_ENUM_ROLES = re.compile(r"c(?:pp)?:enum|py:(?:enum|flag)")
_ROLES = re.compile(r"c(?:pp)?:enum\w*|c:type|py:(?:class|enum|flag)")


class _Item(NamedTuple):
    role: str
    name: str
    page: str


class InventoryCrawler(Crawler):
    """Finds a site's pages by its inventory."""

    index_title = "an objects.inv"

    def indexes(self, page: Page) -> Sequence[str]:
        return (INVENTORY,)

    def read_index(self, data: bytes) -> list[Lead] | None:
        """The pages with objects that may be enums, then the others. None if it is not whole."""
        items = _items(data)
        if items is None:
            return None
        classes = {item.name for item in items if item.role == "py:class"}
        likely = dict.fromkeys(item.page for item in items if _may_be_of_an_enum(item, classes))
        if likely:  # Exhale's copies of the headers give the values that Breathe hides.
            likely |= dict.fromkeys(item.page for item in items if "program_listing" in item.page)
        prose = dict.fromkeys(item.page for item in items if item.role == "std:doc")
        leads = [Lead(page, Need.NAMED) for page in likely]
        return leads + [
            Lead(page, Need.LINK, unlikely=True) for page in prose if page not in likely
        ]


def enums_in(data: bytes) -> Iterator[tuple[str, str]]:
    """The page and the name of each entry that an inventory calls an enum."""
    for item in _items(data) or ():
        if _ENUM_ROLES.fullmatch(item.role) and names.last(item.name).isidentifier():
            is_a_folder = item.page.endswith("/") or not item.page
            yield unquote(item.page) + ("index.html" if is_a_folder else ""), item.name


def _may_be_of_an_enum(item: _Item, classes: set[str]) -> bool:
    if item.role == "py:attribute":
        return item.name.rpartition(".")[0] in classes
    return bool(_ROLES.fullmatch(item.role))


def _items(data: bytes) -> list[_Item] | None:
    *header, packed = data.split(b"\n", 4)
    if len(header) < 4 or header[0].strip() != b"# Sphinx inventory version 2":
        return None
    text = inflated(packed)
    if text is None:
        return None
    matches = list(filter(None, map(_LINE.search, text.decode(errors="replace").splitlines())))
    # The dirhtml builder leaves the spaces in a page's address, where a space also ends it.
    documents = [_name(found) for found in matches if found[1] == "std:doc"]
    spaced = sorted((name.removesuffix("index") for name in documents if " " in name), key=len)
    items = []
    for found in matches:
        start = next((name for name in reversed(spaced) if found[2].startswith(name)), "")
        target = start + found[2].removeprefix(start).partition(" ")[0]
        if target.endswith("$"):
            target = target[:-1] + _name(found)
        items.append(_Item(found[1], _name(found), target.partition("#")[0]))
    return items


def _name(line: re.Match[str]) -> str:
    return line.string[: line.start()].strip()
