"""Classes that are documented by hand. They show no bases, so only words call them enums."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree
from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Entry
from enumcat.languages.python.public import ClassDetails
from enumcat.parsers.common.markup import Element, prose
from enumcat.parsers.common.prose.members import members_in
from enumcat.parsers.common.prose.titles import Subject, mentions_enums, read_title
from enumcat.parsers.generators.sphinx import objects

_STANDARD = r"(?:enum\.)?(?P<base>(?:Int|Str)Enum|IntFlag|(?<=enum\.)(?:Enum|Flag))"
# As in `An enumeration of modes`, `This enum lists`, `A subclass of enum.IntEnum`.
_CALLED_ENUM = re.compile(
    rf"""(?: (?:An?|The|This)\ (?:is\ an?\ |class\ is\ an?\ )?
             (?:(?!of\b|for\b|to\b)[\w-]++\ ){{0,2}}? )?
         (?: (?:[Ss]ubclass\ of\ )? {_STANDARD} | [Ee]num(?:erat(?:ion|es|ed\ type))? )
         \b(?!\ is\b|\ members?\b|\ values?\ (?:of|that)\b)""",
    re.VERBOSE,
)
# What signatures show as the parameters of an enum, native ones included.
_OF_AN_ENUM = ("", "value", "*args,**kwargs")
_LISTS = "(dd | dd/div | dd/blockquote/div)/*[self::table or self::dl or self::ul]"
_CLASS_LINKS = "a[starts-with(@href, '#')][contains(@href, '.')][code]/@href"
_HEADINGS = etree.XPath("h1 | h2 | h3 | h4 | h5 | h6")
_FIELD_LABELS = etree.XPath(
    "(dd | dd/dl[not(contains(@class, 'method'))]/dd)/dl[contains(@class, 'field-list')]/dt"
)


def judged(
    details: ClassDetails, block: Element, parameters: str, entries: Sequence[Entry]
) -> ClassDetails:
    """The details of a class that shows no bases, with what its text and headings say."""
    parameters = parameters.strip("() ").replace(" ", "")
    if parameters not in _OF_AN_ENUM:
        return details
    opening = _first_sentence(block)
    if called := _CALLED_ENUM.match(opening):
        bases = (f"enum.{called['base']}",) if called["base"] else ()
        return replace(details, bases=bases, looks_like_enum=True, is_called_enum=True)
    if _has_fields(block):
        return details
    headings = list(_headings_above(block))
    if any(read_title(heading).kind is Subject.ENUMS for heading in headings):
        return replace(details, looks_like_enum=True)
    if parameters == "value" and _has_only_bare_names(block, entries):
        return replace(details, looks_like_enum=True)
    # A passing mention is enough only for a class of nothing but constants.
    has_only_constants = bool(entries) and all(entry.name[0].isupper() for entry in entries)
    is_mentioned = any(map(mentions_enums, [opening, *headings]))
    return replace(details, looks_like_enum=has_only_constants and is_mentioned)


def _has_only_bare_names(block: Element, entries: Sequence[Entry]) -> bool:
    """A plain class that takes a `value` would keep it, or have methods."""
    has_only_attributes = len(list(objects.children(block.find("dd")))) == len(entries)
    return (
        len(entries) > 1 and has_only_attributes and all(entry.name != "value" for entry in entries)
    )


def members_in_body(block: Element, name: str | None = None) -> tuple[Entry, ...]:
    """The first table of names in an object's own text, or else all its lists of constants."""
    listed: list[Entry] = []
    for element in block.xpath(_LISTS):
        members = None if objects.kind_of(element)[0] else members_in(element)
        if members is None or members.has_foreign_columns:
            continue
        is_headed_by_name = members.headings[:1] == (names.last(name).lower().removesuffix("s"),)
        if members.is_table and (members.names_are_headed or is_headed_by_name):
            return members.entries
        if not members.is_table and _are_constants(members.entries, element, block):
            listed += members.entries
    return tuple(listed)


def _are_constants(entries: Sequence[Entry], listed: Element, block: Element) -> bool:
    """A list of plain words, such as `Raises`, counts only below the words `An enumeration`."""
    if listed.tag == "ul" and _CALLED_ENUM.match(_first_sentence(block)):
        return all(entry.name[:1].isupper() for entry in entries)
    return all(entry.name.isupper() for entry in entries)


def tables_beside(root: Element) -> dict[str, list[Element]]:
    """The tables of members that stand beside their class, by the class's anchor."""
    tables: dict[str, list[Element]] = {}
    for table in root.iter("table"):
        if anchor := class_of(table):
            tables.setdefault(anchor, []).append(table)
    return tables


def class_of(table: Element) -> str | None:
    """The one class on the page that the paragraph above a table of members links to."""
    links = table.xpath(f"(. | parent::div)/preceding-sibling::*[1][self::p]/{_CLASS_LINKS}")
    members = members_in(table) if len(set(links)) == 1 else None
    if members and members.names_are_headed and (members.says_enum or members.has_values):
        return str(links[0]).removeprefix("#")
    return None


def _first_sentence(block: Element) -> str:
    first = next(filter(None, map(prose, block.xpath("dd/p"))), "")
    return re.split(r"(?<=[.!?]) ", first[:500])[0]


def _has_fields(block: Element) -> bool:
    """An enum's members need no `Type:`, and its class has no parameters."""
    labels = _FIELD_LABELS(block)
    return any((prose(label) or "").rstrip(":") in ("Type", "Parameters") for label in labels)


def _headings_above(block: Element) -> Iterator[str]:
    for around in block.iterancestors("section", "div"):
        if headings := _HEADINGS(around):
            yield objects.signature_of(headings[0])
