"""Doxygen's pages as text."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.page import Page

_TELLTALE = re.compile(
    r"^(?:enum(?: class| struct)? *+\t|◆|Generated (?:on .{0,200} )?by\W++[Dd]oxygen"
    r"|(?:anonymous enum|Enumerator|Enumeration Type Documentation)[\t |:]*+$"
    r"|(?:Enumerations|Public Types)[\t |]*+\n\s*+enum[^;]{0,2000}\}$(?!\s*+;))"
    r"|More\.\.\.[\t |]*+$|Go to the (?:source code|documentation) of this file",
    re.MULTILINE,
)
_VERSION = re.compile(r"(?:doxygen\W{0,3}|^)(1\.\d{1,2}\.\d{1,2})[\s|]*+\Z", re.I | re.MULTILINE)


class DoxygenText:
    """Summaries and detail tables, as trafilatura, a browser, w3m or pandoc render them."""

    name = "doxygen-text"

    def detect(self, page: Page) -> bool:
        if page.is_html:
            return False
        # In source code too a tab may follow `enum`, but a brace and a semicolon close it.
        text = "\n".join(line.text for line in page.lines)
        marks = {found[0][:4] for found in _TELLTALE.finditer(text)}
        return bool(marks - {"enum", "More"} or (marks and not re.search(r"\}[\w ]*+;", text)))

    def generator(self, page: Page) -> str | None:
        version = _VERSION.search(page.text[-300:])
        return f"Doxygen {version[1]}" if version else "Doxygen"

    def parse(self, page: Page) -> Iterator[Finding]:
        from enumcat.parsers.doxygen.text_members import findings

        yield from findings(page, self.name)
