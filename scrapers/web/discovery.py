"""Finding a site's pages: by the generator's own index if it has one, and else by its links."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from enumcat.catalogue.errors import UpstreamError
from enumcat.parsers.doxygen import files as doxygen_files
from enumcat.parsers.doxygen.html import DoxygenHtml
from enumcat.parsers.page import Page
from enumcat.scrapers.web import indexes
from enumcat.scrapers.web.client import parse_url
from enumcat.scrapers.web.completion import Completion
from enumcat.scrapers.web.crawl import Crawl, Lead, page_name
from enumcat.scrapers.web.links import canonical, links, refresh_target

_ROLES = re.compile(r"c(?:pp)?:enum\w*|c:type|py:(?:class|attribute|enum|flag)")
_NO_ENUMS = re.compile(
    r"(?:^|/)(?:genindex|py-modindex|search|404)(?:[-./?]|$)|(?:^|/)_modules/|\?C="
)
_MOST_SITEMAPS = 1000


def read_site(crawl: Crawl, path: str, home: Page) -> None:
    """Read every page of the site that can hold an enum, and what those enums need."""
    completion = Completion(crawl)
    is_doxygen = DoxygenHtml().detect(home)
    if index := crawl.intake.selection.index:
        completion.tags = _tags(crawl, index)
        crawl.read(map(crawl.path, completion.tags.enum_pages), Lead.INDEX)
    elif is_doxygen or not _by_inventory(crawl):
        listed = [] if is_doxygen else _by_sitemap(crawl, home)
        _by_links(crawl, path, home, listed, completion)
    completion.run()


def _tags(crawl: Crawl, index: str) -> indexes.Tags:
    url = index if "://" in index else str(parse_url(index, base=parse_url(crawl.root)))
    data = crawl.file(url)
    if data is None or (tags := indexes.read_tags(data)) is None:
        state = "cannot be had" if data is None else "is not a Doxygen tag file"
        raise UpstreamError(f"{url} {state}; correct `index`, or leave it out")
    return tags


def _by_inventory(crawl: Crawl) -> bool:
    """Whether an `objects.inv` names the pages. It names no enum that is only a code block."""
    items = indexes.read_inventory(crawl.file(crawl.root + "objects.inv") or b"") or []
    class_names = {item.name for item in items if item.role == "py:class"}
    pages = [
        item.page
        for item in items
        if _ROLES.fullmatch(item.role)
        and (item.role != "py:attribute" or item.name.rpartition(".")[0] in class_names)
    ]
    # Exhale's copies of the headers give the values that Breathe hides.
    listings = [item.page for item in items if "program_listing" in item.page]
    crawl.read(map(crawl.path, pages and pages + listings), Lead.INDEX)
    return bool(pages)


def _by_sitemap(crawl: Crawl, home: Page) -> list[str]:
    """The paths in the sitemap, which on a mirror still names the original's host and folder."""
    pending, asked = ["sitemap.xml"], {"sitemap.xml"}
    urls: list[str] = []
    while pending and len(asked) <= _MOST_SITEMAPS:
        path = pending.pop()
        sitemap = indexes.read_sitemap(crawl.file(crawl.root + path) or b"")
        if sitemap is None and path == "sitemap.xml":
            sitemap = indexes.read_sitemap(crawl.file(crawl.root + "sitemap.xml.gz") or b"")
        if sitemap:
            urls += sitemap.pages
            further = set(_mirrored(crawl, sitemap.sitemaps, home)) - asked
            asked |= further
            pending += sorted(further)
    return _mirrored(crawl, urls, home)


def _mirrored(crawl: Crawl, urls: list[str], home: Page) -> list[str]:
    urls = [url for url in urls if re.match(r"https?://[\w.:-]+(?:/|$)", url)]
    here = [path for url in urls if (path := crawl.path(url)) is not None]
    if here or not urls:
        return here
    folders = [
        urlsplit(url).path.rpartition("/")[0] + "/" for url in [canonical(home) or "", *urls]
    ]
    shared = posixpath.commonpath(folders[1:]).rstrip("/") + "/"
    known = (folder for folder in (folders[0], urlsplit(crawl.root).path) if folder != "/")
    base = next((folder for folder in known if shared.startswith(folder)), shared)
    paths = (crawl.path("./" + urlsplit(url).path.removeprefix(base)) for url in urls)
    return [path for path in paths if path is not None]


def _by_links(
    crawl: Crawl, home_path: str, home: Page, listed: list[str], completion: Completion
) -> None:
    leads: dict[Lead, list[str]] = {Lead.GUESS: [], Lead.INDEX: [], Lead.LINK: []}

    def note(path: str, page: Page) -> None:
        for lead, target in _leads(crawl, path, page, completion):
            # With a sitemap or a generator's lists, no page is needed just for its links.
            is_hub = lead == Lead.GUESS or (lead == Lead.LINK and not listed)
            if crawl.is_due(target) or (is_hub and page_name(target) not in crawl.seen):
                leads[lead].append(target)

    leads[Lead.LINK] += filter(crawl.is_due, listed)
    note(home_path, home)
    while lead := next((lead for lead, paths in leads.items() if paths), None):
        paths, leads[lead] = leads[lead], []
        for path, page in crawl.visit(paths, lead):
            note(path, page)


def _leads(
    crawl: Crawl, path: str, page: Page, completion: Completion
) -> Iterator[tuple[Lead, str]]:
    targets = [*links(page), refresh_target(page) or ""]
    if not DoxygenHtml().detect(page):
        for target in filter(None, (crawl.path(each, path) for each in targets)):
            if not _NO_ENUMS.search(target):
                yield Lead.LINK, target
        return
    if posixpath.basename(page_name(path)) in ("index.html", "main.html") or len(crawl.seen) == 1:
        # Its menus are scripts, so its lists are asked for by their well-known names.
        yield from (
            (Lead.GUESS, posixpath.join(posixpath.dirname(path), name))
            for name in doxygen_files.LISTS
        )
    for target in targets:
        useful = doxygen_files.may_hold_enums(target) or doxygen_files.is_listing_name(target)
        if useful and (found := crawl.path(target, path)):
            if doxygen_files.is_listing_name(found):
                completion.listings.setdefault(found)
            else:
                yield Lead.INDEX, found
