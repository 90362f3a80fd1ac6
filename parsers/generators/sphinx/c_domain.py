"""Enums in Sphinx's C and C++ domains: from Breathe, from kernel-doc, or written by hand."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration, Entry, Origin, is_enum
from enumcat.catalogue.forms import Form
from enumcat.catalogue.model import Source
from enumcat.languages.c.public import NAME, Macro, MacroListing, macro_in, with_c_details
from enumcat.parsers.common.code.blocks import read_blocks
from enumcat.parsers.common.code.html import code_blocks
from enumcat.parsers.common.markup import Element, find, has_class, prose
from enumcat.parsers.generators.sphinx import by_hand, objects, signatures
from enumcat.parsers.page import Page

_DOXYGEN_ID = re.compile(r"_1g?a[0-9a-f]{32}$")
# As in `(0x01) The first flag.`
_LEADING_VALUE = re.compile(r"\((-?(?:0[xX][\da-fA-F]+|0|[1-9]\d*))\) ?(.*)")
# sphinx-c-autodoc names an anonymous enum by a hash, which differs in each build.
_NO_NAME = re.compile(r"(?:anon_\w+_\d{5,})?")
_PART = re.compile(r"(Ut)?(\d+)_?|St")


def enums(page: Page, parser: str) -> Iterator[Declaration]:
    """The enums of a page."""
    found: list[Declaration] = []
    # By hand, `.. cpp:enumerator:: Mode::Fast` may stand beside its enum instead of within it.
    beside: dict[str | None, list[Entry]] = {}
    orphans: dict[Element | None, list[Entry]] = {}
    for block, term in _objects(page):
        source = Source(page.name, term.get("id"), parser)
        if not _is_enumerator(block):
            enum = _enum(block, term, source) if _declares_enum(block) else None
            if enum:
                found.append(enum)
            if not (enum and enum.entries):
                yield from _in_body(block, term, source)
        elif not _stands_in_an_enum(block):
            if owner := _owner_of(block, term, found):
                beside.setdefault(owner, []).extend(_enumerators(block))
            else:
                orphans.setdefault(block.getparent(), []).extend(_enumerators(block))
    for entries in orphans.values():
        yield Declaration(None, tuple(entries), forms.LIST, Source(page.name, None, parser), NAME)
    for enum in found:
        yield replace(enum, entries=(*enum.entries, *beside.get(enum.name, ())))


def _objects(page: Page) -> Iterator[tuple[Element, Element]]:
    """Each object of the two domains, with its first signature."""
    for block in page.tree.iter("dl"):
        term = _signature_in(block)
        if term is not None and objects.kind_of(block)[0] in ("c", "cpp"):
            yield block, term


def _signature_in(block: Element) -> Element | None:
    """sphinx-immaterial puts the `#include` in a term of its own, above the first signature."""
    for term in block.iterchildren("dt"):
        if not has_class(term, "api-include-path"):
            return term
    return None


def _stands_in_an_enum(enumerator: Element) -> bool:
    parent = objects.parent_of(enumerator)
    return parent is not None and _declares_enum(parent)


def _owner_of(enumerator: Element, term: Element, earlier: list[Declaration]) -> str | None:
    """The name of the enum that a lone enumerator belongs to."""
    path = _path_in_id(term.get("id", "")) or []
    if owner := "::".join(path[:-1]):
        return owner
    if earlier and objects.kind_of(enumerator)[0] == "c" and _follows_enum(enumerator):
        return earlier[-1].name
    return None


def macros(page: Page, parser: str) -> Iterator[Macro]:
    """The macros of a page. Only Breathe shows their bodies, and only if it is set to."""
    for block in page.tree.iter("dl"):
        if objects.kind_of(block)[1] != "macro":
            continue
        description = objects.description_of(block.find("dd"))
        for term in block.findall("dt"):
            if macro := macro_in(objects.signature_of(term), page.name):
                source = Source(page.name, term.get("id"), parser)
                listing = MacroListing(source, forms.LIST, description, hides_body=True)
                body = macro.body if _is_from_breathe(term, None) else None
                yield replace(macro, body=body or None, listing=listing)


def _in_body(block: Element, term: Element, source: Source) -> Iterator[Declaration]:
    """The enum of an entry whose text shows it as code, or an anonymous one in its struct."""
    body = block.find("dd")
    if body is None or objects.kind_of(block)[1] not in ("enum", "type"):
        return
    own = prose(find(term, None, "descname"))
    for enum in filter(is_enum, read_blocks(code_blocks(body), forms.CODE, source)):
        is_within = not enum.name and own is not None and f"}} {own};" in (prose(body) or "")
        if own in (names.last(enum.name), enum.details.alias) or is_within:
            yield replace(enum, description=enum.description or prose(body.find("p")))


def _follows_enum(enumerator: Element) -> bool:
    """C has no qualified names, so only its place can say which enum a lone enumerator is of."""
    before = enumerator.itersiblings("dl", preceding=True)
    nearest = next(
        (sibling for sibling in before if objects.kind_of(sibling)[1] != "enumerator"), None
    )
    return nearest is not None and _declares_enum(nearest) and nearest.find(".//dl") is None


def _is_enumerator(block: Element) -> bool:
    """Some projects write an enum as a type, and each of its members as an empty enum within it."""
    kind = objects.kind_of(block)[1]
    if kind != "enum" or block.find("dd/dl[@class]") is not None:
        return kind == "enumerator"
    parent = objects.parent_of(block)
    return parent is not None and objects.kind_of(parent) == ("c", "type")


def _declares_enum(block: Element) -> bool:
    """Before Sphinx 3 the C domain had no enums, so kernel-doc declared them as types."""
    kind, term = objects.kind_of(block)[1], _signature_in(block)
    if kind == "type" and term is not None:
        has_members = any(map(_is_enumerator, objects.children(block.find("dd"))))
        return has_members or bool(re.fullmatch(r"enum \w+", objects.signature_of(term)))
    return kind in ("enum", "enum-class", "enum-struct")


def _enum(block: Element, term: Element, source: Source) -> Declaration:
    domain, kind = objects.kind_of(block)
    body, text = block.find("dd"), objects.signature_of(term)
    if kind == "type" and not text.startswith("enum"):
        text = f"enum {prose(find(term, None, 'descname'))}"
    enum = signatures.c_enum(text, source) or Declaration(text, (), forms.LIST, source, NAME)
    scope = "::".join(filter(None, _path(block)[:-1])) or None
    entries, form = _members(block, term)
    if domain == "c":
        enum = with_c_details(enum, dialect="c")
    elif scope:  # Breathe puts C headers in the C++ domain too, unless it is told otherwise.
        enum = with_c_details(enum, dialect="c++")
    origin = Origin(may_lack_scope=form == forms.SUMMARY and not scope and not _is_of_a_file(term))
    if _NO_NAME.fullmatch(enum.name or ""):
        enum = replace(enum, name=None, scope=scope)
    else:
        enum = replace(enum, name=names.qualify(scope, names.last(enum.name)), scope=None)
        if _path_in_id(source.anchor or ""):
            origin = replace(origin, identity=source.anchor)
    return replace(
        enum,
        entries=entries,
        form=form,
        description=objects.description_of(body),
        deprecated=objects.deprecation_of(body),
        origin=origin,
    )


def _members(block: Element, term: Element) -> tuple[tuple[Entry, ...], Form]:
    """An enum's enumerators, or else the names that its text lists."""
    body = block.find("dd")
    entries: list[Entry] = []
    for member in filter(_is_enumerator, objects.children(body)):
        entries += _enumerators(member)
    if entries:
        return tuple(entries), forms.SUMMARY if _is_from_breathe(term, body) else forms.LIST
    constants = tuple(_constants(block))
    if not constants and (listed := by_hand.members_in_body(block)):
        return listed, forms.LIST
    return constants, forms.TABLE


