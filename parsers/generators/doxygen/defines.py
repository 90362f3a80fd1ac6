"""The macros that a Doxygen page documents."""

import re
from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.errors import InputError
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
from enumcat.parsers.common.markup import Element, find, has_class, parse_html, prose
from enumcat.parsers.generators.doxygen.code import fragment_text
from enumcat.parsers.generators.doxygen.rows import brief_of, is_aside, row_anchor, summary_markup
from enumcat.parsers.page import Page

_ROW = re.compile(r"\s*+(\w++)\s*+(?:\(([\w\s,.]*+)\))?(.*)", re.DOTALL)
_NAME = re.compile(r"define(?<=[#;]define)(?:&#?\w++;|\s|<[^<>]*+>)++(\w++)")
_BESIDE_THE_KEYWORD = (
    "descendant::tr/td[1][contains(text(), '#define')][@class='memItemLeft']"
    "/following-sibling::*[1]"
)
_AFTER_A_LABEL = (
    "descendant::b[parent::div[@class='memdoc']][not(preceding-sibling::*)]"
    "/following-sibling::*[1][self::div]"
)
_SIGNATURES = "descendant::td[@class='memname'][starts-with(normalize-space(), '#define')]"
_GROUP_PAGE = re.compile(r"(?:^|/)group__(\w+)")
_PARSER = "doxygen-html"
_BODY_GAP = "\xa0" * 3


def macros(page: Page) -> Iterator[ShelvedMacros]:
    """The macros in the page's summary. It is parsed for them only if one proves to matter."""
    rows = summary_markup(page)
    if "define" not in rows:
        return
    if names := frozenset(_NAME.findall(rows)):
        yield ShelvedMacros(names, cache(partial(_read_later, page.text, page.name, names)))


def _read_later(text: str, page: str, names: frozenset[str]) -> dict[str, list[Macro]]:
    by_name: dict[str, list[Macro]] = {}
    try:
        for macro in _macros(parse_html(text, page), page):
            by_name.setdefault(macro.name, []).append(macro)
    except InputError:  # A macro without a body leaves its users unknown, with a warning.
        return {name: [Macro(name, None, None, page)] for name in names}
    return by_name


def _macros(root: Element, page: str) -> Iterator[Macro]:
    summarised = list(_summarised(root, page))
    shown = [macro.body for macro, _ in summarised]
    bodies = {} if all(shown) else dict(_long_bodies(root))
    hides_bodies = len(shown) > 1 and not any(shown)  # As with `MAX_INITIALIZER_LINES = 0`.
    details = dict(_details(root))
    group = _GROUP_PAGE.search(page)
    for macro, row in summarised:
        anchor = row_anchor(row)
        listing = MacroListing(
            Source(page, anchor, _PARSER),
            forms.LIST,
            details.get(macro.name) or brief_of(row) or _comment_in(row),
            group and group[1].replace("__", "_"),
            hides_bodies,
        )
        yield replace(macro, body=macro.body or bodies.get(macro.name), listing=listing)


def _details(root: Element) -> Iterator[tuple[str, str | None]]:
    """What each macro's own block says."""
    for cell in root.xpath(_SIGNATURES):
        name = re.match(r"#define (\w+)", prose(cell) or "")
        block = next((up for up in cell.iterancestors("div") if has_class(up, "memitem")), None)
        if name and block is not None:
            yield name[1], prose(find(block, "div", "memdoc"), _is_no_description)


def _is_no_description(element: Element) -> bool:
    following = element.getnext()
    is_label = element.tag == "b" and following is not None and has_class(following, "fragment")
    return is_label or is_aside(element)


def _comment_in(row: Element) -> str | None:
    """A plain comment behind a macro is shown as a part of its body."""
    return comment_text(re.findall(r"/\*.*?\*/", prose(row) or "")[:1])


def _long_bodies(root: Element) -> Iterator[tuple[str, str | None]]:
    """A body that does not fit the summary opens the macro's details, under "Value:"."""
    seen = set()
    for fragment in root.xpath(_AFTER_A_LABEL):
        signature = prose(find(fragment.getparent().getparent(), "td", "memname")) or ""
        if has_class(fragment, "fragment") and (name := re.match(r"#define (\w+)", signature)):
            body = spell(code_tokens("; " + fragment_text(fragment))[1:])
            # A macro that is documented twice has a body under each arm of an `#if`.
            yield name[1], None if name[1] in seen else body
            seen.add(name[1])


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
