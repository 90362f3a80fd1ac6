"""gtk-doc. Old versions quote an enum's source; newer ones show a table of names and no values."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from enumcat.catalogue.findings import Finding
from enumcat.parsers.common.links import links
from enumcat.parsers.common.packed import xml_root
from enumcat.parsers.common.signing import signed_by
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Crawler, Generator, Lead, Match, Need, Strength

_MARKUP = re.compile(r"""class=["']?enum_member_name""")
_MOST_GUESSES = 3


class _Crawler(Crawler):
    index_title = "a .devhelp2"

    def indexes(self, page: Page) -> Sequence[str]:
        """It is named for the module, as the folder and the names of many pages are."""
        prefixes = [link.partition("-")[0] for link in links(page) if "-" in link]
        commonest = sorted(dict.fromkeys(prefixes), key=prefixes.count, reverse=True)
        modules = dict.fromkeys([posixpath.basename(posixpath.dirname(page.url)), *commonest])
        names = [f"{module}.devhelp2" for module in modules if re.fullmatch(r"[\w.-]+", module)]
        return names[:_MOST_GUESSES]

    def read_index(self, data: bytes) -> list[Lead] | None:
        root = xml_root(data)
        if root is None or not str(root.tag).endswith("}book"):
            return None
        # An enum that only a typedef names is filed as a typedef, or with no type at all.
        keywords = root.iterfind(".//{*}keyword")
        pages: dict[str, bool] = {}
        for keyword in (keyword for keyword in keywords if keyword.get("type") != "function"):
            page = keyword.get("link", "").partition("#")[0]
            pages[page] = pages.get(page, False) or keyword.get("type") in ("enum", "constant")
        return [
            Lead(page, Need.NAMED, unlikely=not likely) for page, likely in pages.items() if page
        ]


class GtkdocHtml(Generator):
    """The C reference of GNOME's older libraries, and of many others."""

    name = "gtkdoc-html"
    title = "GTK-Doc"
    crawler = _Crawler()

    def detect(self, page: Page) -> Match | None:
        if signed := signed_by(page, "GTK-Doc"):
            return Match(Strength.SIGNATURE, signed)
        if page.has("enum_member_name") and _MARKUP.search(page.text):
            return Match(Strength.MARKUP, self.title)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        if page.has("enum") and page.has("refsect2"):
            from enumcat.parsers.common.prose.reading import headed_enums

            yield from headed_enums(page, self.name, has_code=True)
