"""Visiting the pages under one root, and judging each that cannot be had."""

import enum
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import quote, unquote

from enumcat.catalogue.errors import LimitError, UpstreamError
from enumcat.parsers.page import Page
from enumcat.parsers.registry import parser_for
from enumcat.scrapers.intake import Intake
from enumcat.scrapers.locations import is_asset
from enumcat.scrapers.web.client import AT_ONCE, Access, Answer, Client, ForbiddenError, parse_url
from enumcat.scrapers.web.exchange import describe
from enumcat.scrapers.web.links import refresh_target

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Lead(enum.Enum):
    """Why a page is asked for, which decides what its absence means."""

    GUESS = enum.auto()
    """It may well not exist."""
    LINK = enum.auto()
    """Some page links to it. It could be anything."""
    INDEX = enum.auto()
    """The generator names it, so it must be one of the generator's pages."""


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
        inside = name.startswith(self.intake.prefix)
        return (
            self.path("./" + quote(name.removeprefix(self.intake.prefix), "/?=&"))
            if inside
            else None
        )

    def file(self, url: str) -> bytes | None:
        """An index that the site may or may not have."""
        with suppress(ForbiddenError):
            answer = self._client.get(url, self._access, within=self.root).result()
            data = answer.read()
            return data if answer.status == HTTPStatus.OK else None
        return None

    def visit(self, paths: Iterable[str | None], lead: Lead) -> Iterator[tuple[str, Page]]:
        """Fetch and read the pages that are new, a few ahead of the one being read."""
        fresh = deque(path for path in paths if path is not None and self._claim(path))
        self.intake.check_totals(len(self.seen), self._size)
        started: deque[tuple[str, Future[Answer]]] = deque()
        try:
            while fresh or started:
                while fresh and len(started) < 2 * AT_ONCE:
                    path = fresh.popleft()
                    started.append(
                        (path, self._client.get(self.root + path, self._access, within=self.root))
                    )
                yield from self._settle(*started.popleft(), lead)
                self._done += 1
                self.intake.progress(self._done, self._done + len(fresh) + len(started))
        finally:
            for _, future in started:
                if not future.cancel() and not future.exception():
                    future.result().body.close()

    def take(self, path: str, page: Page) -> None:
        """Read a page that has been fetched."""
        self.seen.add(page_name(path))
        self._size += len(page.data)
        self.intake.check_totals(len(self.seen), self._size)
        if self.intake.wants(page_name(path)) and page.name not in self.intake.harvest.formats:
            self.intake.take_among_others(page)

    def check_nothing_is_lost(self) -> None:
        """A page that held enums and is still served must not drop out because a list failed."""
        for name in sorted(self.intake.selection.held - self.intake.harvest.formats.keys()):
            path = self.path_of(name)
            unvisited = path is not None and page_name(path) not in self.seen
            if (
                path
                and unvisited
                and self.intake.wants(page_name(path))
                and self.file(self.root + path)
            ):
                self._fail(
                    name,
                    f"{self.root}{path} held enums and is still there, but no page leads to it now",
                )

    def _claim(self, path: str) -> bool:
        name = page_name(path)
        parts = name.split("/")
        # A relative link on an error page sent as 200 leads to a/a/a/... without end.
        endless = len(parts) - len(set(parts)) > 3
        if (
            name in self.seen
            or endless
            or is_asset(name.partition("?")[0])
            or self.intake.excludes(name)
        ):
            return False
        self.seen.add(name)
        return True

    def _settle(self, path: str, future: Future[Answer], lead: Lead) -> Iterator[tuple[str, Page]]:
        name, url = self.intake.prefix + page_name(path), self.root + path
        held = name in self.intake.selection.held
        needed = held or lead == Lead.INDEX
        try:
            answer = future.result()
        except (UpstreamError, LimitError) as error:
            harmless = isinstance(error, ForbiddenError | LimitError) and not needed
            self._absent(name, str(error), lead) if harmless else self._fail(name, str(error))
            return
        data = answer.read()
        if answer.status != HTTPStatus.OK:
            left = not answer.url.startswith(self.root)
            cause = (
                f"{url} redirects to {answer.url}"
                if left
                else f"{url}: the answer is {describe(answer.status)}"
            )
            dead = answer.status in _GONE or lead == Lead.GUESS or (left and not needed)
            self._absent(name, cause, lead) if dead and not held else self._fail(name, cause)
            return
        final = answer.url.removeprefix(self.root)
        page = self.intake.page(page_name(final), data, answer.charset)
        if needed and not _is_documentation(page, from_generator=lead == Lead.INDEX):
            self._client.cache.forget(answer.url)
            self._fail(name, f"{url} answers with something that is not documentation")
            return
        self.take(final, page)
        yield final, page

    def _absent(self, name: str, cause: str, lead: Lead) -> None:
        if lead != Lead.GUESS:
            self.intake.skip(name, cause, "dead-link")

    def _fail(self, name: str, cause: str) -> None:
        if not self.intake.selection.force:
            raise UpstreamError(cause)
        self.intake.skip(name, cause)


def page_name(path: str) -> str:
    """A path as the same page would be named in a folder."""
    return unquote(path + "index.html" if path.endswith("/") or not path else path)


def _is_documentation(page: Page, *, from_generator: bool) -> bool:
    parser = parser_for(page)
    known = parser and (parser.generator(page) or not from_generator)
    return bool(known or refresh_target(page))
