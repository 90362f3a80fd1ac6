"""The two places where a Doxygen page shows an enum: its summary row, and its details."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Entry, Origin, gap
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import (
    CHARACTER,
    ENUM_MACRO,
    ENUM_MACRO_NAME,
    NAME,
    STRING,
    Definition,
    Head,
    Typedef,
    read_definition,
    read_head,
    tokenize,
    with_c_details,
)
from enumcat.languages.registry import UNKNOWN
from enumcat.parsers.common.markup import Element, find, find_all, has_class, prose, raw_text
from enumcat.parsers.generators.doxygen.files import is_listing_name, scope_in_name
from enumcat.parsers.generators.doxygen.rows import (
    anchor_of,
    brief_of,
    details_block,
    details_body,
    is_aside,
    row_anchor,
    summary_markup,
)
from enumcat.parsers.page import Page

_TAG = r"<(?!/?t[dr])[^<>]*+>"
_GAP = rf"(?:\s|{_TAG})*+"
_ENUM_CELL = re.compile(
    rf"""<td [^<>]*?
         mem(?: ItemLeft [^<>]*+> {_GAP} enum (?:\s++(?:class|struct))?+
                (?! {_GAP} \w )                          # not `enum Mode`
              | name [^<>]*+> {_GAP} (?:anonymous\s++)? enum\b (?:\s++(?:class|struct))?+
                (?! {_GAP} [\w:]++ (?:{_TAG})*+ \s {_GAP} \w )  # not `enum Mode get`
           )""",
    re.VERBOSE,
)
_DIGEST = re.compile(r"g?a([0-9a-f]{32})")
_MACRO_NAME = re.compile(rf"{ENUM_MACRO_NAME}\s*+[<(]")
_REACH = 1000  # How far the markup of a cell may start before the word `enum`.
_FIRST_CELLS = "descendant::tr/td[1][contains(., 'enum')][@class='memItemLeft' or @class='memname']"
_KEYWORD = re.compile(r"enum(?:\s+(?:class|struct))?")
_OLD_LABELS = re.compile(r"\[([a-z, ]+)\]$")
_FOREIGN_SEPARATOR = re.compile(r"(?<=\w)[.\\](?=[A-Za-z_])")
_FIRST_WITH_STRONG_LABEL = (1, 8, 2)

_ENGLISH_TITLE = re.compile(
    r"([A-Za-z_][\w:]*+(?:<.*>(?:::\w++)*+)?) "
    r"(?:Class|Struct|Union|Namespace)(?: Template)? Reference"
)


def may_hold_enums(page: Page) -> bool:
    """Whether a row or a signature starts with `enum`, and is not plainly a function or a field."""
    for offset in page.enum_offsets:
        cell = page.text.rfind("<td", max(offset - _REACH, 0), offset)
        if cell >= 0 and _ENUM_CELL.match(page.text, cell):
            return True
    return _has_enum_macros(page)


def enums(
    page: Page, parser: str, generator: str, language: str | None
) -> Iterator[Declaration | Typedef]:
    """A declaration for each summary row and each block of details. They are merged later."""
    version = tuple(map(int, re.findall(r"\d+", generator)))
    reader = _Reader(page, parser, language, labels_scoped=version >= _FIRST_WITH_STRONG_LABEL)
    if _has_enum_macros(page):
        yield from reader.made_by_macros(page.tree)
    for cell in filter(_starts_enum, page.tree.xpath(_FIRST_CELLS)):
        if cell.get("class") != "memname" and (cell.text or "").startswith("typedef"):
            words = [names.last(word) for word in (prose(cell) or "").split()[1:]]
            yield Typedef(prose(cell.getnext()) or "", tuple(words))
        enum = reader.details(cell) if cell.get("class") == "memname" else reader.summary(cell)
        if enum:
            yield enum


def _has_enum_macros(page: Page) -> bool:
    rows = summary_markup(page)
    return ("_ENUM" in rows or "_OPTIONS" in rows) and bool(_MACRO_NAME.search(rows))


def _starts_enum(cell: Element) -> bool:
    opening = (cell.text or "").strip()
    if opening or len(cell) == 0:
        return "enum" in opening
    return "enum" in raw_text(cell)


class _Reader:
    def __init__(
        self, page: Page, parser: str, language: str | None, *, labels_scoped: bool
    ) -> None:
        self._page = page.name
        self._name_of = page.name_of
        self._language = language
        self._parser = parser
        self._labels_scoped = labels_scoped
        self._scope = scope_of(page.name, page.tree)
        # A file's page links to its listing, and a class's page to that of its header.
        links = (link for paragraph in page.tree.iter("p") for link in _file_links(paragraph))
        self._listings = tuple(islice(self._listings_among(links), 1))

    def summary(self, cell: Element) -> Declaration | None:
        keyword, row, right = prose(cell) or "", cell.getparent(), cell.getnext()
        if not _KEYWORD.fullmatch(keyword) or row is None or right is None:
            return None
        shown = f"{keyword} {raw_text(right)}"
        text = _with_c_separators(shown)
        # ENUM_VALUES_PER_LINE = 0 leaves the braces out.
        definition = read_definition(text) or read_definition(text + "{}")
        if definition is None:
            source = Source(self._page, None, self._parser)
            return Declaration(prose(right), (), forms.LIST, source, NAME)
        link = _link_to_details(right, is_named=bool(definition.head.name))
        home, anchor = self._name_of(link), row_anchor(row)
        if definition.head.name and not anchor:
            anchor = link.partition("#")[2]
        enum = self._declaration(definition, forms.SUMMARY, anchor, home, has_class(row, "inherit"))
        enum = self._without_namesake(enum, right)
        enum = with_c_details(enum, drops_initialisers=True)
        origin = replace(enum.origin, related=(home, *self._listings))
        return self._in_its_language(replace(enum, description=brief_of(row), origin=origin), shown)

    def made_by_macros(self, root: Element) -> Iterator[Declaration]:
        """Doxygen takes `typedef NS_ENUM(int, Mode)` for a function, and drops the members."""
        for cell in find_all(root, "td", "memItemRight"):
            row, made = cell.getparent(), ENUM_MACRO.fullmatch(prose(cell) or "")
            if made and made["name"] and row is not None:
                head = Head(made["name"], scoped=False, underlying_type=made["type"])
                enum = head.declaration(
                    forms.LIST, Source(self._page, row_anchor(row), self._parser)
                )
                enum = with_c_details(enum, members_are_in_source=True)
                origin = Origin(related=self._listings)
                yield replace(enum, description=brief_of(row), origin=origin)

    def details(self, cell: Element) -> Declaration | None:
        if cell.getnext() is not None:
            return None  # A function's parameters follow its name.
        signature = prose(cell) or ""
        shown = _OLD_LABELS.sub("", signature).replace("anonymous enum", "enum")
        if not shown.startswith("enum"):
            return None
        head = read_head(list(tokenize(_with_c_separators(shown))))
        block = details_block(cell)
        body = details_body(block)
        if head is None or block is None or body is None:
            return None
        labels = _labels(block, signature)
        rows = [row for row in body.iter("tr") if _is_member_row(row)]
        tables = {_outermost(row, body) for row in rows}
        head = head._replace(scoped=head.scoped or "strong" in labels)
        inherited = "inherited" in labels
        enum = self._declaration(head, forms.TABLE, anchor_of(block), self._page, inherited)
        if self._labels_scoped:
            enum = with_c_details(enum, scoped=head.scoped)
        listings = tuple(self._listings_among(body.xpath("p/a[contains(@href, '#l')]/@href")[:1]))
        enum = replace(enum, origin=replace(enum.origin, related=listings))
        return replace(
            self._in_its_language(enum, shown),
            entries=tuple(map(_entry, rows)),
            description=prose(body, lambda element: element in tables or is_aside(element)),
            deprecated=_deprecation([child for child in body if child not in tables]),
        )

    def _declaration(
        self, shown: Definition | Head, form: Form, anchor: str | None, home: str, inherited: bool
    ) -> Declaration:
        name = (shown if isinstance(shown, Head) else shown.head).name or ""
        scope = scope_in_name(home) if inherited and home != self._page else self._scope
        if "::" in name and (form == forms.TABLE or not scope):
            scope = None  # The details spell out the whole name, unless HIDE_SCOPE_NAMES is set.
        enum = shown.declaration(form, Source(self._page, anchor, self._parser), scope)
        if enum.name and scope and names.split(name)[:-1] == names.split(scope):
            enum = replace(enum, name=name)
        digest = _DIGEST.fullmatch(anchor or "")
        origin = Origin(anchor and f"{home}#{anchor}", digest and digest[1], inherited)
        return replace(enum, origin=origin)

    def _without_namesake(self, enum: Declaration, cell: Element) -> Declaration:
        """Doxygen pools the members of global namesakes, but links each to its own file's page."""
        home, _, anchor = (enum.origin.identity or "").partition("#")
        homes = self._homes_of_members(cell, anchor)
        pages = {page for pages in homes.values() for page in pages}
        if len(pages) < 2 or home not in pages:
            return enum
        entries = []
        for entry in enum.entries:
            if not homes.get(entry.name):  # A member without a link could be either enum's.
                entries.append(
                    gap(WarningCode.MISSING_MEMBERS, f"{entry.name} may be a namesake's member")
                )
            elif homes[entry.name].pop(0) == home:
                entries.append(entry)
        disowned = frozenset(enum.member_names - {entry.name for entry in entries})
        return replace(enum, entries=tuple(entries), origin=replace(enum.origin, disowned=disowned))

    def _homes_of_members(self, cell: Element, anchor: str) -> dict[str, list[str]]:
        """The pages that each member links to. None are given if all links lead to one page."""
        pages: dict[Element, str] = {}
        for link in cell.iter("a"):
            target = link.get("href", "")
            if anchor and f"#{anchor}a" in target:
                pages[link] = self._name_of(target)
        homes: dict[str, list[str]] = {}
        if len(set(pages.values())) > 1:
            for link in filter(_is_member_link, pages):
                homes.setdefault(names.last(prose(link)), []).append(pages[link])
        return homes

    def _in_its_language(self, enum: Declaration, signature: str) -> Declaration:
        if self._language:
            return replace(enum, language=self._language)
        guess = UNKNOWN if _FOREIGN_SEPARATOR.search(signature.partition("{")[0]) else NAME
        return replace(enum, language=guess, origin=replace(enum.origin, language_is_guess=True))

    def _listings_among(self, links: Iterable[str]) -> Iterator[str]:
        pages = (self._name_of(str(link)) for link in links)
        return filter(is_listing_name, pages)


