"""Classes in Sphinx's Python domain. Which of them are enums is decided for the whole site."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry, Origin, one_per_name
from enumcat.catalogue.model import Source
from enumcat.languages.python.public import (
    INHERITED_ATTRIBUTES,
    NAME,
    UNSEEN_NEW,
    ClassDetails,
    class_details,
)
from enumcat.parsers.common.markup import Element, has_class, prose, signature
from enumcat.parsers.common.prose.members import members_in
from enumcat.parsers.common.python_bases import bases_in
from enumcat.parsers.generators.sphinx import by_hand, objects, signatures, viewcode
from enumcat.parsers.page import Page

_ENUMS = (("py", "enum"), ("py", "flag"))
_CLASSES = (("py", "class"), ("py", "exception"), *_ENUMS)
_ATTRIBUTES = (("py", "attribute"), ("py", "data"))
_NATIVE_MEMBER = re.compile(r"(\w+)(?: : ?(.*))?")
_VALUE = re.compile(r"(\w++) \((-?\d++)\):?")
_FIELD = re.compile(r"(\w+)(?: \(.*?\))?(?: ?[–—-]+ ?(.*))?")


def classes(page: Page, parser: str) -> Iterator[Declaration]:
    """The classes of a page."""
    beside = by_hand.tables_beside(page.tree)
    is_native = page.has("Members:")
    for block in page.tree.iter("dl"):
        kind, term = objects.kind_of(block), block.find("dt")
        if term is None:
            continue
        source = Source(page.name, term.get("id"), parser)
        if kind in _CLASSES:
            found = _class(block, term, source, page, is_native=is_native)
            yield _with_tables(found, block, beside.get(source.anchor or "", []))
        elif _stands_beside_its_class(block, term):
            owner, entries = term.get("id", "").rpartition(".")[0], tuple(_attributes(block))
            yield Declaration(
                owner,
                entries,
                forms.LIST,
                source,
                NAME,
                details=ClassDetails(),
                origin=Origin(owner),
            )


def _stands_beside_its_class(block: Element, term: Element) -> bool:
    """autosummary can give each attribute a page of its own. Data mostly belongs to a module."""
    kind, owner = objects.kind_of(block), names.split(term.get("id"))[-2:-1]
    if kind not in _ATTRIBUTES or not owner or objects.parent_of(block) is not None:
        return False
    return kind == _ATTRIBUTES[0] or owner[0][0].isupper()


def _with_tables(found: Declaration, block: Element, beside: list[Element]) -> Declaration:
    """An enum that documents no attribute may list its members in a table."""
    details = class_details(found)
    is_enum = details.looks_like_enum or re.search("Enum|Flag", " ".join(details.bases))
    if not is_enum or any(entry.name not in INHERITED_ATTRIBUTES for entry in found.entries):
        return found
    tables = filter(None, [by_hand.members_in_body(block), *map(members_in, beside)])
    return replace(
        found, entries=one_per_name(entry for table in tables for entry in table.entries)
    )


def _class(
    block: Element, term: Element, source: Source, page: Page, *, is_native: bool
) -> Declaration:
    body = block.find("dd")
    name = _name(block)
    shown = signatures.CLASS.search(objects.signature_of(term))
    members = (child for child in objects.children(body) if objects.kind_of(child) in _ATTRIBUTES)
    entries = [entry for member in members for entry in _attributes(member)]
    paragraphs = [] if body is None else body.findall("p")
    bases = next((p for p in paragraphs[:1] if _lists_bases(p)), None)
    description = objects.description_of(body)
    is_enum = signatures.looks_like_enum(
        name, (shown and shown[2]) or "", description or "", entries
    )
    listed = []
    if body is not None:
        listed = [*(_native_members(body) if is_native else ()), *_fields(body), *_values(body)]
    details = ClassDetails(
        bases=_bases_in_signature(shown and shown[2]) if bases is None else bases_in(bases),
        overrides=(UNSEEN_NEW,) if _has_own_new(body) else (),
        looks_like_enum=is_enum or objects.kind_of(block) in _ENUMS,
        evaluated=is_enum,
    )
    takes_arguments = bool(shown and (shown[2] or "").strip("() "))
    if not (details.bases or details.looks_like_enum or takes_arguments):
        details = by_hand.judged(details, block, entries)
    enum = Declaration(
        name,
        one_per_name([*entries, *listed]),
        forms.LIST,
        source,
        NAME,
        description=re.split(r"(?:^| )Members:(?: |$)", description or "")[0] or None,
        deprecated=objects.deprecation_of(body),
        details=details,
    )
    return replace(enum, origin=Origin(identity=name, related=_listing(term, enum, page)))


def _bases_in_signature(parameters: str | None) -> tuple[str, ...]:
    """Some themes write `class Mode(enum.IntEnum)`, where others list the parameters."""
    listed = tuple((parameters or "").strip("() ").replace(" ", "").split(","))
    return listed if re.fullmatch(r"(?:enum\.)?(?:Int|Str)?(?:Enum|Flag)", listed[-1]) else ()


def _has_own_new(body: Element | None) -> bool:
    methods = (child for child in objects.children(body) if objects.kind_of(child)[1] == "method")
    return any(
        term.get("id", "").endswith(".__new__") for method in methods for term in method.iter("dt")
    )


def _listing(term: Element, shown: Declaration, page: Page) -> tuple[str, ...]:
    """The page that `[source]` leads to, unless the class shows that it is no enum."""
    details = class_details(shown)
    has_constants = any(entry.expression or entry.name.isupper() for entry in shown.entries)
    hinted = details.looks_like_enum or re.search("Enum|Flag", " ".join(details.bases))
    if not (hinted or has_constants or (shown.entries and not details.bases)):
        return ()
    targets = (link.get("href", "") for link in term.iter("a"))
    return tuple(
        page.name_of(target)
        for target in targets
        if viewcode.is_listing(target) and "://" not in target
    )


def _name(block: Element) -> str:
    term = block.find("dt")
    if term is None or "." in term.get("id", ""):
        return "" if term is None else term.get("id", "")
    text = objects.signature_of(term)
    shown = signatures.CLASS.search(text)
    own = shown[1].replace(" ", "") if shown else text
    parent = objects.parent_of(block)
    return own if parent is None else f"{_name(parent)}.{own}"


def _lists_bases(paragraph: Element) -> bool:
    """The label is translated, but it always ends in a colon and is followed by references."""
    label = (paragraph.text or "").strip()
    tails = "".join(child.tail or "" for child in paragraph)
    is_short = label.endswith((":", "\uff1a")) and len(label.split()) <= 2
    return label == "Bases:" or (is_short and len(paragraph) > 0 and not re.search(r"\w", tails))


def _attributes(block: Element) -> Iterator[Entry]:
    body = block.find("dd")
    said, deprecated = objects.description_of(body), objects.deprecation_of(body)
    for term in block.findall("dt"):
        if entry := signatures.attribute(objects.signature_of(term)):
            yield replace(entry, description=said, deprecated=deprecated)


def _native_members(body: Element) -> Iterator[Entry]:
    """pybind11 writes `Members:` into the docstring, then `NAME : description` for each."""
    heading = next(iter(body.xpath("(.//p | .//dt)[normalize-space() = 'Members:']")), None)
    is_indented = heading is not None and bool(
        heading.xpath("following-sibling::*[1][not(self::p)]")
    )
    for following in () if heading is None else heading.itersiblings():
        if objects.kind_of(following)[0]:
            break
        if is_indented and following.tag == "p":
            continue  # It does not indent the later paragraphs of a member's docstring.
        for paragraph in following.iter("p"):
            if member := _NATIVE_MEMBER.fullmatch(prose(paragraph) or ""):
                yield Entry(member[1], description=member[2] or None)


def _fields(body: Element) -> Iterator[Entry]:
    """napoleon's `Variables` field, and autosummary's table under the rubric `Attributes`."""
    for term in body.xpath("dl/dt[starts-with(normalize-space(), 'Variables')]"):
        items = term.xpath("following-sibling::dd[1]//li") or term.xpath("following-sibling::dd[1]")
        for field in filter(None, (_FIELD.fullmatch(prose(item) or "") for item in items)):
            yield Entry(field[1], description=field[2] or None)
    for table in body.xpath("p[normalize-space() = 'Attributes']/following-sibling::*[1]"):
        for row in (row for row in table.iter("tr") if len(row) == 2):
            if any(has_class(ancestor, "autosummary") for ancestor in row.iterancestors("table")):
                yield Entry(signature(row[0]).rpartition(".")[2].strip(), None, prose(row[1]))


def _values(body: Element) -> Iterator[Entry]:
    """A docstring's list `Values:`, with `NAME (1):` above each description."""
    for term in body.xpath("dl/dt[. = 'Values:']/following-sibling::dd[1]/dl/dt"):
        if member := _VALUE.fullmatch(prose(term) or ""):
            yield Entry(member[1], member[2], prose(term.getnext()))
