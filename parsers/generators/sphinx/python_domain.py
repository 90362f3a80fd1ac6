"""Classes in Sphinx's Python domain. Which of them are enums is decided for the whole site."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree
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
_VARIABLES_FIELDS = etree.XPath("dl/dt[starts-with(normalize-space(), 'Variables')]")
_ATTRIBUTES_TABLES = etree.XPath("p[normalize-space() = 'Attributes']/following-sibling::*[1]")
_VALUES_TERMS = etree.XPath("dl/dt[. = 'Values:']/following-sibling::dd[1]/dl/dt")


def classes(page: Page, parser: str) -> Iterator[Declaration]:
    """The classes of a page."""
    beside = by_hand.tables_beside(page.tree)
    is_native = page.has("Members:")
    class_names: list[str] = []
    for block in page.tree.iter("dl"):
        kind = objects.kind_of(block)
        if kind not in (*_CLASSES, *_ATTRIBUTES) or (term := block.find("dt")) is None:
            continue
        source = Source(page.name, term.get("id"), parser)
        if kind in _CLASSES or _is_an_enum_as_data(block, term):
            found = _class(block, term, source, page, is_native=is_native)
            class_names.append(found.name or "")
            yield _with_tables(found, block, beside.get(source.anchor or "", []))
        elif _stands_beside_its_class(block, term):
            owner = _owner_of(term, class_names)
            entries = tuple(_described(entry, block) for entry in _attributes(block))
            yield Declaration(
                owner,
                entries,
                forms.LIST,
                source,
                NAME,
                details=ClassDetails(),
                origin=Origin(owner),
            )


def _is_an_enum_as_data(block: Element, term: Element) -> bool:
    """An enum that a function makes may be documented as `Mode(enum)`."""
    is_data = objects.kind_of(block) == ("py", "data")
    return is_data and objects.signature_of(term).endswith("(enum)")


def _owner_of(attribute: Element, classes_above: list[str]) -> str:
    """An attribute's id may lack the module that its class has."""
    owner = attribute.get("id", "").rpartition(".")[0]
    if classes_above and classes_above[-1].endswith(f".{owner}"):
        return classes_above[-1]
    return owner


def _stands_beside_its_class(block: Element, term: Element) -> bool:
    """autosummary can give each attribute a page of its own. Data mostly belongs to a module."""
    if objects.parent_of(block) is not None:
        return False
    owner = names.last(term.get("id", "").rpartition(".")[0])
    return bool(owner) and (objects.kind_of(block) == _ATTRIBUTES[0] or owner[0].isupper())


def _with_tables(found: Declaration, block: Element, beside: list[Element]) -> Declaration:
    """An enum that documents no attribute may list its members in a table."""
    has_own_attributes = any(entry.name not in INHERITED_ATTRIBUTES for entry in found.entries)
    if has_own_attributes or not _is_hinted_an_enum(found):
        return found
    entries = list(by_hand.members_in_body(block, found.name))
    for table in filter(None, map(members_in, beside)):
        entries += table.entries
    return replace(found, entries=one_per_name(entries))


def _class(
    block: Element, term: Element, source: Source, page: Page, *, is_native: bool
) -> Declaration:
    body, name = block.find("dd"), _name(block)
    children = list(objects.children(body))
    members = [child for child in children if objects.kind_of(child) in _ATTRIBUTES]
    attributes = {member: list(_attributes(member)) for member in members}
    entries = list(chain.from_iterable(attributes.values()))
    description = objects.description_of(body) or ""
    details = _details(block, term, name, description, entries)
    if _has_own_new(children):
        details = replace(details, overrides=(UNSEEN_NEW,))
    listings = _listings(term, page)
    # Most classes are plainly no enums, and their attributes' text is the bulk of a page.
    if details.looks_like_enum or details.bases or _has_constants(entries) or listings:
        entries = [_described(entry, member) for member in members for entry in attributes[member]]
    enum = Declaration(
        name,
        one_per_name([*entries, *_listed_in_text(body, is_native=is_native)]),
        forms.LIST,
        source,
        NAME,
        description=re.split(r"(?:^| )Members:(?: |$)", description)[0] or None,
        deprecated=objects.deprecation_of(body),
        details=details,
    )
    related = listings if _may_be_an_enum(enum) else ()
    return replace(enum, origin=Origin(identity=name, related=related))


def _details(
    block: Element, term: Element, name: str, description: str, attributes: list[Entry]
) -> ClassDetails:
    parameters = ""
    if shown := signatures.CLASS.search(objects.signature_of(term)):
        parameters = shown[2] or ""
    first_paragraph = block.find("dd/p")
    if first_paragraph is not None and _lists_bases(first_paragraph):
        bases = bases_in(first_paragraph)
    else:
        bases = _bases_in_signature(parameters)
    is_enum = signatures.looks_like_enum(name, parameters, description, attributes)
    is_declared = objects.kind_of(block) in _ENUMS or _is_an_enum_as_data(block, term)
    details = ClassDetails(bases=bases, looks_like_enum=is_enum or is_declared, evaluated=is_enum)
    if bases or details.looks_like_enum:
        return details
    return by_hand.judged(details, block, parameters, attributes)


