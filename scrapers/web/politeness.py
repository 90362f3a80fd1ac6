"""What a host allows, and how fast: robots.txt, `rate`, `Crawl-delay` and `Retry-After`."""

import asyncio
import ipaddress
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from protego import Protego

AGENT = "enumcat"
DEFAULT_RATE = 4.0


class Host:
    """The state that all requests to one origin share."""

    def __init__(self, name: str) -> None:
        self.rules: Protego | None = None
        self.lock = asyncio.Lock()
        """Held while robots.txt is being fetched."""
        self._default_gap = 0.0 if _is_loopback(name) else 1 / DEFAULT_RATE
        self._queue = asyncio.Lock()
        self._last_start = -float("inf")
        self._paused_until = 0.0

    def learn(self, robots: bytes) -> None:
        """Take the rules from a robots.txt, of which RFC 9309 asks to read 500 KiB."""
        self.rules = Protego.parse(robots[: 512 * 1024].decode("utf-8-sig", "replace"))

    def allows(self, url: str) -> bool:
        """Whether robots.txt lets enumcat fetch the URL."""
        return self.rules is None or self.rules.can_fetch(url, AGENT)

    @property
    def crawl_delay(self) -> float:
        """The seconds that robots.txt asks for between requests."""
        return (self.rules and self.rules.crawl_delay(AGENT)) or 0.0

    def gap(self, rate: float | None) -> float:
        """The seconds from the start of one request to that of the next."""
        return max(self._default_gap if rate is None else 1 / rate, self.crawl_delay)

    async def turn(self, rate: float | None) -> None:
        """Wait until the next request may start."""
        gap = self.gap(rate)
        async with self._queue:
            while (wait := max(self._last_start + gap, self._paused_until) - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._last_start = time.monotonic()

    def pause(self, seconds: float) -> None:
        """Hold back every request, since a busy host is busy for all of them."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)


def retry_after(header: str | None) -> float | None:
    """The seconds that a `Retry-After` asks for, whether as a number or as a date."""
    if header is None:
        return None
    if header.strip().isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
