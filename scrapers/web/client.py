"""The one HTTP client. Its event loop has a thread of its own, so parsing and fetching overlap."""

import asyncio
import threading
from collections.abc import Coroutine, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from typing import BinaryIO, Self

import httpx
from msgspec import Struct

from enumcat.catalogue import limits
from enumcat.catalogue.errors import InputError, LimitError, UpstreamError
from enumcat.catalogue.urls import (
    Url,
    hide_secrets_in,
    with_secrets,
)
from enumcat.catalogue.version import VERSION
from enumcat.scrapers.web.cache import Cache, Record
from enumcat.scrapers.web.exchange import Exchange
from enumcat.scrapers.web.politeness import AGENT, Host

AT_ONCE = 8
_SECONDS_OF_SILENCE = 30


class ForbiddenError(UpstreamError):
    """robots.txt does not allow the URL."""


class Access(Struct, frozen=True):
    """How one source is to be asked. The headers go to the origin of `home` and no other."""

    home: str
    rate: float | None = None
    headers: Mapping[str, str] = {}
    written_headers: Mapping[str, str] = {}
    """The same as the config has them. They tell cached answers apart, and hold no secret."""

    @property
    def site(self) -> Url:
        """`home`, which knows the secrets that its site may repeat."""
        if isinstance(self.home, Url):
            return self.home
        return Url(self.home)


class Answer(Struct, frozen=True):
    """The end of a chain of redirects. Whoever takes it closes its body."""

    url: str
    """With the source's secrets masked. Another host may add its own, so print it as a `Url`."""
    status: int
    body: BinaryIO
    charset: str | None
    cache_key: str
    next_page: str | None
    """Where a paged list goes on, by its `Link` header."""

    def read(self) -> bytes:
        """The whole body."""
        with self.body:
            return self.body.read()


