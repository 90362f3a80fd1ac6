"""Sitemaps, which any kind of site may have."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import urlsplit

from enumcat.parsers.common.links import canonical
from enumcat.parsers.common.packed import inflated, xml_root
from enumcat.parsers.page import Page
from enumcat.scrapers.web.crawl import Crawl

_MOST_SITEMAPS = 1000


class Sitemap(NamedTuple):
    """The pages that a sitemap names or, if it is an index, the further sitemaps."""

    pages: list[str]
    sitemaps: list[str]


def read_sitemap(data: bytes) -> Sitemap | None:
    """A sitemap or a sitemap index, gzipped or not; None if the bytes are neither."""
    root = xml_root((inflated(data) or b"") if data.startswith(b"\x1f\x8b") else data)
    kind = "" if root is None else str(root.tag).rpartition("}")[2]
    if root is None or kind not in ("urlset", "sitemapindex"):
        return None
    urls = [url for entry in root.iterfind("*/{*}loc") if (url := (entry.text or "").strip())]
    if kind == "urlset":
        return Sitemap(urls, [])
    return Sitemap([], urls)


def listed_pages(crawl: Crawl, home: Page) -> list[str]:
    """The paths in the sitemap, which on a mirror still names the original's host and folder."""
    pending, asked = ["sitemap.xml"], {"sitemap.xml"}
    urls: list[str] = []
    while pending and len(asked) <= _MOST_SITEMAPS:
        path = pending.pop()
        sitemap = read_sitemap(crawl.file(crawl.root + path) or b"")
        if sitemap is None and path == "sitemap.xml":
            sitemap = read_sitemap(crawl.file(crawl.root + "sitemap.xml.gz") or b"")
        if sitemap:
            urls += sitemap.pages
            further = set(_mirrored(crawl, sitemap.sitemaps, home)) - asked
            asked |= further
            pending += sorted(further)
    return _mirrored(crawl, urls, home)


def _mirrored(crawl: Crawl, urls: list[str], home: Page) -> list[str]:
    urls = [url for url in urls if re.match(r"https?://[\w.:-]+(?:/|$)", url)]
    here = _paths(crawl, urls)
    if here or not urls:
        return here
    root = _original_root(crawl, urls, home)
    return _paths(crawl, ["./" + urlsplit(url).path.removeprefix(root) for url in urls])


def _original_root(crawl: Crawl, urls: list[str], home: Page) -> str:
    """The folder that the site has on its original host."""
    shared = posixpath.commonpath(list(map(_folder, urls))).rstrip("/") + "/"
    for folder in (_folder(canonical(home) or ""), urlsplit(crawl.root).path):
        if folder != "/" and shared.startswith(folder):
            return folder
    return shared


def _folder(url: str) -> str:
    return urlsplit(url).path.rpartition("/")[0] + "/"


def _paths(crawl: Crawl, urls: list[str]) -> list[str]:
    return [path for path in map(crawl.path, urls) if path is not None]
