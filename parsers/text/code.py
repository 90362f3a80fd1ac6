"""Code in Markdown or plain text: fenced, bare, or flattened to one line."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Finding
from enumcat.catalogue.model import Source
from enumcat.languages.protocol import Code
from enumcat.languages.registry import by_file, language_named
from enumcat.parsers.common.code.blocks import Block, last_sentence
from enumcat.parsers.common.markdown import CELL_BORDER, with_pre_fenced
from enumcat.parsers.common.prose.pages import may_have_tables, read_prose
from enumcat.parsers.page import Page
from enumcat.parsers.protocol import Generator, Match, Strength

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)[ {.]*+([\w+#]*+)[^`]*+")
_SPACE = re.compile(r"&(?:nb|e[mn])sp;")  # Outside a fence, only these can indent code.
_BREAK = re.compile(r"<br ?/?>")


class CodeText(Generator):
    """A vendor's page as text or Markdown, or a header file itself."""

    name = "code-text"

    def detect(self, page: Page) -> Match | None:
        has_code = page.has("enum", "Enum", "_ENUM", "_OPTIONS", "Flag", "#define")
        # Any source file may hold what the values in another depend on.
        has_code = has_code or by_file(page.name) is not None
        if has_code or may_have_tables(page):
            return Match(Strength.CODE)
        return None

    def parse(self, page: Page) -> Iterator[Finding]:
        source = Source(page.name, None, self.name)
        suffix = page.name.rpartition(".")[2].lower()
        if language := by_file(page.name):
            code = Code(page.text, forms.CODE, source, label=suffix, path=page.name)
            return language_named(language).read(code)
        return read_prose(page, text_blocks(page.text), forms.CODE, self.name)


def text_blocks(text: str) -> Iterator[Block]:
    """The fenced blocks of a text, then all the rest as one bare block."""
    rest: list[str] = []
    lines = iter(with_pre_fenced(text).replace("\xa0", " ").split("\n"))
    introduction = None
    for line in lines:
        fence = _FENCE.fullmatch(line)
        if fence and not _underlines_a_heading(fence[1], rest):
            code = "\n".join(_until(lines, fence[1]))
            yield Block(code, fence[2], last_sentence(introduction))
            introduction = None
        elif line.lstrip().startswith("<!--") and "-->" not in line:
            next((closing for closing in lines if "-->" in closing), None)
        elif line.startswith("|") and "enum" in line and _BREAK.search(line):
            for cell in CELL_BORDER.split(line):
                yield Block(_cell_as_code(cell), bare=True)
        else:
            rest.append(line)
            if line.strip():
                introduction = line
    yield Block(_SPACE.sub(" ", "\n".join(rest)), bare=True)


def _underlines_a_heading(fence: str, above: list[str]) -> bool:
    """In reStructuredText, a row of tildes does."""
    return fence.startswith("~~~~~") and bool(above) and bool(above[-1].strip())


def _cell_as_code(cell: str) -> str:
    """A table's cell cannot hold a fence, so writers break its lines with `<br>`."""
    return html.unescape(re.sub(r"\\([|_*<>\[\]#])", r"\1", _BREAK.sub("\n", cell)))


def _until(lines: Iterator[str], fence: str) -> Iterator[str]:
    return takewhile(lambda line: not line.strip().startswith(fence), lines)
