"""Lists of releases: a theme's JSON, a sitemap, the links of a page, or matches in any text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

import msgspec

from enumcat.catalogue import releases
from enumcat.catalogue.errors import UpstreamError
from enumcat.parsers.links import links
from enumcat.parsers.page import Page
from enumcat.scrapers.locations import is_url, same_origin
from enumcat.scrapers.templates import PLACE, release_in
from enumcat.scrapers.web.client import Access, Client
from enumcat.scrapers.web.sitemaps import read_sitemap
from enumcat.scrapers.web.source import fetch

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


def list_releases(
    url: str, match: str | None, template: str, client: Client, access: Access
) -> list[Listed]:
    """The releases that a URL lists. Raises `UpstreamError` if it lists none."""
    answer = fetch(url, client, access)
    data = answer.read()
    page = Page(answer.url, data, answer.charset)
    if match:
        found = [Listed(each[bool(each.re.groups)] or "") for each in re.finditer(match, page.text)]
    elif sitemap := read_sitemap(data):
        found = [
            Listed(release_in(each, template) or "") for each in sitemap.pages + sitemap.sitemaps
        ]
    else:
        found = [_entry(each, template, answer.url) for each in _versions(page.text)]
        found = found or list(map(Listed, _linked(page, template)))
    if not any(each.name for each in found):
        client.forget(answer.url, access)
        cause = "no link or entry there fits the source; `match` can pick names from any text"
        if match:
            cause = "nothing there fits `match`"
        raise UpstreamError(f"{answer.url} lists no release: {cause}")
    return [each for each in dict.fromkeys(found) if each.name]


def _versions(text: str) -> list[_Version | str]:
    """mike's `versions.json`, or the PyData theme's switcher."""
    try:
        return msgspec.json.decode(text, type=list[_Version | str])
    except (ValueError, RecursionError):
        return []


def _entry(entry: _Version | str, template: str, base: str) -> Listed:
    """A switcher's `version` is only a label. The entry lives at its `url`."""
    if isinstance(entry, str):
        return Listed(entry)
    url = _joined(base, entry.url) if entry.url else ""
    if name := release_in(url, template):
        return Listed(name)
    if not is_url(url) or not is_url(template):
        return Listed(entry.version)
    folder = url.removesuffix("index.html").rstrip("/")
    name = entry.version if releases.is_safe(entry.version) else folder.rpartition("/")[2]
    within = template.partition(PLACE)[2].partition("/")[2]
    return Listed(name, f"{folder}/{within.replace(PLACE, name)}")


def _linked(page: Page, template: str) -> Iterator[str]:
    """A page links to much else beside its releases, so a name must look like one."""
    for url in (_joined(page.name, link) for link in links(page)):
        name = release_in(url, template) or ""
        is_near = same_origin(url, page.name) or same_origin(url, template)
        is_release = name in releases.ALIASES or not releases.is_moving(name)
        if is_near and is_release and releases.is_safe(name) and not _FILE.fullmatch(name):
            yield name


def _joined(base: str, link: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link)
    return ""
