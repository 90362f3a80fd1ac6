"""Checking a documented enum against the source code that the site shows for it.

Doxygen drops initialisers that span lines, and members made by macros, `#ifdef` or `@cond`, all
without a sign. The source has them, so it decides the values; the documentation decides which
members are listed.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Entry, Form, enclosing_scope, gap
from enumcat.languages.c.conditionals import decide
from enumcat.languages.c.macros import Macros
from enumcat.languages.c.traces import without_macros, without_placeholder
from enumcat.resolve.combining import combine, enriched, member_names


class Listings:
    """The enums in a site's source listings and examples."""

    def __init__(self, sources: Iterable[Declaration]) -> None:
        self._by_key: dict[str, list[Declaration]] = {}
        for source in sorted(sources, key=lambda source: source.source.page):
            for key in {names.last(source.name), source.typedef, *member_names(source)}:
                if key:
                    self._by_key.setdefault(key, []).append(source)

    def sources_of(self, enum: Declaration) -> list[Declaration]:
        """The code that defines a documented enum. Several, if nothing tells them apart."""
        keys = [names.last(enum.name)] if enum.name else sorted(member_names(enum))
        candidates = {id(source): source for key in keys for source in self._by_key.get(key, ())}
        scored = [(_fit(enum, source), source) for source in candidates.values()]
        best = max((fit for fit, _ in scored if fit), default=None)
        return [source for fit, source in scored if fit and fit == best]


def checked(enum: Declaration, sources: Sequence[Declaration], macros: Macros) -> Declaration:
    """The documented enum, with the members' places and initialisers taken from its source."""
    shown = member_names(enum)
    source = combine(
        [replace(each, entries=decide(each.entries, enum.entries)) for each in sources]
    )
    source = without_macros(source, macros)
    in_source = member_names(source)
    suffixes = {macro for entry in source.entries for macro in entry.suffix}
    # What the documentation shows and the source does not is a macro, or was made by one.
    cleaned = without_macros(without_placeholder(enum, macros, vouched=False), macros).entries
    documented = {entry.name: entry for entry in reversed(enum.entries) if entry.name in in_source}
    unexplained = [
        entry
        for entry in cleaned
        if entry.name in in_source or not (entry.name in suffixes or macros.definitions(entry.name))
    ]
    made = _made_by_macros(unexplained, in_source, counts=enum.form >= Form.SUMMARY)

    entries: list[Entry] = []
    for after, run in _runs(source.entries, set(documented)):
        entries += [_as_documented(after, documented[after.name])] if after else []
        hidden = [_unlisted(entry, shown - in_source) for entry in run]
        entries += _spliced(hidden, made.get(after.name if after else None, []))
    return replace(
        enum,
        entries=tuple(entries),
        form=Form.CODE,
        source=replace(enum.source, listing=source.source.page),
        language=enum.language or source.language,
        underlying_type=enum.underlying_type or source.underlying_type,
        scoped=source.scoped,
    )


def _fit(enum: Declaration, source: Declaration) -> tuple[Form, bool, int, float] | None:
    """How well the source fits the documented enum, or None if it is another enum."""
    if enum.name and names.last(enum.name) not in (names.last(source.name), source.typedef):
        return None
    if source.name and not enum.name:
        return None
    ours, theirs = enclosing_scope(enum), enclosing_scope(source)
    if ours and theirs and theirs[-1] not in ours and ours[-1] not in theirs:
        return None
    shown = member_names(enum)
    held = member_names(source) | {macro for entry in source.entries for macro in entry.suffix}
    share = len(shown & held) / len(shown) if shown else 0.0
    has_gap = any(not entry.name for entry in source.entries)
    named_there = source.source.page in enum.related
    # An example may be abridged or made up, so it must hold every documented member.
    if source.form == Form.EXAMPLE and (share < 1 or has_gap):
        return None
    if share <= 0.5 and not (has_gap and enum.name) and not (named_there and share):
        return None
    depth = sum(a == b for a, b in zip(reversed(ours), reversed(theirs), strict=False))
    return source.form, named_there, depth - (len(ours) != len(theirs)), share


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
    return enriched(replace(entry, description=None), twin)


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
