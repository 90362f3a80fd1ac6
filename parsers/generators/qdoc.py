"""QDoc: a heading for each enum, and a table of its values in the order of their documentation."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Finding
from enumcat.parsers.common.markup import find, prose
from enumcat.parsers.common.packed import xml_root
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Generator, Lead, Match, Need, Strength

_MARKUP = re.compile(
    r"""<!--\ \$\$\$ | class=["']?(?:valuelist|alignedsummary) | style/offline(?:-simple)?\.css""",
    re.VERBOSE,
)
_MODULE_HOME = re.compile(r"([\w-]+)-index\.html")


class _Crawler(Crawler):
    index_title = "a QDoc index"

    def indexes(self, page: Page) -> Sequence[str]:
        """Modules may share a folder, so only the one that the page or the folder is named for."""
        home = _MODULE_HOME.fullmatch(posixpath.basename(page.name))
        module = home[1] if home else posixpath.basename(posixpath.dirname(page.url))
        if not module.isidentifier():
            return []
        return [f"{module}.index"]

    def read_index(self, data: bytes) -> list[Lead] | None:
        root = xml_root(data)
        if root is None or root.tag != "INDEX":
            return None
        enums = root.xpath(
            "//enum[not(ancestor-or-self::*[@status='internal' or @access='private'])]"
        )
        pages = (enum.get("href", "").partition("#")[0] for enum in enums)
        return [Lead(page, Need.NAMED) for page in dict.fromkeys(pages) if page]


class QdocHtml(Generator):
    """The C++ reference of Qt, and of libraries that are documented with its tool."""

    name = "qdoc-html"
    title = "QDoc"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        has_words = page.has("$$$", "valuelist", "alignedsummary", "style/offline")
        if has_words and _MARKUP.search(page.text):
            return Match(Strength.SIGNATURE, self.title)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        if page.has("enum"):
            from enumcat.parsers.common.prose.reading import headed_enums

            # A nested class's headings leave off the outer classes, which only its subtitle has.
            subtitle = prose(find(page.tree, "span", "small-subtitle")) or ""
            outer = names.split(subtitle.rpartition(" ")[2])
            for enum in headed_enums(page, self.name, has_code=False):
                if len(outer) > 1 and enum.name and enum.enclosing_scope == outer[-1:]:
                    enum = replace(enum, name="::".join((*outer[:-1], enum.name)))
                yield enum
