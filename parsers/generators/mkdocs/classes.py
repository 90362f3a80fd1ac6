"""The classes on an mkdocstrings page. Which of them are enums is decided for the whole site."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry, Origin
from enumcat.catalogue.model import Source
from enumcat.languages.python.public import HOOKS, NAME, ClassDetails, read_classes
from enumcat.parsers.common.code.html import code_blocks
from enumcat.parsers.common.code.numbering import strip_numbers
from enumcat.parsers.common.markup import (
    Element,
    find,
    find_all,
    has_class,
    prose,
    raw_text,
    signature,
)
from enumcat.parsers.common.python_bases import bases_in, bases_in_text
from enumcat.parsers.generators.mkdocs.attributes import attribute, with_source
from enumcat.parsers.page import Page

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "a")
_LABELS = ("doc-labels", "doc-properties", "headerlink")
_SOURCE_FILE = re.compile(r"Source code in (\w[\w/.-]*)\.pyi?")
_ITEM = re.compile(r"(\w+)\s*(?:\(.*?\))?\s*[–—:-]*\s*(.*)")


def classes(page: Page, parser: str) -> Iterator[Declaration]:
    """The classes of a page."""
    for block in find_all(page.tree, "div", "doc-class"):
        heading, contents = _heading(block), _child(block, "doc-contents")
        if contents is not None and (name := _name(heading, contents)):
            anchor = None if heading is None else heading.get("id")
            yield _class(name, heading, contents, Source(page.name, anchor, parser))


def _name(heading: Element | None, contents: Element) -> str | None:
    if heading is not None:
        name = heading.get("id", "")
        if _is_repeat(heading):
            return re.sub(r"_\d+$", "", name)
        return name
    # Without `show_root_toc_entry` the class has no id at all, but its members' ids name it.
    members = (_heading(block) for block in find_all(contents, "div", "doc-object"))
    owners = (member.get("id", "").rpartition(".")[0] for member in members if member is not None)
    in_source = re.search(r"^[\d ]*+class (\w+)", raw_text(contents), re.MULTILINE)
    return next(owners, in_source and in_source[1])


def _class(name: str, heading: Element | None, contents: Element, source: Source) -> Declaration:
    bases = next(
        (
            paragraph
            for paragraph in contents.findall("p")
            if (prose(paragraph) or "").startswith("Bases:")
        ),
        None,
    )
    parts = list(_attributes_section(contents))
    shown = Declaration(
        name,
        (),
        forms.LIST,
        source,
        NAME,
        description=prose(contents, lambda part: part is bases or part in parts or _is_apart(part)),
        deprecated=_deprecation(heading, contents),
        origin=_origin(name, contents),
        details=ClassDetails(
            bases=_bases_in_heading(heading) if bases is None else bases_in(bases),
            overrides=tuple(_hooks(contents)),
        ),
    )
    entries = [*_attributes(contents), *(entry for part in parts for entry in _described(part))]
    return with_source(shown, entries, _source(contents, shown))


def _origin(name: str, contents: Element) -> Origin:
    """A module that imports an enum may show it again, but with the file that defines it."""
    for summary in contents.iterfind("details/summary"):
        if file := _SOURCE_FILE.fullmatch(prose(summary) or ""):
            module = names.split(file[1].removesuffix("/__init__").replace("/", "."))
            scope = names.split(name)[:-1]
            is_at_home = names.ends_with(module, scope) or module[-1] in scope[:-1]
            return Origin(name, fingerprint=file[1], inherited=not is_at_home)
    return Origin(name)


def _hooks(contents: Element) -> Iterator[str]:
    """Initialisers are shown as they are written, so a method that may change them matters."""
    for block in find_all(contents, "div", "doc-function"):
        heading = _heading(block)
        name = "" if heading is None else names.last(heading.get("id"))
        if name in HOOKS:
            yield name


def _is_repeat(heading: Element) -> bool:
    """MkDocs numbers an id that a page has already, as in `Mode_1`."""
    own = names.last(heading.get("id"))
    return (
        bool(re.search(r"_\d+$", own))
        and bool(prose(heading))
        and own not in (prose(heading) or "")
    )


def _heading(block: Element) -> Element | None:
    """Without `show_root_heading`, an empty anchor still carries the id."""
    for child in block.iterchildren(*_HEADINGS):
        if child.get("id"):
            return child
    return None


def _child(block: Element, name: str) -> Element | None:
    for child in block:
        if has_class(child, name):
            return child
    return None


def _bases_in_heading(heading: Element | None) -> tuple[str, ...]:
    """The legacy handler prints `Mode (Enum)`."""
    text = "" if heading is None else signature(heading, _is_label)
    inside = re.search(r"\s\(([\w\s.,]+)\)$", text)
    if not inside:
        return ()
    return bases_in_text(inside[1])


def _source(contents: Element, shown: Declaration) -> Declaration | None:
    for details in contents.iterchildren("details"):
        for block in code_blocks(details):
            text = "\n".join(strip_numbers(block.text.split("\n")))
            for found in read_classes(text, forms.CODE, shown.source):
                if found.name == names.last(shown.name):
                    return found
    return None


def _attributes(contents: Element) -> Iterator[Entry]:
    children = _child(contents, "doc-children")
    if children is None:
        return
    for block in children:
        heading = _heading(block) if has_class(block, "doc-attribute") else None
        if heading is None or not _is_class_attribute(heading):
            continue
        # `separate_signature` moves the initialiser from the heading to a block below it.
        code = next((part for part in block if _is_signature(part)), None)
        text = signature(heading, _is_label) if code is None else raw_text(code)
        if entry := attribute(text) or attribute(names.last(heading.get("id"))):
            body = _child(block, "doc-contents")
            deprecated = _deprecation(heading, body)
            yield replace(entry, description=prose(body, _is_apart), deprecated=deprecated)


def _is_class_attribute(heading: Element) -> bool:
    labels = {prose(label) for label in heading.iter("small")}
    return "class-attribute" in labels or not labels & {
        "property",
        "instance-attribute",
        "cached",
        "readonly",
    }


def _attributes_section(contents: Element) -> Iterator[Element]:
    """The docstring's `Attributes:` section: its title, and a table or a list."""
    for part in contents:
        if (
            part.tag == "p"
            and prose(part) == "Attributes:"
            and (listed := part.getnext()) is not None
        ):
            yield from (part, listed)
        elif (prose(part.find(".//th")) or "").upper() == "ATTRIBUTE" and not _is_apart(part):
            yield part  # The spacy style puts the title in the table's head.


