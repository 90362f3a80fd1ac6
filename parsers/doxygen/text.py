"""Doxygen's pages as text."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.page import Page

_TELLTALE = re.compile(
    r"^\| ?enum(?: class| struct)?\s*+\|"
    r"|^[ |]*+(?:anonymous enum|Enumerator|Enumeration Type Documentation)[\s|:]*+$"
    r"|^[ #]*+\[?◆|More\.\.\.[\s|]*+$|Generated (?:on .{0,200} )?by\s++\[?!?\[?doxygen"
    r"|Go to the (?:source code|documentation) of this file"
    r"|^(?:Enumerations|Public Types)[\s|]*+\n\s*+enum[^;]{0,2000}+\}[ \t]*+$(?!\s*+;)",
    re.MULTILINE | re.IGNORECASE,
)
_VERSION = re.compile(r"(?:doxygen\W{0,3}|^)(1\.\d{1,2}\.\d{1,2})[\s|]*+\Z", re.I | re.MULTILINE)


class DoxygenText:
    """Summaries and detail tables, as trafilatura, a browser, w3m or pandoc render them."""

    name = "doxygen-text"

    def detect(self, page: Page) -> bool:
        return not page.is_html and bool(_TELLTALE.search(page.text.replace("\xa0", " ")))

    def generator(self, page: Page) -> str | None:
        version = _VERSION.search(page.text[-300:])
        return f"Doxygen {version[1]}" if version else "Doxygen"

    def parse(self, page: Page) -> Iterator[Finding]:
        from enumcat.parsers.doxygen.text_members import findings

        if page.has(b"num", b"define"):
            yield from findings(page, self.name)
