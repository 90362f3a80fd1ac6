"""One page's enums, from its code and its tables together."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, Finding, Origin, is_enum, one_per_name
from enumcat.catalogue.forms import Role
from enumcat.catalogue.model import Source
from enumcat.languages import registry
from enumcat.languages.c.public import NAME, Head, with_c_details
from enumcat.parsers.common.code.blocks import Block, read_blocks
from enumcat.parsers.common.code.html import label_of
from enumcat.parsers.common.markup import raw_text
from enumcat.parsers.common.prose import matching, placing
from enumcat.parsers.common.prose.outline import Section, sections_of
from enumcat.parsers.common.prose.tables import PROTOBUF_COLUMNS, EnumTable, enum_tables
from enumcat.parsers.common.prose.titles import Subject
from enumcat.parsers.page import Page

_NAMESPACE_FOLDER = re.compile(r"(?:^|/)namespaces/(\w+)(?=/(?:enumerations|namespaces)/|\.md$)")
_HEADER = re.compile(r"\b\w++\.h(?:pp)?\b")


def with_tables(
    findings: Iterable[Finding],
    sections: Sequence[Section],
    source: Source,
    role: Role,
    language: str | None = None,
) -> Iterator[Finding]:
    """The findings of a page's code, placed and described, and the enums that only tables show.

    A generator that gives its `language` announces each enum, so no other table is taken for one.
    """
    enums = []
    for finding in findings:
        if is_enum(finding) and finding.member_names:
            enums.append(finding)
        else:
            yield finding
    places = placing.places_of(enums, sections)
    tables = {
        table.owner: table for table in enum_tables(sections, announced_only=language is not None)
    }
    headings = [
        placing.heading_of(e, sections[index]) for e, index in zip(enums, places, strict=True)
    ]
    own = [tables.pop(heading, None) if heading else None for heading in headings]
    own = matching.with_namesakes(enums, own, tables)
    if matching.are_synopses(enums, own):
        enums = [replace(enum, form=replace(forms.TABLE, role=enum.form.role)) for enum in enums]
    beside = matching.rows_beside(enums, places, sections, tables)
    for enum, index, heading, table, rows in zip(enums, places, headings, own, beside, strict=True):
        enum = placing.described(enum, [*(table.entries if table else ()), *rows])
        yield _placed(_with_further_rows(enum, table), sections[index], heading)
    if not tables:
        return
    if language is None:
        language = _language_of(sections)
    for table in tables.values():
        yield _declaration(table, source, role, language)


def headed_enums(page: Page, parser: str, *, has_code: bool) -> Iterator[Declaration]:
    """The enums of a C generator that heads each with its name. Other code is only an example."""
    source = Source(page.name, None, parser)
    sections = sections_of(page.tree)
    blocks = (
        Block(raw_text(pre))
        for section in sections
        if has_code and section.title.kind in (Subject.ENUM, Subject.NAME)
        for pre in section.code[:1]
    )
    in_code = (block for block in read_blocks(blocks, forms.CODE, source) if is_enum(block))
    for enum in with_tables(in_code, sections, source, Role.REFERENCE, NAME):
        if is_enum(enum) and enum.origin.has_heading:
            yield enum


def _placed(enum: Declaration, section: Section, heading: Section | None) -> Declaration:
    enum = placing.scoped(enum, section)
    if heading is None:
        return enum
    origin = replace(enum.origin, has_heading=True)
    return replace(enum, description=enum.description or heading.description, origin=origin)


def _with_further_rows(enum: Declaration, table: EnumTable | None) -> Declaration:
    """The code may lack a member of its table. One that has a value there is added."""
    shown = enum.member_names
    lacking = [row for row in table.entries if row.name not in shown] if table else []
    further = [replace(row, counts=False) for row in one_per_name(lacking) if row.expression]
    entries = enum.entries
    if any(row.name and not row.expression for row in lacking):
        # Counting may have passed over that one.
        entries = tuple(
            entry if entry.expression else replace(entry, unproven=True) for entry in entries
        )
    return replace(enum, entries=(*entries, *further))


def _language_of(sections: Sequence[Section]) -> str:
    """That of the page's code, if it is all in one."""
    labels = {label_of(pre) for section in sections for pre in section.code}
    known = {registry.by_label(label.lower()) for label in labels} - {None, "python"}
    # As in a code block, C is meant where nothing says otherwise.
    is_like_c = any(
        _HEADER.fullmatch(section.text)
        or "::" in section.title.name
        or (section.code and section.title.is_code)
        for section in sections
    )
    if not known and is_like_c:
        code = "\n".join(raw_text(pre) for section in sections for pre in section.code)
        if (told := registry.by_content(code)) is None:
            return NAME
        return told
    if len(known) == 1:
        return str(known.pop())
    return registry.UNKNOWN


def _declaration(table: EnumTable, source: Source, role: Role, language: str) -> Declaration:
    owner, title = table.owner, table.owner.title
    source = replace(source, anchor=owner.anchor)
    form = replace(forms.LIST, role=role)
    if language == NAME:
        head = Head(title.name or None, title.scoped, title.underlying_type)
        enum = with_c_details(head.declaration(form, source), flags=title.flags or None)
    else:
        scope = _package_in_anchor(owner) or _scope_in_path(source.page, title.name)
        name = ".".join((*scope, title.name))
        enum = Declaration(name or None, (), form, source, language)
    enum = replace(enum, entries=_one_each(table.entries), description=owner.description)
    return replace(
        placing.scoped(enum, owner, is_within=not title.name), origin=Origin(has_heading=True)
    )


def _package_in_anchor(owner: Section) -> list[str]:
    """protoc-gen-doc's headings leave the package off, and its anchors have it."""
    anchor, ending = (owner.anchor or "").replace("-", "."), f".{owner.title.name}"
    is_protobuf = any(members.headings == PROTOBUF_COLUMNS for members in owner.members)
    if is_protobuf and anchor.endswith(ending):
        return [anchor.removesuffix(ending)]
    return []


def _scope_in_path(page: str, name: str) -> list[str]:
    """TypeDoc's headings leave the namespaces off, and the paths of its pages have them."""
    if in_html := re.search(rf"(?:^|/)enums/([\w.]+)\.{re.escape(name)}\.html$", page):
        return [in_html[1]]
    if "." in name:
        return []
    return _NAMESPACE_FOLDER.findall(page)


def _one_each(rows: Sequence[Entry]) -> tuple[Entry, ...]:
    named = one_per_name(row for row in rows if row.name)
    return (*named, *(row for row in rows if not row.name))
