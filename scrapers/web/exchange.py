"""One URL, without its redirects: revalidated from the cache, paced, and tried again."""

import asyncio
import hashlib
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from http import HTTPStatus
from typing import BinaryIO

import httpx
from msgspec.structs import replace

from enumcat.catalogue import limits
from enumcat.catalogue.errors import LimitError, UpstreamError
from enumcat.catalogue.urls import (
    Url,
)
from enumcat.parsers.common.packed import Inflater
from enumcat.scrapers.containers import is_archive
from enumcat.scrapers.page_filter import page_too_large
from enumcat.scrapers.web.cache import Cache, Record
from enumcat.scrapers.web.politeness import Host, retry_after

FIRST_BACKOFF_SECONDS = 0.5
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

_STEP = 2**20


async def receive(response: httpx.Response, into: BinaryIO, name: str, *, archive: bool) -> None:
    """Write the decoded body. It may be past a page's limit only if it is a welcome `archive`."""
    coding = response.headers.get("content-encoding", "identity").lower()
    if coding not in ("identity", "gzip", "x-gzip", "deflate", "utf-8", "none", ""):
        raise httpx.DecodingError(f"the body is in the encoding {coding}, which was not asked for")
    inflater = Inflater() if "gzip" in coding or coding == "deflate" else None
    head, size = b"", 0
    try:
        async for raw in response.aiter_raw():
            for chunk in inflater.feed(raw) if inflater else [raw]:
                head += chunk[: 512 - len(head)]
                size += len(chunk)
                _check(size, name, is_archive=archive and is_archive(head))
                into.write(chunk)
    except zlib.error as error:
        raise httpx.DecodingError(f"the compressed body is damaged ({error})") from None
    if inflater and not inflater.is_whole:
        raise httpx.DecodingError("the compressed body is cut short")
    # With no length and no chunks, a dropped connection looks like the end of the page.
    framed = inflater or {"content-length", "transfer-encoding"} & set(response.headers)
    if not framed and _stops_early(into, size):
        raise httpx.DecodingError("the page is cut short")


class _TryAgainError(Exception):
    def __init__(self, cause: str, asked: float | None = None) -> None:
        super().__init__(cause)
        self.asked = asked


