"""doxyrest, which turns Doxygen's XML into pages for Sphinx."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from enumcat.catalogue.findings import Entry, Finding
from enumcat.catalogue.model import Source
from enumcat.catalogue.prose import deprecation_in, joined
from enumcat.parsers.common.markup import Element, find_all, has_class, prose
from enumcat.parsers.generators.sphinx.html import SphinxHtml
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Match, Strength

_OVERVIEW = "doxyrest-overview-code-block"
_TITLE = "doxyrest-title-code-block"


class DoxyrestHtml(SphinxHtml):
    """The scope is in a page's heading, and each member's description follows its name."""

    name = "doxyrest-html"
    title = "doxyrest"

    def detect(self, page: Page) -> Match | None:
        if not page.has(_OVERVIEW):
            return None
        sphinx = super().detect(page)
        return Match(Strength.SIGNATURE, self.title, sphinx.root if sphinx else None)

    def parse(self, page: Page) -> Iterator[Finding]:
        if not page.has("enum"):
            return
        from enumcat.parsers.common.prose.outline import sections_of
        from enumcat.parsers.common.prose.placing import described
        from enumcat.parsers.common.summaries import summaries

        rows = list(map(_row, find_all(page.tree, "pre", _TITLE)))
        for section in sections_of(page.tree):
            blocks = [pre for pre in section.code if has_class(pre, _OVERVIEW)]
            for enum in summaries(blocks, section, Source(page.name, section.anchor, self.name)):
                brief = prose(section.paragraphs[0]) if section.paragraphs and enum.name else None
                description = brief and brief.removesuffix("More…").removesuffix("More...").strip()
                yield replace(described(enum, rows), description=description or None)


def _row(title: Element) -> Entry:
    description = joined(prose(part) or "" for part in takewhile(_is_prose, title.itersiblings()))
    return Entry(prose(title) or "", None, description, deprecation_in(description))


def _is_prose(part: Element) -> bool:
    return not has_class(part, _TITLE) and part.tag not in ("section", "h1", "h2", "h3")
