"""The lists of pages that generators publish: `objects.inv`, sitemaps and Doxygen tag files."""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from enumcat.catalogue import limits

_INVENTORY_LINE = re.compile(r"(?<=\s)(\w++:[\w-]++) ++-?\d++ (\S*+)")


class Item(NamedTuple):
    """An object in an inventory."""

    role: str
    name: str
    page: str


class Sitemap(NamedTuple):
    """The pages that a sitemap names or, if it is an index, the further sitemaps."""

    pages: list[str]
    sitemaps: list[str]


class Tags(NamedTuple):
    """What a tag file says: where enums and macros are documented, and the pages of files."""

    enum_pages: list[str]
    macro_pages: dict[str, list[str]]
    file_pages: list[str]
    """Those that are known to define an enum come first."""


def read_inventory(data: bytes) -> list[Item] | None:
    """The objects in an `objects.inv`, or None if the bytes are not a whole one."""
    *header, packed = data.split(b"\n", 4)
    if len(header) < 4 or header[0].strip() != b"# Sphinx inventory version 2":
        return None
    text = _inflate(packed)
    if text is None:
        return None
    items = []
    for line in text.decode(errors="replace").splitlines():
        if found := _INVENTORY_LINE.search(line):
            name = line[: found.start()].strip()
            target = found[2][:-1] + name if found[2].endswith("$") else found[2]
            items.append(Item(found[1], name, target.partition("#")[0]))
    return items


def read_sitemap(data: bytes) -> Sitemap | None:
    """A sitemap or a sitemap index, gzipped or not; None if the bytes are neither."""
    root = _xml((_inflate(data) or b"") if data.startswith(b"\x1f\x8b") else data)
    kind = "" if root is None else str(root.tag).rpartition("}")[2]
    if root is None or kind not in ("urlset", "sitemapindex"):
        return None
    urls = [url for entry in root.iterfind("*/{*}loc") if (url := (entry.text or "").strip())]
    return Sitemap(urls, []) if kind == "urlset" else Sitemap([], urls)


def read_tags(data: bytes) -> Tags | None:
    """A Doxygen tag file, or None if the bytes are not one."""
    root = _xml(data)
    if root is None or root.tag != "tagfile":
        return None
    enum_pages: list[str] = []
    macro_pages: dict[str, list[str]] = {}
    files: dict[str, bool] = {}
    for compound in root.iterfind("compound"):
        own = _page(compound.findtext("filename"))
        pages = list(_enum_pages(compound, own))
        enum_pages += pages
        if compound.get("kind") == "file":
            files[own] = bool(pages)
        for member in compound.iterfind("member[@kind='define']"):
            name = member.findtext("name") or ""
            macro_pages.setdefault(name, []).append(_compound_page(member, own))
    return Tags(enum_pages, macro_pages, sorted(files, key=lambda page: not files[page]))


def _enum_pages(compound: etree._Element, own: str) -> Iterator[str]:
    for member in compound.iterfind("member"):
        if member.get("kind") in ("enumeration", "enumvalue"):
            yield _compound_page(member, own)


def _compound_page(member: etree._Element, own: str) -> str:
    """With SEPARATE_MEMBER_PAGES a member's own page lacks the summary, which its owner's has."""
    page = _page(member.findtext("anchorfile")) if member.findtext("anchorfile") else own
    return re.sub(r"_[ag]+[0-9a-f]{32}(?=\.\w+$)", "", page)


def _page(name: str | None) -> str:
    """Before 1.9, some names lack their extension."""
    return name if name and re.search(r"\.\w+$", name) else f"{name}.html"


def _inflate(data: bytes) -> bytes | None:
    inflater = zlib.decompressobj(wbits=47)
    try:
        text = inflater.decompress(data, limits.PAGE_BYTES)
    except zlib.error:
        return None
    return text if inflater.eof else None


def _xml(data: bytes) -> etree._Element | None:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data.lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError):
        return None