def _path(block: Element) -> list[str]:
    """Breathe 5 drops the namespace from signatures; the id still has it."""
    path: list[str] = []
    current: Element | None = block
    while current is not None and (term := _signature_in(current)) is not None:
        if whole := _path_in_id(term.get("id", "")):
            return whole + path
        # The second showing of an object has no id.
        parts = (find(term, None, "descclassname"), find(term, None, "descname"))
        shown = "".join(prose(part) or "" for part in parts).replace("[anonymous]", "@")
        own = ["" if "@" in part else part for part in names.split(shown)]
        if own and own[-1]:
            own[-1] += _template_arguments(objects.signature_of(term), own[-1])
        path = own + path
        current = objects.parent_of(current)
    return path


def _template_arguments(signature: str, name: str) -> str:
    """A specialisation has enums of its own, so `template<> struct Rank<int>` is not `Rank`."""
    head = re.split(r"\s:\s", signature)[0]
    found = re.search(rf"(?:struct|class|union) (?:\w++::)*+{re.escape(name)}(<.*>)", head)
    if not found:
        return ""
    return found[1]


def _is_from_breathe(term: Element, body: Element | None) -> bool:
    targets = (span.get("id", "") for span in term.iter("span") if has_class(span, "target"))
    rubrics = () if body is None else body.findall("p/em")
    return any(map(_DOXYGEN_ID.search, targets)) or any(prose(em) == "Values:" for em in rubrics)


