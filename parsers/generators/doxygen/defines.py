"""The macros that a Doxygen page documents."""

import re
from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from enumcat.catalogue.errors import InputError
from enumcat.languages.c.public import Macro, ShelvedMacros, code_tokens, parameter_names, spell
from enumcat.parsers.common.markup import Element, find, has_class, parse_html, prose
from enumcat.parsers.generators.doxygen.code import fragment_text
from enumcat.parsers.generators.doxygen.rows import summary_markup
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
_BODY_GAP = "\xa0" * 3


def macros(page: Page) -> Iterator[Macro | ShelvedMacros]:
    """The macros in the page's summary. A page that holds no enum is not parsed for them yet."""
    rows = summary_markup(page)
    if "define" not in rows:
        return
    if page.is_parsed:
        yield from _macros(page.tree, page.name)
    elif names := frozenset(_NAME.findall(rows)):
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
    bodies = {} if all(macro.body for macro in summarised) else dict(_long_bodies(root))
    for macro in summarised:
        yield replace(macro, body=macro.body or bodies.get(macro.name))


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


def _summarised(root: Element, page: str) -> Iterator[Macro]:
    for cell in root.xpath(_BESIDE_THE_KEYWORD):
        text = "".join(map(str, cell.itertext()))
        head, gap, body = text.partition(_BODY_GAP)
        if row := _ROW.match(head):
            name, listed, rest = row.groups()
            # Editors turn the gap into plain spaces. Then `A (B)` has a body, and `A (B) C` too.
            if not gap and listed is not None and not rest.strip() and text[row.end(1)] != "(":
                listed, rest = None, f"({listed})"
            yield Macro(
                name, parameter_names(listed), " ".join((body or rest).split()) or None, page
            )
