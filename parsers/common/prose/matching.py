"""Which of a page's tables belong to which enum in its code, where no heading says so."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Entry
from enumcat.parsers.common.prose.outline import Section
from enumcat.parsers.common.prose.tables import EnumTable


def with_namesakes(
    enums: Sequence[Declaration], own: list[EnumTable | None], tables: dict[Section, EnumTable]
) -> list[EnumTable | None]:
    """A class's synopsis may show an enum whose own heading and table come further down."""
    waiting: dict[tuple[str, frozenset[str]], list[Section]] = {}
    for section, table in tables.items():
        rows = frozenset(entry.name for entry in table.entries)
        waiting.setdefault((names.last(section.title.name), rows), []).append(section)
    matched = list(own)
    for index, enum in enumerate(enums):
        sections = waiting.get((names.last(enum.name), frozenset(enum.member_names)))
        if own[index] is None and sections:
            matched[index] = tables.pop(sections.pop(0))
    return matched


def are_synopses(enums: Sequence[Declaration], own: list[EnumTable | None]) -> bool:
    """Whether the page's code has no initialiser at all, though a table shows that it should."""
    if any(entry.expression for enum in enums for entry in enum.entries):
        return False
    for enum, table in zip(enums, own, strict=True):
        if not (table and enum.form.is_code):
            continue
        places = {entry.name: str(index) for index, entry in enumerate(enum.entries)}
        for row in table.entries:
            is_number = (row.expression or "").isdecimal()
            if is_number and row.name in places and places[row.name] != row.expression:
                return True
    return False


def rows_beside(
    enums: Sequence[Declaration],
    places: Sequence[int],
    sections: Sequence[Section],
    tables: dict[Section, EnumTable],
) -> list[list[Entry]]:
    """For each enum, the rows that name its members and have no nearer enum to belong to."""
    holders: dict[str, list[int]] = {}
    for index, enum in enumerate(enums):
        for name in enum.member_names:
            holders.setdefault(name, []).append(index)
    rows: list[list[Entry]] = [[] for _ in enums]
    for position, section in enumerate(sections):
        if not enums or any(
            tables.get(outer, EnumTable(outer, [])).entries for outer in section.upward()
        ):
            continue
        count_before = bisect_right(places, position)
        for members in section.members:
            votes: Counter[int] = Counter()
            for held in filter(None, (holders.get(entry.name) for entry in members.entries)):
                votes[held[max(bisect_right(held, count_before - 1) - 1, 0)]] += 1
            if not votes:
                continue
            [(index, count)] = votes.most_common(1)
            if 2 * count >= len(members.entries):
                # Only a table under the enum's own heading is sure to give its values.
                rows[index] += (replace(entry, expression=None) for entry in members.entries)
    return rows
