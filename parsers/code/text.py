"""Code in Markdown or plain text: fenced, bare, or flattened to one line."""

import re
from collections.abc import Iterator
from itertools import takewhile

from enumcat.catalogue.findings import Declaration, Finding, Form
from enumcat.catalogue.model import Source
from enumcat.parsers.code.blocks import Block, last_sentence, read_blocks
from enumcat.parsers.markdown import with_pre_fenced
from enumcat.parsers.page import Page

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)[ {.]*+([\w+#]*+)[^`]*+")
_HEADING = re.compile(
    r"^[#\s]{0,12}+(?:[Ee]num(?: class)? ([A-Za-z_][\w:.]*+)|([A-Z]\w*+) [Ee]num(?:eration)?)[ \t]*+$",
    re.MULTILINE,
)
_NAME_OF_A_TYPE = re.compile(r"\w+[A-Z_:.].*")


class CodeText:
    """A vendor's page as text or Markdown, or a header file itself."""

    name = "code-text"

    def detect(self, page: Page) -> bool:
        return not page.is_html and page.has(b"enum", b"Enum", b"Flag", b"#define")

    def generator(self, page: Page) -> str | None:
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        source = Source(page.name, None, self.name)
        blocks = list(text_blocks(page.text))
        yield from read_blocks(blocks, Form.CODE, source)
        yield from announced(blocks[-1].text, source)


def text_blocks(text: str) -> Iterator[Block]:
    """The fenced blocks of a text, then all the rest as one bare block."""
    rest: list[str] = []
    lines = iter(with_pre_fenced(text).replace("\xa0", " ").split("\n"))
    introduction = None
    for line in lines:
        fence = _FENCE.fullmatch(line)
        # A row of tildes under a heading is reStructuredText.
        if fence and not (fence[1][0] == "~" and len(fence[1]) > 4 and rest and rest[-1].strip()):
            code = "\n".join(_until(lines, fence[1]))
            yield Block(code, fence[2], last_sentence(introduction))
            introduction = None
        else:
            rest.append(line)
            introduction = line if line.strip() else introduction
    yield Block("\n".join(rest), bare=True)


def _until(lines: Iterator[str], fence: str) -> Iterator[str]:
    return takewhile(lambda line: not line.strip().startswith(fence), lines)


def announced(text: str, source: Source) -> Iterator[Declaration]:
    """Enums that a heading names. Each gives a warning unless it is read somewhere on the site."""
    for heading in _HEADING.finditer(text):
        name = heading[1] or heading[2]
        if heading[0].lstrip("# \t\n").startswith("enum") or _NAME_OF_A_TYPE.fullmatch(name):
            yield Declaration(name, (), Form.LIST, source)