def _is_of_a_file(term: Element) -> bool:
    """Doxygen's id tells a global enum from one of a group, whose namespace Breathe leaves off."""
    return any(re.search(r"_8\w+?_1a", span.get("id", "")) for span in term.iter("span"))


def _enumerators(block: Element) -> Iterator[Entry]:
    body = block.find("dd")
    description, deprecated = objects.description_of(body), objects.deprecation_of(body)
    for text in map(objects.signature_of, block.findall("dt")):
        entry = signatures.enumerator(text.removeprefix("enum "), description, deprecated)
        value = _LEADING_VALUE.match(description or "")
        if value and text.startswith("enum ") and not entry.expression:
            entry = replace(entry, expression=value[1], description=value[2] or None)
        yield entry


def _constants(block: Element) -> Iterator[Entry]:
    """kernel-doc lists the members after the enum, and in newer kernels within it."""
    inside = block.xpath("dd//p[normalize-space(strong) = 'Constants']")
    after = block.xpath(
        "following-sibling::*[1]/descendant-or-self::p[normalize-space(strong) = 'Constants']"
    )
    headings = inside + after
    if not headings:
        return
    for term in _terms(headings[0]):
        name, below = prose(term) or "", term.getnext()
        if not re.fullmatch(r"\w+", name):
            continue
        if below is not None and below.tag in ("dd", "blockquote"):
            yield Entry(name, description=prose(below))
        else:
            yield Entry(name)


def _terms(heading: Element) -> Iterator[Element]:
    """A description that starts with a blank line turns its term into a paragraph and a quote."""
    for part in heading.itersiblings():
        if part.tag == "dl" and not objects.kind_of(part)[0]:
            yield from part.findall("dt")
        elif part.tag == "p" and len(part) == 1 and prose(part) == prose(part.find("code")):
            yield part
        elif part.tag != "blockquote":
            return


def _path_in_id(identifier: str) -> list[str] | None:
    """`_CPPv4N2ns4ModeE` and `c.ns.Mode` give [ns, Mode]. An anonymous part is empty."""
    if identifier.startswith("c."):
        return ["" if part.startswith("@") else part for part in identifier[2:].split(".")]
    if not re.match(r"_CPPv\d", identifier):
        return None
    text = identifier[6:]
    if text.startswith("N"):
        text = text[1:].removesuffix("E")
    parts, index = [], 0
    while index < len(text):
        part = _PART.match(text, index)
        if part is None:
            return None  # A template, whose mangling is not worth undoing: the page nests it too.
        start = part.end() if part[1] or not part[2] else part.end(2)
        index = start + int(part[2] or 0)
        parts.append("" if part[1] else text[start:index] or "std")
    return parts