def _link_to_details(cell: Element, *, is_named: bool) -> str:
    """The link of the enum's name or, if it has none, that of a member."""
    starts_with_a_link = len(cell) > 0 and cell[0].tag == "a" and not (cell.text or "").strip()
    if starts_with_a_link or not is_named:
        for link in cell.iter("a"):
            if target := link.get("href"):
                return target
    return ""


def _file_links(paragraph: Element) -> Iterator[str]:
    """The links in "Go to the source code of this file" and in `#include <box.h>`."""
    parent = paragraph.getparent()
    at_top = parent is not None and (parent.tag == "body" or has_class(parent, "contents"))
    for link in paragraph.iter("a"):
        if at_top or next(link.iterancestors("code"), None) is not None:
            yield link.get("href", "")


def _is_member_link(link: Element) -> bool:
    """An initialiser links to members too, but only a member's name follows a comma or a brace."""
    before = link.getprevious()
    while before is not None and before.tag == "br" and not (before.tail or "").strip():
        before = before.getprevious()
    return before is not None and (before.tail or "").rstrip().endswith((",", "{"))


def _with_c_separators(signature: str) -> str:
    """The names of C#, Java and PHP are read as C++ would spell them, but not their strings."""
    if "." not in signature and "\\" not in signature:
        return signature
    return re.sub(
        rf"""{STRING}|{CHARACTER}|({_FOREIGN_SEPARATOR.pattern})""",
        lambda found: "::" if found[1] else found[0],
        signature,
    )


