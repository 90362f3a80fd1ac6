"""Where the pages of one location go: past the filters and the limits, into the collector."""

import re
from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from fnmatch import fnmatchcase

from enumcat.catalogue import limits
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.errors import InputError, LimitError, SelectorError
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Notice
from enumcat.catalogue.settings import Settings
from enumcat.parsers.collector import Collector
from enumcat.parsers.common.inventory import INVENTORY
from enumcat.parsers.page import Page
from enumcat.parsers.registry import is_listing, is_plain_data
from enumcat.scrapers.containers import unwrapped

# A list for an X-macro may have any other suffix, and a C++ header none.
_PROSE = re.compile(
    r"\.(?:x?html?|md|rst|txt|dox|po|mo|csv|json|ya?ml|cmake|mk|am|m4|sh)$", re.IGNORECASE
)


@dataclass(kw_only=True)
class PageFilter:
    """The receiving end for one location."""

    collector: Collector
    settings: Settings
    location: str
    prefix: str = ""
    """What goes before each page's name in the catalogue."""
    held: AbstractSet[str] = frozenset()
    """The pages that the stored catalogue depends on."""
    force: bool = False
    """Go on without pages that fail."""
    role: Role | None = None
    """What the enums on the pages are good for, whatever the pages make of them."""
    progress: Callable[[int, int], None]
    tell: Callable[[str], None]
    """Says something to the user while the pages are still being read."""

    def excludes(self, name: str) -> bool:
        """Whether the user has ruled the page out."""
        return self._matches(name, self.settings.exclude)

    def wants(self, name: str) -> bool:
        """`include` does not shut listings out: they add no enum, and keep values right."""
        if self.role is Role.SOURCE:
            return not _PROSE.search(name)
        include = self.settings.include
        included = not include or self._matches(name, include) or is_listing(name)
        return included and not self.excludes(name)

    def page(self, name: str, data: bytes, charset: str | None = None, url: str = "") -> Page:
        """A page under its name in the catalogue."""
        return Page((self.prefix + name).encode(errors="replace").decode(), data, charset, url)

    def take(self, page: Page) -> None:
        """Read the location's only page, or raise."""
        if page.is_binary:
            kind = "a PDF" if page.head.startswith("%PDF") else "a binary file"
            raise InputError(f"{self.location} is {kind}, not HTML or text; convert it to either")
        if is_plain_data(page):
            raise InputError(f"{self.location} is JSON, but neither a schema nor documentation")
        self._add(page)

    def take_file(self, name: str, data: bytes) -> None:
        """Read one file of a folder or an archive."""
        if name.endswith(INVENTORY):
            self.collector.add_inventory(self.prefix + name, data)
        else:
            self.take_among_others(self.page(name, *unwrapped(data)))

    def take_among_others(self, page: Page) -> None:
        """Read one page of many. If it is broken, that costs only this page."""
        if is_plain_data(page):
            return
        try:
            if not page.is_binary:
                self._add(page)
            elif page.name.lower().endswith((".html", ".htm", ".txt", ".md")):
                self.skip(page.name, f"{page.name} is a binary file, not HTML or text")
        except SelectorError:
            raise
        except InputError as error:
            self.skip(page.name, str(error))

    def skip(self, name: str, cause: str, code: WarningCode = WarningCode.UNREADABLE_PAGE) -> None:
        """Go on without a page, and say so."""
        self.collector.findings.append(Notice(code, name, f"{cause}; the page is left out"))

    def check_totals(self, pages: int, size: int) -> None:
        """Refuse a source that is past the limits."""
        if pages > limits.SOURCE_PAGES:
            raise self._past(f"{limits.SOURCE_PAGES:,} pages")
        if size > limits.SOURCE_BYTES:
            raise self._past(f"{limits.SOURCE_BYTES // 2**30} GiB")

    def _add(self, page: Page) -> None:
        try:
            self.collector.add(page, self.location, self.role)
        except (LookupError, ValueError, RuntimeError) as error:
            # Markup that a parser did not foresee must not cost the rest of the site.
            raise InputError(
                f"{page.name} could not be parsed ({error!r}); please report it"
            ) from error

    def _past(self, limit: str) -> LimitError:
        return LimitError(f"{self.location} holds more than {limit}, the limit; give a part of it")

    def _matches(self, name: str, globs: Sequence[str]) -> bool:
        spellings = (name, "/" + name, self.prefix + name)
        return any(fnmatchcase(spelling, glob) for glob in globs for spelling in spellings)


def page_too_large(name: str) -> LimitError:
    """The refusal of a page that is past the limit."""
    return LimitError(
        f"{name} is larger than {limits.PAGE_BYTES // 2**20} MiB, the limit for a page"
    )
