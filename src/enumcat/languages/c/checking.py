"""Checking a documented enum against the source code that the site shows for it.

Doxygen drops initialisers that span lines, and members made by macros, `#ifdef` or `@cond`, all
without a sign. The source has them, so it decides the values; the documentation decides which
members are listed.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from enumcat.catalogue import forms
from enumcat.catalogue.findings import Declaration, Entry, gap
from enumcat.languages.c.details import c_details
from enumcat.languages.c.guess_guards import without_placeholder
from enumcat.languages.c.macros import Macros
from enumcat.languages.c.traces import without_macros


def checked(enum: Declaration, source: Declaration, macros: Macros) -> Declaration:
    """The documented enum, with the members' places and initialisers taken from its source."""
    source = without_macros(source, macros)
    in_source = source.member_names
    only_shown = enum.member_names - in_source
    suffixes = {macro for entry in source.entries for macro in entry.suffix}
    # What the documentation shows and the source does not is a macro, or was made by one.
    cleaned = without_macros(without_placeholder(enum, macros, vouched=False), macros).entries
    documented = {entry.name: entry for entry in reversed(enum.entries) if entry.name in in_source}
    unexplained = [
        entry
        for entry in cleaned
        if entry.name in in_source or not (entry.name in suffixes or macros.definitions(entry.name))
    ]
    made = _made_by_macros(unexplained, in_source, counts=enum.form.is_countable)

    entries: list[Entry] = []
    for after, run in _runs(source.entries, set(documented)):
        if after:
            entries.append(_as_documented(after, documented[after.name]))
        hidden = [_unlisted(entry, only_shown) for entry in run]
        entries += _spliced(hidden, made.get(after.name if after else None, []))
    # The page shows a macro where the source has members, so their absence is no choice.
    traces = [e for e in cleaned if not e.name and e.doubt and e.doubt.code == "unexpanded-macro"]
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
    documented: Sequence[Entry], in_source: set[str], *, counts: bool
) -> dict[str | None, list[Entry]]:
    """The documented members that the source lacks, by the name that they follow."""
    made: dict[str | None, list[Entry]] = {}
    after = None
    for entry in documented:
        if entry.name in in_source:
            after = entry.name
        elif entry.name or after in made:
            entry = replace(entry, unproven=True)
            made.setdefault(after, []).extend([entry] if counts else [_unseen(), entry])
    return made if counts else {after: [*run, _unseen()] for after, run in made.items()}


def _spliced(hidden: list[Entry], made: list[Entry]) -> list[Entry]:
    """Members that the generator expanded take the place of the one macro that made them."""
    gaps = [at for at, entry in enumerate(hidden) if not entry.name]
    if not made:
        return hidden
    if len(gaps) == 1:
        return [*hidden[: gaps[0]], *made, *hidden[gaps[0] + 1 :]]
    return [*hidden, _unseen(), *made, _unseen()]


def _unseen() -> Entry:
    return gap("unexpanded-macro", "the source listing does not spell out some of the members")