def _labels(block: Element, signature: str) -> list[str]:
    spans = (prose(span) or "" for span in block.iter("span") if has_class(span, "mlabel"))
    old = _OLD_LABELS.search(signature)
    return [*spans, *(old[1].split(", ") if old else ())]


def _is_member_row(row: Element) -> bool:
    """Before 1.8.3 the cells have no class, but the name is set in `<em>` beside its anchor."""
    if len(row) < 2:
        return False
    return has_class(row[0], "fieldname") or row[0].find("em/a[@class='anchor']") is not None


def _entry(row: Element) -> Entry:
    name, *initialiser, body = row
    expression = None
    if initialiser:  # The column of SHOW_ENUM_VALUES.
        expression = (prose(initialiser[0]) or "").removeprefix("=").strip() or None
    return Entry(names.last(prose(name)), expression, prose(body), _deprecation([body]))


def _outermost(element: Element, within: Element) -> Element:
    for ancestor in element.iterancestors():
        if ancestor is within:
            break
        element = ancestor
    if element.tag != "p":
        return element
    return next(element.iter("dl", "table"), element)


def _deprecation(parts: list[Element]) -> str | None:
    for note in (note for part in parts for note in part.iter("dl")):
        if has_class(note, "deprecated") or note.xpath("dt//a[contains(@href, 'deprecated.')]"):
            return prose(note.find("dd")) or "deprecated"
    return None


def scope_of(page_name: str, root: Element) -> str | None:
    """None for a file, a group or any other page whose enums carry their own qualifiers."""
    heading = find(root, "div", "title")
    if heading is None:
        heading = next(root.iter("h1"), None)
    title = prose(heading, _is_label) or root.findtext(".//title") or ""
    # The file's name says it in any language, and even under HIDE_SCOPE_NAMES. But a saved
    # page may have any name, so the title must agree.
    encoded = scope_in_name(page_name)
    if encoded and re.search(rf"\b{re.escape(names.last(encoded))}\b", title, re.ASCII):
        return encoded
    return english_scope(title.rpartition(": ")[2])


def english_scope(title: str) -> str | None:
    """The name in `ns::Box Class Reference`."""
    english = _ENGLISH_TITLE.match(title[:2000]) if " Reference" in title else None
    if not english:
        return None
    return "::".join(names.split(english[1]))


def _is_label(element: Element) -> bool:
    return element.get("class") in ("mlabels", "ingroups")
