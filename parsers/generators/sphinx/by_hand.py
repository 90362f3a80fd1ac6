"""Classes that are documented by hand. They show no bases, so only words call them enums."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue.findings import Entry
from enumcat.languages.python.public import ClassDetails
from enumcat.parsers.common.markup import Element, prose
from enumcat.parsers.common.prose.members import Members, members_in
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
_CLASS_LINKS = "a[starts-with(@href, '#')][contains(@href, '.')][code]/@href"
_HEADINGS = "h1 | h2 | h3 | h4 | h5 | h6"


def judged(details: ClassDetails, block: Element, entries: Sequence[Entry]) -> ClassDetails:
    """The details of a class that takes no arguments, with what its text and headings say."""
    opening = _first_sentence(block)
    if called := _CALLED_ENUM.match(opening):
        bases = (f"enum.{called['base']}",) if called["base"] else ()
        return replace(details, bases=bases, looks_like_enum=True, is_called_enum=True)
    if _has_fields(block):
        return details
    headings = list(_headings_above(block))
    if any(read_title(heading).kind is Subject.ENUMS for heading in headings):
        return replace(details, looks_like_enum=True)
    # A passing mention is enough only for a class of nothing but constants.
    has_only_constants = bool(entries) and all(entry.name.isupper() for entry in entries)
    is_mentioned = any(map(mentions_enums, [opening, *headings]))
    return replace(details, looks_like_enum=has_only_constants and is_mentioned)


def members_in_body(block: Element) -> Members | None:
    """The first table of names in an object's own text, or a list of them in capitals."""
    for element in block.xpath("dd/table | dd/div/table | dd/dl | dd/ul"):
        members = None if objects.kind_of(element)[0] else members_in(element)
        if members is None or not members.names_are_headed or members.has_foreign_columns:
            continue
        if members.is_table or all(entry.name.isupper() for entry in members.entries):
            return members
    return None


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
    own = "dd | dd/dl[not(contains(@class, 'method'))]/dd"
    labels = block.xpath(f"({own})/dl[contains(@class, 'field-list')]/dt")
    return any((prose(label) or "").rstrip(":") in ("Type", "Parameters") for label in labels)


def _headings_above(block: Element) -> Iterator[str]:
    for around in block.iterancestors("section", "div"):
        if headings := around.xpath(_HEADINGS):
            yield objects.signature_of(headings[0])
