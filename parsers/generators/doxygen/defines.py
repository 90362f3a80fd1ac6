"""The macros that a Doxygen page documents."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.errors import InputError
from enumcat.catalogue.findings import Declaration
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import (
    Macro,
    MacroListing,
    ShelvedMacros,
    code_tokens,
    parameter_names,
    spell,
)
from enumcat.languages.source_text import comment_text
from enumcat.parsers.common.markup import Element, has_class, parse_html, prose
from enumcat.parsers.generators.doxygen.code import fragment_text
from enumcat.parsers.generators.doxygen.rows import (
    brief_of,
    details_block,
    details_body,
    is_aside,
    row_anchor,
    summary_markup,
)
from enumcat.parsers.page import Page

_ROW = re.compile(r"\s*+(\w++)\s*+(?:\(([\w\s,.]*+)\))?(.*)", re.DOTALL)
_NAME = re.compile(r"define(?<=[#;]define)(?:&#?\w++;|\s|<[^<>]*+>)++(\w++)")
_BESIDE_THE_KEYWORD = (
    "descendant::tr/td[1][contains(text(), '#define')][@class='memItemLeft']"
    "/following-sibling::*[1]"
)
_SIGNATURES = "descendant::td[@class='memname'][starts-with(normalize-space(), '#define')]"
_AFTER_A_LABEL = "*[1][self::b]/following-sibling::*[1][self::div]"
_GROUP_PAGE = re.compile(r"(?:^|/)group__(\w+)")
_PARSER = "doxygen-html"
_BODY_GAP = "\xa0" * 3


def macros(page: Page, enums: Iterable[Declaration]) -> Iterator[ShelvedMacros]:
    """The macros in the page's summary. It is parsed for them only if one proves to matter."""
    rows = summary_markup(page)
    names = frozenset(_NAME.findall(rows) if "define" in rows else ())
    if not names:
        return
    initialisers = " ".join(entry.expression or "" for enum in enums for entry in enum.entries)
    if names.isdisjoint(re.findall(r"\w++", initialisers)):
        yield ShelvedMacros(names, cache(partial(_read_later, page.text, page.name, names)))
    else:  # The page's own enums need one, and it is parsed already.
        by_name = _by_name(page.tree, page.name)
        yield ShelvedMacros(names, lambda: by_name)


def _read_later(text: str, page: str, names: frozenset[str]) -> dict[str, list[Macro]]:
    try:
        return _by_name(parse_html(text, page), page)
    except InputError:  # A macro without a body leaves its users unknown, with a warning.
        return {name: [Macro(name, None, None, page)] for name in names}


def _by_name(root: Element, page: str) -> dict[str, list[Macro]]:
    by_name: dict[str, list[Macro]] = {}
    for macro in _macros(root, page):
        by_name.setdefault(macro.name, []).append(macro)
    return by_name


def _macros(root: Element, page: str) -> Iterator[Macro]:
    summarised = list(_summarised(root, page))
    # A site hides all bodies with `MAX_INITIALIZER_LINES = 0`.
    hides_bodies = len(summarised) > 1 and not any(macro.body for macro, _ in summarised)
    details = _details(root)
    group = None
    if group_page := _GROUP_PAGE.search(page):
        group = group_page[1].replace("__", "_")
    for macro, row in summarised:
        blocks = details.get(macro.name, [])
        description = prose(blocks[-1], _is_no_description) if blocks else None
        description = description or brief_of(row) or _comment_in(row)
        source = Source(page, row_anchor(row), _PARSER)
        listing = MacroListing(source, forms.LIST, description, group, hides_bodies)
        yield replace(macro, body=macro.body or _long_body(blocks), listing=listing)


def _details(root: Element) -> dict[str, list[Element]]:
    """The blocks of text about each macro."""
    details: dict[str, list[Element]] = {}
    for cell in root.xpath(_SIGNATURES):
        name = re.match(r"#define (\w+)", prose(cell) or "")
        body = details_body(details_block(cell))
        if name and body is not None:
            details.setdefault(name[1], []).append(body)
    return details


def _is_no_description(element: Element) -> bool:
    following = element.getnext()
    is_label = element.tag == "b" and following is not None and has_class(following, "fragment")
    return is_label or is_aside(element)


def _comment_in(row: Element) -> str | None:
    """A plain comment behind a macro is shown as a part of its body."""
    return comment_text(re.findall(r"/\*.*?\*/", prose(row) or "")[:1])


def _long_body(blocks: list[Element]) -> str | None:
    """A body that does not fit the summary opens the macro's details, under "Value:"."""
    bodies = []
    for block in blocks:
        bodies += [part for part in block.xpath(_AFTER_A_LABEL) if has_class(part, "fragment")]
    # A macro that is documented twice has a body under each arm of an `#if`.
    if len(bodies) != 1:
        return None
    return spell(code_tokens("; " + fragment_text(bodies[0]))[1:])


def _summarised(root: Element, page: str) -> Iterator[tuple[Macro, Element]]:
    """Each macro with its row."""
    for cell in root.xpath(_BESIDE_THE_KEYWORD):
        text = "".join(map(str, cell.itertext()))
        head, gap, body = text.partition(_BODY_GAP)
        if row := _ROW.match(head):
            name, listed, rest = row.groups()
            # Editors turn the gap into plain spaces. Then `A (B)` has a body, and `A (B) C` too.
            if not gap and listed is not None and not rest.strip() and text[row.end(1)] != "(":
                listed, rest = None, f"({listed})"
            shown = " ".join((body or rest).split()) or None
            yield Macro(name, parameter_names(listed), shown, page), cell.getparent()
