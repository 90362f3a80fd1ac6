"""The macros that a Doxygen page documents."""

import re
from collections.abc import Iterator

from enumcat.catalogue.findings import Macro, parameter_names
from enumcat.parsers.encoding import decode
from enumcat.parsers.markup import parse_html
from enumcat.parsers.page import Page

_ROW = re.compile(r"\s*+(\w++)\s*+(?:\(([\w\s,.]*+)\))?(.*)", re.DOTALL)
_BODY_GAP = "\xa0" * 3


def macros(rows: list[bytes], page: Page) -> Iterator[Macro]:
    """The macros in the cells beside `#define`. Only these cells are parsed, not their page."""
    cells = decode(b"<p>" + b"<p>".join(rows), page.charset)
    for cell in parse_html(cells, page.name).iter("p"):
        text = "".join(map(str, cell.itertext()))
        head, gap, body = text.partition(_BODY_GAP)
        if row := _ROW.match(head):
            name, listed, rest = row.groups()
            # Editors turn the gap into plain spaces. Then `A (B)` has a body, and `A (B) C` too.
            if not gap and listed is not None and not rest.strip() and text[row.end(1)] != "(":
                listed, rest = None, f"({listed})"
            yield Macro(
                name, parameter_names(listed), " ".join((body or rest).split()) or None, page.name
            )
