"""Receiving a body. httpx sets no cap on decompression and lets a cut gzip stream pass."""

import zlib
from typing import BinaryIO

import httpx

from enumcat.catalogue import limits
from enumcat.catalogue.errors import LimitError
from enumcat.parsers.packed import Inflater
from enumcat.scrapers.containers import is_archive
from enumcat.scrapers.intake import page_too_large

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
