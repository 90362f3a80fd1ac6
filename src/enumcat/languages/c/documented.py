"""Checking a documented enum against the source code that the site shows for it.

Doxygen drops initialisers that span lines, and members made by macros, `#ifdef` or `@cond`, all
without a sign. The source has them, so it decides the values; the documentation decides which
members are listed.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.codes import WarningCode
from enumcat.catalogue.findings import Declaration, Entry, gap
from enumcat.languages.c.details import c_details
from enumcat.languages.c.preprocess.macros import Macros
from enumcat.languages.c.summaries import without_macros, without_placeholder

_NAME = re.compile(r"[A-Za-z_]\w*")


def checked(enum: Declaration, source: Declaration, macros: Macros) -> Declaration:
    """The documented enum, with the members' places and initialisers taken from its source."""
    source = without_macros(source, macros)
    # What the documentation shows and the source does not is a macro, or was made by one.
    cleaned = without_macros(without_placeholder(enum, macros, vouched=False), macros)
    entries = _in_source_order(enum, source, _made_by_macros(cleaned, source, macros))
    # The page shows a macro where the source has members, so their absence is no choice.
    traces = list(filter(_stands_for_a_macro, cleaned.entries))
    if traces and any(entry.name and not entry.listed for entry in entries):
        entries.append(replace(traces[0], counts=False))
    ours, theirs = c_details(enum), c_details(source)
    details = replace(
        theirs, dialect=ours.dialect or theirs.dialect, typedef=ours.typedef or theirs.typedef
    )
    return replace(
        enum,
        entries=tuple(entries),
        form=forms.CODE,
        source=replace(enum.source, listing=source.source.page),
        underlying_type=enum.underlying_type or source.underlying_type,
        details=details,
    )


def _in_source_order(
    enum: Declaration, source: Declaration, made: dict[str | None, list[Entry]]
) -> list[Entry]:
    only_shown = enum.member_names - source.member_names
    documented = {entry.name: entry for entry in reversed(enum.entries) if entry.name}
    entries: list[Entry] = []
    for first, undocumented in _runs(source.entries, set(documented)):
        if first:
            entries.append(_as_documented(first, documented[first.name]))
        hidden = [_unlisted(entry, only_shown) for entry in undocumented]
        entries += _spliced(hidden, made.get(first.name if first else None, []))
    return entries


def _stands_for_a_macro(entry: Entry) -> bool:
    if entry.name or entry.doubt is None:
        return False
    return entry.doubt.code == WarningCode.UNEXPANDED_MACRO


def _runs(entries: Sequence[Entry], documented: set[str]) -> list[tuple[Entry | None, list[Entry]]]:
    """Each documented entry with the undocumented ones after it; the first run follows none."""
    runs: list[tuple[Entry | None, list[Entry]]] = [(None, [])]
    for entry in entries:
        if entry.name in documented:
            runs.append((entry, []))
        else:
            runs[-1][1].append(entry)
    return runs


def _as_documented(entry: Entry, twin: Entry) -> Entry:
    """Listings lack documentation comments. What comments they keep are mostly headings."""
    if twin.doubt or entry.conditional or not entry.counts:
        twin = replace(twin, expression=None, alternatives=(), doubt=None)
    implicit = not entry.expression and not entry.suffix
    return replace(entry, description=None, implicit=implicit).enriched(twin)


def _unlisted(entry: Entry, shown_macros: set[str]) -> Entry:
    """An undocumented member is only counted, unless the documentation shows its macro for it."""
    return replace(entry, listed=bool(entry.name) and not shown_macros.isdisjoint(entry.suffix))


def _made_by_macros(
    enum: Declaration, source: Declaration, macros: Macros
) -> dict[str | None, list[Entry]]:
    """The documented members that the source lacks, by the name that they follow."""
    in_source = source.member_names
    suffixes = {macro for entry in source.entries for macro in entry.suffix}
    made: dict[str | None, list[Entry]] = {}
    after = None
    for entry in enum.entries:
        if entry.name in in_source:
            after = entry.name
        elif entry.name in suffixes or macros.definitions(entry.name):
            continue
        elif entry.name or after in made:
            run = made.setdefault(after, [])
            if not enum.form.is_countable:
                run.append(_unseen())
            run.append(replace(entry, unproven=True))
    if not enum.form.is_countable:
        for run in made.values():
            run.append(_unseen())
    return made


def _spliced(hidden: list[Entry], made: list[Entry]) -> list[Entry]:
    """Members that the generator expanded take the place of the one macro that made them."""
    gaps = [index for index, entry in enumerate(hidden) if not entry.name]
    if not made:
        return hidden
    if len(gaps) == 1:
        return [*hidden[: gaps[0]], *made, *hidden[gaps[0] + 1 :]]
    return [*hidden, _unseen(), *made, _unseen()]


def _unseen() -> Entry:
    return gap(
        WarningCode.UNEXPANDED_MACRO, "the source listing does not spell out some of the members"
    )


def with_uses_last(enum: Declaration) -> Declaration:
    """The enum with each member behind those that its initialiser names, as in any source."""
    positions = {entry.name: index for index, entry in enumerate(enum.entries) if entry.name}
    ordered: list[Entry] = []
    entered: set[int] = set()
    pending = [(index, False) for index in reversed(range(len(enum.entries)))]
    while pending:
        index, is_ready = pending.pop()
        if is_ready:
            ordered.append(enum.entries[index])
        elif index not in entered:
            entered.add(index)
            used = _NAME.findall(enum.entries[index].expression or "")
            pending.append((index, True))
            pending += ((positions[name], False) for name in reversed(used) if name in positions)
    return replace(enum, entries=tuple(ordered))
