"""Version lists: mike's `versions.json`, the PyData theme's switcher, a Read the Docs sitemap."""

import re
from urllib.parse import unquote, urlsplit

import msgspec

from enumcat.catalogue.decoding import decode
from enumcat.catalogue.errors import UpstreamError
from enumcat.scrapers.web.client import Access, Client
from enumcat.scrapers.web.sitemaps import read_sitemap
from enumcat.scrapers.web.source import fetch


class _Version(msgspec.Struct):
    version: str
    url: str = ""


def list_releases(url: str, template: str, client: Client, access: Access) -> list[str]:
    """The names to put in the template's `{release}`. They are upstream's, so not yet safe."""
    answer = fetch(url, client, access)
    data = answer.read()
    if sitemap := read_sitemap(data):
        found = [_release_in(each, template) for each in sitemap.pages + sitemap.sitemaps]
    else:
        found = [_release_of(each, template) for each in _versions(data)]
    if not any(found):
        client.forget(answer.url, access)
        raise UpstreamError(
            f"{answer.url} lists no release: it should be a versions.json, a version switcher, "
            "or a sitemap whose URLs fit the source"
        )
    return [name for name in found if name]


def _versions(data: bytes) -> list[_Version | str]:
    try:
        return msgspec.json.decode(decode(data), type=list[_Version | str])
    except (ValueError, RecursionError):
        return []


def _release_of(entry: _Version | str, template: str) -> str:
    """A switcher's `version` is only a label. The folder in its `url` may be another name."""
    return entry if isinstance(entry, str) else _release_in(entry.url, template) or entry.version


def _release_in(url: str, template: str) -> str | None:
    """The host is not compared, since a mirror's lists name the original's."""
    before, found, after = urlsplit(template).path.partition("{release}")
    path = re.sub(r"^\w+://[^/]*", "", url)
    pattern = rf"{re.escape(before)}([^/]+){re.escape(after.partition('/')[0])}(?:/|$)"
    match = re.match(pattern, path) if found else None
    return unquote(match[1]) if match else None
