"""Which tables are enums. One is known by its columns and its heading, and is never counted."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enumcat.catalogue.findings import Entry
from enumcat.parsers.common.prose.members import Members
from enumcat.parsers.common.prose.outline import Section
from enumcat.parsers.common.prose.titles import Subject, mentions_enums

PROTOBUF_COLUMNS = ("name", "number", "description")
_LIKELIEST = Members((), says_enum=True)
_OF_OTHER_THINGS = re.compile(r"\b(?:registers?|parameters?|macros?|defines)\b|寄存器|参数", re.I)
_CALLED_ENUM = re.compile(r"(?:(?:An?|The|This) )?[Ee]num(?:eration|erates)?\b|[^。]{0,60}枚举")
_NAME_OF_A_FUNCTION = re.compile(r"(?:[gs]et|is|has|create|Enum)[A-Z]\w*")
_OF_OTHER_KINDS = re.compile(
    r"\b(?:function|method|message|command|struct|structure|register|macro|constant)s\b", re.I
)


class EnumTable(NamedTuple):
    """The rows of all tables of one enum, and the section that names it."""

    owner: Section
    entries: list[Entry]


def enum_tables(sections: Sequence[Section], *, announced_only: bool) -> Iterator[EnumTable]:
    """The enums that have a table, and with no entries those that are announced without one."""
    rows: dict[Section, list[Entry]] = {}
    for section in sections:
        if _is_announced(section):
            rows.setdefault(section, [])
        if _owner(section, _LIKELIEST) is None:
            continue  # Reading a table is slow, and none could have an owner here.
        for members in section.members:
            owner = _owner(section, members)
            if owner and _is_enum(owner, section, members, announced_only=announced_only):
                rows.setdefault(owner, []).extend(members.entries)
            elif section.title.kind is Subject.ENUM and members.has_constant_names:
                rows.setdefault(section, [])
    return (EnumTable(owner, entries) for owner, entries in rows.items())


def _is_announced(section: Section) -> bool:
    is_among_enums = section.parent is not None and section.parent.title.kind is Subject.ENUMS
    if section.title.kind is Subject.NAME and is_among_enums:
        return section.title.names_a_type or any(listed.tag == "table" for listed in section.lists)
    return section.title.kind is Subject.ENUM and section.title.names_a_type


def _owner(section: Section, members: Members) -> Section | None:
    """The nearest section that names something. A list of bare names must be right below it."""
    for outer in section.upward():
        kind = outer.title.kind
        if kind is Subject.ENUM:
            return outer
        if kind is Subject.MEMBERS and outer.sibling and outer.sibling.title.kind is Subject.ENUM:
            return outer.sibling
        if kind is Subject.NAME:
            return outer
        speaks_for_itself = members.has_values or members.says_enum
        is_mere_rubric = (kind is Subject.OTHER and speaks_for_itself) or (
            kind is Subject.ENUMS and members.says_enum and outer is section
        )
        if kind is not Subject.MEMBERS and not is_mere_rubric:
            return None
    return None


def _is_enum(owner: Section, section: Section, members: Members, *, announced_only: bool) -> bool:
    if not members.names_are_headed:
        return False
    if not members.is_table and section.title.kind is not Subject.MEMBERS:
        return False  # A list in prose is as likely to be of related things.
    if owner.title.kind is Subject.ENUM:
        return _is_announced_enum(owner, section, members)
    if members.says_enum and not members.has_foreign_columns:
        return members.has_values or owner.title.names_a_type
    is_direct = section is owner or section.title.kind is Subject.MEMBERS
    return is_direct and not announced_only and _is_unannounced_enum(owner, members)


def _is_announced_enum(owner: Section, section: Section, members: Members) -> bool:
    """The heading says so, but `Device enumeration` may be about finding devices."""
    if members.has_foreign_columns and not members.has_values:
        return False
    if owner.title.names_a_type or section.title.kind is Subject.MEMBERS:
        return True
    return members.says_enum or members.has_constant_names


def _is_unannounced_enum(owner: Section, members: Members) -> bool:
    """The heading is a bare name, so the page must give other signs."""
    above = owner.parent or owner
    if above.title.kind is Subject.ENUMS:
        return members.has_values or (members.is_table and not members.has_foreign_columns)
    if members.headings == PROTOBUF_COLUMNS:
        return members.has_values
    if not members.has_values or _NAME_OF_A_FUNCTION.fullmatch(owner.title.name):
        return False
    introduction = owner.introduction
    is_called_enum = bool(_CALLED_ENUM.match(introduction))
    if members.has_foreign_columns:
        return is_called_enum and members.has_constant_names
    if _OF_OTHER_THINGS.search(introduction) or _OF_OTHER_KINDS.search(above.text):
        return is_called_enum
    if mentions_enums(introduction):
        return members.has_constant_names or members.has_only_literals
    return owner.title.names_a_type and members.has_only_literals
