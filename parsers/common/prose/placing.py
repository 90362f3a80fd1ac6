"""What the page around a piece of code adds to its enum: a scope, and descriptions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Entry
from enumcat.catalogue.forms import Form
from enumcat.languages.c.public import NAME, c_details, with_c_details
from enumcat.parsers.common.markup import raw_text
from enumcat.parsers.common.prose.outline import Section
from enumcat.parsers.common.prose.titles import Subject

_WORD = re.compile(r"\w+")
_INTEGER = re.compile(r"-?(?:0[xX][0-9a-fA-F]+|0|[1-9]\d*)")


def places_of(enums: Sequence[Declaration], sections: Sequence[Section]) -> list[int]:
    """For each enum, in the page's order, the index of the section whose code holds it."""
    holders: dict[str, list[int]] = {}
    for index, section in enumerate(sections):
        code = " ".join(map(raw_text, section.code))
        for word in set(_WORD.findall(code)):
            holders.setdefault(word, []).append(index)
    places = []
    place = 0
    taken: dict[str | None, int] = {}
    for enum in enums:
        start = place
        if enum.name and enum.name in taken:  # Namesakes stand in sections of their own.
            start = max(start, taken[enum.name] + 1)
        words = {*enum.member_names, *names.split(enum.name)[-1:]}
        found = _first_in_all([holders.get(word, []) for word in words], start)
        if found is not None:
            place = found
        places.append(place)
        taken[enum.name] = place
    return places


def _first_in_all(ordered_lists: list[list[int]], start: int) -> int | None:
    shortest = min(ordered_lists, key=len, default=[])
    for index in shortest[bisect_left(shortest, start) :]:
        if all(_holds(ordered, index) for ordered in ordered_lists):
            return index
    return None


def _holds(ordered: list[int], index: int) -> bool:
    return bisect_left(ordered, index) < bisect_right(ordered, index)


def heading_of(enum: Declaration, section: Section) -> Section | None:
    """The section, at or above this one, that is named for the enum."""
    own = {names.last(enum.name), enum.details.alias} - {"", None}
    for outer in section.upward():
        if outer.title.kind in (Subject.ENUM, Subject.NAME) and names.last(outer.title.name) in own:
            return outer
    return None


def scoped(enum: Declaration, section: Section, *, is_within: bool = False) -> Declaration:
    """A C++ enum with the scope that the nearest heading gives it."""
    if enum.language != NAME or c_details(enum).dialect == "c":
        return enum
    heading = heading_of(enum, section)
    scope = names.split(heading.title.name)[:-1] if heading else ()
    # Code right under `struct Box` may well stand beside the struct.
    is_within = is_within or heading is not None or bool(enum.enclosing_scope)
    outer = next((outer for outer in section.upward() if _is_scope(outer, heading)), None)
    if outer and is_within and not scope:
        scope = names.split(outer.title.name)
    if len(scope) <= len(enum.enclosing_scope) or not names.ends_with(scope, enum.enclosing_scope):
        return enum
    enum = with_c_details(enum, dialect="c++")
    if enum.name:
        return replace(enum, name="::".join((*scope, names.last(enum.name))))
    return replace(enum, scope="::".join(scope))


def _is_scope(section: Section, own: Section | None) -> bool:
    """A class's page may be headed by nothing but its qualified name."""
    kind, name = section.title.kind, section.title.name
    is_page_of_class = kind is Subject.NAME and section.level == 1 and "::" in name
    is_of_another = own is not None and names.last(own.title.name) != names.last(name)
    return kind is Subject.SCOPE or (is_page_of_class and is_of_another)


def described(enum: Declaration, rows: Iterable[Entry]) -> Declaration:
    """The enum with the descriptions of some rows. A row's number must agree with the code."""
    twins = {row.name: row for row in reversed(list(rows)) if row.name}
    entries = (
        _with_row(entry, twins[entry.name], enum.form) if entry.name in twins else entry
        for entry in enum.entries
    )
    return replace(enum, entries=tuple(entries))


def _with_row(entry: Entry, row: Entry, form: Form) -> Entry:
    entry = replace(entry, description=row.description or entry.description)
    if row.doubt or not _INTEGER.fullmatch(row.expression or "") or entry.branches:
        return entry.enriched(replace(row, expression=None))
    return replace(entry, implicit=form.is_countable and not entry.expression).enriched(row)
