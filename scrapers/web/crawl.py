"""Visiting the pages under one root, and judging each that cannot be had."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import quote, unquote

from enumcat.catalogue.errors import LimitError, UpstreamError
from enumcat.parsers.links import refresh_target
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Need
from enumcat.parsers.registry import recognise
from enumcat.scrapers.intake import Intake
from enumcat.scrapers.locations import is_asset
from enumcat.scrapers.web.client import AT_ONCE, Access, Answer, Client, ForbiddenError, parse_url
from enumcat.scrapers.web.exchange import describe

_SORTED_FOLDER = "?C="  # A web server's list of files, by another column.
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class _AbsentError(UpstreamError):
    """The site says that it has no such page."""


class _ElsewhereError(UpstreamError):
    """The page redirects out of the site."""


class Crawl:
    """The pages under a root URL. They are known by their paths below it."""

    def __init__(self, client: Client, access: Access, root: str, intake: Intake) -> None:
        self.root = root
        self.intake = intake
        self.seen: set[str] = set()
        self._client = client
        self._access = access
        self._done = self._size = 0

    def path(self, target: str, base: str = "") -> str | None:
        """The path that a link on the page at `base` leads to, or None if that is elsewhere."""
        try:
            url = str(parse_url(target, base=parse_url(self.root + base)))
        except UpstreamError:
            return None
        return url.removeprefix(self.root) if url.startswith(self.root) else None

    def path_of(self, name: str) -> str | None:
        """The path of a page that is known by its name in the catalogue."""
        if not name.startswith(self.intake.prefix):
            return None
        return self.path("./" + quote(name.removeprefix(self.intake.prefix), "/?=&"))

    def is_due(self, path: str) -> bool:
        """Whether the page is wanted, and has not been asked for yet."""
        return page_name(path) not in self.seen and self.intake.wants(page_name(path))

    def file(self, url: str) -> bytes | None:
        """An index that the site may or may not have."""
        with suppress(ForbiddenError):
            answer = self._client.get(url, self._access, within=self.root).result()
            data = answer.read()
            return data if answer.status == HTTPStatus.OK else None
        return None

    def read(self, paths: Iterable[str | None], need: Need) -> None:
        """Fetch and read the pages that are due, without looking at their links."""
        due = [path for path in paths if path is not None and self.is_due(path)]
        for _ in self.visit(due, need):
            pass

    def visit(self, paths: Iterable[str], need: Need) -> Iterator[tuple[str, Page]]:
        """Fetch and read the pages that are new, a few ahead of the one being read."""
        fresh = deque(filter(self._claim, paths))
        self.intake.check_totals(len(self.seen), self._size)
        started: deque[tuple[str, Future[Answer]]] = deque()
        try:
            while fresh or started:
                while fresh and len(started) < 2 * AT_ONCE:
                    path = fresh.popleft()
                    started.append(
                        (path, self._client.get(self.root + path, self._access, within=self.root))
                    )
                yield from self._settle(*started.popleft(), need)
                self._done += 1
                self.intake.progress(self._done, self._done + len(fresh) + len(started))
        finally:
            for _, future in started:
                if not future.cancel() and not future.exception():
                    future.result().body.close()

    def take(self, path: str, page: Page) -> None:
        """Read a page that has been fetched."""
        self.seen.add(page_name(path))
        self._size += page.size
        self.intake.check_totals(len(self.seen), self._size)
        if self.intake.wants(page_name(path)) and page.name not in self.intake.harvest.formats:
            self.intake.take_among_others(page)

    def check_nothing_is_lost(self) -> None:
        """A page that held enums and is still served must not drop out because a list failed."""
        for name in sorted(self.intake.selection.held - self.intake.harvest.formats.keys()):
            path = self.path_of(name)
            if path and self.is_due(path) and self.file(url := self.root + path):
                self._fail(name, f"{url} held enums and is still there, but no page leads to it")

    def _claim(self, path: str) -> bool:
        name = page_name(path)
        parts = name.split("/")
        # A relative link on an error page sent as 200 leads to a/a/a/... without end.
        endless = len(parts) - len(set(parts)) > 3
        unwanted = (
            is_asset(name.partition("?")[0]) or self.intake.excludes(name) or _SORTED_FOLDER in name
        )
        if name in self.seen or endless or unwanted:
            return False
        self.seen.add(name)
        return True

    def _settle(self, path: str, future: Future[Answer], need: Need) -> Iterator[tuple[str, Page]]:
        name = self.intake.prefix + page_name(path)
        held = name in self.intake.selection.held
        try:
            final, page = self._receive(path, future.result(), need, held=held)
        except (UpstreamError, LimitError) as error:
            if held or not _is_excused(error, need):
                self._fail(name, str(error))
            elif need != Need.GUESS:
                self.intake.skip(name, str(error), "dead-link")
        else:
            self.take(final, page)
            yield final, page

    def _receive(self, path: str, answer: Answer, need: Need, *, held: bool) -> tuple[str, Page]:
        url, data = self.root + path, answer.read()
        if not answer.url.startswith(self.root):
            raise _ElsewhereError(f"{url} redirects to {answer.url}")
        if answer.status != HTTPStatus.OK:
            absent = answer.status in _GONE or need == Need.GUESS
            kind = _AbsentError if absent else UpstreamError
            raise kind(f"{url}: the answer is {describe(answer.status)}")
        final = answer.url.removeprefix(self.root)
        page = self.intake.page(page_name(final), data, answer.charset)
        if (held or need == Need.NAMED) and not _is_documentation(page, need):
            self._client.cache.forget(answer.url)
            raise UpstreamError(f"{url} answers with something that is not documentation")
        return final, page

    def _fail(self, name: str, cause: str) -> None:
        if not self.intake.selection.force:
            raise UpstreamError(cause)
        self.intake.skip(name, cause)


def page_name(path: str) -> str:
    """A path as the same page would be named in a folder."""
    return unquote(path + "index.html" if path.endswith("/") or not path else path)


def _is_excused(error: Exception, need: Need) -> bool:
    """Whether a page that never held an enum may go missing in this way."""
    out_of_reach = isinstance(error, ForbiddenError | LimitError | _ElsewhereError)
    return isinstance(error, _AbsentError) or (out_of_reach and need != Need.NAMED)


def _is_documentation(page: Page, need: Need) -> bool:
    recognised = recognise(page)
    known = recognised and (recognised.match.generator or need != Need.NAMED)
    return bool(known or refresh_target(page))