class Client:
    """Fetches URLs for a whole run, and counts its requests."""

    def __init__(
        self, contact: str | None = None, *, offline: bool = False, reload: bool = False
    ) -> None:
        """With `reload` no validators are sent, since a host's may stay when a page changes."""
        self.requests = 0
        self._reload = reload
        self._fresh: set[str] = set()
        self._cache = Cache()
        self._offline = offline
        self._hosts: dict[str, Host] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._agent = f"{AGENT}/{VERSION}" + (f" (+{contact})" if contact else "")
        self._connections: dict[str, httpx.AsyncClient] = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(TimeoutError):  # Ctrl-C must not wait for a connection that hangs.
            asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result(timeout=1)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(timeout=1)
        if not self._thread.is_alive():
            self._loop.close()
        if not self._offline:
            self._cache.prune()

    def get(self, url: str, access: Access, *, within: str | None = None) -> Future[Answer]:
        """Start on a URL. A redirect that leads out of `within` is not followed, but returned."""
        return self._start(self._follow(url, access, within, ask_robots=True))

    def download(self, url: str, access: Access) -> Future[Answer]:
        """Start on one file that the user has named. robots.txt is for crawls, so is not asked."""
        return self._start(self._follow(url, access, None, ask_robots=False))

    def check_robots(self, url: str, access: Access) -> None:
        """Raise `ForbiddenError` unless robots.txt lets a crawl start at the URL."""
        check = self._check_robots(parse_url(url), access)
        asyncio.run_coroutine_threadsafe(check, self._loop).result()

    def gap(self, url: str, access: Access) -> float:
        """The seconds that each request to the URL's host takes at least."""
        if self._offline:
            return 0
        return self._host(parse_url(url)).gap(access.rate)

    def forget(self, answer: Answer) -> None:
        """Drop an answer that proved not to be the page, lest its validators keep it alive."""
        self._cache.forget(answer.cache_key)

    def _start(self, request: Coroutine[None, None, Answer]) -> Future[Answer]:
        return asyncio.run_coroutine_threadsafe(request, self._loop)

    async def _shut_down(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        for http in self._connections.values():
            await http.aclose()

    async def _follow(
        self, url: str, access: Access, within: str | None, *, ask_robots: bool
    ) -> Answer:
        target, key = parse_url(url), ""
        for _ in range(limits.REDIRECTS + 1):
            target = _unmasked(target, access)
            if ask_robots:
                await self._check_robots(target, access)
            # A download may redirect to a URL that is signed anew each time. Such an answer is
            # cached by the way that led to it, or else every night would add a copy.
            may_be_signed = bool(key and target.query)
            if may_be_signed:
                key += " " + _cache_key(target.copy_with(query=None), access)
            else:
                key = _cache_key(target, access)
            exchange = self._exchange(target, key, access)
            exchange.trusts_dates = not may_be_signed
            record, body = await self._perform(exchange, access, archive=within is None)
            if record.location:
                target = parse_url(record.location, base=target)
            name = access.site.mask(_without_login(target))
            if not record.location or not name.startswith(within or ""):
                return Answer(name, record.status, body, record.charset, key, record.next_page)
            body.close()
        raise UpstreamError(f"{Url(url)}: more than {limits.REDIRECTS} redirects")

    def _exchange(self, url: httpx.URL, key: str, access: Access) -> Exchange:
        home, is_own = _parsed(access.site.whole), _is_own(url, access)
        if is_own and home.userinfo:
            url = url.copy_with(userinfo=home.userinfo)
        return Exchange(
            http=self._http(url),
            cache=self._cache,
            key=key,
            url=url,
            headers=access.headers if is_own else {},
            mask=access.site.mask,
            reload=self._reload,
        )

    async def _perform(
        self, exchange: Exchange, access: Access, *, archive: bool
    ) -> tuple[Record, BinaryIO]:
        async with self._slots:
            if self._offline:
                return exchange.recall()
            # A crawl that follows a look at a few of its pages does not ask for those again.
            if exchange.key in self._fresh and (cached := exchange.reuse()):
                return cached
            host = self._host(exchange.url)
            try:
                answer = await exchange.perform(host, access.rate, archive=archive)
            finally:
                self.requests += exchange.tries
        self._fresh.add(exchange.key)
        return answer

    async def _check_robots(self, url: httpx.URL, access: Access) -> None:
        """RFC 9309: a robots.txt that is missing allows all, and one that fails forbids all."""
        host, name = self._host(url), Url(str(url))
        async with host.lock:
            if host.rules is None:
                robots = f"{_origin(url)}/robots.txt"
                try:
                    answer = await self._follow(robots, access, "", ask_robots=False)
                except (UpstreamError, LimitError) as error:
                    raise UpstreamError(f"cannot fetch {name}, because of {error}") from None
                rules = answer.read()
                host.learn(rules if answer.status == HTTPStatus.OK else b"")
        if not host.allows(_without_login(url)):
            raise ForbiddenError(f"{name}: the site's robots.txt forbids enumcat to fetch it")
        if host.crawl_delay > limits.RETRY_AFTER_SECONDS:
            raise UpstreamError(
                f"{name}: robots.txt asks for {host.crawl_delay:.0f} s between requests"
            )

    def _http(self, url: httpx.URL) -> httpx.AsyncClient:
        """One for each host and port, since a shared jar would send cookies to every port."""
        if _origin(url) not in self._connections:
            try:
                # No `transport=`: with one, httpx would ignore the proxy variables.
                self._connections[_origin(url)] = httpx.AsyncClient(
                    headers={b"User-Agent": self._agent.encode(), b"Accept-Encoding": b"gzip"},
                    timeout=_SECONDS_OF_SILENCE,
                )
            except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
                cause = hide_secrets_in(str(error))
                raise InputError(
                    f"the proxy or certificate variables are unusable: {cause}"
                ) from None
        return self._connections[_origin(url)]

    def _host(self, url: httpx.URL) -> Host:
        return self._hosts.setdefault(_origin(url), Host(url.host))


def parse_url(url: str, base: httpx.URL | None = None) -> httpx.URL:
    """A URL in normal form, without its fragment. Raises `UpstreamError` if it is not for HTTP."""
    try:
        whole = with_secrets(url)
        parsed = (base.join(whole) if base else httpx.URL(whole)).copy_with(fragment=None)
        has_host = parsed.host and "%" not in parsed.host  # httpx quotes what no host can hold.
        if parsed.scheme in ("http", "https") and has_host and (parsed.port or 0) < 2**16:
            return parsed.copy_with(raw_path=parsed.raw_path)
    except (httpx.InvalidURL, ValueError):
        pass
    raise UpstreamError(f"{Url(url)} is not a valid http or https URL")


@lru_cache
def _parsed(home: str) -> httpx.URL:
    return parse_url(home)


def _is_own(url: httpx.URL, access: Access) -> bool:
    """The same host may move the source from http to https, but never the other way."""
    home = _parsed(access.site.whole)
    return _origin(url) in (_origin(home), f"https://{home.netloc.decode()}")


def _unmasked(url: httpx.URL, access: Access) -> httpx.URL:
    if not (url.query and access.site.secret_parameters and _is_own(url, access)):
        return url
    return httpx.URL(access.site.unmask(str(url)))


def _without_login(url: httpx.URL) -> str:
    return str(url.copy_with(userinfo=b"") if url.userinfo else url)


def _cache_key(url: httpx.URL, access: Access) -> str:
    headers = access.written_headers if _is_own(url, access) else {}
    lines = [f"{name}: {value}" for name, value in sorted(headers.items())]
    return "\n".join([_without_login(url), *lines])


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
