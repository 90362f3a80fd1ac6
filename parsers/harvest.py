"""Reading many pages: each is parsed once, and only its findings are kept."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Finding, Macro
from enumcat.catalogue.model import Notice
from enumcat.parsers.encoding import decode_as_declared
from enumcat.parsers.page import Page
from enumcat.parsers.registry import Parser, parser_for, parser_named

_SHARED_ASSET = re.compile(rb"""=["']?((?:\.\./)*+)(?:doxygen\.css|_static/)""")


class Harvest:
    """The findings of all pages read so far."""

    def __init__(self, parser: str | None = None, select: str | None = None) -> None:
        self.findings: list[Finding] = []
        self.formats: dict[str, str | None] = {}
        """For each page, the name of the parser that recognised it."""
        self._generators: set[str] = set()
        self._forced = parser_named(parser) if parser else None
        self._select = select

    def add(self, page: Page, location: str = "") -> None:
        """Read a page. If that raises, nothing of the page is kept."""
        self.formats[page.name] = None
        parser = self._forced or parser_for(page)
        if parser is None:
            return
        found = list(self._parse(parser, page))
        if any(isinstance(finding, Declaration) for finding in found):
            site = f"{location} {parser.name} {_site_root(page)}"
            found = [replace(f, site=site) if isinstance(f, Declaration) else f for f in found]
        self.findings += [*found, *_guesswork(page, found)]
        self.formats[page.name] = parser.name
        if generator := parser.generator(page):
            self._generators.add(generator)

    def generators(self) -> tuple[str, ...]:
        """Who made the pages. A bare name is left out beside the same name with a version."""
        known = sorted(self._generators)
        return tuple(name for name in known if not any(o.startswith(name + " ") for o in known))

    def _parse(self, parser: Parser, page: Page) -> Iterator[Finding]:
        if not self._select or not page.is_html:
            yield from parser.parse(page)
            return
        from enumcat.parsers.markup import narrowed

        # `select` chooses what is documented. Macros and listings only keep values right.
        yield from filter(_is_evidence, parser.parse(page))
        selected = Page(page.name, narrowed(page.text, self._select).encode())
        yield from (finding for finding in parser.parse(selected) if not _is_evidence(finding))


def _guesswork(page: Page, found: list[Finding]) -> Iterator[Notice]:
    """A guessed encoding can garble a description harmlessly, but not a string value."""
    entries = (entry for each in found if isinstance(each, Declaration) for entry in each.entries)
    at_risk = next((entry for entry in entries if not (entry.expression or "").isascii()), None)
    if at_risk and decode_as_declared(page.data, page.charset) is None:
        message = (
            f"the page is not UTF-8 and declares no encoding that fits, so the value of "
            f"{at_risk.name} rests on a guess; save the page as UTF-8"
        )
        yield Notice("guessed-encoding", page.name, message)


def _is_evidence(finding: Finding) -> bool:
    return isinstance(finding, Macro) or getattr(finding, "form", None) == forms.LISTING


def _site_root(page: Page) -> str:
    """One folder may hold several builds, each with its own settings and its own style sheets."""
    asset = _SHARED_ASSET.search(page.head)
    folder = posixpath.dirname(page.name)
    return posixpath.normpath(posixpath.join(folder, asset[1].decode())) if asset else "."
