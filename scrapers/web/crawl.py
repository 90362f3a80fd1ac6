"""Visiting the pages under one root, and judging each that cannot be had."""

import posixpath
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import quote

from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import AbsentError, InputError, LimitError, UpstreamError
from enumcat.catalogue.urls import Url
from enumcat.parsers.common.links import refresh_target
from enumcat.parsers.common.markup import prose
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Need
from enumcat.parsers.registry import recognise
from enumcat.scrapers.locations import is_asset
from enumcat.scrapers.page_filter import PageFilter
from enumcat.scrapers.web.addresses import (
    differ_only_in_style,
    folder_of_path,
    page_name,
    without_noise,
)
from enumcat.scrapers.web.client import AT_ONCE, Access, Answer, Client, ForbiddenError, parse_url
from enumcat.scrapers.web.exchange import GONE, describe

_FEWEST_TO_TELL = 40  # Of the characters on a page. A bare list of links has few.
# Most links need nothing quoted or parsed, which costs far more than the rest of a crawl.
_PLAIN_PATH = re.compile(r"(?:\.\./)*+(?:\w[\w.-]*+/)*+(?:\w[\w.-]*+|(?<=[^.]/))", re.ASCII)
_LONG_SECONDS = 120
_FEWER_PAGES = '; crawl = "indexes" (--crawl indexes) reads only those that its indexes name'


class _OutOfReachError(UpstreamError):
    """The page is refused, is empty, redirects out of the site, or is answered by the home page."""


class Crawl:
    """The pages under a root URL. They are known by their paths below it."""

    def __init__(self, client: Client, access: Access, root: str, page_filter: PageFilter) -> None:
        self.root = root
        self.page_filter = page_filter
        self.seen: set[str] = set()
        self._client = client
        self._access = access
        self._home: Page | None = None
        self._done = self._size = 0
        self._has_announced = False

    def path(self, target: str, base: str = "") -> str | None:
        """The path that a link on the page at `base` leads to, or None if that is elsewhere."""
        if _PLAIN_PATH.fullmatch(target) and _PLAIN_PATH.fullmatch(folder_of_path(base) + "a"):
            path = posixpath.normpath(folder_of_path(base) + target)
            if not path.startswith("."):
                return path + "/" * target.endswith("/")
        try:
            url = self._access.site.mask(str(parse_url(target, base=parse_url(self.root + base))))
        except UpstreamError:
            return None
        if not url.startswith(self.root):
            return None
        return without_noise(url.removeprefix(self.root))

    def path_of(self, name: str) -> str | None:
        """The path of a page that is known by its name in the catalogue."""
        if not name.startswith(self.page_filter.prefix):
            return None
        return self.path("./" + quote(name.removeprefix(self.page_filter.prefix), "/?=&"))

    def is_due(self, path: str) -> bool:
        """Whether the page is wanted, and has not been asked for yet."""
        return page_name(path) not in self.seen and self.page_filter.wants(page_name(path))

    def file(self, url: str) -> bytes | None:
        """An index that the site may or may not have."""
        return _content(self._client.get(url, self._access, within=self.root))

    def files(self, paths: Iterable[str]) -> list[bytes | None]:
        """Several of them at once."""
        return list(map(_content, [self._start(path) for path in paths]))

    def read(self, paths: Iterable[str | None], need: Need) -> None:
        """Fetch and read the pages that are due, without looking at their links."""
        due = [path for path in paths if path is not None and self.is_due(path)]
        for _ in self.visit(due, need):
            pass

    def visit(self, paths: Iterable[str], need: Need) -> Iterator[tuple[str, Page]]:
        """Fetch and read the pages that are new, a few ahead of the one being read."""
        fresh = deque(filter(self._claim, paths))
        self.page_filter.check_totals(len(self.seen), self._size)
        self._announce(len(fresh))
        started: deque[tuple[str, Future[Answer]]] = deque()
        try:
            while fresh or started:
                while fresh and len(started) < 2 * AT_ONCE:
                    path = fresh.popleft()
                    started.append((path, self._start(path)))
                yield from self._settle(*started.popleft(), need)
                self._done += 1
                self.page_filter.progress(self._done, self._done + len(fresh) + len(started))
        finally:
            for _, future in started:
                if not future.cancel() and not future.exception():
                    future.result().body.close()

    def take_home(self, path: str, page: Page) -> None:
        """Read the site's first page. Many hosts answer with it for any page that they lack."""
        self._home = page
        self._take(path, page)

    def check_nothing_is_lost(self) -> None:
        """A page that held enums and is still served must not drop out because a list failed."""
        for name in sorted(self.page_filter.held - self.page_filter.collector.formats.keys()):
            path = self.path_of(name)
            if path and self.is_due(path) and self._is_served(path):
                url = self.root + path
                self.fail(name, f"{url} held enums and is still there, but no page leads to it")

    def fail(self, name: str, cause: str) -> None:
        """Give up on the site or, under `--force`, on this page."""
        if not self.page_filter.force:
            raise UpstreamError(cause)
        self.page_filter.skip(name, cause)

    def _announce(self, pages: int) -> None:
        seconds = pages * self._client.gap(self.root, self._access)
        if seconds >= _LONG_SECONDS and not self._has_announced:
            self._has_announced = True
            hint = "" if self.page_filter.settings.is_by_indexes else _FEWER_PAGES
            self.page_filter.tell(
                f"{self.page_filter.location} has {pages:,} pages or more to read, which takes "
                f"at least {seconds / 60:.0f} minutes at this site's rate{hint}"
            )

    def _start(self, path: str) -> Future[Answer]:
        return self._client.get(self.root + path, self._access, within=self.root)

    def _is_served(self, path: str) -> bool:
        try:
            self._receive(path, self._start(path).result(), Need.GUESS, held=False)
        except (AbsentError, _OutOfReachError, ForbiddenError):
            return False
        return True

    def _take(self, path: str, page: Page) -> None:
        self.seen.add(page_name(path))
        self._size += page.size
        self.page_filter.check_totals(len(self.seen), self._size)
        if (
            self.page_filter.wants(page_name(path))
            and page.name not in self.page_filter.collector.formats
        ):
            self.page_filter.take_among_others(page)

    def _claim(self, path: str) -> bool:
        name = page_name(path)
        parts = name.split("/")
        # A relative link on an error page sent as 200 leads to a/a/a/... without end.
        endless = len(parts) - len(set(parts)) > 3
        unwanted = is_asset(name.partition("?")[0]) or self.page_filter.excludes(name)
        is_home = self._home and differ_only_in_style(self.root + path, self._home.url)
        if name in self.seen or endless or unwanted or is_home:
            return False
        self.seen.add(name)
        return True

    def _settle(self, path: str, future: Future[Answer], need: Need) -> Iterator[tuple[str, Page]]:
        name = self.page_filter.prefix + page_name(path)
        held = name in self.page_filter.held
        try:
            final, page = self._receive(path, future.result(), need, held=held)
        except (UpstreamError, LimitError) as error:
            if held or not _is_excused(error, need):
                self.fail(name, str(error))
            elif need != Need.GUESS:
                self.page_filter.skip(name, str(error), WarningCode.DEAD_LINK)
        else:
            self._take(final, page)
            yield final, page

    def _receive(self, path: str, answer: Answer, need: Need, *, held: bool) -> tuple[str, Page]:
        url, data = self.root + path, answer.read()
        if not answer.url.startswith(self.root):
            raise _OutOfReachError(f"{url} redirects to {Url(answer.url)}")
        if answer.status != HTTPStatus.OK:
            raise _refusal(answer.status, need)(f"{url}: the answer is {describe(answer.status)}")
        # The page keeps the name that the site's links give it.
        if not differ_only_in_style(answer.url, url):
            path = without_noise(answer.url.removeprefix(self.root))
        page = self.page_filter.page(page_name(path), data, answer.charset, self.root + path)
        try:
            self._check_content(url, page, need, held=held)
        except UpstreamError:
            if held or need is Need.NAMED:
                self._client.forget(answer)
            raise
        return path, page

    def _check_content(self, url: str, page: Page, need: Need, *, held: bool) -> None:
        if not page.text.strip():
            raise _OutOfReachError(f"{url} is empty")
        if self._home and _look_alike(page, self._home):
            raise _OutOfReachError(f"{url} answers with the home page")
        if (held or need is Need.NAMED) and not _is_documentation(page, need):
            raise UpstreamError(f"{url} answers with something that is not documentation")


