"""A URL as a location: a site, a single page, or an archive."""

import posixpath
import re
from http import HTTPStatus
from urllib.parse import urljoin

from enumcat.catalogue import limits
from enumcat.catalogue.errors import (
    AbsentError,
    DamagedError,
    InputError,
    UpstreamError,
)
from enumcat.catalogue.urls import (
    Url,
)
from enumcat.parsers.common.links import refresh_target
from enumcat.parsers.page import Page
from enumcat.parsers.registry import recognise
from enumcat.scrapers.archives import read_archive
from enumcat.scrapers.containers import is_archive
from enumcat.scrapers.locations import folder_of, same_origin
from enumcat.scrapers.page_filter import PageFilter
from enumcat.scrapers.web.addresses import differ_only_in_style, joined, page_name, without_noise
from enumcat.scrapers.web.client import Access, Answer, Client, parse_url
from enumcat.scrapers.web.crawl import Crawl
from enumcat.scrapers.web.exchange import GONE, describe
from enumcat.scrapers.web.queue import Queue

_VERSION_AT_THE_END = re.compile(r"/(?:v?\d[\w.-]*|latest|stable)(?<!html)(?<!htm)(?<!php)$")
_SITE = re.compile(r"[^?]*/(?:(?:\w+-)?index\.(?:x?html?|php))?(?:\?.*)?", re.IGNORECASE)


def read_url(url: str, client: Client, access: Access, page_filter: PageFilter) -> str:
    """Read whatever the URL leads to. Returns where its redirects have led."""
    asked = given_url(url)
    answer = fetch(asked, client, access)
    with answer.body:
        if is_archive(answer.body.read(512)):
            _read_download(answer, client, page_filter)
            return url
        answer.body.seek(0)
        data = answer.body.read()
    answer, data = _past_refreshes(answer, data, client, access)
    landing = _landing(asked, answer.url)
    root = landing.partition("?")[0].rpartition("/")[0] + "/"
    root = _with_listings(root, Page("", data, answer.charset), folder_of(asked))
    path = without_noise(landing.removeprefix(root))
    # Pages are named from the URL that was given, so that the two together link to them.
    if root.startswith(folder_of(asked)):
        page_filter.prefix += page_name(root.removeprefix(folder_of(asked))).removesuffix(
            "index.html"
        )
    elif landing.startswith(folder_of(asked)) and root == urljoin(folder_of(asked), "../"):
        page_filter.prefix += "../"
    crawl = Crawl(client, access, root, page_filter)
    page = page_filter.page(page_name(path), data, answer.charset, root + path)
    if _SITE.fullmatch(asked) or _SITE.fullmatch(answer.url):
        client.check_robots(answer.url, access)
        crawl.take_home(path, page)
        Queue(crawl).read_site(path, page)
        crawl.check_nothing_is_lost()
    else:
        if not page.is_html:  # In `mode.h?raw=true`, the query would hide the file's type.
            page = page_filter.page(
                page_name(path.partition("?")[0]), data, answer.charset, page.url
            )
        page_filter.take(page)
        crawl.seen.add(page_name(path))
        Queue(crawl).read_related(listings_only=True)
    if page.name in page_filter.held and not page_filter.collector.formats.get(page.name, True):
        client.forget(answer)
    return landing


def _past_refreshes(
    answer: Answer, data: bytes, client: Client, access: Access
) -> tuple[Answer, bytes]:
    """Follow each `<meta http-equiv="refresh">` as a browser would, and enter a host's frame."""
    for _ in range(limits.REDIRECTS):
        page = Page("", data, url=answer.url)
        target = refresh_target(page) or framed_site(page)
        if not target or (onward := str(parse_url(target, parse_url(answer.url)))) == answer.url:
            break
        answer = fetch(onward, client, access)
        data = answer.read()
    return answer, data


def framed_site(page: Page) -> str | None:
    """Where the documentation is, if the page is only a host's bar around a frame of it."""
    if not page.has("<iframe") or not page.is_html or recognise(page):
        return None
    frames = page.tree.xpath("//iframe/@src")
    target = joined(page.url, page.rebased(frames[0])) if len(frames) == 1 else ""
    if same_origin(target, page.url) and not target.startswith(folder_of(page.url)):
        return target
    return None


def _landing(asked: str, answered: str) -> str:
    """A host that turns `/1.0/` into `/1.0` has not moved the site up to `/`."""
    lost_its_slash = _SITE.fullmatch(asked) and not _SITE.fullmatch(answered)
    if lost_its_slash and differ_only_in_style(asked, answered):
        return asked
    if lost_its_slash and _VERSION_AT_THE_END.search(answered):
        return answered + "/"
    return answered


def _with_listings(root: str, home: Page, given: str) -> str:
    """The root, moved up to take in the listings: by one folder, or as far as the user's URL."""
    recognised = recognise(home) if home.is_html else None
    way = recognised.generator.crawler.way_to_listings(home) if recognised else ""
    wider = urljoin(root, way)
    if wider.startswith(given) or way == "../":
        return wider
    return root


def given_url(url: str) -> Url:
    """The user's URL in normal form. A fault in it is theirs, and not upstream's."""
    try:
        return Url(str(parse_url(url)))
    except UpstreamError as error:
        raise InputError(str(error)) from None


def fetch(url: str, client: Client, access: Access) -> Answer:
    """A location that the user has named: the home page of a site, or one file."""
    request = client.get if _SITE.fullmatch(url) else client.download
    return required(request(url, access).result())


def required(answer: Answer) -> Answer:
    """The answer, or an error if it is not the page that was asked for."""
    if answer.status != HTTPStatus.OK:
        answer.body.close()
        private = answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        hint = "; private documentation needs `headers` in enumcat.toml" if private else ""
        kind = AbsentError if answer.status in GONE else UpstreamError
        raise kind(f"{Url(answer.url)}: the answer is {describe(answer.status)}{hint}")
    return answer


def _read_download(answer: Answer, client: Client, page_filter: PageFilter) -> None:
    name = posixpath.basename(page_filter.location.partition("?")[0])
    try:
        read_archive(answer.body, name, page_filter)
    except DamagedError as error:
        client.forget(answer)
        raise UpstreamError(str(error)) from None
