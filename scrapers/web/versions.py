"""Lists of releases: a theme's JSON, a sitemap, the links of a page, or matches in any text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from enumcat.catalogue import releases
from enumcat.catalogue.errors import UpstreamError
from enumcat.catalogue.releases import release_in
from enumcat.catalogue.urls import (
    PLACE,
    Url,
    is_url,
    with_release,
)
from enumcat.parsers.common.links import links
from enumcat.parsers.page import Page
from enumcat.scrapers.locations import same_origin
from enumcat.scrapers.web.addresses import joined
from enumcat.scrapers.web.client import Access, Client
from enumcat.scrapers.web.sitemaps import read_sitemap
from enumcat.scrapers.web.source import required

_MOST_PAGES = 1000
_NUMBER = re.compile(r"v?\d+(?:\.\d+)*")
_FILE = re.compile(
    r".*\.(?:x?html?|php|txt|md|pdf|json|xml|css|js|png|svg|zip|gz|xz|bz2|tgz|asc|sig)"
)


class Listed(NamedTuple):
    """A release by upstream's name for it, which is not yet known to be safe."""

    name: str
    location: str | None = None
    """Where it lives, if that is not where the template says."""


class _Version(msgspec.Struct):
    version: str
    url: str = ""


class _Paged(msgspec.Struct):
    next: str | None = None


def list_releases(
    url: str, match: str | None, template: str, client: Client, access: Access
) -> list[Listed]:
    """The releases that a URL lists, on all its pages. Raises `UpstreamError` if it lists none."""
    first = answer = required(client.download(url, access).result())
    found: list[Listed] = []
    visited = {answer.url}
    while True:
        data = answer.read()
        page = Page(answer.url, data, answer.charset, answer.url)
        found += _releases_on(page, data, match, template)
        link = answer.next_page or _next_in_json(page.text)
        if not link or (onward := joined(answer.url, link)) in visited:
            break
        if len(visited) == _MOST_PAGES:
            raise UpstreamError(f"{Url(url)} goes on for more than {_MOST_PAGES:,} pages")
        visited.add(onward)
        answer = required(client.download(onward, access).result())
    named = [release for release in dict.fromkeys(found) if release.name]
    if not named:
        client.forget(first)
        cause = "no link or entry there fits the source; `match` can pick names from any text"
        if match:
            cause = "nothing there fits `match`"
        raise UpstreamError(f"{Url(first.url)} lists no release: {cause}")
    return named


def _releases_on(page: Page, data: bytes, match: str | None, template: str) -> list[Listed]:
    if match:
        pattern = re.compile(match)
        group = 1 if pattern.groups else 0
        return [Listed(found[group] or "") for found in pattern.finditer(page.text)]
    if sitemap := read_sitemap(data):
        return [Listed(release_in(url, template) or "") for url in sitemap.pages + sitemap.sitemaps]
    entries: list[Listed] = []
    for entry in _versions(page.text):
        entries += _entries(entry, template, page.url)
    return entries or list(map(Listed, linked_releases(page, template)))


def _next_in_json(text: str) -> str | None:
    try:
        link = msgspec.json.decode(text, type=_Paged).next
    except (ValueError, RecursionError):
        return None
    # In npm's list of tags, `next` is a version.
    if link and ("/" in link or "?" in link):
        return link
    return None


def _versions(text: str) -> list[_Version | str]:
    """mike's `versions.json`, or the PyData theme's switcher."""
    try:
        return msgspec.json.decode(text, type=list[_Version | str])
    except (ValueError, RecursionError):
        return []


def _entries(entry: _Version | str, template: str, base: str) -> Iterator[Listed]:
    """A switcher's `version` is only a label. The entry lives at its `url`."""
    if isinstance(entry, str):
        yield Listed(entry)
        return
    url = joined(base, entry.url) if entry.url else ""
    if name := release_in(url, template):
        yield Listed(name)
        # The newest release often has no address but `stable`.
        if not releases.is_numbered(name) and _NUMBER.fullmatch(entry.version) and is_url(template):
            yield Listed(entry.version, with_release(template, name))
    elif not is_url(url) or not is_url(template):
        yield Listed(entry.version)
    else:
        folder = url.removesuffix("index.html").rstrip("/")
        name = entry.version if releases.is_safe(entry.version) else folder.rpartition("/")[2]
        within = template.partition(PLACE)[2].partition("/")[2]
        yield Listed(name, Url(f"{folder}/{within.replace(PLACE, name)}"))


def linked_releases(page: Page, template: str) -> Iterator[str]:
    """The releases that a page links to. It links to much else, so a name must look like one."""
    for url in (joined(page.url, link) for link in links(page)):
        name = release_in(url, template) or ""
        is_near = same_origin(url, page.url) or same_origin(url, template)
        is_release = name in releases.ALIASES or releases.is_numbered(name)
        if is_near and is_release and releases.is_safe(name) and not _FILE.fullmatch(name):
            yield name
