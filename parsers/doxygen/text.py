"""Doxygen's pages as text."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Finding
from enumcat.parsers.doxygen.text_members import findings
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_TELLTALE = re.compile(
    r"^(?:◆|Generated (?:on .{0,200} )?by\W++[Dd]oxygen"
    r"|(?:anonymous enum|Enumeration Type Documentation)[\t |:]*+$"
    r"|(?:Enumerations|Public Types)[\t |]*+\n\s*+enum[^;]{0,2000}\}$(?!\s*+;))"
    r"|Go to the (?:source code|documentation) of this file",
    re.MULTILINE,
)
# A vendor's page may have these too, but beside code, which ends in a semicolon.
_HINT = re.compile(
    r"^enum(?: class| struct)? *+\t|^Enumerator[\t |:]*+$|More\.\.\.[\t |]*+$", re.MULTILINE
)
# A page without any of these need not be split into lines to be ruled out.
_WORDS = ("Enum", "oxygen", "More", "anonymous", "Public", "file", "◆")
_CELL = re.compile(r"enum(?:\W++(?:class|struct))?[ \xa0]*+[|\t<]")
_CODE = re.compile(r"\}[\w ]*+;")
_VERSION = re.compile(r"(?:doxygen\W{0,3}|^)(1\.\d{1,2}\.\d{1,2})[\s|]*+\Z", re.I | re.MULTILINE)


class DoxygenText(Generator):
    """Summaries and detail tables, as trafilatura, a browser, w3m or pandoc render them."""

    name = "doxygen-text"
    title = "Doxygen"

    def detect(self, page: Page) -> Match | None:
        if not (page.has(*_WORDS) or _CELL.search(page.text)):
            return None
        text = "\n".join(line.text for line in page.lines)
        has_row = any(line.boxed and line.text.startswith("enum") for line in page.lines)
        has_hint = _HINT.search(text) and (has_row or not _CODE.search(text))
        if not has_hint and not _TELLTALE.search(text):
            return None
        version = _VERSION.search(page.text[-300:])
        return Match(Strength.MARKUP, f"Doxygen {version[1]}" if version else self.title)

    def parse(self, page: Page) -> Iterator[Finding]:
        yield from findings(page, self.name)