def _described(section: Element) -> Iterator[Entry]:
    for row in section.iter("tr"):
        cells = row.findall("td")
        if len(cells) > 1 and (name := prose(cells[0]) or "").isidentifier():
            text = prose(cells[-1], lambda part: has_class(part, "doc-attribute-annotation"))
            yield Entry(name, description=text)
    for item in section.findall("li"):
        if found := _ITEM.match(prose(item) or ""):
            yield Entry(found[1], description=found[2] or None)


def _deprecation(heading: Element | None, body: Element | None) -> str | None:
    if body is not None:
        for part in body.iterchildren("details", "div"):
            if has_class(part, "deprecated"):
                return prose(part)
    label = None if heading is None else find(heading, "small", "doc-label-deprecated")
    if label is None:
        return None
    return "deprecated"


def _is_signature(element: Element) -> bool:
    return (
        element.tag == "pre"
        or has_class(element, "doc-signature")
        or (element.tag == "div" and has_class(element, "highlight"))
    )


def _is_label(element: Element) -> bool:
    return any(has_class(element, name) for name in _LABELS)


def _is_apart(element: Element) -> bool:
    is_source = element.tag == "details" and (prose(element.find("summary")) or "").startswith(
        "Source code"
    )
    return (
        is_source or has_class(element, "mkdocstrings-source") or has_class(element, "doc-children")
    )