@dataclass(kw_only=True)
class Exchange:
    """The tries at one URL."""

    http: httpx.AsyncClient
    cache: Cache
    key: str
    url: httpx.URL
    headers: Mapping[str, str]
    mask: Callable[[str], str]
    """Takes the source's secrets out of a link before it is cached."""
    reload: bool
    """Send no validators."""
    trusts_dates: bool = True
    """False if the key may stand for several files, which only an ETag tells apart."""
    tries: int = 0

    @property
    def _name(self) -> Url:
        return Url(str(self.url))

    def recall(self) -> tuple[Record, BinaryIO]:
        """The answer from the cache alone."""
        if cached := self.cache.lookup(self.key):
            return cached
        raise UpstreamError(f"{self._name} is not in the cache; run once without --offline")

    def reuse(self) -> tuple[Record, BinaryIO] | None:
        """The answer from the cache, if it is one to a request like this."""
        cached = self.cache.lookup(self.key)
        if cached and not self._may_reuse(cached[0]):
            cached[1].close()
            return None
        return cached

    async def perform(
        self, host: Host, rate: float | None, *, archive: bool
    ) -> tuple[Record, BinaryIO]:
        """The answer from the host. Raises `UpstreamError` once the tries or the time are spent."""
        seconds_left: float = limits.REQUEST_SECONDS
        while True:
            await host.turn(rate)
            self.tries += 1
            started = time.monotonic()
            try:
                async with asyncio.timeout(seconds_left):  # httpx times only single operations.
                    return await self._try(archive=archive)
            except TimeoutError:
                cause = f"no whole answer came within {limits.REQUEST_SECONDS} s, the limit"
                raise UpstreamError(f"{self._name}: {cause}") from None
            except _TryAgainError as failure:
                seconds_left -= time.monotonic() - started
                await self._back_off(failure, host)

    async def _back_off(self, failure: _TryAgainError, host: Host) -> None:
        if (failure.asked or 0) > limits.RETRY_AFTER_SECONDS:
            raise UpstreamError(
                f"{self._name}: {failure}, with a Retry-After of {failure.asked:.0f} s, which is "
                f"past the limit of {limits.RETRY_AFTER_SECONDS} s"
            )
        if self.tries == limits.TRIES:
            raise UpstreamError(f"{self._name}: {failure}, on each of {self.tries} tries")
        host.pause(failure.asked or 0)
        await asyncio.sleep(FIRST_BACKOFF_SECONDS * 2 ** (self.tries - 1))

    async def _try(self, *, archive: bool) -> tuple[Record, BinaryIO]:
        cached = self.cache.lookup(self.key)
        with ExitStack() as stale:
            headers = dict(self.headers)
            if cached:
                stale.enter_context(cached[1])
                if self._may_reuse(cached[0]) and not self.reload:
                    headers |= _validators(cached[0])
            try:
                async with self.http.stream("GET", self.url, headers=headers) as response:
                    if cached and response.status_code == HTTPStatus.NOT_MODIFIED:
                        stale.pop_all()
                        return cached
                    stale.close()  # Windows cannot replace a file that is open.
                    return await self._accept(response, archive=archive)
            except httpx.RequestError as error:
                cause = str(error).rstrip(".") or type(error).__name__
                if "CERTIFICATE" in cause:
                    hint = "set SSL_CERT_FILE if the site has a private authority"
                    raise UpstreamError(f"{self._name}: {cause}; {hint}") from None
                raise _TryAgainError(f"the request failed ({cause})") from None

    async def _accept(self, response: httpx.Response, *, archive: bool) -> tuple[Record, BinaryIO]:
        status = response.status_code
        if status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS) or status >= 500:
            asked = retry_after(response.headers.get("retry-after"))
            raise _TryAgainError(f"the answer is {describe(status)}", asked)
        whole = status == HTTPStatus.OK
        vary = tuple(response.headers.get_list("vary", split_commas=True))
        directives = response.headers.get_list("cache-control", split_commas=True)
        record = Record(
            status=status,
            etag=response.headers.get("etag") if whole else None,
            modified=response.headers.get("last-modified") if whole and self.trusts_dates else None,
            location=response.headers.get("location") if response.is_redirect else None,
            next_page=self.mask(response.links.get("next", {}).get("url", "")) or None,
            charset=response.charset_encoding,
            vary=vary,
            request=self._fingerprint(vary),
        )
        with self.cache.drafting() as body:
            if whole:
                await receive(response, body, self._name, archive=archive)
            if "no-store" in map(str.lower, directives):
                self.cache.forget(self.key)
                body.seek(0)
            else:
                location = record.location and self.mask(record.location)
                self.cache.keep(self.key, replace(record, location=location), body)
        return record, body

    def _may_reuse(self, record: Record) -> bool:
        """RFC 9111, 4.1: a stored answer is good only for a request like its own."""
        return "*" not in record.vary and record.request == self._fingerprint(record.vary)

    def _fingerprint(self, vary: tuple[str, ...]) -> str:
        sent = self.http.build_request("GET", self.url, headers=self.headers).headers
        names = sorted({name.lower() for name in (*self.headers, *vary)})
        asked = [self.url.userinfo, *((name, sent.get(name)) for name in names)]
        return hashlib.sha256(repr(asked).encode()).hexdigest()


def describe(status: int) -> str:
    """`HTTP 404 Not Found`."""
    return f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".rstrip()


def _validators(record: Record) -> dict[str, str]:
    known = {"If-None-Match": record.etag, "If-Modified-Since": record.modified}
    return {name: value for name, value in known.items() if value and value.isascii()}


def _check(size: int, name: str, *, is_archive: bool) -> None:
    if size > limits.SOURCE_BYTES:
        raise LimitError(f"{name} is larger than {limits.SOURCE_BYTES // 2**30} GiB, the limit")
    if size > limits.PAGE_BYTES and not is_archive:
        raise page_too_large(name)


def _stops_early(body: BinaryIO, size: int) -> bool:
    """Whoever closes `<head>` closes `<html>` too."""
    body.seek(0)
    closes_tags = b"</head>" in body.read(_STEP).lower()
    body.seek(max(size - _STEP, 0))
    return closes_tags and b"</html" not in body.read().lower()
