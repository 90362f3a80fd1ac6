"""The one HTTP client. Its event loop has a thread of its own, so parsing and fetching overlap."""

import asyncio
import threading
from collections.abc import Mapping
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
from enumcat.scrapers.web.cache import Cache, Record, digest_of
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
    profile: str = ""
    """Tells the answers to these headers from those to others, without their secret values."""
    trusts_cache: bool = False
    """A cached answer is taken without asking the host."""

    @property
    def site(self) -> Url:
        """`home`, which knows the secrets that its site may repeat."""
        return self.home if isinstance(self.home, Url) else Url(self.home)


class Answer(Struct, frozen=True):
    """The end of a chain of redirects. Whoever takes it closes its body."""

    url: str
    """With the source's secrets masked. Another host may add its own, so print it as a `Url`."""
    status: int
    body: BinaryIO
    charset: str | None

    @property
    def digest(self) -> str:
        """The same for two answers that say the same, whatever their validators."""
        return digest_of(f"{self.status} {self.url} {self.charset}".encode(), self.body)

    def read(self) -> bytes:
        """The whole body."""
        with self.body:
            return self.body.read()


class Seen(Struct, frozen=True):
    """A request, and a digest of its answer."""

    url: str
    within: str | None
    digest: str


class Client:
    """Fetches URLs for a whole run, and counts its requests."""

    def __init__(self, contact: str | None = None, *, offline: bool = False) -> None:
        self.requests = 0
        self.seen: list[Seen] = []
        """What `get` has been answered, in no certain order."""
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
        return asyncio.run_coroutine_threadsafe(self._get(url, access, within), self._loop)

    def gap(self, url: str, access: Access) -> float:
        """The seconds that each request to the URL's host takes at least."""
        if self._offline or access.trusts_cache:
            return 0
        return self._host(parse_url(url)).gap(access.rate)

    def forget(self, url: str, access: Access) -> None:
        """Drop an answer that proved not to be the page, lest its validators keep it alive."""
        self._cache.forget(_cache_key(_unmasked(parse_url(url), access), access))

    async def _shut_down(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        for http in self._connections.values():
            await http.aclose()

    async def _get(self, url: str, access: Access, within: str | None) -> Answer:
        async with self._slots:
            answer = await self._follow(url, access, within, ask_robots=True)
        self.seen.append(Seen(str(url), within, answer.digest))
        return answer

    async def _follow(
        self, url: str, access: Access, within: str | None, *, ask_robots: bool
    ) -> Answer:
        target = parse_url(url)
        for _ in range(limits.REDIRECTS + 1):
            target = _unmasked(target, access)
            if ask_robots:
                await self._check_robots(target, access)
            record, body = await self._exchange(target, access, archive=ask_robots and not within)
            if record.location:
                target = parse_url(record.location, base=target)
            name = access.site.mask(_without_login(target))
            if not record.location or not name.startswith(within or ""):
                return Answer(name, record.status, body, record.charset)
            body.close()
        raise UpstreamError(f"{Url(url)}: more than {limits.REDIRECTS} redirects")

    async def _exchange(
        self, url: httpx.URL, access: Access, *, archive: bool
    ) -> tuple[Record, BinaryIO]:
        home, own, key = _parsed(access.site.whole), _is_own(url, access), _cache_key(url, access)
        if own and home.userinfo:
            url = url.copy_with(userinfo=home.userinfo)
        exchange = Exchange(
            self._http(url), self._cache, key, url, access.headers if own else {}, access.site.mask
        )
        if self._offline:
            return exchange.recall()
        # A crawl that follows a look at a few of its pages does not ask for those again.
        if (access.trusts_cache or key in self._fresh) and (cached := exchange.reuse()):
            return cached
        try:
            answer = await exchange.perform(self._host(url), access.rate, archive=archive)
        finally:
            self.requests += exchange.tries
        self._fresh.add(key)
        return answer

    async def _check_robots(self, url: httpx.URL, access: Access) -> None:
        """RFC 9309: a robots.txt that is missing allows all, and one that fails forbids all."""
        host, name = self._host(url), Url(str(url))
        async with host.lock:
            if host.rules is None:
                robots = f"{_origin(url)}/robots.txt"
                try:
                    answer = await self._follow(robots, access, None, ask_robots=False)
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
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 2**16:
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
    return _without_login(url) + (access.profile if _is_own(url, access) else "")


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
