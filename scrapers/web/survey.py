"""A first look at a site: what made it, where its releases are listed, and its tag file."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from enumcat.catalogue import releases
from enumcat.catalogue.errors import EnumcatError
from enumcat.catalogue.releases import as_template, release_in
from enumcat.catalogue.urls import (
    PLACE,
)
from enumcat.parsers.common.links import links, refresh_target
from enumcat.parsers.page import Page
from enumcat.parsers.registry import recognise
from enumcat.scrapers.containers import is_archive
from enumcat.scrapers.locations import folder_of, same_origin
from enumcat.scrapers.web.addresses import joined
from enumcat.scrapers.web.client import Access, Client, parse_url
from enumcat.scrapers.web.source import fetch, framed_site, given_url, required
from enumcat.scrapers.web.versions import linked_releases, list_releases

# As in `json_url = '../switcher.json'`, `src="../version.js"` or `href="versions.html"`.
_NAMED_LIST = re.compile(
    r"""["']([^\s"'<>]{0,200}?(?:switcher|versions?|releases)[\w-]{0,30}+\.(?:json|js|html))["'?]"""
)
_USUAL_LISTS = ("versions.json", "", "switcher.json", "versions.html", "versions.js", "version.js")
_MOST_PAGES_ABOUT = 3
_NUMBER = r"\d+(?:\.\d+)+"


class ReleaseList(NamedTuple):
    """A URL that lists releases, and how it is read."""

    url: str
    match: str | None
    names: list[str]


class Survey:
    """A location's first page, and guesses from there. None of them leaves its host."""

    def __init__(self, url: str, client: Client) -> None:
        given_url(url)
        self._client, self._access = client, Access(url)
        self._home = self._page(url)
        if target := refresh_target(self._home):
            self._home = self._page(str(parse_url(target, parse_url(self._home.url))))
        self._first = self._home
        """The page as its host shows it, with any menu of releases."""
        if framed := framed_site(self._home):
            url = framed
            self._home = self._page(url)
        if newest := _newest_folder(self._home):
            url = newest
            self._home = self._page(url)
        self.location = url
        """The URL or, if only that shows a release, where it leads or what it lists."""
        if as_template(url)[1] is None and same_origin(url, self._home.url):
            self.location = self._home.url if as_template(self._home.url)[1] else url
        self._recognised = recognise(self._home)
        self.generator = self._recognised.match.generator if self._recognised else None

    def release_list(self, template: str, release: str) -> ReleaseList | None:
        """The likely place that lists the most numbered releases, the given one among them."""
        best, most = None, 0
        for url, match in self._ways_to_list(template, release):
            with suppress(EnumcatError):
                self._client.check_robots(url, self._access)  # The user has not named it.
                listed = list_releases(url, match, template, self._client, self._access)
                names = [entry.name for entry in listed if releases.is_safe(entry.name)]
                numbered = sum(map(releases.is_numbered, names))
                if numbered > most and (release in names or not releases.is_numbered(release)):
                    best, most = ReleaseList(url, match, names), numbered
        return best

    def index(self, name: str, locations: Sequence[str]) -> str | None:
        """An index that no crawl would find, and that each of some releases has."""
        if self._recognised is None:
            return None
        generator = self._recognised.generator
        for index in dict.fromkeys(generator.crawler.likely_indexes(self._home, name)):
            with suppress(EnumcatError):
                urls = (folder_of(location) + index for location in locations)
                if all(generator.crawler.read_index(self._body(url)) for url in urls):
                    return index
        return None

    def _ways_to_list(self, template: str, release: str) -> Iterator[tuple[str, str | None]]:
        """URLs that may list releases, each with the pattern that would pick them, if any."""
        prefix = "v" if re.match(r"v\d", release) else ""
        for url in dict.fromkeys(self._likely_lists(template)):
            if url.endswith(".js"):
                yield url, rf"""["'/]({prefix}{_NUMBER})["'/]"""
            else:
                yield url, None
        # A registry has pages about a package, whose links hold its name and then a release.
        before, _, after = template.partition(PLACE)
        name = before.rstrip("/").rpartition("/")[2]
        ending = re.escape(after.partition("/")[0])
        match = rf"""/{re.escape(name)}/({prefix}\d[\w.+-]*?){ending}["'/]"""
        for url in self._pages_about(name, template)[:_MOST_PAGES_ABOUT]:
            yield url, match

    def _pages_about(self, name: str, template: str) -> list[str]:
        """Those that the host's bar leads to, as they are for the latest release."""
        within = re.compile(rf"(?<=/{re.escape(name)}/)(?:v?\d[^/]*|latest)(?=/|$)")
        urls: dict[str, None] = {}
        for link in (self._first.url, *links(self._first)):
            url = joined(self._first.url, link)
            is_elsewhere = release_in(url, template) is None and same_origin(url, template)
            if is_elsewhere and within.search(url):
                urls[within.sub("latest", url, count=1)] = None
        return sorted(urls, key=len)

    def _likely_lists(self, template: str) -> Iterator[str]:
        above = template.partition(PLACE)[0].rpartition("/")[0] + "/"
        named = (joined(self._home.url, link) for link in _NAMED_LIST.findall(self._home.text))
        for url in (
            *named,
            *(above + name for name in _USUAL_LISTS),
            joined(above, "/sitemap.xml"),
        ):
            # A list within one release's own folder will never name a later one.
            if same_origin(url, above) and not _is_within_a_release(url, template):
                yield url

    def _page(self, url: str) -> Page:
        answer = fetch(url, self._client, self._access)
        with answer.body:
            head = answer.body.read(512)
            data = b"" if is_archive(head) else head + answer.body.read()
        return Page(
            posixpath.basename(answer.url) or "index.html", data, answer.charset, answer.url
        )

    def _body(self, url: str) -> bytes:
        return required(self._client.get(url, self._access).result()).read()


def _newest_folder(page: Page) -> str | None:
    """If the page is no documentation but lists a folder for each release, the newest."""
    recognised, template = recognise(page), f"{page.url}{PLACE}/"
    if not page.url.endswith("/") or (recognised and recognised.match.generator):
        return None
    found = []
    for release in linked_releases(page, template):
        if as_template(release)[1] == release:
            found.append(release)
    if not found:
        return None
    return template.replace(PLACE, releases.newest(found))


def _is_within_a_release(url: str, template: str) -> bool:
    return releases.is_numbered(release_in(url, template) or "")
