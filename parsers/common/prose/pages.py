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

_TABLE = re.compile(r"<table|<TABLE|\|[ :]*+---|--[ :]*+\|")
_VALUE_HEADING = re.compile(r"(?:[Vv]alues?|VALUE|Number|Code|值)[\s*]*+(?:[<|]|$)", re.MULTILINE)
_ENUM_HEADING = re.compile(
    r"(?:<h\d|^ {0,3}#)(?:[^<\n]|<(?!/h\d)|(?<=>)\n){0,600}?(?:\b[Ee]num|枚举)", re.MULTILINE
)
_LAYOUT = re.compile(
    rf"""{_TABLE.pattern} | <d[lt] | <h\d
       | ^\ *+[-*]\ ++[`*]                                    # a list of names
       | ^\#.*(?: :: | (?i:class|struct|namespace)\b )        # a heading with a scope""",
    re.MULTILINE | re.VERBOSE,
)


@lru_cache(maxsize=1)  # It is asked once to recognise a page, and once to read it.
def may_have_tables(page: Page) -> bool:
    """Whether the page may show or announce an enum outside its code."""
    has_word = page.has("enum", "Enum", "枚举")
    if _TABLE.search(page.text) and (has_word or _VALUE_HEADING.search(page.text)):
        return True
    return has_word and bool(_ENUM_HEADING.search(page.text))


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