def _content(future: Future[Answer]) -> bytes | None:
    with suppress(ForbiddenError):
        answer = future.result()
        data = answer.read()
        if answer.status != HTTPStatus.OK:
            return None
        return data
    return None


def _refusal(status: int, need: Need) -> type[UpstreamError]:
    if status in GONE or need is Need.GUESS:
        return AbsentError
    # S3 answers so for a key that it does not have.
    if status == HTTPStatus.FORBIDDEN:
        return _OutOfReachError
    return UpstreamError


def _is_excused(error: Exception, need: Need) -> bool:
    """Whether a page that never held an enum may go missing in this way."""
    out_of_reach = isinstance(error, ForbiddenError | LimitError | _OutOfReachError)
    return isinstance(error, AbsentError) or (out_of_reach and need is not Need.NAMED)


def _look_alike(first: Page, second: Page) -> bool:
    """Whether two pages differ at most in what a reader does not see, such as a nonce."""
    if first.text == second.text:
        return True
    if not (first.is_html and second.is_html) or 20 * abs(first.size - second.size) > first.size:
        return False
    with suppress(InputError):
        if first.tree.findtext("head/title") != second.tree.findtext("head/title"):
            return False
        shown = prose(first.tree)
        return shown == prose(second.tree) and len(shown or "") > _FEWEST_TO_TELL
    return False


def _is_documentation(page: Page, need: Need) -> bool:
    recognised = recognise(page)
    known = recognised and (recognised.match.generator or need is not Need.NAMED)
    return bool(known or refresh_target(page))
