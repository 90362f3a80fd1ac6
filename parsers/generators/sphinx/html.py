"""Sphinx's HTML, in any theme."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.common.code.html import in_prose, listing
from enumcat.parsers.common.inventory import InventoryCrawler
from enumcat.parsers.common.links import way_to_root
from enumcat.parsers.common.markup import Element
from enumcat.parsers.generators.sphinx import by_hand, c_domain, objects, python_domain, viewcode
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Lead, Match, Strength

_MARKUP = ("sig-name", "descname", "documentation_options", "doctools.js")
_EXHALE_LISTING = "program_listing_file_"
_VERSION = re.compile(r"Sphinx(?:\s*</a>)?\s+(\d+\.\d+(?:\.\d+)?)")
_OWN_PAGES = re.compile(
    r"(?:search|genindex(?:-\w+)?|py-modindex)(?:\.\w+|/)?(?:\?.*)?|_modules/.*"
)
_IN_C = re.compile(r"""class=["']?c(?:pp)? (?:enum|type|macro)""")
_IN_PYTHON = re.compile(r"""class=["']?(?:py )?(?:enum|class|exception|attribute|flag|data)""")


class _Crawler(InventoryCrawler):
    # Its copies of its input would show each example a second time, and as a reference.
    asset_folders = ("_sources", "_static", "_downloads", "_images")

    def is_listing(self, name: str) -> bool:
        return viewcode.is_listing(name) or _EXHALE_LISTING in name

    def leads(self, page: Page) -> Iterator[Lead]:
        root = way_to_root(page, "_static/")
        for lead in super().leads(page):
            is_at_root = root is not None and lead.target.startswith(root)
            if not (is_at_root and _OWN_PAGES.fullmatch(lead.target.removeprefix(root or ""))):
                yield lead


class SphinxHtml(Generator):
    """Sphinx's C, C++ and Python domains, Breathe included. Themes leave their markup alone."""

    name = "sphinx-html"
    title = "Sphinx"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        if page.has(*_MARKUP):
            strength = Strength.MARKUP
        elif page.has("sphinx-doc.org"):
            strength = Strength.WORDS
        else:
            return None
        version = _VERSION.search(page.text[-8000:])
        generator = f"Sphinx {version[1]}" if version else self.title
        return Match(strength, generator, way_to_root(page, "_static/"))

    def parse(self, page: Page) -> Iterator[Finding]:
        if viewcode.is_listing(page.name):
            yield from viewcode.listing(page, self.name)
            return
        if _EXHALE_LISTING in page.name:
            yield from listing(page, self.name)
            return
        if _IN_C.search(page.text):
            yield from c_domain.macros(page, self.name)
            yield from c_domain.enums(page, self.name)
        if _IN_PYTHON.search(page.text):
            yield from python_domain.classes(page, self.name)
        yield from in_prose(page, self.name, _is_reference)


def _is_reference(element: Element) -> bool:
    """Whether the element is an object, or a table that is said to be of one."""
    return bool(
        objects.kind_of(element)[0] or (element.tag == "table" and by_hand.class_of(element))
    )