def _listed_in_text(body: Element | None, *, is_native: bool) -> Iterator[Entry]:
    if body is None:
        return
    if is_native:
        yield from _native_members(body)
    yield from _fields(body)
    yield from _values(body)


def _bases_in_signature(parameters: str) -> tuple[str, ...]:
    """Some themes write `class Mode(enum.IntEnum)`, where others list the parameters."""
    listed = tuple(parameters.strip("() ").replace(" ", "").split(","))
    if not re.fullmatch(r"(?:enum\.)?(?:Int|Str)?(?:Enum|Flag)", listed[-1]):
        return ()
    return listed


def _has_own_new(children: list[Element]) -> bool:
    for child in children:
        for term in child.iterchildren("dt"):
            if term.get("id", "").endswith(".__new__"):
                return objects.kind_of(child)[1] == "method"
    return False


def _is_hinted_an_enum(shown: Declaration) -> bool:
    details = class_details(shown)
    return details.looks_like_enum or bool(re.search("Enum|Flag", " ".join(details.bases)))


def _may_be_an_enum(shown: Declaration) -> bool:
    if _is_hinted_an_enum(shown) or _has_constants(shown.entries):
        return True
    return bool(shown.entries) and not class_details(shown).bases


def _has_constants(entries: Iterable[Entry]) -> bool:
    return any(entry.expression or entry.name.isupper() for entry in entries)


def _listings(term: Element, page: Page) -> tuple[str, ...]:
    """The page that `[source]` leads to."""
    targets = [link.get("href", "") for link in term.iter("a")]
    own = [target for target in targets if viewcode.is_listing(target) and "://" not in target]
    return tuple(map(page.name_of, own))


def _name(block: Element) -> str:
    term = block.find("dt")
    if term is None:
        return ""
    if "." in term.get("id", ""):
        return term.get("id", "")
    text = objects.signature_of(term)
    shown = signatures.CLASS.search(text)
    own = shown[1].replace(" ", "") if shown else text
    parent = objects.parent_of(block)
    if parent is None:
        return own
    return f"{_name(parent)}.{own}"


def _lists_bases(paragraph: Element) -> bool:
    """The label is translated, but it always ends in a colon and is followed by references."""
    label = (paragraph.text or "").strip()
    tails = "".join(child.tail or "" for child in paragraph)
    is_short = label.endswith((":", "\uff1a")) and len(label.split()) <= 2
    return label == "Bases:" or (is_short and len(paragraph) > 0 and not re.search(r"\w", tails))


def _attributes(block: Element) -> Iterator[Entry]:
    for term in block.findall("dt"):
        if entry := signatures.attribute(objects.signature_of(term)):
            yield entry


def _described(entry: Entry, block: Element) -> Entry:
    body = block.find("dd")
    description, deprecated = objects.description_of(body), objects.deprecation_of(body)
    return replace(entry, description=description, deprecated=deprecated)


def _native_members(body: Element) -> Iterator[Entry]:
    """pybind11 writes `Members:` into the docstring, then `NAME : description` for each."""
    headings = body.xpath("(.//p | .//dt)[normalize-space() = 'Members:']")
    if not headings:
        return
    is_indented = bool(headings[0].xpath("following-sibling::*[1][not(self::p)]"))
    for following in headings[0].itersiblings():
        if objects.kind_of(following)[0]:
            break
        if is_indented and following.tag == "p":
            continue  # It does not indent the later paragraphs of a member's docstring.
        for paragraph in following.iter("p"):
            if member := _NATIVE_MEMBER.fullmatch(prose(paragraph) or ""):
                yield Entry(member[1], description=member[2] or None)


def _fields(body: Element) -> Iterator[Entry]:
    """napoleon's `Variables` field, and autosummary's table under the rubric `Attributes`."""
    for term in _VARIABLES_FIELDS(body):
        items = term.xpath("following-sibling::dd[1]//li") or term.xpath("following-sibling::dd[1]")
        for field in filter(None, (_FIELD.fullmatch(prose(item) or "") for item in items)):
            yield Entry(field[1], description=field[2] or None)
    for table in _ATTRIBUTES_TABLES(body):
        for row in (row for row in table.iter("tr") if len(row) == 2):
            if any(has_class(ancestor, "autosummary") for ancestor in row.iterancestors("table")):
                yield Entry(signature(row[0]).rpartition(".")[2].strip(), None, prose(row[1]))


def _values(body: Element) -> Iterator[Entry]:
    """A docstring's list `Values:`, with `NAME (1):` above each description."""
    for term in _VALUES_TERMS(body):
        if member := _VALUE.fullmatch(prose(term) or ""):
            yield Entry(member[1], member[2], prose(term.getnext()))
