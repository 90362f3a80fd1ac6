"""Reading a free-form page. Most have no enum, and are spared the look at their layout."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from enumcat.catalogue.findings import Finding, is_enum
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.parsers.common.code.blocks import Block, read_blocks
from enumcat.parsers.common.markdown import as_html
from enumcat.parsers.common.markup import Skip, parse_html
from enumcat.parsers.page import Page

_MARKDOWN_TABLE = re.compile(r"\|[ :]*+---|--[ :]*+\|")
_VALUE_HEADING = re.compile(r"(?:[Vv]alues?|VALUE|Number|Code|值)[\s*]*+(?:[<|]|$)", re.MULTILINE)
_SAYS_ENUM = r"(?:[^<\n]|<(?!/h\d)|(?<=>)\n){0,600}?(?:\b[Ee]num|枚举)"
_ENUM_HEADING = re.compile(rf"<h\d{_SAYS_ENUM}")
_MARKDOWN_ENUM_HEADING = re.compile(rf"^ {{0,3}}#{_SAYS_ENUM}", re.MULTILINE)
_LAYOUT = re.compile(
    rf"""<table | <TABLE | {_MARKDOWN_TABLE.pattern} | <d[lt] | <h\d
       | ^\ *+[-*]\ ++[`*]                                    # a list of names
       | ^\#.*(?: :: | (?i:class|struct|namespace)\b )        # a heading with a scope""",
    re.MULTILINE | re.VERBOSE,
)


@lru_cache(maxsize=1)  # It is asked once to recognise a page, and once to read it.
def may_have_tables(page: Page) -> bool:
    """Whether the page may show or announce an enum outside its code."""
    has_word = page.has("enum", "Enum", "枚举")
    if _has_a_table(page) and (has_word or _VALUE_HEADING.search(page.text)):
        return True
    return has_word and _has_an_enum_heading(page)


def _has_a_table(page: Page) -> bool:
    if page.has("<table", "<TABLE"):
        return True
    return not page.is_html and bool(_MARKDOWN_TABLE.search(page.text))


def _has_an_enum_heading(page: Page) -> bool:
    if _ENUM_HEADING.search(page.text):
        return True
    return not page.is_html and bool(_MARKDOWN_ENUM_HEADING.search(page.text))


def read_prose(
    page: Page, blocks: Iterable[Block], form: Form, parser: str, skip: Skip | None = None
) -> Iterator[Finding]:
    """What the page's code holds, with what its headings, tables and lists add."""
    source = Source(page.name, None, parser)
    findings = list(read_blocks(blocks, form, source))
    has_enums = any(is_enum(finding) for finding in findings)
    if not may_have_tables(page) and not (has_enums and _LAYOUT.search(page.text)):
        return iter(findings)
    from enumcat.parsers.common.prose.outline import sections_of
    from enumcat.parsers.common.prose.reading import with_tables

    root = page.tree if page.is_html else parse_html(as_html(page.text), page.name)
    return with_tables(findings, sections_of(root, skip), source, form.role)
