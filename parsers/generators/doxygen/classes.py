"""Enums that Doxygen shows as classes: those of Python and of Java."""

import posixpath
import re
from collections.abc import Iterator

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry, Origin
from enumcat.catalogue.model import Source
from enumcat.languages.python.public import HOOKS, ClassDetails
from enumcat.languages.python.public import NAME as PYTHON
from enumcat.parsers.common.links import way_to_root
from enumcat.parsers.common.markup import Element, find, find_all, has_class, prose, signature
from enumcat.parsers.common.python_bases import bases_in_text
from enumcat.parsers.generators.doxygen.files import is_hierarchy, is_listing_name
from enumcat.parsers.generators.doxygen.rows import anchor_of, brief_of, is_aside, row_anchor
from enumcat.parsers.page import Page

_DOTTED_NAME = re.compile(r"[A-Za-z_][\w.]*+")
_ATTRIBUTE = re.compile(r"(\w++)(?: = ?(.+))?")
# Doxygen prints a run of spaces in a string as one.
_SPACED_STRING = re.compile(r"""\w?["'].* """)
_JAVA_CONSTANT = re.compile(r"(\w+)(?: ?= ?(\(.+\)))?")
_ENUM_BASES = ("Enum", "Flag", "Choices")


def enum_classes(page: Page, parser: str, language: str | None) -> Iterator[Declaration]:
    """What the page of a Python class, of a Java enum or of the class hierarchy shows."""
    if is_hierarchy(page.name):
        return _python_hierarchy(page, parser)
    if language == PYTHON:
        return _python_class(page, parser)
    return _java_enum(page, parser)


def _python_class(page: Page, parser: str) -> Iterator[Declaration]:
    """The class of a page. Its bases may be only on the site's `hierarchy` page."""
    name = _title_name(page)
    rows = list(_own_rows(page.tree))
    entries = tuple(_static_attributes(rows, _details(page.tree)))
    methods = {(prose(row[-1]) or "").partition(" ")[0] for _, row in rows}
    bases = _inherited_from(page)
    related = list(_listing_of(page))
    if page.has("dynheader") and not bases:
        extension = posixpath.splitext(page.name)[1]
        related.append(
            page.name_of(f"{way_to_root(page, 'doxygen.css') or ''}hierarchy{extension}")
        )
    yield Declaration(
        name,
        entries,
        forms.LIST,
        Source(page.name, None, parser),
        PYTHON,
        description=_description(page),
        details=ClassDetails(bases, tuple(hook for hook in HOOKS if hook in methods)),
        origin=Origin(name, related=tuple(related) if entries else ()),
    )


def _static_attributes(
    rows: list[tuple[str, Element]], details: dict[str | None, Element | None]
) -> Iterator[Entry]:
    for section, row in rows:
        attribute = _ATTRIBUTE.fullmatch(signature(row[-1]))
        if attribute and section == "pub-static-attribs":
            is_squeezed = bool(_SPACED_STRING.match(attribute[2] or ""))
            yield Entry(
                attribute[1], attribute[2], _description_of(row, details), unproven=is_squeezed
            )


def _inherited_from(page: Page) -> tuple[str, ...]:
    """The bases in the sentence `Inherits str, and Enum.`"""
    for paragraph in page.tree.xpath("//div[@class='contents']/p"):
        text = prose(paragraph) or ""
        if text.startswith("Inherits "):
            return bases_in_text(text.removeprefix("Inherits ").replace(" and ", " ").rstrip("."))
    return ()


def _python_hierarchy(page: Page, parser: str) -> Iterator[Declaration]:
    """The classes below a base that is named like an enum, each with all its bases."""
    rows = {row.get("id", ""): row for row in page.tree.iterfind(".//tr[@id]") if len(row)}
    shown = {key: row[0].xpath("string(b | a[@class='el'])").strip() for key, row in rows.items()}
    bases: dict[str, list[str]] = {}
    enums: dict[str, str] = {}
    for key, row in rows.items():  # The row `row_1_0_` is the first below `row_1_`.
        above, top = re.sub(r"\d+_$", "", key), re.sub(r"(?<=\d_).*", "", key)
        if above in shown and "." in shown[key]:
            bases.setdefault(shown[key], []).append(shown[above])
            links = row[0].xpath("a[@class='el']/@href")
            if links and shown.get(top, "").endswith(_ENUM_BASES):
                enums[shown[key]] = page.name_of(links[0])
    for name, home in enums.items():
        details = ClassDetails(tuple(dict.fromkeys(bases[name])))
        source, origin = Source(home, None, parser), Origin(name, related=(page.name,))
        yield Declaration(name, (), forms.LIST, source, PYTHON, details=details, origin=origin)


def _java_enum(page: Page, parser: str) -> Iterator[Declaration]:
    """Its constants are the attributes that have no type. Their arguments follow a `=`."""
    if not page.has("pub-attribs", "Enum Reference"):
        return
    details = _details(page.tree)
    entries = []
    for section, row in _own_rows(page.tree):
        constant = _JAVA_CONSTANT.match(signature(row[-1]))
        if constant and section == "pub-attribs" and not prose(row[0]):
            entries.append(Entry(constant[1], constant[2], _description_of(row, details)))
    source = Source(page.name, None, parser)
    yield Declaration(
        _title_name(page),
        tuple(entries),
        forms.LIST,
        source,
        "java",
        description=_description(page),
        origin=Origin(related=_listing_of(page)),
    )


def _listing_of(page: Page) -> tuple[str, ...]:
    """The source listing that the page's first "Definition at line" leads to."""
    links = page.tree.xpath("//p/a[contains(@href, '#l')]/@href")
    return tuple(filter(is_listing_name, map(page.name_of, links[:1])))


def _title_name(page: Page) -> str:
    """In any output language, the word of the title that the page's name has too."""
    title = prose(find(page.tree, "div", "title"), lambda part: part.tag != "a") or ""
    words: list[str] = _DOTTED_NAME.findall(title.replace("::", ".")) or [page.name]
    stem = re.sub(r"[\W_]", "", posixpath.basename(page.name)).lower()
    fitting = (word for word in words if names.last(word).replace("_", "").lower() in stem)
    return max(fitting, key=lambda word: "." in word, default=words[0])


def _own_rows(root: Element) -> Iterator[tuple[str, Element]]:
    """Each row of the summary that is not inherited, with the id of its section."""
    for table in find_all(root, "table", "memberdecls"):
        section = "".join(table.xpath("(.//h2//a/@name)[1]"))
        for row in table.iter("tr"):
            if len(row) > 1 and has_class(row[0], "memItemLeft") and not has_class(row, "inherit"):
                yield section, row


def _details(root: Element) -> dict[str | None, Element | None]:
    blocks = find_all(root, "div", "memitem")
    return {anchor_of(block): find(block, "div", "memdoc") for block in blocks}


def _description_of(row: Element, details: dict[str | None, Element | None]) -> str | None:
    return prose(details.get(row_anchor(row) or ""), _is_no_prose) or brief_of(row)


def _is_no_prose(part: Element) -> bool:
    """A docstring stands in a `<pre>`, and an initialiser in a `<div>` behind a bold label."""
    return part.tag != "pre" and (is_aside(part) or bool(part.xpath("self::b[parent::div]")))


def _description(page: Page) -> str | None:
    return prose(find(page.tree, "div", "textblock"), _is_no_prose)
